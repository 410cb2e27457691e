"""A Word document's paragraphs, tables and inserted files, as lines."""

from collections.abc import Iterable, Iterator
from copy import deepcopy
from itertools import chain

from docx.opc.constants import RELATIONSHIP_TYPE
from docx.opc.part import Part

from adjutant.library.readers.files import Unreadable, parsing
from adjutant.library.readers.limits import CELLS, UNPACKED
from adjutant.library.readers.office.markup import Element
from adjutant.library.readers.office.omissions import INSERTED, Omissions
from adjutant.library.readers.office.paragraphs import is_of_contents, note_lines, numbered, paragraph_lines
from adjutant.library.readers.prose import plain_text
from adjutant.library.readers.word.elements import find, qn, value, within
from adjutant.library.readers.word.inserted import inserted_page
from adjutant.library.readers.word.lists import Lists
from adjutant.library.readers.word.package import Package
from adjutant.library.readers.word.runs import NOTES, RunReader
from adjutant.library.readers.word.styles import Styles
from adjutant.library.structure.lines import Line
from adjutant.library.structure.tables.as_lines import table_lines
from adjutant.library.structure.tables.grid import across, spanned

_MOST_COLUMNS = 63  # in Word


class Body:
    """Reads one document from its beginning, counting its lists on the way."""

    def __init__(self, package: Package, omissions: Omissions) -> None:
        self._package = package
        self._omissions = omissions
        self._lists = Lists(package.related(RELATIONSHIP_TYPE.NUMBERING))
        self._styles = Styles(package.related(RELATIONSHIP_TYPE.STYLES))
        self._runs = RunReader(self._styles, omissions)
        parts = map(package.related, (RELATIONSHIP_TYPE.FOOTNOTES, RELATIONSHIP_TYPE.ENDNOTES))
        self._notes = {
            (tag, note.get(qn("w:id"))): note
            for tag, part in zip(NOTES, parts, strict=True)
            if part is not None
            for note in part
        }

    def read(self) -> list[Line]:
        return list(self._lines(self._package.blocks()))

    def _lines(self, blocks: Iterable[Element]) -> Iterator[Line]:
        """A block of the body is gone once the next is asked for."""
        texts: list[str] = []
        aside: list[Element] = []
        unended: Element | None = None
        for child in chain(within(blocks, "w:p", "w:tbl", "w:altChunk"), [None]):
            if child is not None and child.tag == qn("w:p"):
                text, more = self._runs.read(child)
                texts.append(text)
                if self._has_no_end(child):
                    unended = deepcopy(child)
                    aside += map(deepcopy, more)
                    continue
                aside += more
                yield from self._paragraph(child, "".join(texts))
            elif any(texts):
                yield from self._paragraph(unended, "".join(texts))
            for element in aside:
                yield from self._aside(element)
            texts, aside = [], []
            if child is not None and child.tag != qn("w:p"):
                yield from self._table_or_file(child)

    def _table_or_file(self, element: Element) -> list[Line]:
        if element.tag == qn("w:tbl"):
            return table_lines(list(self._grid(element)))
        return self._inserted(self._package.inserted(element))

    def _has_no_end(self, paragraph: Element) -> bool:
        """Its mark was deleted or moved, or it is hidden whole. It then takes no number, and joins the next."""
        mark = find(paragraph, "w:pPr")
        if mark is None:
            return False
        style = value(mark, "w:pStyle")
        is_hidden = all(self._styles.is_on(run, style, "w:vanish") for run in (mark, *within(paragraph, "w:r")))
        return is_hidden or bool(value(mark, "w:rPr/w:del") or value(mark, "w:rPr/w:moveFrom"))

    def _paragraph(self, paragraph: Element, text: str) -> Iterator[Line]:
        style = value(paragraph, "w:pPr/w:pStyle")
        style_name = self._styles.name(style)
        listed, depth, outline = (
            self._styles.of_paragraph(paragraph, path) for path in ("w:numPr/w:numId", "w:numPr/w:ilvl", "w:outlineLvl")
        )
        if is_of_contents(text, style_name):
            return
        # An empty paragraph takes its number too.
        text = numbered(self._lists.next(listed, depth, style), text)
        self._omissions.passed(text)
        is_heading = style_name.startswith("heading ") or (outline and int(outline) < 9)
        yield from paragraph_lines(
            text, style_name, int(outline or 0) + 1 if is_heading else 0, self._styles.size(paragraph)
        )

    def _aside(self, element: Element) -> Iterator[Line]:
        """A text box or a note, which follows its paragraph."""
        if element.tag not in NOTES:
            yield from self._lines(element)
        elif (note := self._notes.pop((element.tag, element.get(qn("w:id"))), None)) is not None:
            yield from note_lines(self._lines(note))

    def _inserted(self, part: Part | None) -> list[Line]:
        try:
            with parsing("an inserted file"):
                if part and part.blob.startswith(b"PK"):
                    return Body(Package(part.blob), self._omissions).read()
                # A small part may be inserted any number of times.
                UNPACKED.spend(len(part.blob) if part else 0)
                if part and (page := inserted_page(part)):
                    self._omissions.of_inserted_pages += page.warnings
                    self._omissions.passed(page.lines[-1].text if page.lines else "")
                    return page.lines
        except Unreadable as error:
            if error.kind in ("too_large", "memory"):
                raise
        self._omissions.note(INSERTED)
        self._omissions.passed("")
        return []

    def _grid(self, table: Element) -> Iterator[list[str]]:
        above: list[str] = []
        widest = 0
        for number, tr in enumerate(within(table, "w:tr"), 1):
            if value(tr, "w:trPr/w:del"):
                continue
            row = [""] * min(int(value(tr, "w:trPr/w:gridBefore") or 0), _MOST_COLUMNS)
            for tc in within(tr, "w:tc"):
                text = plain_text(self._lines(tc))
                if row and value(tc, "w:tcPr/w:hMerge") in ("1", "continue"):
                    text = spanned(row[-1])
                elif value(tc, "w:tcPr/w:vMerge") in ("1", "continue"):
                    text = "".join(above[len(row) : len(row) + 1])
                row += across(text, min(int(value(tc, "w:tcPr/w:gridSpan") or 1), _MOST_COLUMNS))
            widest = max(widest, len(row))
            CELLS.check(widest * number)
            yield (above := row)
