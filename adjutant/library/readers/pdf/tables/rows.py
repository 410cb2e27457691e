"""Which lines of a table without rules make one row.

Every way of dividing the lines into rows has a cost, by how much in it would be odd for a table: a cell that breaks
its line before the border, an empty cell, a row that spans a rule. The cheapest is taken. Where another is nearly as
cheap, the rows on which they differ are not guessed at.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate, pairwise
from math import inf

from adjutant.library.readers.pdf.drawing.shapes import Box
from adjutant.library.readers.pdf.parts import Cell, PrintedLine
from adjutant.library.readers.pdf.tables.cells import are_values, cell_of
from adjutant.library.readers.pdf.tables.strips import Strip
from adjutant.library.structure.markers import opens
from adjutant.library.structure.wrapping import is_finished

Rules = Mapping[tuple[int, int], Sequence[Box]]  # by page and turn

# Costs, from what is merely less usual to what hardly ever happens.
_LESS_USUAL, _UNUSUAL, _ODD, _UNLIKELY = 1.0, 2.0, 4.0, 8.0
_NARROW = (
    (1.5, 1.0),
    (2.5, 3.5),
    (4.5, 1.0),
    (7.5, 0.5),
    (inf, 0.0),
)  # wrapping in a column of under so many characters
_MARGIN = 0.9  # by which the best division must win
_HOPELESS = 24.0
_TALLEST_ROW = 60  # lines


class RowSplit:
    """The rows of a table, each with whether it is certain."""

    def __init__(self, strips: list[Strip], rules: Rules) -> None:
        self._strips = strips
        self._size = strips[0].lines[0].size
        pieces = [[p for s in strips for p in s.cells.get(c, [])] for c in range(1 + max(max(s.cells) for s in strips))]
        self._widths = [max((piece.box.width for piece in column), default=0) for column in pieces]
        self._punctuated = [sum(piece.text.endswith("。") for piece in column) > 1 for column in pieces]
        steps = [b.box.top - a.box.top for column in pieces for a, b in pairwise(column) if a.page == b.page]
        self._pitch = min((step for step in steps if step > 0.8 * self._size), default=1.3 * self._size)
        interleaved = _interleaved(strips)
        self._by_cell = any(interleaved)
        self._joining, self._parting = self._boundaries(rules, interleaved)

    def rows(self) -> list[tuple[Strip, bool]]:
        count = len(self._strips)
        costs = {(start, end): cost for start in range(count) for end, cost in self._rows_from(start)}
        # One table sets all its cells at the top, in the middle or at the foot of their rows.
        searches = [_search({span: cost[level] for span, cost in costs.items()}, count) for level in range(3)]
        through = {span: min(search[span] for search in searches) for span in costs}
        best = min(searches, key=lambda search: min(search.values()))
        least = min(best.values())
        rivals = [span for span, cost in through.items() if cost < least + _MARGIN]
        contested = [0] * count
        for start, end in rivals:
            contested[start:end] = [claims + 1 for claims in contested[start:end]]
        rows: list[tuple[Strip, bool]] = []
        start = 0
        while start < count:
            end = min(
                (e for e in range(start + 1, start + _TALLEST_ROW + 1) if (start, e) in best),
                key=lambda e: best[start, e],
            )
            row = Strip()
            for strip in self._strips[start:end]:
                row.add(strip)
            certain = max(contested[start:end]) == 1 and self._is_sound(row)
            if rows and not certain and 0 not in row.cells:
                rows[-1] = (rows[-1][0], False)  # it may be the rest of that one
            rows.append((row, certain))
            start = end
        return rows

    def cells(self, row: Strip) -> list[Cell]:
        held = [row.cells.get(column, []) for column in range(len(self._widths))]
        return [
            cell_of(pieces, (piece.box.width > min(width - 2.2 * self._size, 0.7 * width) for piece in pieces))
            for pieces, width in zip(held, self._widths, strict=True)
        ]

    def _boundaries(self, rules: Rules, interleaved: list[bool]) -> tuple[list[float], list[float]]:
        """At each boundary between strips, the cost of a row's going across it, and of a row's ending there."""
        pairs = list(pairwise(self._strips))
        ruled = [a.page == b.page and _is_ruled(a, b, rules) for a, b in pairs]
        step = self._pitch + 0.15 * self._size
        spaced = [a.page == b.page and b.box.top - a.lines[-1].box.top > step for a, b in pairs]
        # Under the header alone, a rule or a space says nothing of the other rows.
        marks = next((found for found in (ruled, spaced) if sum(found) > 1), None)
        joining = [inf if rule else _ODD * space for rule, space in zip(ruled, spaced, strict=True)]
        # A header seldom wraps in all its columns.
        joining[:1] = [cost + _UNUSUAL * (pairs[0][0].cells.keys() <= pairs[0][1].cells.keys()) for cost in joining[:1]]
        unmarked = [bool(marks and not marks[at] and a.page == b.page) for at, (a, b) in enumerate(pairs)]
        weight = _ODD if marks and sum(marks) > 2 else _UNUSUAL + _LESS_USUAL
        return joining, [weight * bare + _UNLIKELY * mixed for bare, mixed in zip(unmarked, interleaved, strict=True)]

    def _rows_from(self, start: int) -> Iterator[tuple[int, list[float]]]:
        """Each row that could begin here: where it ends, and its cost in each way of setting cells."""
        row, inside = Strip(), 0.0
        for at in range(start, min(start + _TALLEST_ROW, len(self._strips))):
            strip = self._strips[at]
            if at > start:
                inside += self._joining[at - 1]
                inside += sum(
                    self._wrapping(c, row.cells[c][-1], p[0]) for c, p in strip.cells.items() if c in row.cells
                )
                if inside > _HOPELESS + _UNLIKELY * (at - start) / 4:
                    return
            row.add(strip)
            cost = inside + self._ending(row, at) + self._emptiness(row) + self._disorder(row)
            yield at + 1, [cost + unevenness for unevenness in self._unevenness(row)]

    def _wrapping(self, column: int, upper: PrintedLine, lower: PrintedLine) -> float:
        """Of one cell's having both lines."""
        hole = upper.page == lower.page and lower.box.top - upper.box.top > 1.8 * self._pitch
        width = self._widths[column] / self._size
        room = width - upper.box.width / self._size
        if hole or are_values(upper.text, lower.text):
            return _UNLIKELY
        if (opens(lower.text) and column) or is_finished(upper.text):
            return _LESS_USUAL + (column == 0)
        if upper.text.endswith(("，", "、", "；")):
            return 0
        # Punctuation and Latin words move down whole, so that a line can stop a little short.
        short = 0 if room < 0.9 else _LESS_USUAL if room < min(2.5, 0.3 * width) else _ODD
        # The longest line of a narrow column is more often just its longest value.
        return short + next(cost for widest, cost in _NARROW if width < widest)

    def _ending(self, row: Strip, at: int) -> float:
        """Of a row's ending after this strip, though a cell may seem to go on."""
        if at + 1 == len(self._strips):
            return 0
        cost = self._parting[at]
        for column in self._strips[at + 1].cells.keys() & self._strips[at].cells.keys():
            last, following = row.cells[column][-1], self._strips[at + 1].cells[column][0]
            full = last.box.width > self._widths[column] - 0.9 * self._size > 5 * self._size
            if last.text.endswith(("，", "、")):
                cost += _ODD
            elif full and not (is_finished(last.text) or are_values(last.text, following.text)):
                cost += _ODD if self._punctuated[column] else _LESS_USUAL
        return cost

    def _emptiness(self, row: Strip) -> float:
        """The last column is often for remarks, and the first may mean "as above"."""
        if set(row.cells) == {0}:
            return _UNUSUAL + _LESS_USUAL  # it heads the rows below
        last = len(self._widths) - 1
        empty = [column for column in range(last + 1) if column not in row.cells]
        cost = sum(_LESS_USUAL if column == last > 1 else _UNUSUAL for column in empty)
        return cost + _UNUSUAL * (len(row.cells) == 1)

    def _unevenness(self, row: Strip) -> list[float]:
        """A row that the end of a page cuts is set anew on the next."""
        pages = {line.page for line in row.lines}
        parts = ([[p.box.y for p in held if p.page == page] for held in row.cells.values()] for page in pages)
        return [sum(costs) for costs in zip(*map(self._misfit, parts), strict=True)]

    def _misfit(self, heights: list[list[float]]) -> list[float]:
        cells = [(found[0], found[-1]) for found in heights if found]
        top, foot = min(first for first, _ in cells), max(last for _, last in cells)
        slack = 0.3 * self._size
        fits = [[a - top < slack, abs(a + b - top - foot) < 2 * slack, foot - b < slack] for a, b in cells]
        costs = [sum(0 if fit[level] else _UNUSUAL if any(fit) else _ODD for fit in fits) for level in range(3)]
        # Cells are set at the top unless the table shows otherwise.
        return [cost + 0.5 * (level > 0 and not all(fit[0] for fit in fits)) for level, cost in enumerate(costs)]

    def _disorder(self, row: Strip) -> float:
        """Most programs finish one cell before they draw the next."""
        drawn = sorted((piece.page, piece.box.order, column) for column, held in row.cells.items() for piece in held)
        returns = any(a[0] == b[0] and a[2] > b[2] for a, b in pairwise(drawn))
        return returns * (_UNLIKELY if self._by_cell else _LESS_USUAL / 2)

    def _is_sound(self, row: Strip) -> bool:
        """Not if it is a stray line, or looks like several rows beside a merged cell."""
        breaks = [
            max((self._wrapping(c, *pair) for pair in pairwise(held)), default=0) for c, held in row.cells.items()
        ]
        stacked = sum(cost >= _ODD for cost in breaks) > 1 and any(cost >= _UNLIKELY for cost in breaks)
        return not stacked and (len(row.cells) > 1 or 0 in row.cells)


