"""A table's cells. A merged cell's text is in every place that it covers, as `Spanned` after its first column."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from adjutant.library.structure.lines import Line, clean
from adjutant.library.structure.wrapping import is_finished

Row = list[str]
_SPACED = re.compile(r"(?:[\u3400-\u9fff]\s+)+[\u3400-\u9fff]")


class Spanned(str):
    """The text of a merged cell that began further left, as against a neighbour that only says the same."""


class Continued(str):
    """The text of a merged cell that began further up, where the file tells that from a cell that says it again."""


class Paged(str):
    """The text of a cell in a file that has pages."""

    page: int

    @classmethod
    def on(cls, page: int, text: str) -> "Paged":
        paged = cls(text)
        paged.page = page
        return paged


def across(text: str, columns: int) -> Row:
    return [text, *[spanned(text)] * (columns - 1)] if columns > 1 else [text][:columns]


def spanned(text: str) -> Spanned:
    """With no further copy of a long text for each column."""
    return text if isinstance(text, Spanned) else Spanned(text)


def tidy(grid: Sequence[Sequence[str]], gutters: bool = False) -> list[Row]:
    """With rows of one length, and without empty columns. With `gutters`, one is left wherever they part others."""
    return without_empty_columns([[tidy_cell(cell) for cell in row] for row in grid], gutters)


def without_empty_columns(rows: Sequence[Row], gutters: bool = False) -> list[Row]:
    filled = {column for row in rows for column, cell in enumerate(row) if cell}
    used = sorted(filled | {column + 1 for column in sorted(filled)[:-1] if gutters})
    return [[row[column] if column < len(row) else "" for column in used] if any(row) else [] for row in rows]


def tidy_cell(cell: str) -> str:
    text = "\n".join(filter(None, map(str.strip, clean(cell).splitlines())))
    if isinstance(cell, Paged):
        return Paged.on(cell.page, text)
    return type(cell)(text) if isinstance(cell, Spanned | Continued) else text


def values_of(row: Row) -> list[str]:
    return [cell for cell in row if cell and not isinstance(cell, Spanned)]


def wording_of(row: Row) -> list[str]:
    """Of a title or a header, in which the same words twice running say nothing more."""
    return [cell for cell, _ in groupby(filter(None, row))]


def named_cells(header: Row, row: Row) -> list[tuple[int, str, str]]:
    """The filled cells, with their columns and headers. A merged one counts once for each header that it is under."""
    return [
        (at, name, cell)
        for at, (name, cell) in enumerate(zip(header, row, strict=True))
        if cell and not (isinstance(cell, Spanned) and name == header[at - 1])
    ]


def one_line(cell: str) -> str:
    pieces = cell.split("\n")
    spaced = [p if is_finished(p) or p.endswith(("；", "，", "、")) else p + " " for p in pieces]
    return "".join(spaced).strip()


def unspaced(cell: str) -> str:
    """A name is often spread over its cell, across or down, a character at a time."""
    return "".join(cell.split()) if _SPACED.fullmatch(cell) else cell


def page_of(row: Row) -> int | None:
    """On which the row begins. A cell that is merged with those above it may have begun earlier."""
    return max((cell.page for cell in row if cell and isinstance(cell, Paged)), default=None)


def located(made: Sequence[Line], source: Sequence[Line]) -> list[Line]:
    """A table's lines, with the place of the text that it was made out from."""
    return [replace(line, page=source[0].page) for line in made]
