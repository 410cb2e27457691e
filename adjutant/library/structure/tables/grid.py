"""A table's cells. A merged cell's text is in every place that it covers, as `Spanned` after its first column."""

from collections.abc import Sequence
from itertools import groupby

from adjutant.library.structure.lines import clean

Row = list[str]


class Spanned(str):
    """The text of a merged cell that began further left, as against a neighbour that only says the same."""


class Continued(str):
    """The text of a merged cell that began further up, where the file tells that from a cell that says it again."""


def across(text: str, columns: int) -> Row:
    return [text, *[Spanned(text)] * (columns - 1)][:columns]


def tidy(grid: Sequence[Sequence[str]]) -> list[Row]:
    """Without empty columns, and with rows of one length."""
    rows = [[_tidy_cell(cell) for cell in row] for row in grid]
    used = sorted({column for row in rows for column, cell in enumerate(row) if cell})
    return [[row[column] if column < len(row) else "" for column in used] if any(row) else [] for row in rows]


def _tidy_cell(cell: str) -> str:
    text = "\n".join(filter(None, map(str.strip, clean(cell).splitlines())))
    return type(cell)(text) if isinstance(cell, Spanned | Continued) else text


def values_of(row: Row) -> list[str]:
    return [cell for cell in row if cell and not isinstance(cell, Spanned)]


def wording_of(row: Row) -> list[str]:
    """Of a title or a header, in which the same words twice running say nothing more."""
    return [cell for cell, _ in groupby(filter(None, row))]
