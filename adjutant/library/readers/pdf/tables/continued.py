"""Ruled tables that run over the end of a page, and the rows that it cuts in two."""

import re
from bisect import bisect_right
from dataclasses import replace
from typing import Literal

from adjutant.library.readers.pdf.gaps import LAYOUT
from adjutant.library.readers.pdf.parts import Cell, Gap, Grid, Part, PrintedLine
from adjutant.library.readers.pdf.tables.cells import are_values, extend, runs_on
from adjutant.library.structure.markers import is_caption, opens
from adjutant.library.structure.wrapping import is_finished

_SLACK = 3
_CARRIED_OVER = re.compile(
    r"[（(]\s*(?:[接承]?續|[接承][上下前次後])[^（()）]{0,4}[）)]|^[接承]?續[上下前次後]?[頁表]$"
)


def with_whole_tables(parts: list[Part]) -> list[Part]:
    result: list[Part] = []
    doubts: list[Gap] = []
    reached = 0  # the page on which the last table ends
    for part in parts:
        between = next((n for n, before in enumerate(result[:-4:-1]) if not _is_carry_note(before)), 0)
        above = result[-1 - between] if result else None
        if (
            isinstance(part, Grid)
            and isinstance(above, Grid)
            and part.page > reached
            and (pair := _fitted(above, part))
        ):
            if not _continue(pair[0].rows, pair[1].rows):
                doubts += [Gap(part.box, LAYOUT, contained=True, page=page) for page in (reached, part.page)]
            result[-1 - between :] = [pair[0]]
        else:
            if not _is_carry_note(part):
                result, doubts = result + doubts if doubts else result, []
            result.append(part)
        reached = part.page if isinstance(part, Grid) else reached
    return result + doubts


def _is_carry_note(part: Part) -> bool:
    return isinstance(part, PrintedLine) and is_caption(part.text, 30) and bool(_CARRIED_OVER.search(part.text))


def _fitted(above: Grid, below: Grid) -> tuple[Grid, Grid] | None:
    """Both with the same columns. A page shows fewer of them where all its rows have merged cells."""
    if not (above.lefts and below.lefts):
        return None
    if len(above.lefts) == len(below.lefts):
        return above, below
    fewer, more = sorted((above.lefts, below.lefts), key=len)
    aligned = all(any(abs(left - other) < _SLACK for other in more) for left in fewer)
    if not aligned or abs(above.box.width - below.box.width) > _SLACK:
        return None

    def widened(grid: Grid) -> Grid:
        columns = [bisect_right(grid.lefts, left + _SLACK) - 1 for left in more]
        return replace(grid, lefts=more, rows=[[row[column] for column in columns] for row in grid.rows])

    return (widened(above), below) if fewer is above.lefts else (above, widened(below))


def _continue(rows: list[list[Cell]], more: list[list[Cell]]) -> bool:
    """Add the next page's rows. False if the two at the break were left out, because they may or may not be one."""
    repeated = 0
    while repeated < min(len(rows), len(more)) and _wording(rows[repeated]) == _wording(more[repeated]):
        repeated += 1
    if not (more := more[repeated:]):
        return True
    last, first = rows[-1], more[0]
    # No rule may stand between a repeated header and the rest of a cut row.
    if not repeated and all(b.text.startswith(a.text) for a, b in zip(rows[0], first, strict=True)) and rows[0][0].text:
        for head, cell in dict(zip(rows[0], first, strict=True)).items():
            cell.text = cell.text.removeprefix(head.text).strip()
    verdict = _judge(rows, more) if len(rows) > repeated else "new"
    if verdict == "doubt":
        rows[-1:] = more[1:]
        return False
    same: dict[Cell, Cell] = {}
    named = all(row[0].text or row[0] is first[0] for row in rows[1:] + more)
    for column, (upper, lower) in enumerate(zip(last, first, strict=True)):
        tall = len(more) > 1 and more[1][column] is lower
        if lower in same:
            continue
        if verdict == "cut":
            if lower.text:
                upper.full = upper.full or len(upper.text.rpartition("\n")[2]) > 5
                extend(upper, lower)
            same[lower] = upper
        # A merged cell has its text on one side of the break only.
        elif not lower.text and len(rows) > repeated and first.count(lower) == 1 and (tall or (named and not column)):
            same[lower] = upper
    rows += [[same.get(cell, cell) for cell in row] for row in (more[1:] if verdict == "cut" else more)]
    return True


def _judge(rows: list[list[Cell]], more: list[list[Cell]]) -> Literal["new", "cut", "doubt"]:
    """Whether the first row on the next page is the rest of the last one."""
    last, first = rows[-1], more[0]
    pairs = [(upper, lower) for upper, lower in zip(last, first, strict=True) if upper.text and lower.text]
    if any(are_values(upper.text, lower.text) for upper, lower in pairs) or len(set(first)) < len(set(last)):
        return "new"
    wraps = [pair for pair in pairs if runs_on(*pair) or pair[0].text.endswith(("，", "、"))]
    ended = [
        (a, b) for a, b in pairs if is_finished(a.text) or a.text.endswith("；") or opens(b.text.partition("\n")[0])
    ]
    others = rows[1:-1] + more[1:]
    # A value that other rows have is on one side only.
    lacking = any(
        bool(upper.text) != bool(lower.text) and all(row[column].text for row in others)
        for column, (upper, lower) in enumerate(zip(last, first, strict=True))
    )
    if not first[0].text:
        beyond = any(upper.text and not lower.text for upper, lower in zip(last[1:], first[1:], strict=True))
        return "cut" if all(pair in wraps + ended for pair in pairs) or beyond else "new"
    if (last[0].text and (last[0], first[0]) not in wraps) or not all(pair in wraps + ended for pair in pairs):
        return "new"
    # A sentence lacks its full stop, which the next page has.
    sentence = any(
        runs_on(upper, lower) and ("。" in lower.text or upper.text.endswith(("，", "、"))) for upper, lower in wraps
    )
    if wraps and (lacking or sentence):
        return "cut"
    wrapping = any(cell.wrapped for row in rows + more for cell in row)
    return "doubt" if wrapping and last[0].text and not ended else "new"


def _wording(row: list[Cell]) -> list[str]:
    return ["".join(cell.text.split()) for cell in row]
