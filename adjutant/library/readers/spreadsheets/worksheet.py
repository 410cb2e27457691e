"""What one sheet of a workbook stores: its cells as they are shown, and what is merged, hidden or struck out."""

import re
from dataclasses import dataclass, field
from typing import Any

from openpyxl.cell.rich_text import TextBlock
from openpyxl.styles.numbers import BUILTIN_FORMATS, BUILTIN_FORMATS_MAX_SIZE
from openpyxl.utils.datetime import to_excel
from openpyxl.worksheet._reader import FORMULA_TAG, WorkSheetParser

from adjutant.library.readers.files import Unreadable, check_cells
from adjutant.library.readers.numbering import raised
from adjutant.library.readers.spreadsheets.cell_formats import BUILT_IN, shown

Position = tuple[int, int]  # row, column
_LAST_COLUMN = 16_384
_ESCAPED_CONTROL = re.compile("_x00[01][0-9A-F]_")


@dataclass
class Worksheet:
    """Rows and columns count from 1."""

    cells: dict[Position, str] = field(default_factory=dict)
    struck: dict[Position, str] = field(default_factory=dict)  # cells of which nothing is left, as they read before
    merged: list[tuple[int, int, int, int]] = field(default_factory=list)  # left, top, right, bottom
    hidden_rows: set[int] = field(default_factory=set)
    hidden_columns: set[int] = field(default_factory=set)
    plain_rows: set[int] = field(default_factory=set)  # with a cell that is neither bold nor shaded
    error_rows: set[int] = field(default_factory=set)
    strikes_by_rule: bool = False


class _Parser(WorkSheetParser):
    """openpyxl's read-only sheets pass on neither rich text, nor what is merged or hidden, nor a date's number."""

    def __init__(self, xml: Any, sheet: Any) -> None:
        super().__init__(xml, sheet._shared_strings, data_only=True, rich_text=True)
        self._title = sheet.title

    def parse_cell(self, element: Any) -> Any:
        cell = super().parse_cell(element)
        if cell["value"] is None and element.get("t") != "str" and element.find(FORMULA_TAG) is not None:
            place = f"{self._title}!{element.get('r')}"
            raise Unreadable(
                "damaged",
                f"the formula in {place} has no saved result. Open the file in Excel and save it again.",
                chinese=f"{place} 的公式沒有存下計算結果。請用 Excel 開啟後重新存檔。",
            )
        return cell


def read_sheet(sheet: Any) -> Worksheet:
    """From a sheet of a workbook that openpyxl opened read-only and with rich text."""
    book, found = sheet.parent, Worksheet()
    with sheet._get_source() as xml:
        parser = _Parser(xml, sheet)
        for _, row in parser.parse():
            for cell in row:
                if cell["value"] is not None:
                    _add(found, cell, book)
            check_cells(len(found.cells) + len(found.struck))
    found.merged = [cells.bounds for cells in parser.merged_cells.mergeCell] if parser.merged_cells else []
    found.hidden_rows = {int(number) for number, row in parser.row_dimensions.items() if _is_hidden(row, "ht")}
    for span in parser.column_dimensions.values():
        if _is_hidden(span, "width"):
            found.hidden_columns.update(range(int(span["min"]), min(int(span["max"]), _LAST_COLUMN) + 1))
    striking = {at for at, style in enumerate(book._differential_styles.styles) if style.font and style.font.strike}
    found.strikes_by_rule = any(rule.dxfId in striking for rules in parser.formatting for rule in rules.rules)
    return found


def _is_hidden(attributes: dict[str, str], size: str) -> bool:
    return attributes.get("hidden") in ("1", "true") or float(attributes.get(size, 1)) == 0


def _add(found: Worksheet, cell: dict[str, Any], book: Any) -> None:
    style = book._cell_styles[cell["style_id"] or 0]
    font, pattern = book._fonts[style.fontId], _pattern(style.numFmtId, book)
    value, position = cell["value"], (cell["row"], cell["column"])
    if isinstance(value, str | list | tuple):
        runs = [_run(run, font) for run in ([value] if isinstance(value, str) else value)]
        kept = shown(text, pattern) if (text := "".join(text for text, struck in runs if not struck)).strip() else ""
        gone = "".join(text for text, struck in runs if struck).strip()
    else:
        number = to_excel(value, book.epoch) if cell["data_type"] == "d" else value
        text = shown(number, pattern, book.epoch.year == 1904)
        kept, gone = ("", text) if font.strike else (text, "")
    # The full stop after a struck sentence is often left standing.
    if gone and not kept.strip("。，、；：？！"):
        found.struck[position] = gone + kept
    elif kept:
        found.cells[position] = kept
        if not (font.b or style.fillId):
            found.plain_rows.add(cell["row"])
        if cell["data_type"] == "e":
            found.error_rows.add(cell["row"])


def _run(run: Any, font: Any) -> tuple[str, bool]:
    """Its text, and whether it is struck out. A run has the cell's font unless it has one of its own."""
    own = isinstance(run, TextBlock)
    text = _ESCAPED_CONTROL.sub(lambda match: chr(int(match[0][2:6], 16)), str(run))
    return raised(text) if own and run.font.vertAlign == "superscript" else text, bool(
        (run.font if own else font).strike
    )


def _pattern(number: int, book: Any) -> str:
    if number >= BUILTIN_FORMATS_MAX_SIZE:
        return str(book._number_formats[number - BUILTIN_FORMATS_MAX_SIZE])
    return BUILT_IN.get(number) or str(BUILTIN_FORMATS.get(number, "General"))
