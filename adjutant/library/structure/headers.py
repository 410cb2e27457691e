"""Finding the tables in a grid: each one's title, header and body."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from adjutant.library.structure.grid import Row, values_of, wording_of
from adjutant.library.structure.pairs import pair_columns
from adjutant.library.structure.wrapping import join

_FIGURE = re.compile(r"\d|[一二三四五六七八九十兩]+個?[日天月年週時分元次件人]")
ABOUT_THE_TABLE = re.compile(
    r"製表|資料來源[：:]|(?:最[後近])?(?:更新|修訂|資料|列印|匯出|版[本次])\w{0,2}[\s：:]{1,3}(?:v|民國)?\d"
)
_NUMERAL = re.compile(r"\d[\d,.]*|[一二三四五六七八九十兩]+")
LONGEST_HEADER = 200


@dataclass
class Table:
    above: list[str] = field(default_factory=list)
    header: Row = field(default_factory=list)
    body: list[Row] = field(default_factory=list)


def tables_in(rows: list[Row], headed: bool) -> Iterator[Table]:
    """A sheet may hold several, each under its own title."""
    filled = [(row, number > 0 and not rows[number - 1]) for number, row in enumerate(rows) if row]
    # Whatever stands in the few rows above 問題 and 答案 is about the table.
    asking = next((number for number, (row, _) in enumerate(filled[:5]) if pair_columns(row, [])), 0)
    table = Table(above=[" ".join(wording_of(row)) for row, _ in filled[:asking]])
    filled = filled[asking:]
    for number, (row, after_gap) in enumerate(filled):
        following = [later for later, _ in filled[number + 1 : number + 3]]
        if table.body and after_gap and len(values_of(row)) == 1 and _heads_another(table, following):
            yield table
            table = Table()
        if not table.header and not table.body and following and _stands_above(row, following[0]):
            table.above.append(" ".join(wording_of(row)))
        elif not table.header and not table.body and following and is_header(row, [] if headed else following):
            table.header = [_header(cell) for cell in row]
        elif not table.body and following and (header := _with_subheader(table.header, row)):
            table.header = header
        elif [_header(cell) for cell in row] != table.header:  # a header is repeated on each printed page
            table.body.append(row)
    yield table


def _header(cell: str) -> str:
    """Headers are often spaced out or broken to fill their cells."""
    return re.sub(r"(?<=[^\x00-\x7f])\s+(?=[^\x00-\x7f])", "", join(cell.split("\n"))).rstrip("：:")


def _stands_above(row: Row, following: Row) -> bool:
    values, below = wording_of(row), values_of(following)
    if len(values) == 1:
        # Over a table of two columns, the corner may be empty.
        return not (len(row) == 2 and not row[0] and len(below) == 2 and len(values[0]) < 6)
    if pair_columns(row, []):
        return False
    narrower = len(values_of(row)) < len(below) and (
        2 * sum(map(bool, row)) <= len(below) or re.search("[：:]", values[0])
    )
    return bool(narrower or ABOUT_THE_TABLE.match(" ".join(values)))


def is_header(row: Row, below: Sequence[Row] = ()) -> bool:
    """A list of names and values, or of questions and answers, may have none."""
    values = values_of(row)
    if any(cell.endswith(("。", "？", "?")) or len(cell) > LONGEST_HEADER for cell in values):
        return False
    if len(values) > 2:
        return not row[0] or _is_scale(values[1:]) or not any(_has_figures_like(row, other) for other in below)
    return not (_FIGURE.search(values[-1]) and not _FIGURE.search(values[0]))


def _has_figures_like(row: Row, other: Row) -> bool:
    """14日 over 8日 is one more row; 113年 over 8日 is a header."""
    return any(
        _FIGURE.search(cell) and _NUMERAL.sub("0", cell) == _NUMERAL.sub("0", under)
        for cell, under in zip(row, other, strict=True)
    )


def _is_scale(cells: list[str]) -> bool:
    """Years or grades, which rise in even steps."""
    numbers = [int(match[0]) for cell in cells if (match := re.search(r"\d+", cell))]
    steps = {after - before for before, after in pairwise(numbers)}
    return steps == {1} or (len(numbers) > 2 and len(steps) == 1 and min(steps) > 0)


def _with_subheader(header: Row, row: Row) -> Row | None:
    """Both rows as one header, if this row divides a header that spans columns while the others reach down into it."""
    if not header or any(cell.endswith("。") for cell in row):
        return None
    # Saved as CSV, a spanning header keeps its text in its first cell only.
    tops = header[:1]
    for cell in header[1:]:
        tops.append(cell if row[0] else cell or tops[-1])
    spanning = {i + j for i, (left, right) in enumerate(pairwise(tops)) if left and left == right for j in (0, 1)}
    if not spanning or any(_header(row[i]) not in ("", top) for i, top in enumerate(tops) if i not in spanning):
        return None
    return [" ".join(wording_of([top, _header(cell)])) for top, cell in zip(tops, row, strict=True)]


def _heads_another(table: Table, following: list[Row]) -> bool:
    """Words where the rows so far had figures, and figures again below them."""
    if len(following) < 2 or len(values_of(following[0])) < 2 or not is_header(following[0]):
        return False
    first, second, last = (any(map(_FIGURE.search, row)) for row in (*following, table.body[-1]))
    return bool(pair_columns(following[0], [])) or (not first and (second or last))
