"""An Excel workbook: its visible sheets, rows and columns, with values as the cells show them."""

import re
from dataclasses import replace
from datetime import date, datetime, time, timedelta
from decimal import ROUND_HALF_UP, Decimal
from pathlib import Path
from typing import Any

import openpyxl
from lxml import etree
from openpyxl.utils import range_boundaries

from adjutant.library import cautions
from adjutant.library.document import Contents
from adjutant.library.readers.files import Unreadable, check_cells, check_office_file, parsing
from adjutant.library.readers.sheets import document_of_sheets
from adjutant.library.structure.grid import across

_NUMBER_FORMAT = re.compile(
    r"(?P<before>[^#0?]*?)(?P<whole>[#,0?]*[#0?]|General)(?:\.(?P<places>[0#?]+))?(?P<thousands>,*)(?P<after>[^#0?]*)"
)
_DECORATION = re.compile(r'\[\$([^-\]]*)[^\]]*\]|\[[^\]]*\]|[_*].|["\\]')
_HIDDEN = cautions.Caution(
    "hidden_rows",
    "hidden or filtered rows were left out ({places}). Show them to import them.",
    "隱藏或被篩選掉的列沒有收錄（{places}）。如果需要，請取消隱藏或篩選後再重新上傳。",
)


def read(path: Path) -> list[Contents]:
    with parsing("an Excel workbook"):
        check_office_file(path)
        # Read-only, because otherwise openpyxl makes an object for every cell that a merged range covers.
        workbook = openpyxl.load_workbook(path, read_only=True, data_only=True)
        try:
            grids: dict[str, list[list[str]]] = {}
            unread = []
            for sheet in workbook.worksheets:
                if sheet.sheet_state == "visible":
                    grids[sheet.title], hidden = _grid(sheet)
                    unread.append(cautions.rows(hidden, sheet.title))
                    check_cells(sum(len(row) for grid in grids.values() for row in grid))
        finally:
            workbook.close()
    # A filter that was left on hides rows too.
    return [replace(contents, warnings=_HIDDEN.at(*unread)) for contents in document_of_sheets(path, grids)]


def _grid(sheet: Any) -> tuple[list[list[str]], set[int]]:
    """What the sheet shows, and the rows that it hides."""
    merged, hidden_rows, hidden_columns = _layout(sheet)
    sheet.reset_dimensions()
    cells: dict[tuple[int, int], str] = {}
    for row in sheet.iter_rows():
        cells |= {(c.row, c.column): _shown(c.value, c.number_format) for c in row if c.value is not None}
        check_cells(len(cells))
    rows = sorted({row for row, _ in cells})
    columns = sorted({column for _, column in cells} - hidden_columns)
    check_cells(len(rows) * len(columns))
    filled, covered = set(rows), 0
    for left, top, right, bottom in merged:
        if (top, left) in cells:
            wide = [column for column in columns if left <= column <= right]
            down = range(top, min(bottom, rows[-1]) + 1)
            check_cells(covered := covered + len(down) * len(wide))
            texts = dict(zip(wide, across(cells[top, left], len(wide)), strict=True))
            cells |= {(row, column): texts[column] for row in down if row in filled for column in wide}
    grid: list[list[str]] = []
    above: list[str] = []
    for row in rows:
        line = [cells.get((row, column), "") for column in columns]
        # Empty first cells mean "as above", also when the row above is hidden.
        lead = next((at for at, cell in enumerate(line) if cell), 0)
        if row - 1 in hidden_rows and any(above[lead:]):
            line[:lead] = above[:lead]
        above = line
        grid += [] if row - 1 in filled or row - 1 in hidden_rows else [[]]
        grid += [] if row in hidden_rows else [line]
    return grid, filled & hidden_rows


def _layout(sheet: Any) -> tuple[list[tuple[int, int, int, int]], set[int], set[int]]:
    """The merged ranges, hidden rows and hidden columns, which openpyxl leaves out when it only reads."""
    merged, rows, columns, row = [], set(), set(), 0
    with sheet._get_source() as xml:
        for _, element in etree.iterparse(
            xml, tag=("{*}mergeCell", "{*}col", "{*}f", "{*}row"), resolve_entities=False
        ):
            name = etree.QName(element).localname
            hidden = element.get("hidden") in ("1", "true")
            if name == "mergeCell":
                merged.append(range_boundaries(element.get("ref")))
            elif name == "col" and hidden:
                columns |= set(range(int(element.get("min")), min(int(element.get("max")), 16384) + 1))
            elif name == "row":
                row = int(element.get("r") or row + 1)
                rows |= {row} if hidden else set()
                for cell in element.iterfind("{*}c[{*}f]"):
                    if cell.get("t") != "str" and not cell.findtext("{*}v"):
                        cause = f"the formula in {sheet.title}!{cell.get('r')} has no saved result"
                        raise Unreadable(
                            "damaged",
                            f"{cause}. Open the file in Excel and save it again.",
                            chinese=f"「{sheet.title}」{cell.get('r')} 的公式沒有存下結果。請用 Excel 重新存檔。",
                        )
                element.clear()
    return merged, rows, columns


def _shown(value: object, pattern: str | None) -> str:
    pattern = pattern or "General"
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int | float):
        return _number(value, pattern)
    if isinstance(value, timedelta):
        return "{}:{:02}".format(*divmod(round(value.total_seconds() / 60), 60))
    if isinstance(value, time):
        return value.isoformat("seconds" if value.second else "minutes")
    if isinstance(value, date):
        clock = f" {_shown(value.time(), None)}" if isinstance(value, datetime) and "h" in pattern.lower() else ""
        letters = _DECORATION.sub("", pattern).lower()
        # A yearly date, such as 3月1日, is stored with the year in which it was typed.
        if "d" in letters and not re.search("[ye]", letters):
            return f"{value.month}月{value.day}日{clock}"
        return (
            (f"{value:%Y-%m-%d}" if "d" in letters else f"{value:%Y-%m}") + clock
            if re.search("[dye]", letters)
            else clock.strip()
        )
    # openpyxl leaves Excel's escape for a carriage return in the text.
    return str(value).replace("_x000D_", "")


def _number(value: float, pattern: str) -> str:
    """With the unit, percent sign, rounding and leading zeros of its format."""
    form = _NUMBER_FORMAT.fullmatch(_DECORATION.sub(lambda match: match[1] or "", pattern.split(";")[0]))
    number = Decimal(f"{value:.15g}")
    if not form or form["whole"] == "General" or abs(number) >= 10**15:
        return f"{form['before']}{number:f}{form['after']}" if form else f"{number:f}"
    number *= 100 if "%" in form["after"] else 1
    number /= 1000 ** len(form["thousands"])
    places = (form["places"] or "")[:10]
    digits = f"{number.quantize(Decimal(10) ** -len(places), ROUND_HALF_UP):{',' if ',' in form['whole'] else ''}f}"
    whole, _, decimals = digits.partition(".")
    # A place written # shows no trailing zero.
    decimals = decimals.rstrip("0").ljust(places.count("0"), "0")
    digits = f"{whole}.{decimals}" if decimals else whole.zfill(form["whole"].count("0"))
    return (form["before"] + digits + form["after"]).strip()
