"""Paragraphs, lists, tables and drawings, as lines."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from adjutant.library.readers.limits import CELLS
from adjutant.library.readers.office.markup import Element
from adjutant.library.readers.office.omissions import OBJECT, SYMBOL, WIDEST_LOGO, Omissions
from adjutant.library.readers.office.paragraphs import is_of_contents, note_lines, numbered, paragraph_lines
from adjutant.library.readers.office.symbols import UNKNOWN
from adjutant.library.readers.opendocument.elements import (
    count,
    get,
    grouped,
    is_collapsed,
    is_drawing,
    points,
    q,
    tags,
)
from adjutant.library.readers.opendocument.lists import Item, Lists
from adjutant.library.readers.opendocument.package import Package
from adjutant.library.readers.opendocument.runs import CHANGE_MARKS, RunReader
from adjutant.library.readers.opendocument.styles import Look
from adjutant.library.readers.prose import plain_text
from adjutant.library.structure.lines import Line
from adjutant.library.structure.tables.as_lines import table_lines
from adjutant.library.structure.tables.grid import Row, across

PARAGRAPHS = tags("text:p text:h")
_TABLES = tags("table:table loext:table")
_OBJECTS = tags("draw:object draw:object-ole draw:floating-frame")
_MOST_COLUMNS = 256
_MOST_EMPTY_ROWS = 2


@dataclass(frozen=True)
class Setting:
    """What text takes from the shape that it is in."""

    look: Look = field(default_factory=Look)
    list_style: Element | None = None


class Body:
    """Reads one document from its beginning, counting its lists on the way."""

    def __init__(self, package: Package, omissions: Omissions) -> None:
        self._package = package
        self._styles = package.styles
        self._omissions = omissions
        self._on_slides = package.body.tag == q("office:presentation")
        self._lists = Lists(package.styles, self._on_slides)
        self._runs = RunReader(package)
        self._cells = 0

    def read(self) -> list[Line]:
        """A drawing that is anchored to a page is stored before all the text, so the article beside it is not known."""
        lines: list[Line] = []
        later: list[Line] = []
        for child in self._package.body:
            found = list(self._block(child, Setting()))
            if (page := int(get(child, "text:anchor-page-number") or 1)) > 1:
                later.append(Line(plain_text(found), "entry", label=f"第 {page} 頁"))
            else:
                lines += found
        return lines + later

    def lines(self, container: Element, setting: Setting) -> Iterator[Line]:
        for child in container:
            yield from self._block(child, setting)

    def _block(self, element: Element, setting: Setting) -> Iterator[Line]:
        """What is not named here is not shown, or is an index, which would answer with page numbers."""
        if element.tag in PARAGRAPHS:
            yield from self._paragraph(element, None, setting)
        elif element.tag == q("text:list"):
            yield from self._list(element, Item(self._lists.count_of(element), 0, setting.list_style), setting)
        elif element.tag == q("text:numbered-paragraph"):
            style = self._styles.list_style(get(element, "text:style-name"))
            item = Item(self._lists.count_of(element), count(element, "text:level"), style)
            yield from self._item(element, item, setting)
        elif element.tag in _TABLES and self._style_says(element, "table", "table:display") != "false":
            headed = element.find("{*}table-header-rows") is not None
            yield from table_lines(list(self._grid(element)), headed=headed)
        elif element.tag == q("text:section"):
            if get(element, "text:display") != "none" and get(element, "text:is-hidden") != "true":
                yield from self.lines(element, setting)
        elif element.tag in CHANGE_MARKS:
            self._runs.pass_change(element)
        elif is_drawing(element):
            yield from self.drawing(element, setting)

    def _style_says(self, element: Element, family: str, attribute: str) -> str:
        return self._styles.property(family, get(element, f"{family}:style-name"), attribute)

    def _list(self, element: Element, outer: Item, setting: Setting) -> Iterator[Line]:
        own = self._styles.list_style(get(element, "text:style-name"))
        item = Item(outer.count, outer.level + 1, outer.style if own is None else own)
        for child in element:
            yield from self._item(child, item, setting)

    def _item(self, element: Element, item: Item, setting: Setting) -> Iterator[Line]:
        """Only its first paragraph is numbered. One that opens with a list is there to indent that list."""
        own = self._styles.list_style(get(element, "text:style-override"))
        first = replace(item, style=item.style if own is None else own, start=get(element, "text:start-value"))
        awaited, has_list = element.tag != q("text:list-header"), False
        for child in element:
            if child.tag == q("text:list"):
                if has_list and get(child, "text:continue-numbering") != "true":
                    item.count.restart(item.level + 1)
                yield from self._list(child, item, setting)
                awaited, has_list = False, True
            elif child.tag in PARAGRAPHS:
                yield from self._paragraph(child, first, setting, is_numbered=awaited)
                awaited = False
            else:
                yield from self._block(child, setting)

    def _paragraph(
        self, element: Element, item: Item | None, setting: Setting, is_numbered: bool = True
    ) -> Iterator[Line]:
        paragraph = self._runs.read(element, setting.look)
        text, style = paragraph.text, self._styles.name(get(element, "text:style-name"))
        if paragraph.is_hidden or is_of_contents(text, style):
            return
        # An empty paragraph takes its number too, except on a slide.
        if is_numbered and (text.strip() or not self._on_slides):
            text = numbered(self._lists.mark(element, item), text)
        if UNKNOWN in text:
            self._omissions.note(SYMBOL)
        self._omissions.passed(text)
        size = next((look.size or self._styles.usual_size for words, look in paragraph.pieces if words.strip()), None)
        named = int(style[-1]) if re.fullmatch("heading [1-9]", style) else 0
        level = count(element, "text:outline-level") if element.tag == q("text:h") else named
        yield from paragraph_lines(text, style, level, size)
        for aside in paragraph.aside:
            if aside.tag == q("text:note"):
                bodies = aside.iterfind(q("text:note-body"))
                yield from note_lines(line for body in bodies for line in self.lines(body, Setting()))
            else:
                yield from self.drawing(aside, Setting())
                self._omissions.passed(text)

    def drawing(self, element: Element, setting: Setting) -> Iterator[Line]:
        """A frame, a shape or a group. A frame shows its first child, and the others are stand-ins for that."""
        if get(element, "draw:display") in ("none", "printer"):
            return
        if element.tag != q("draw:frame"):
            yield from self.lines(element, setting)
        elif len(element):
            is_large = element[0].tag == q("draw:image") and points(get(element, "svg:width")) > WIDEST_LOGO
            if is_large or element[0].tag in _OBJECTS:
                self._omissions.note(OBJECT)
            yield from self._block(element[0], setting)

    def _grid(self, table: Element) -> Iterator[Row]:
        reaching: dict[int, tuple[str, int]] = {}  # by column: the text of a cell, and its last row
        number = 0
        for row in grouped(table, "row"):
            reaching = {column: cell for column, cell in reaching.items() if cell[1] >= number}
            self._place(row, number, reaching)
            texts = [reaching.get(column, ("",))[0] for column in range(max(reaching, default=-1) + 1)]
            times = count(row, "table:number-rows-repeated")
            number += times
            times = 0 if is_collapsed(row) else times if any(texts) else min(times, _MOST_EMPTY_ROWS)
            self._cells += times * len(texts)
            CELLS.check(self._cells)
            yield from [texts] * times

    def _place(self, row: Element, number: int, reaching: dict[int, tuple[str, int]]) -> None:
        """A covered cell may hold text that is not shown. Some programs leave covered cells out."""
        column = 0
        for cell in row.iterchildren("{*}table-cell", "{*}covered-table-cell"):
            times = min(count(cell, "table:number-columns-repeated"), _MOST_COLUMNS)
            if cell.tag.endswith("covered-table-cell"):
                column += times
                continue
            text = plain_text(self.lines(cell, Setting()))
            parts = across(text, min(count(cell, "table:number-columns-spanned"), _MOST_COLUMNS))
            last = number + count(cell, "table:number-rows-spanned") - 1
            for _ in range(min(times, max(_MOST_COLUMNS - column, 1))):
                while column in reaching:
                    column += 1
                reaching |= {column + at: (part, last) for at, part in enumerate(parts)}
                column += 1
