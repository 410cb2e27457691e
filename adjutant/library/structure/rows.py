"""A table's rows, worded so that each reads alone."""

import re
from collections.abc import Iterator
from itertools import pairwise

from adjutant.library.structure.grid import Row, Spanned, values_of
from adjutant.library.structure.headers import Table
from adjutant.library.structure.lines import Line
from adjutant.library.structure.markers import is_caption, is_item, opens
from adjutant.library.structure.pairs import SERIAL
from adjutant.library.structure.wrapping import is_finished, join


def row_lines(table: Table, sheet: bool) -> Iterator[Line]:
    header = table.header or [""] * len(table.body[0])
    groups = _groups(table.body)
    key = _key_column(header, [row for at, row in enumerate(table.body) if at not in groups and not _is_note(row)])
    group, above, count = "", [""] * len(header), 0
    for number, row in enumerate(table.body):
        if number in groups:
            group, above = row[0], [""] * len(header)
            continue
        if _is_note(row):
            yield Line(row[0])
            continue
        # An empty first cell means "as above", and is what becomes of a merged cell in CSV.
        lead = next(column for column, cell in enumerate(row) if cell)
        row = above = [
            *("" if SERIAL.fullmatch(h) else c for h, c in zip(header[:lead], above, strict=False)),
            *row[lead:],
        ]
        text, count = "；".join(filter(None, (group, _row_text(header, row)))), count + 1
        label = join(row[key].split("\n")) if key is not None and row[key] else f"第 {count} 筆"
        yield Line(text, "entry", label=label) if sheet else Line(text, "row")


def _groups(body: list[Row]) -> set[int]:
    """The rows that head those below them."""
    alone = [
        at
        for at, (row, below) in enumerate(pairwise(body))
        if values_of(row) == row[:1] and is_caption(row[0], 20) and len(values_of(below)) > 1
    ]
    merged = {at for at in alone if any(body[at][1:])}
    # CSV has no merged cells. One such row may only lack its values; several, from the top down, divide the table.
    return set(alone) if not merged and len(alone) > 1 and alone[0] == 0 else merged


def _is_note(row: Row) -> bool:
    """Text across the table, as against a row of which only the first cell is filled."""
    text = row[0]
    named = is_caption(text, 24) and not (any(row[1:]) or opens(text) or text.isdigit() or re.search("[：:]", text))
    return values_of(row) == [text] and not named


def _row_text(header: Row, row: Row) -> str:
    if not any(header):
        first, *rest = map(_one_line, values_of(row))
        return f"{first.rstrip('：:')}：{'；'.join(rest)}" if rest else first
    cells = [
        (name, cell)
        for at, (name, cell) in enumerate(zip(header, row, strict=True))
        if cell and not (isinstance(cell, Spanned) and name == header[at - 1])
    ]
    return "；".join(f"{name}：{_one_line(cell)}" if name else _one_line(cell) for name, cell in cells)


def _one_line(cell: str) -> str:
    pieces = cell.split("\n")
    spaced = [p if is_finished(p) or p.endswith(("；", "，", "、")) else p + " " for p in pieces]
    return "".join(spaced).strip()


def _key_column(header: Row, body: list[Row]) -> int | None:
    """The first column that tells the rows apart in words."""
    for column, name in enumerate(header):
        cells = [row[column] for row in body if row[column]]
        worded = all(len(c) <= 40 and not c[0].isdigit() and not is_item(c) and "。" not in c for c in cells)
        # A row of totals or of units may leave it empty. In the first column, empty means "as above".
        full = len(cells) == len(body) or (column > 0 and len(cells) == len(body) - 1 > 1)
        if worded and full and len(set(cells)) == len(cells) and not SERIAL.fullmatch(name):
            return column
    return None
