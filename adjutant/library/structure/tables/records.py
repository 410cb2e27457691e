"""A table whose every row is cited by itself, with a cell on each line after its header:

項次：12
項目：場地使用
減免條件：
1.由本機關主辦者。
2.與學校合辦且不收費者。
"""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from itertools import groupby

from adjutant.library.cautions import Caution, quoted
from adjutant.library.document import Article
from adjutant.library.structure.lines import Line
from adjutant.library.structure.markers import is_deleted, is_item
from adjutant.library.structure.tables.grid import Row, named_cells, one_line, page_of, unspaced, values_of
from adjutant.library.structure.tables.headers import ASIDE
from adjutant.library.structure.tables.row_labels import identities, row_labels

BLANK = "（空白表格）。"  # stands where a table was left out
FILL_IN = re.compile(
    r"[_＿]{2}|[○〇Oｏ]{2}(?![○〇\d一二三四五六七八九])|□|(?<![\d一二三四五六七八九十])年\s+月\s+日|簽[名章]\W*$|蓋章"
)
_STATES = re.compile(r"[\d。]|[一二三四五六七八九十百千萬]+個?[元日天月年人次級等分]|^[^\w\s]$|^[VvＶˇ]$")
_HEADERLESS = Caution(
    "headerless",
    "the table that begins with {places} was left out, since no header says what its values are.",
    "從{places}開始的表格找不到標題列，無法確定各欄的意義，所以沒有收錄。",
)

# Every reader builds its tables through `table_lines`, so this spares each of them a parameter that it only passes on.
_WANTED: ContextVar[bool] = ContextVar("records", default=False)


@contextmanager
def as_records() -> Iterator[None]:
    """Whatever is read meanwhile has its tables' rows as articles of their own."""
    token = _WANTED.set(True)
    try:
        yield
    finally:
        _WANTED.reset(token)


def records_wanted() -> bool:
    return _WANTED.get()


def is_record(article: Article) -> bool:
    """Of an article as a reader gives it."""
    return bool(article.notes)


@dataclass(frozen=True)
class Placed:
    """A row with the section that it stands in."""

    cells: Row
    section: str
    is_note: bool = False  # it is text that stands across the table


def record_lines(header: Row, rows: Sequence[Placed]) -> Iterator[Line]:
    grid = [row.cells for row in rows if not row.is_note]
    if grid and _is_blank(header, grid):
        yield Line(BLANK, "row")
        return
    if not any(header) and any(len(values_of(row)) > 3 for row in grid):
        yield Line(BLANK, "row", warnings=_HEADERLESS.at(quoted([" ".join(values_of(grid[0]))])))
        return
    keys = iter(identities(header, grid))
    # Rows under one number and name are one entry, whose other cells are divided.
    keyed = [(None if row.is_note else (next(keys), row.section), row) for row in rows]
    runs = [[row for _, row in run] for _, run in groupby(keyed, lambda pair: pair[0])]
    firsts = [run[0] for run in runs if not run[0].is_note]
    labels = iter(row_labels(header, [row.cells for row in firsts], [row.section for row in firsts]))
    for run in runs:
        if run[0].is_note:
            yield from (Line(_note_text(row.cells), page=page_of(row.cells)) for row in run)
            continue
        label, entry = next(labels), _entry(header, [row.cells for row in run])
        cells = tuple(_cell_text(name, cell) for name, cell in entry)
        text = "\n".join(filter(None, (unspaced(run[0].section), *cells)))
        # A number alone is a row that was left blank, or deleted.
        if any(not ((cell.isdigit() and len(cells) == 1) or is_deleted(cell, "1")) for _, cell in entry[-1:]):
            yield Line(text, "entry", label=label, page=page_of(run[0].cells), notes=cells)


def _note_text(row: Row) -> str:
    *name, text = values_of(row)
    return _cell_text(unspaced("".join(name)).rstrip("：:"), text)


def _entry(header: Row, rows: list[Row]) -> list[tuple[str, str]]:
    """A cell that all the rows share is given once: before their own cells if it stands before them, else after."""
    if not any(header):
        first, *rest = values_of(rows[0])
        return [(one_line(first).rstrip("：:"), "；".join(rest))] if rest else [("", first)]
    own = [at for at in range(len(header)) if len({row[at] for row in rows}) > 1] or [len(header)]
    shared = [(at, name, cell) for at, name, cell in named_cells(header, rows[0]) if at not in own]
    divided = [(at, name, cell) for row in rows for at, name, cell in named_cells(header, row) if at in own]
    ordered = [*(c for c in shared if c[0] < own[0]), *divided, *(c for c in shared if c[0] > own[0])]
    if rows[1:]:
        return [(name, cell) for _, name, cell in ordered]
    # One header over several columns, such as those of a category and its members.
    return [(name, "\n".join(cell for _, _, cell in run)) for name, run in groupby(ordered, lambda c: c[1])]


def _cell_text(name: str, cell: str) -> str:
    """Only a numbered paragraph begins a line, so that no other can be taken for a header."""
    paragraphs = [""]
    for piece in unspaced(cell).split("\n"):
        if is_item(piece) and "\n" in cell:
            paragraphs.append(piece)
        else:
            paragraphs[-1] += "\n" + piece
    return (f"{name}：" * bool(name) + "\n".join(one_line(text.strip()) for text in paragraphs)).strip()


def _is_blank(header: Row, rows: Sequence[Row]) -> bool:
    """Much of it is left to fill in, and next to nothing in it states a figure or a rule."""
    cells = [cell for row in rows for at, cell in enumerate(row) if at or not cell.isdigit()]
    filled = [cell for cell in values_of(cells) if not FILL_IN.search(cell)]
    stating = sum(bool(_STATES.search(cell)) for cell in filled)
    unfilled = sum(not cell or bool(FILL_IN.search(cell)) for cell in cells)
    # In a table of names, only the remarks are mostly empty.
    spare = sum(not row[-1] for row in rows) if ASIDE.fullmatch(header[-1]) else 0
    return not filled or (unfilled - spare >= 0.3 * (len(cells) - spare) and stating < 0.2 * len(filled))
