"""The parts of a .docx file."""

from collections.abc import Iterator
from io import BytesIO

from docx.opc.constants import RELATIONSHIP_TYPE
from docx.opc.package import OpcPackage, Unmarshaller
from docx.opc.part import Part
from docx.opc.pkgreader import PackageReader
from docx.oxml.ns import nsmap

from adjutant.library.readers.limits import LINES
from adjutant.library.readers.office.archives import check_package
from adjutant.library.readers.office.markup import Element, children_of, parse
from adjutant.library.readers.office.ooxml import transitional
from adjutant.library.readers.word.elements import UNREAD, qn


class Package:
    """A Word file, which may itself be inserted in another."""

    def __init__(self, data: bytes) -> None:
        check_package(data, r".*\.rels|\[Content_Types\]\.xml")
        data = transitional(data)
        # As plain parts: docx.Document would take an inserted .docx for XML, as its content type says.
        package = OpcPackage()
        Unmarshaller.unmarshal(
            PackageReader.from_file(BytesIO(data)),
            package,
            lambda name, kind, _, blob, owner: Part(name, kind, blob, owner),
        )
        self._main = package.part_related_by(RELATIONSHIP_TYPE.OFFICE_DOCUMENT)
        # Only as Word writes them. Others are counted as they come.
        LINES.check(sum(map(self._main.blob.count, (b"<w:p>", b"<w:p/>", b"<w:p "))))
        properties = [r.target_part for r in package.rels.values() if r.reltype == RELATIONSHIP_TYPE.CORE_PROPERTIES]
        self.title: str = parse(properties[0].blob).findtext("dc:title", "", nsmap) if properties else ""

    def blocks(self) -> Iterator[Element]:
        """The children of its body, one at a time: together they would take ten times the size of their XML."""
        return children_of(self._main.blob, qn("w:body"))

    def related(self, relationship: str) -> Element | None:
        """The styles, the numbering or the notes."""
        parts = [r.target_part for r in self._main.rels.values() if r.reltype == relationship and not r.is_external]
        return parse(parts[0].blob) if parts else None

    def running_heads(self) -> list[str]:
        """The paragraphs of the first page header."""
        header = self.related(RELATIONSHIP_TYPE.HEADER)
        paragraphs = () if header is None else header.iter(qn("w:p"))
        return ["".join(text.text or "" for text in each.iter(qn("w:t")) if _is_read(text)) for each in paragraphs]

    def inserted(self, element: Element) -> Part | None:
        return self._main.related_parts.get(element.get(qn("r:id")))

    def pictures(self) -> list[bytes]:
        """Those that the file holds, in the order of the text."""
        images = (image for block in self.blocks() for image in block.iter(qn("a:blip"), "{*}imagedata"))
        shown = filter(_is_read, images)
        parts = (self._main.related_parts.get(image.get(qn("r:embed")) or image.get(qn("r:id"))) for image in shown)
        return [part.blob for part in parts if part]


def _is_read(element: Element) -> bool:
    return next(element.iterancestors(*UNREAD), None) is None
