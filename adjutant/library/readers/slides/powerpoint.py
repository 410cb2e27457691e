"""A PowerPoint presentation: the slides that are shown, without their notes or footers."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from io import BytesIO
from pathlib import Path
from typing import Any

from pptx.oxml.ns import qn
from pptx.package import Package

from adjutant.library.document import Contents
from adjutant.library.readers.files import parsing
from adjutant.library.readers.limits import CELLS
from adjutant.library.readers.ocr.scanner import Scanner
from adjutant.library.readers.office.archives import check_package
from adjutant.library.readers.office.markup import Element, local_name, parse
from adjutant.library.readers.office.omissions import OBJECT, SYMBOL, WIDEST_LOGO, Omissions
from adjutant.library.readers.office.ooxml import ON, POINT, transitional
from adjutant.library.readers.office.scans import pasted_scans
from adjutant.library.readers.office.symbols import UNKNOWN
from adjutant.library.readers.prose import document_of, plain_text
from adjutant.library.readers.slides.deck import deck_lines
from adjutant.library.readers.slides.drawing_text import TextBody
from adjutant.library.readers.slides.shapes import Role, Shape, Slide
from adjutant.library.structure.lines import Line
from adjutant.library.structure.tables.as_lines import table_lines
from adjutant.library.structure.tables.grid import Row, spanned

_FURNITURE = ("hdr", "ftr", "dt", "sldNum")
_ROLES: dict[str, Role] = {"title": "title", "ctrTitle": "title", "subTitle": "subtitle"}


def read(path: Path, scanner: Scanner) -> list[Contents]:
    omissions = Omissions()
    with parsing("a PowerPoint presentation"):
        presentation = Presentation(path)
        lines = deck_lines(list(presentation.slides(omissions)))
    # Its title property is not asked: PowerPoint leaves its own name there, or that of the file that was copied.
    scanned = pasted_scans(path, lines, presentation.pictures, scanner)
    return scanned or document_of(path, lines, warnings=omissions.warnings())


class Presentation:
    """The slides that are shown, by their numbers."""

    def __init__(self, path: Path) -> None:
        check_package(data := path.read_bytes(), r"(?!ppt/(?:diagrams/|presentation\.xml)).*")
        # pptx.Presentation would refuse a slide show or a template.
        main = Package.open(BytesIO(transitional(data))).main_document_part
        root = parse(main.blob)
        self._size = [_length(root.find("{*}sldSz"), side) for side in ("cx", "cy")]
        listed = (main.related_part(slide.get(qn("r:id"))) for slide in root.iterfind("{*}sldIdLst/{*}sldId"))
        parts: dict[int, Any] = dict(enumerate(dict.fromkeys(listed), 1))
        self._shown = {number: part for number, part in parts.items() if part.slide.element.get("show", "1") in ON}

    def slides(self, omissions: Omissions) -> Iterator[Slide]:
        return (_SlideReader(part, omissions).read(number, *self._size) for number, part in self._shown.items())

    def pictures(self) -> list[bytes]:
        return [
            part.related_part(name).blob
            for part in self._shown.values()
            for picture in part.slide.element.iterfind(".//{*}pic/{*}blipFill/{*}blip")
            if (name := picture.get(qn("r:embed"))) in part.rels
        ]


@dataclass(frozen=True)
class _Frame:
    """Takes a group's own coordinates to the slide's."""

    x: float = 0
    y: float = 0
    across: float = 1
    down: float = 1

    def box(self, place: Element | None) -> tuple[float, float, float, float]:
        offset, extent = (None if place is None else place.find(f"{{*}}{name}") for name in ("off", "ext"))
        left, top = self.x + self.across * _length(offset, "x"), self.y + self.down * _length(offset, "y")
        return left, top, left + self.across * _length(extent, "cx"), top + self.down * _length(extent, "cy")

    def inside(self, place: Element | None) -> "_Frame":
        offset, extent = (None if place is None else place.find(f"{{*}}{name}") for name in ("chOff", "chExt"))
        if not (_length(extent, "cx") and _length(extent, "cy")):
            return self
        left, top, right, bottom = self.box(place)
        across, down = (right - left) / _length(extent, "cx"), (bottom - top) / _length(extent, "cy")
        return _Frame(left - across * _length(offset, "x"), top - down * _length(offset, "y"), across, down)


def _length(element: Element | None, name: str) -> float:
    return 0 if element is None else float(element.get(name, 0)) / POINT


class _SlideReader:
    def __init__(self, part: Any, omissions: Omissions) -> None:
        self._part, self._omissions = part, omissions
        self._slide, self._layout = part.slide.element, part.slide_layout.element
        self._master = part.slide_layout.slide_master.element

    def read(self, number: int, width: float, height: float) -> Slide:
        shapes = list(self._shapes(self._slide.find("{*}cSld/{*}spTree"), _Frame()))
        if any(UNKNOWN in shape.text for shape in shapes):
            self._omissions.note(SYMBOL)
        self._omissions.passed(next((shape.text for shape in shapes if shape.text), f"第 {number} 頁"))
        return Slide(number, shapes, width, height, opens_section=self._layout.get("type") == "secHead")

    def _shapes(self, group: Element, frame: _Frame) -> Iterator[Shape]:
        for element in group:
            name = local_name(element)
            if any(found.get("hidden") in ON for found in element.iterfind("*/{*}cNvPr")):
                continue
            if name == "AlternateContent":
                yield from self._shapes(element[0], frame)
            elif name == "grpSp":
                yield from self._shapes(element, frame.inside(element.find("*/{*}xfrm")))
            elif name in ("sp", "graphicFrame", "pic") and _kind(element) not in _FURNITURE:
                yield self._shape(element, frame)

    def _shape(self, element: Element, frame: _Frame) -> Shape:
        models = self._models(element)
        places = (place for each in (element, *models) for place in each.xpath("(.|*)/*[local-name()='xfrm']"))
        shape = Shape(*frame.box(next(places, None)), [], _ROLES.get(_kind(element), "text"))
        if (body := element.find("{*}txBody")) is not None:
            general = "titleStyle" if shape.role == "title" else "bodyStyle" if _kind(element) else "otherStyle"
            inherited = [style for model in models for style in model.iterfind("{*}txBody/{*}lstStyle")]
            text = TextBody(body, inherited + self._master.findall(f"{{*}}txStyles/{{*}}{general}"))
            return replace(shape, lines=list(text.lines()))
        if (table := element.find("{*}graphic/*/{*}tbl")) is not None:
            return replace(shape, lines=table_lines(list(_grid(table))))
        if (diagram := element.find("{*}graphic/*/{*}relIds")) is not None:
            return replace(shape, lines=list(_diagram(parse(self._part.related_part(diagram.get(qn("r:dm"))).blob))))
        if local_name(element) != "pic" or shape.right - shape.left > WIDEST_LOGO:
            self._omissions.note(OBJECT)
        return shape

    def _models(self, shape: Element) -> list[Element]:
        """The placeholders of the layout and of the master from which a shape takes its place and its bullets."""
        if not (kind := _kind(shape)):
            return []
        index = shape.find("*/*/{*}ph").get("idx", "0")
        of_master = "title" if _ROLES.get(kind) == "title" else "body"
        layout = [found for found in self._layout.iter("{*}ph") if found.get("idx", "0") == index]
        master = [found for found in self._master.iter("{*}ph") if found.get("type") == of_master]
        return [found.getparent().getparent().getparent() for found in (*layout[:1], *master[:1])]


def _kind(shape: Element) -> str:
    """Of placeholder, if it is one."""
    placeholder = shape.find("*/*/{*}ph")
    return "" if placeholder is None else str(placeholder.get("type", "obj"))


def _grid(table: Element) -> Iterator[Row]:
    above: Row = []
    for number, tr in enumerate(table.iterfind("{*}tr"), 1):
        row: Row = []
        for tc in tr.iterfind("{*}tc"):
            if row and tc.get("hMerge") in ON:
                row.append(spanned(row[-1]))
            elif tc.get("vMerge") in ON:
                row += above[len(row) : len(row) + 1] or [""]
            else:
                row.append(plain_text(line for body in tc.iterfind("{*}txBody") for line in TextBody(body).lines()))
        CELLS.check(len(row) * number)
        yield (above := row)


def _diagram(model: Element) -> Iterator[Line]:
    """SmartArt, as the outline in its text pane: each point, and then the points under it."""
    texts = {point.get("modelId"): point.findall("{*}t") for point in model.iter("{*}pt")}
    links = [link for link in model.iter("{*}cxn") if link.get("type", "parOf") == "parOf"]
    under: dict[str, list[str]] = {}
    for link in sorted(links, key=lambda link: int(link.get("srcOrd", 0))):
        under.setdefault(link.get("srcId"), []).append(link.get("destId"))
    waiting = [(point.get("modelId"), 0) for point in model.iter("{*}pt") if point.get("type") == "doc"]
    while waiting:
        name, depth = waiting.pop()
        for body in texts.pop(name, ()):
            yield from (Line("• " * (depth > 1) + line.text) for line in TextBody(body).lines())
        waiting += [(child, depth + 1) for child in reversed(under.pop(name, ()))]
