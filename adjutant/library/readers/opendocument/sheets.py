"""The sheets of an OpenDocument spreadsheet. Each cell stores its text as it was last shown."""

import re
from collections.abc import Iterator
from itertools import product

from adjutant.library.readers.files import parsing
from adjutant.library.readers.limits import CELLS
from adjutant.library.readers.office.markup import Element
from adjutant.library.readers.opendocument.body import PARAGRAPHS
from adjutant.library.readers.opendocument.elements import count, get, grouped, is_collapsed, is_drawing, q
from adjutant.library.readers.opendocument.package import KIND, Package
from adjutant.library.readers.opendocument.runs import RunReader
from adjutant.library.readers.opendocument.styles import Look, Styles
from adjutant.library.readers.spreadsheets.cell_formats import shown
from adjutant.library.readers.spreadsheets.worksheet import LAST_COLUMN, Run, Worksheet, uncalculated

_CELL = "table-cell"
_ERROR = re.compile(r"#[A-Z/0]+[!?]?|Err:\d+")


def sheets_of(package: Package) -> Iterator[Worksheet]:
    with parsing(KIND):
        runs = RunReader(package)
        for number, table in enumerate(_visible(package), 1):
            yield _Sheet(table, get(table, "table:name") or f"Sheet{number}", package.styles, runs).read()


def has_text_boxes(package: Package) -> bool:
    paragraphs = (paragraph for table in _visible(package) for paragraph in table.iter(q("text:p")))
    return any(is_drawing(paragraph.getparent()) and "".join(paragraph.itertext()).strip() for paragraph in paragraphs)


def _visible(package: Package) -> Iterator[Element]:
    for table in package.body.iterfind(q("table:table")):
        if package.styles.property("table", get(table, "table:style-name"), "table:display") != "false":
            yield table


class _Sheet:
    def __init__(self, table: Element, name: str, styles: Styles, runs: RunReader) -> None:
        self._table, self._styles, self._runs = table, styles, runs
        self._found = Worksheet(name)
        self._of_columns = [""]  # the style of each
        self._used: set[str] = set()

    def read(self) -> Worksheet:
        for column in grouped(self._table, "column"):
            first = len(self._of_columns)
            times = min(count(column, "table:number-columns-repeated"), LAST_COLUMN + 1 - first)
            self._of_columns += [get(column, "table:default-cell-style-name")] * times
            self._found.hidden_columns.update(range(first, first + times) if is_collapsed(column) else ())
        top = 1
        for row in grouped(self._table, "row"):
            rows = range(top, top := top + count(row, "table:number-rows-repeated"))
            is_filled = self._add_row(row, rows)
            # A million empty rows are one element, and only the last of them is next to anything.
            self._found.hidden_rows.update((rows if is_filled else rows[-1:]) if is_collapsed(row) else ())
        maps = (rule for name in self._used for style in self._styles.chain(_CELL, name) for rule in style)
        applied = {get(rule, "style:apply-style-name") for rule in maps}
        self._found.strikes_by_rule = any(self._styles.look(Look(), _CELL, name).struck for name in applied)
        return self._found

    def _add_row(self, row: Element, rows: range) -> bool:
        left, is_filled = 1, False
        for cell in row.iterchildren(q("table:table-cell"), q("table:covered-table-cell")):
            columns = range(left, left := left + count(cell, "table:number-columns-repeated"))
            is_written = len(cell) or get(cell, "office:value-type") or get(cell, "table:formula")
            if is_written and cell.tag == q("table:table-cell"):
                is_filled |= self._add_cell(cell, get(row, "table:default-cell-style-name"), rows, columns)
        return is_filled

    def _add_cell(self, cell: Element, of_row: str, rows: range, columns: range) -> bool:
        runs, found = [], self._found
        for column in columns[:LAST_COLUMN]:
            style = get(cell, "table:style-name") or of_row or "".join(self._of_columns[column : column + 1])
            runs = self._text(cell, self._styles.look(Look(), _CELL, style))
            if not (text := "".join(text for text, _ in runs).strip()):
                if get(cell, "table:formula") and not (len(cell) or get(cell, "office:value-type")):
                    raise uncalculated(found.name, rows[0], min(column, LAST_COLUMN))
                return False
            CELLS.check((rows.stop - rows.start) * (columns.stop - columns.start))
            self._used.add(style)
            shade = self._styles.property(_CELL, style, "fo:background-color")
            is_bold = self._styles.property(_CELL, style, "fo:font-weight") in ("bold", "700")
            is_error = bool(get(cell, "table:formula") and _ERROR.fullmatch(text))
            across, down = (count(cell, f"table:number-{kind}-spanned") for kind in ("columns", "rows"))
            for position in product(rows, [column]):
                found.add(position, runs, stands_out=is_bold or shade.startswith("#"), is_error=is_error)
                if across * down > 1:
                    found.merged.append((column, position[0], column + across - 1, position[0] + down - 1))
        return True

    def _text(self, cell: Element, look: Look) -> list[Run]:
        runs: list[Run] = []
        for paragraph in cell.iterchildren(*PARAGRAPHS):
            runs += [("\n", False)] * bool(runs)
            runs += [(text, its.struck) for text, its in self._runs.read(paragraph, look).pieces]
        text = "".join(text for text, _ in runs)
        if (not runs and cell.find(q("text:p")) is None) or re.fullmatch("###+|\\d\\.\\d+E\\+1[1-4]", text):
            return [(_stored(cell) or text, look.struck)]
        if not (number := get(cell, "office:value")):
            return runs
        # A format may show that a number is negative by its colour alone.
        unsigned = float(number) < 0 and re.search("[1-9]", text) and re.fullmatch(r"(?:[A-Z]*\$)? ?\d[^-]*", text)
        return [("-" * bool(unsigned) + " ".join(text.split()), look.struck)]


def _stored(cell: Element) -> str:
    """The value of a cell that a program wrote without its text, or whose column was too narrow to show it."""
    kind = get(cell, "office:value-type")
    if number := get(cell, "office:value"):
        return shown(float(number) * 100, "General") + "%" if kind == "percentage" else shown(float(number), "General")
    if day := re.match(r"(\d+)-(\d+)-(\d+)(?:T(?!00:00)(\d+:\d+))?", get(cell, "office:date-value")):
        return f"{day[1]}/{int(day[2])}/{int(day[3])} {day[4] or ''}".strip()
    if time := re.match(r"PT(\d+)H(\d+)M", get(cell, "office:time-value")):
        return f"{int(time[1]):02}:{int(time[2]):02}"
    return get(cell, "office:string-value") or get(cell, "office:boolean-value").upper()
