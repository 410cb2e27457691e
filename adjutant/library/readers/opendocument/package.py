"""The parts of an OpenDocument file. A flat one has them all in one XML document."""

import base64
import posixpath
import zipfile
from io import BytesIO
from urllib.parse import unquote

from adjutant.library.readers.files import ENCRYPTED, Unreadable, parsing
from adjutant.library.readers.office.archives import check_package
from adjutant.library.readers.office.markup import Element, parse
from adjutant.library.readers.opendocument.elements import NAMESPACES, get, q
from adjutant.library.readers.opendocument.styles import Styles

KIND = "an OpenDocument file"
_MANIFEST = "META-INF/manifest.xml"
_LARGEST_FORMULA = 50_000  # bytes


class Package:
    """Nothing that it links to outside itself is ever opened."""

    def __init__(self, data: bytes) -> None:
        self._archive = zipfile.ZipFile(BytesIO(data)) if data.startswith(b"PK") else None
        self._sizes = {member.filename: member.file_size for member in self._archive.filelist} if self._archive else {}
        self._formulas: dict[str, Element | None] = {}
        if self._archive:
            check_package(data)
            if b"encryption-data" in self._part(_MANIFEST):
                raise Unreadable("encrypted", ENCRYPTED)
            content = parse(self._archive.read("content.xml"))
            self.common, meta = (parse(self._part(name) or b"<none/>") for name in ("styles.xml", "meta.xml"))
        else:
            content = self.common = meta = parse(data)
        self.body: Element = content.find("office:body/office:*", NAMESPACES)
        if self.body is None:
            raise ValueError("it has no body")
        self.styles = Styles(self.common, content)
        self.title: str = meta.findtext("office:meta/dc:title", "", NAMESPACES)

    def running_heads(self) -> list[str]:
        """The paragraphs of the page headers."""
        return ["".join(each.itertext()) for each in self.common.iterfind(".//style:header//text:p", NAMESPACES)]

    def pictures(self) -> list[bytes]:
        """Those that the file holds, in the order of the text. A frame's further pictures are copies of its first."""
        aside = (q("text:tracked-changes"), q("presentation:notes"))
        frames = (frame for frame in self.body.iter(q("draw:frame")) if next(frame.iterancestors(*aside), None) is None)
        found: dict[str, bytes] = {}
        with parsing(KIND):
            for image in (frame[0] for frame in frames if len(frame) and frame[0].tag == q("draw:image")):
                inline = image.findtext(q("office:binary-data"))
                if (key := inline or _target(image)) not in found:
                    found[key] = base64.b64decode(inline) if inline else self._part(key)
        return list(filter(None, found.values()))

    def formula(self, embedded: Element) -> Element | None:
        """The MathML of an embedded object that is an equation."""
        if len(embedded):
            return next(embedded.iter("{*}math"), None)
        name = f"{_target(embedded)}/content.xml"
        if name not in self._formulas and 0 < self._sizes.get(name, 0) < _LARGEST_FORMULA:
            self._formulas[name] = next(parse(self._part(name)).iter("{*}math"), None)
        return self._formulas.get(name)

    def _part(self, name: str) -> bytes:
        return self._archive.read(name) if self._archive and name in self._sizes else b""


def _target(link: Element) -> str:
    return posixpath.normpath(unquote(get(link, "xlink:href")))
