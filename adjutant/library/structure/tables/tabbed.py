"""Lines whose columns are set apart by tabs are a table too."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from adjutant.library.cautions import Caution, quoted
from adjutant.library.structure.lines import Line
from adjutant.library.structure.markers import is_caption, opens
from adjutant.library.structure.tables.as_lines import table_lines
from adjutant.library.structure.tables.grid import Row, located, values_of
from adjutant.library.structure.tables.headers import names_columns
from adjutant.library.structure.wrapping import columns

_TAB_STOP = 8
_FEWEST_CELLS = 6
_UNEVEN = Caution(
    "uneven_tabs",
    "the tabs in the table at {places} do not show which value is under which header, so it was read as plain lines. "
    "Put exactly one tab between columns.",
    "{places}開頭的表格，從定位字元（Tab）看不出各個值屬於哪一欄，所以只當成一般文字。請在每兩欄之間只留一個定位字元。",
)


def gather_tabbed(lines: Sequence[Line]) -> Iterator[Line]:
    at = 0
    while at < len(lines):
        end = _end(lines, at) if _is_tabbed(lines[at]) else at + 1
        yield from _read(lines[at:end]) if end > at + 1 else [lines[at]]
        at = end


def _is_tabbed(line: Line) -> bool:
    text = line.text.strip()
    return line.kind == "text" and "\t" in text and not opens(text)


def _cells(text: str) -> Row:
    return [cell.strip() for cell in text.split("\t")]


def _end(lines: Sequence[Line], start: int) -> int:
    """An empty line, or a row with one cell filled, ends a table only if a new header or no more rows follow."""
    end = at = start + 1
    while at < len(lines):
        text = lines[at].text.strip()
        if _is_tabbed(lines[at]):
            below = [values_of(_cells(line.text)) for line in lines[at + 1 : at + 4] if _is_tabbed(line)]
            if at > end and (end == start + 1 < at - 2 or names_columns(values_of(_cells(text)), below)):
                break
            end = at + 1
        elif at > end + 2 or lines[at].kind != "text" or opens(text) or (text and not is_caption(text, 12)):
            break
        at += 1
    return end


def _read(run: Sequence[Line]) -> Sequence[Line]:
    texts = [line.text.rstrip() for line in run if line.text.strip()]
    packed = [values_of(_cells(text)) for text in texts]
    counts = {len(row) for row in packed if len(row) > 1}
    if max(counts) * len(texts) < _FEWEST_CELLS:
        return run
    if len(counts) == 1 and len({text.count("\t") for text in texts if "\t" in text}) > 1 and _is_full(texts):
        grid: list[Row] | None = packed  # however many tabs it took to line them up
    elif len(counts) == 1 and not any(re.search(r"\S *\t\s*\t", text) for text in texts):
        grid = [_cells(text) for text in texts]
    elif len(counts) > 1 and not (names_columns(packed[0], packed[1:]) or any("" in _cells(t.strip()) for t in texts)):
        return run  # the lines of a form
    else:
        grid = _placed(texts) or (packed if len(counts) == 1 else None)
    if grid is None:
        return [replace(run[0], warnings=_UNEVEN.at(quoted([" ".join(packed[0])]))), *run[1:]]
    return located(table_lines(grid), run)


def _is_full(texts: Sequence[str]) -> bool:
    """Whether the rows have a value for every header. Beside an empty corner, as many values are one too few."""
    return not texts[0].startswith("\t") or all(text.startswith("\t") for text in texts)


def _placed(texts: Sequence[str]) -> list[Row] | None:
    """A program puts one tab between cells, and a typist as many as line them up. None unless one reading fits."""
    counted, aligned = _counted(texts), _aligned(texts)
    if counted and aligned and list(map(_filled, counted)) != list(map(_filled, aligned)):
        return None
    return counted or aligned


def _filled(row: Row) -> list[int]:
    return [column for column, cell in enumerate(row) if cell]


def _counted(texts: Sequence[str]) -> list[Row] | None:
    rows = [_cells(text) for text in texts]
    named = set(_filled(rows[0]))
    if rows[1:] and not rows[1][0] and rows[0][0]:  # a header in two rows
        named |= (
            set(_filled(rows[1])) if names_columns(values_of(rows[1]), []) or len(rows[1]) > len(rows[0]) else set()
        )
    used = {column for row in rows for column in _filled(row)}
    return rows if used - {min(used)} <= named else None


def _aligned(texts: Sequence[str]) -> list[Row] | None:
    rows = []
    for text in texts:
        row: dict[int, str] = {}
        position = 0
        for cell in text.split("\t"):
            row |= {position: cell.strip()} if cell.strip() else {}
            position = (position + columns(cell)) // _TAB_STOP * _TAB_STOP + _TAB_STOP
        rows.append(row)
    stops = sorted({0, *rows[0]})
    return [[row.get(stop, "") for stop in stops] for row in rows] if set().union(*rows) <= set(stops) else None
