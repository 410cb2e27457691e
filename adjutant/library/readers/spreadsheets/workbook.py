"""An Excel workbook of 2007 or later."""

import re
import zipfile
from collections.abc import Iterator
from contextlib import closing
from io import BytesIO
from pathlib import Path
from typing import Any

import openpyxl
from openpyxl.cell.rich_text import TextBlock
from openpyxl.styles.numbers import BUILTIN_FORMATS_MAX_SIZE
from openpyxl.utils.datetime import to_excel
from openpyxl.worksheet._reader import FORMULA_TAG, WorkSheetParser

from adjutant.library.document import Contents
from adjutant.library.readers.files import parsing
from adjutant.library.readers.limits import CELLS
from adjutant.library.readers.numbering import raised
from adjutant.library.readers.office.archives import check_package
from adjutant.library.readers.office.ooxml import ON, transitional
from adjutant.library.readers.spreadsheets.book import document_of_book
from adjutant.library.readers.spreadsheets.cell_formats import built_in, shown
from adjutant.library.readers.spreadsheets.worksheet import LAST_COLUMN, Run, Worksheet, uncalculated

_KIND = "an Excel workbook"
_HELD = r".*\.rels|[^/]*|docProps/.*|xl/(?!calcChain)[^/]*"  # such as the styles and the shared strings
_ESCAPED_CONTROL = re.compile("_x00[01][0-9A-F]_")


def read(path: Path) -> list[Contents]:
    data = path.read_bytes()
    with parsing(_KIND):
        check_package(data, _HELD)
        has_text_boxes = _has_text_boxes(data)
    return document_of_book(path, _sheets(data), has_text_boxes)


def _sheets(data: bytes) -> Iterator[Worksheet]:
    with parsing(_KIND):
        # Read-only, because otherwise openpyxl makes an object for every cell that a merged range covers.
        book = openpyxl.load_workbook(
            BytesIO(transitional(data)), read_only=True, data_only=True, rich_text=True, keep_links=False
        )
        with closing(book):
            visible = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
            CELLS.check(sum(map(_values_in, visible)))
            yield from map(_sheet, visible)


def _values_in(sheet: Any) -> int:
    """Only as Excel writes them, so that too many are refused at once. Others are counted as they come."""
    with sheet._get_source() as source:
        xml: bytes = source.read()
    return xml.count(b"<v>") - xml.count(b"<v></v>") + xml.count(b"<is>")


class _Parser(WorkSheetParser):
    """openpyxl's read-only sheets pass on neither rich text, nor what is merged or hidden, nor a date's number."""

    def __init__(self, xml: Any, sheet: Any) -> None:
        super().__init__(xml, sheet._shared_strings, data_only=True, rich_text=True)
        self._title = sheet.title

    def parse_cell(self, element: Any) -> Any:
        cell = super().parse_cell(element)
        if cell["value"] is None and element.get("t") != "str" and element.find(FORMULA_TAG) is not None:
            raise uncalculated(self._title, cell["row"], cell["column"])
        return cell


def _sheet(sheet: Any) -> Worksheet:
    """From a sheet of a workbook that openpyxl opened read-only and with rich text."""
    book, found = sheet.parent, Worksheet(sheet.title)
    with sheet._get_source() as xml:
        parser = _Parser(xml, sheet)
        for _, row in parser.parse():
            for cell in row:
                if cell["value"] is not None:
                    _add(found, cell, book)
    found.merged = [cells.bounds for cells in parser.merged_cells.mergeCell] if parser.merged_cells else []
    found.hidden_rows = {int(number) for number, row in parser.row_dimensions.items() if _is_hidden(row, "ht")}
    for span in parser.column_dimensions.values():
        if _is_hidden(span, "width"):
            found.hidden_columns.update(range(int(span["min"]), min(int(span["max"]), LAST_COLUMN) + 1))
    striking = {at for at, style in enumerate(book._differential_styles.styles) if style.font and style.font.strike}
    found.strikes_by_rule = any(rule.dxfId in striking for rules in parser.formatting for rule in rules.rules)
    return found


def _is_hidden(attributes: dict[str, str], size: str) -> bool:
    return attributes.get("hidden") in ON or float(attributes.get(size, 1)) == 0


def _add(found: Worksheet, cell: dict[str, Any], book: Any) -> None:
    style = book._cell_styles[cell["style_id"] or 0]
    font, pattern = book._fonts[style.fontId], _pattern(style.numFmtId, book)
    value = cell["value"]
    if isinstance(value, str | list | tuple):
        runs = [_run(run, font) for run in ([value] if isinstance(value, str) else value)]
    else:
        number = to_excel(value, book.epoch) if cell["data_type"] == "d" else value
        runs, pattern = [(shown(number, pattern, book.epoch.year == 1904), bool(font.strike))], "@"
    position = cell["row"], cell["column"]
    found.add(position, runs, pattern, stands_out=bool(font.b or style.fillId), is_error=cell["data_type"] == "e")


def _run(run: Any, font: Any) -> Run:
    """Its text, and whether it is struck out. A run has the cell's font unless it has one of its own."""
    text = _ESCAPED_CONTROL.sub(lambda match: chr(int(match[0][2:6], 16)), str(run))
    if not isinstance(run, TextBlock):
        return text, bool(font.strike)
    return raised(text) if run.font.vertAlign == "superscript" else text, bool(run.font.strike)


def _pattern(number: int, book: Any) -> str:
    if number >= BUILTIN_FORMATS_MAX_SIZE:
        return str(book._number_formats[number - BUILTIN_FORMATS_MAX_SIZE])
    return built_in(number)


def _has_text_boxes(data: bytes) -> bool:
    with zipfile.ZipFile(BytesIO(data)) as archive:
        drawings = [name for name in archive.namelist() if re.fullmatch(r"xl/drawings/[^/]*\.xml", name)]
        return any(b"<a:t>" in archive.read(name) for name in drawings)
