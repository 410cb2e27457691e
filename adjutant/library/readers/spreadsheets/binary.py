"""An Excel workbook of 2003 or earlier (.xls)."""

import struct
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass
from io import BytesIO, StringIO
from itertools import pairwise
from pathlib import Path
from typing import Any

import olefile
import xlrd

from adjutant.library.document import Contents
from adjutant.library.readers.files import parsing
from adjutant.library.readers.kinds import records
from adjutant.library.readers.limits import CELLS
from adjutant.library.readers.numbering import raised
from adjutant.library.readers.spreadsheets.book import document_of_book
from adjutant.library.readers.spreadsheets.cell_formats import built_in, shown
from adjutant.library.readers.spreadsheets.worksheet import Run, Worksheet

_KIND = "an Excel 97-2003 workbook"
_FIRST_OWN_FORMAT = 164
# Kinds of record, from [MS-XLS] section 2.3.
_BEGINNING, _END, _NOTE, _SHAPE_TEXT, _FORMATTING_RULE = 0x809, 0x0A, 0x1C, 0x1B6, 0x1B1
_ONE_VALUE, _NUMBERS = (0xFD, 0x203, 0x204, 0x205, 0x27E), 0xBD


@dataclass
class _Extras:
    """What xlrd passes over in a sheet, or tells only once it has read it all."""

    values: int = 0
    text_boxes: int = 0
    strikes_by_rule: bool = False


def read(path: Path) -> list[Contents]:
    with parsing(_KIND):
        stream = _stream(path.read_bytes())
        # Ragged, or one far cell would have xlrd fill in every cell before it.
        book = xlrd.open_workbook(
            file_contents=stream, formatting_info=True, on_demand=True, ragged_rows=True, logfile=StringIO()
        )
        visible = [at for at, visibility in enumerate(book._sheet_visibility) if not visibility]
        extras = {at: _extras(stream, book._sh_abs_posn[at]) for at in visible}
    CELLS.check(sum(found.values for found in extras.values()))
    return document_of_book(path, _sheets(book, extras), any(found.text_boxes > 0 for found in extras.values()))


def _stream(data: bytes) -> bytes:
    """By olefile, which also opens the slightly malformed containers that xlrd's own code calls corrupt."""
    if not data.startswith(olefile.MAGIC):
        return data
    with closing(olefile.OleFileIO(BytesIO(data))) as container:
        return bytes(container.openstream("Workbook" if container.exists("Workbook") else "Book").read())


def _sheets(book: Any, extras: dict[int, _Extras]) -> Iterator[Worksheet]:
    with parsing(_KIND):
        for at, more in extras.items():
            sheet = book.sheet_by_index(at)
            found = Worksheet(sheet.name, strikes_by_rule=more.strikes_by_rule)
            for row in range(sheet.nrows):
                for column, kind in enumerate(sheet.row_types(row)):
                    if kind not in (xlrd.XL_CELL_EMPTY, xlrd.XL_CELL_BLANK):
                        _add(found, sheet, row, column)
            found.merged = [(left + 1, top + 1, right, bottom) for top, bottom, left, right in sheet.merged_cells]
            found.hidden_rows = {row + 1 for row, info in sheet.rowinfo_map.items() if info.hidden}
            found.hidden_columns = {c + 1 for c, info in sheet.colinfo_map.items() if info.hidden or not info.width}
            book.unload_sheet(at)
            yield found


def _add(found: Worksheet, sheet: Any, row: int, column: int) -> None:
    book, cell = sheet.book, sheet.cell(row, column)
    style = book.xf_list[cell.xf_index]
    font, pattern = book.font_list[style.font_index], _pattern(book, style.format_key)
    runs: list[Run] = []
    if cell.ctype == xlrd.XL_CELL_TEXT:
        # A run begins at a count of UTF-16 units, and a rare character takes two.
        units = cell.value.encode("utf-16-le", "surrogatepass")
        starts = [(0, style.font_index), *sheet.rich_text_runlist_map.get((row, column), ()), (len(units), 0)]
        for (start, index), (end, _) in pairwise(starts):
            if text := units[2 * start : 2 * end].decode("utf-16-le", "ignore"):
                own = book.font_list[index]
                runs.append((raised(text) if own.escapement == 1 and own is not font else text, bool(own.struck_out)))
    else:
        value = bool(cell.value) if cell.ctype == xlrd.XL_CELL_BOOLEAN else cell.value
        value = xlrd.error_text_from_code.get(value, "#N/A") if cell.ctype == xlrd.XL_CELL_ERROR else value
        runs, pattern = [(shown(value, pattern, bool(book.datemode)), bool(font.struck_out))], "@"
    stands_out = bool(font.weight >= 700 or style.background.fill_pattern)
    found.add((row + 1, column + 1), runs, pattern, stands_out=stands_out, is_error=cell.ctype == xlrd.XL_CELL_ERROR)


def _pattern(book: Any, number: int) -> str:
    """xlrd fills in the built-in formats as they are in the United States. The file may give its own instead."""
    own = book.format_map[number].format_str if number in book.format_map else None
    is_own = number >= _FIRST_OWN_FORMAT or own != xlrd.formatting.std_format_strings.get(number)
    return str(own) if own and is_own else built_in(number)


def _extras(stream: bytes, at: int) -> _Extras:
    """Of the sheet whose records begin at this place. A chart's records stand inside its sheet's."""
    found, depth = _Extras(), 0
    for kind, body in records(stream, at):
        depth += (kind == _BEGINNING) - (kind == _END)
        if depth <= 0:
            break
        found.values += len(body) // 6 - 1 if kind == _NUMBERS else kind in _ONE_VALUE
        # A comment's text is stored as a shape's is.
        found.text_boxes += (kind == _SHAPE_TEXT and any(body[10:12])) - (kind == _NOTE)
        if kind == _FORMATTING_RULE and len(body) >= 130:
            found.strikes_by_rule |= _strikes(body)
    return found


def _strikes(rule: bytes) -> bool:
    """[MS-XLS] section 2.5.95: a number format may come before the font, whose style is 68 bytes in."""
    (parts,) = struct.unpack_from("<I", rule, 6)
    number_format = (struct.unpack_from("<H", rule, 12)[0] if rule[10] & 1 else 2) if parts & 1 << 25 else 0
    style = rule[12 + number_format + 68 :][:1]
    return bool(parts & 1 << 26 and style and style[0] & 0x80)
