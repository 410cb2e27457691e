"""A Word document as it reads with its tracked changes accepted."""

from collections.abc import Iterator
from functools import cache
from pathlib import Path

import docx
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.oxml import parse_xml
from docx.oxml.ns import qn
from docx.parts.document import DocumentPart

from adjutant.library.document import Contents
from adjutant.library.readers.files import Unreadable, check_cells, check_office_file, parsing
from adjutant.library.readers.numbering import raised
from adjutant.library.readers.prose import document_of
from adjutant.library.readers.word_lists import Element, Lists, value
from adjutant.library.readers.word_symbols import EQUATION_PARTS, equation_part, symbol
from adjutant.library.structure.grid import Spanned, across
from adjutant.library.structure.lines import Line
from adjutant.library.structure.tables import table_lines

_ON = ("1", "true", "on")
_CHARACTERS = {qn("w:tab"): "\t", qn("w:br"): "\n", qn("w:cr"): "\n", qn("w:noBreakHyphen"): "-"}
_TEXTS = (qn("w:t"), qn("m:t"))
_RUNS = (qn("w:r"), qn("m:r"))
_NOTES = {qn("w:footnoteReference"): RELATIONSHIP_TYPE.FOOTNOTES, qn("w:endnoteReference"): RELATIONSHIP_TYPE.ENDNOTES}
# Deleted text, pronunciation guides, and the copy of a text box that is kept for older versions of Word.
_UNREAD = {
    *map(qn, ("w:del", "w:moveFrom", "w:rt", "w:pPr", "w:rPr")),
    "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback",
}


def read(path: Path) -> list[Contents]:
    with parsing("a Word document"):
        check_office_file(path)
        document = docx.Document(str(path))
        lines = list(_Reader(document.part).lines(document.element.body))
    if not any(line.text.strip() for line in lines) and document.element.xpath("//w:drawing | //w:pict"):
        raise Unreadable("scanned", "it holds only pictures, as a scan does. Run OCR on it, or import the original.")
    return document_of(path, lines, document.core_properties.title or "")


class _Reader:
    def __init__(self, part: DocumentPart) -> None:
        wanted = {RELATIONSHIP_TYPE.NUMBERING, RELATIONSHIP_TYPE.STYLES, *_NOTES.values()}
        parts = {r.reltype: parse_xml(r.target_part.blob) for r in part.rels.values() if r.reltype in wanted}
        self._lists = Lists(parts.get(RELATIONSHIP_TYPE.NUMBERING))
        self._styles = {style.get(qn("w:styleId")): style for style in parts.get(RELATIONSHIP_TYPE.STYLES, ())}
        self._notes = {
            (tag, note.get(qn("w:id"))): note for tag, kind in _NOTES.items() for note in parts.get(kind, ())
        }
        self._inherited = cache(self._from_style)

    def lines(self, container: Element) -> Iterator[Line]:
        for child in _within(container, "w:p", "w:tbl"):
            if child.tag == qn("w:p"):
                yield from self._paragraph(child)
            else:
                yield from table_lines(list(self._grid(child)))

    def _from_style(self, name: str | None, path: str) -> str | None:
        for _ in range(20):  # styles may be based on each other in a circle
            style = self._styles.get(name) if name else None
            if style is None or (found := value(style, path)) is not None:
                return None if style is None else found
            name = value(style, "w:basedOn")
        return None

    def _paragraph(self, paragraph: Element) -> Iterator[Line]:
        style = value(paragraph, "w:pPr/w:pStyle")
        style_name = (self._inherited(style, "w:name") or "").lower()
        listed, depth, outline = (
            value(paragraph, f"w:pPr/{path}") or self._inherited(style, f"w:pPr/{path}")
            for path in ("w:numPr/w:numId", "w:numPr/w:ilvl", "w:outlineLvl")
        )
        aside: list[Line] = []
        text = "".join(self._text(paragraph, style, aside))
        if style_name.startswith(("toc ", "contents ")) or (not text and value(paragraph, "w:pPr/w:rPr/w:del")):
            return
        # An empty paragraph takes its number too.
        number = self._lists.next(listed, depth, style)
        text = number + text.lstrip() if number and (text.strip() or number.startswith("第")) else text
        if style_name == "title":
            yield Line(text.replace("\n", ""), "title")
        elif style_name.startswith("heading ") or (outline and int(outline) < 9):
            first, _, rest = text.strip().partition("\n")
            yield from (Line(first, "heading", int(outline or 0) + 1), Line(rest))
        else:
            yield Line(text)
        yield from aside

    def _text(self, element: Element, style: str | None, aside: list[Line]) -> Iterator[str]:
        """`style` is the paragraph's. Text boxes and footnotes go into `aside`, to follow their paragraph."""
        for child in element:
            if child.tag in _TEXTS:
                yield child.text or ""
            elif child.tag in _CHARACTERS:
                yield _CHARACTERS[child.tag]
            elif child.tag == qn("w:sym"):
                yield symbol(child)
            elif child.tag == qn("m:chr"):
                yield child.get(qn("m:val"), "")
            elif child.tag in EQUATION_PARTS:
                yield equation_part(child.tag, "".join(self._text(child, style, aside)))
            elif child.tag in _NOTES:
                if (note := self._notes.pop((child.tag, child.get(qn("w:id"))), None)) is not None:
                    aside.append(Line("註：" + "".join(self._text(note, None, [])).strip()))
            elif child.tag == qn("w:txbxContent"):
                aside += self.lines(child)
            elif child.tag in _RUNS:
                if not self._is_withdrawn(child, style):
                    text = "".join(self._text(child, style, aside))
                    yield raised(text) if value(child, "w:rPr/w:vertAlign") == "superscript" else text
            elif child.tag not in _UNREAD:
                yield from self._text(child, style, aside)

    def _is_withdrawn(self, run: Element, style: str | None) -> bool:
        """Hidden or struck out: by the run itself, else by its style, else by its paragraph's."""
        own = value(run, "w:rPr/w:rStyle")
        return any(
            (value(run, path) or self._inherited(own, path) or self._inherited(style, path)) in _ON
            for path in ("w:rPr/w:vanish", "w:rPr/w:strike", "w:rPr/w:dstrike")
        )

    def _grid(self, table: Element) -> Iterator[list[str]]:
        above: list[str] = []
        widest = 0
        for number, tr in enumerate(_within(table, "w:tr"), 1):
            if value(tr, "w:trPr/w:del"):
                continue
            row = [""] * min(int(value(tr, "w:trPr/w:gridBefore") or 0), 63)
            for tc in _within(tr, "w:tc"):
                text = "\n".join(f"{line.label}\n{line.text}".strip() for line in self.lines(tc))
                if row and value(tc, "w:tcPr/w:hMerge") in ("1", "continue"):
                    text = Spanned(row[-1])
                elif value(tc, "w:tcPr/w:vMerge") in ("1", "continue"):
                    text = "".join(above[len(row) : len(row) + 1])
                row += across(text, min(int(value(tc, "w:tcPr/w:gridSpan") or 1), 63))  # Word's most columns
            widest = max(widest, len(row))
            check_cells(widest * number)
            yield (above := row)


def _within(container: Element, *names: str) -> Iterator[Element]:
    """Children with these names, also where a content control wraps them."""
    tags = set(map(qn, names))
    for child in container:
        if child.tag in tags:
            yield child
        elif child.tag not in _UNREAD:
            yield from _within(child, *names)