def _search(costs: dict[tuple[int, int], float], count: int) -> dict[tuple[int, int], float]:
    """For each possible row, the cost of the cheapest division that has it."""
    before, after = [0.0] + [inf] * count, [inf] * count + [0.0]
    for (start, end), cost in costs.items():
        before[end] = min(before[end], before[start] + cost)
    for (start, end), cost in reversed(costs.items()):
        after[start] = min(after[start], after[end] + cost)
    return {(start, end): before[start] + cost + after[end] for (start, end), cost in costs.items()}


def _is_ruled(above: Strip, below: Strip, rules: Rules) -> bool:
    """Under a whole column at least, as an underline is not."""
    upper, lower, line = above.box, below.box, above.lines[0]
    slack = 0.25 * line.size
    near = [r for r in rules.get((line.page, line.turn), ()) if upper.bottom - slack < r.y < lower.top + slack]
    pieces = [piece.box for strip in (above, below) for held in strip.cells.values() for piece in held]
    borders = [r for r in near if not any(box.left - 2 < r.left and r.right < box.right + 2 for box in pieces)]
    # A merged cell has no rule through it.
    return 2 * sum(any(rule.left <= box.x <= rule.right for rule in borders) for box in pieces) > len(pieces)


def _interleaved(strips: list[Strip]) -> list[bool]:
    """At each boundary, whether something above it is drawn after something below it, as happens inside a row."""
    keys = [[(strip.page, p.box.order) for held in strip.cells.values() for p in held] for strip in strips]
    latest = list(accumulate(map(max, keys), max))
    earliest = list(accumulate(map(min, reversed(keys)), min))[::-1]
    found = [above > below for above, below in zip(latest, earliest[1:], strict=False)]
    # A table that is drawn column by column, or from the foot up, tells nothing in this way.
    pieces = [
        (p.box.order, column)
        for s in strips[1:]
        if s.page == strips[0].page
        for column, held in s.cells.items()
        for p in held
    ]
    by_column = all(a[1] <= b[1] for a, b in pairwise(sorted(pieces)))
    return [False] * len(found) if by_column or all(found) else found
