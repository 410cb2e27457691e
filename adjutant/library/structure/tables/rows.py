"""A table's rows, worded so that each reads alone."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from adjutant.library.cautions import Caution, quoted
from adjutant.library.structure.lines import Line
from adjutant.library.structure.markers import is_caption, is_item, opens
from adjutant.library.structure.pairs import SERIAL
from adjutant.library.structure.tables.cautions import EMPTY_LEAD, LONE_CELL
from adjutant.library.structure.tables.grid import Row, Spanned, named_cells, one_line, page_of, values_of
from adjutant.library.structure.tables.headers import ASIDE, Table
from adjutant.library.structure.tables.records import Placed, record_lines, records_wanted
from adjutant.library.structure.tables.remarks import is_remark
from adjutant.library.structure.wrapping import join
from adjutant.text.list_marks import FORMAL_DIGITS

_NOTES = re.compile(rf"(?:{ASIDE.pattern}|附記|說明|註)[：:]?")


def row_lines(table: Table, sheet: bool) -> Iterator[Line]:
    header = table.header or [""] * len(table.body[0])
    placed = list(_placed(table.body))
    if records_wanted():
        yield from record_lines(
            header, [replace(row, is_note=row.is_note or _is_headed_note(row.cells)) for row in placed]
        )
        return
    key, count = _key_column(header, [row.cells for row in placed if not row.is_note]), 0
    for each in placed:
        row, page = each.cells, page_of(each.cells)
        if each.is_note:
            yield Line(row[0], page=page)
            continue
        text, count = "；".join(filter(None, (each.section, _row_text(header, row)))), count + 1
        label = join(row[key].split("\n")) if key is not None and row[key] else f"第 {count} 筆"
        yield Line(text, "entry", label=label) if sheet else Line(text, "row", page=page)


def _placed(body: list[Row]) -> Iterator[Placed]:
    """Every row but those that head a section."""
    groups, _ = _groups(body)
    section, indented = "", False
    for number, row in enumerate(body):
        if number in groups:
            section, indented = row[0], not body[number + 1][0]
            continue
        if _is_numbered_section(row):
            section, indented = " ".join(values_of(row)), False
            continue
        section = "" if indented and row[0] and not _is_note(row) else section
        yield Placed(row, section, _is_note(row))


def row_doubts(table: Table) -> tuple[Caution, ...]:
    """An empty first cell may mean "as above", as a merged cell does once saved as CSV. It may also mean "anyone"."""
    groups, lone = _groups(table.body)
    leads = [row[0] for row in table.body if row[0]]
    counted = not table.header and len(leads) > 2 and leads == [str(n + 1) for n in range(len(leads))]
    first = 1 if counted or (table.header and SERIAL.fullmatch(table.header[0])) else 0
    unfilled, after_value = [], False
    for number, row in enumerate(table.body):
        if row[first] or number in groups:
            after_value = number not in groups
        elif after_value and values_of(row[first:]):
            unfilled.append(values_of(row[first:])[0])
    return EMPTY_LEAD.at(quoted(unfilled)) + LONE_CELL.at(quoted(table.body[at][0] for at in sorted(lone)))


def _groups(body: list[Row]) -> tuple[set[int], set[int]]:
    """The rows that head those below them, and those that only might."""
    alone = {
        at
        for at, (row, below) in enumerate(pairwise(body))
        if values_of(row) == row[:1] and is_caption(row[0], 20) and len(values_of(below)) > 1
    }
    sure = {at for at in alone if any(body[at][1:]) or not body[at + 1][0]}
    # CSV has no merged cells. A row may only lack its values, unless it is marked or the same names recur under each.
    names = [row[0] for row in body if row[0]]
    marked = all(is_item(body[at][0]) or body[at][0].startswith(("【", "〔", "[")) for at in alone)
    divides = len(alone) > 1 and 0 in alone and len(set(names)) < len(names)
    if not sure and (divides or (marked and sum(map(is_item, names)) <= len(alone))):
        return alone, set()
    return sure, alone - sure if 0 in alone else set()


def _is_numbered_section(row: Row) -> bool:
    """壹 in the column of numbers, or nothing, and a caption across all the others."""
    numbered = len(row) > 3 and not row[0].strip(FORMAL_DIGITS + "、") and is_caption(row[1], 20)
    return numbered and all(isinstance(cell, Spanned) for cell in row[2:]) and not isinstance(row[1], Spanned)


def _is_note(row: Row) -> bool:
    """Text across the table, as against a row of which only the first cell is filled."""
    text = row[0]
    named = is_caption(text, 24) and not (
        any(row[1:]) or opens(text) or text.isdigit() or is_remark(text) or re.search("[：:]|^[*＊但]", text)
    )
    return values_of(row) == [text] and not named


def _is_headed_note(row: Row) -> bool:
    """附註 in the first column, and its text across all the others."""
    values = values_of(row)
    return len(row) > len(values) == 2 and all(row) and bool(_NOTES.fullmatch("".join(values[0].split())))


def _row_text(header: Row, row: Row) -> str:
    if not any(header):
        first, *rest = map(one_line, values_of(row))
        return f"{first.rstrip('：:')}：{'；'.join(rest)}" if rest else first
    cells = named_cells(header, row)
    return "；".join(f"{name}：{one_line(cell)}" if name else one_line(cell) for _, name, cell in cells)


def _key_column(header: Row, body: list[Row]) -> int | None:
    """The first column that tells the rows apart in words."""
    for column, name in enumerate(header):
        cells = [row[column] for row in body if row[column]]
        worded = all(len(c) <= 40 and not c[0].isdigit() and not is_item(c) and "。" not in c for c in cells)
        # A row of totals or of units may leave it empty. The first column with gaps is one of categories.
        full = len(cells) == len(body) or (column > 0 and len(cells) == len(body) - 1 > 1)
        if (
            worded
            and full
            and len(set(cells)) == len(cells)
            and not SERIAL.fullmatch(name)
            and not ASIDE.fullmatch(name)
        ):
            return column
    return None
