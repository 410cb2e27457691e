"""Which lines of a table without rules make one row.

The evidence, best first: the file draws a whole cell before the next; a rule, shading or extra space parts the rows;
a line that fills its column carries on in the one below. What fits none of these is not guessed at.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import accumulate, pairwise

from adjutant.library.readers.pdf.cells import are_values, cell_of
from adjutant.library.readers.pdf.gutters import Interval, boxes_of, columns_of
from adjutant.library.readers.pdf.parts import Cell, Printed, Span
from adjutant.library.readers.pdf.printed import part_of
from adjutant.library.readers.pdf.shapes import Box, around
from adjutant.library.structure.markers import opens
from adjutant.library.structure.wrapping import is_finished

Rules = Mapping[tuple[int, int], Sequence[Box]]  # by page and turn
_NARROWEST_WRAPPING = 3.5  # characters in a column


@dataclass
class _Strip:
    """Lines that stand side by side, and their pieces in each column."""

    lines: list[Printed] = field(default_factory=list)
    cells: dict[int, list[Printed]] = field(default_factory=dict)

    @property
    def box(self) -> Box:
        return around(line.box for line in self.lines)

    @property
    def orders(self) -> list[int]:
        return [piece.box.order for pieces in self.cells.values() for piece in pieces]

    def add(self, other: "_Strip") -> None:
        self.lines += other.lines
        for column, pieces in other.cells.items():
            self.cells.setdefault(column, []).extend(pieces)


def rows_of(lines: list[Printed], rules: Rules) -> tuple[list[list[Cell]], list[Printed]] | None:
    """The rows, and the lines at the end that are not of the table. None if the rows cannot be told."""
    columns = _columns(lines)
    strips = _strips(lines, columns)
    widths = [max((p.box.width for s in strips for p in s.cells.get(c, [])), default=0) for c in range(len(columns))]
    table = _Table(strips, widths, rules)
    rows = table.rows()
    after: list[Printed] = []
    while rows and len(rows) > 1 and set(rows[-1].cells) == {0}:
        after[:0] = rows.pop().lines
    if not rows or not all(map(table.is_sound, rows)):
        return None
    return [[table.cell(row, column) for column in range(len(columns))] for row in rows], after


def _columns(lines: list[Printed]) -> list[Interval]:
    """By the body, because a header may span several, be spaced out, or be set to the other side than its figures."""
    head, size = boxes_of(lines[0]), lines[0].size
    body = columns_of((box for line in lines[1:] for box in boxes_of(line)), size)
    headless = [c for c in body if not any(_distance(box, c) < 0 for box in head)]
    for span in lines[0].spans:
        if all(_distance(span.box, column) >= 0 for column in body):
            nearest = min(body, key=lambda column: _distance(span.box, column))
            beside = [c for c in headless if not any(_between(span.box, c, other) for other in body)]
            if not beside and len(span.text) > 1 and nearest not in headless:
                body.append((span.box.left, span.box.right))
    return sorted(body)


def _between(box: Box, column: Interval, other: Interval) -> bool:
    return min(box.x, column[0]) < other[0] < max(box.x, column[0])


def _distance(box: Box, column: Interval) -> float:
    return max(box.left, column[0]) - min(box.right, column[1])


def _strips(lines: list[Printed], columns: list[Interval]) -> list[_Strip]:
    strips: list[_Strip] = []
    for line in lines:
        spans: dict[int, list[Span]] = {}
        for span in line.spans:
            for column in _under(span, line, columns):
                spans.setdefault(column, []).append(span)
        strip = _Strip([line], {column: [part_of(line, held)] for column, held in spans.items()})
        last = strips[-1].lines[-1] if strips else None
        if last and last.page == line.page and line.box.top < last.box.bottom - 0.15 * line.size:
            strips[-1].add(strip)
        else:
            strips.append(strip)
    return strips


def _under(span: Span, line: Printed, columns: list[Interval]) -> list[int]:
    if covered := [at for at, column in enumerate(columns) if _distance(span.box, column) < 0]:
        return covered
    # A header that stands clear of its figures goes to the next column that has none.
    free = [at for at, column in enumerate(columns) if all(_distance(s.box, column) >= 0 for s in line.spans)]
    beside = [at for at in free if not any(_between(span.box, columns[at], other) for other in columns)]
    return [min(beside or range(len(columns)), key=lambda at: _distance(span.box, columns[at]))]


class _Table:
    """Weighs each boundary between two strips."""

    def __init__(self, strips: list[_Strip], widths: list[float], rules: Rules) -> None:
        self._strips, self._widths = strips, widths
        self._size = strips[0].lines[0].size
        self._interleaved = _interleaved(strips)
        blanks = [b.box.top - a.box.bottom if _on_one_page(a, b) else None for a, b in pairwise(strips)]
        # Cells that are centred in their rows make one strip, in which the leading shows.
        inner = [b.box.top - a.box.bottom for s in strips for pieces in s.cells.values() for a, b in pairwise(pieces)]
        leading = min([blank for blank in blanks if blank is not None] + inner, default=0)
        self._parted = [
            blank is not None and (blank > leading + 0.15 * self._size or _is_ruled(a, b, rules))
            for blank, (a, b) in zip(blanks, pairwise(strips), strict=True)
        ]
        # Under the header alone, a rule or a space says nothing of the other rows.
        self._marked = sum(self._parted) > 1

    def rows(self) -> list[_Strip] | None:
        rows = [_Strip()]
        rows[0].add(self._strips[0])
        for at, (above, strip) in enumerate(pairwise(self._strips)):
            joins = self._joins(at, rows[-1], above, strip)
            if joins is None:
                return None
            if not joins:
                rows.append(_Strip())
            rows[-1].add(strip)
        return rows

    def _joins(self, at: int, row: _Strip, above: _Strip, strip: _Strip) -> bool | None:
        if self._interleaved[at]:
            return True
        turned_page = not _on_one_page(above, strip)
        if any(self._interleaved) and not turned_page:
            return set(strip.cells) == {max(row.cells)} and not (self._parted[at] and self._marked)
        shared = [(c, above.cells[c][-1], strip.cells[c][0]) for c in strip.cells if c in above.cells]
        if self._parted[at] or any(are_values(upper.text, lower.text) for _, upper, lower in shared):
            return False
        wraps = [self._is_full(c, upper) and not opens(lower.text) for c, upper, lower in shared]
        ended = [is_finished(upper.text) or opens(lower.text) for _, upper, lower in shared]
        # A cell that has ended does not begin again further down.
        if any(column in row.cells and column not in above.cells for column in strip.cells):
            return False
        whole = len(shared) == len(self._widths) or len(shared) == len(above.cells) == len(strip.cells) > 1
        if self._marked and not turned_page:
            return not (len(shared) > 1 and not all(w or e for w, e in zip(wraps, ended, strict=True)))
        runs_on = all(wraps) and not any(ended)
        if whole and len(row.lines) == len(above.lines) and at == 0:
            return False
        if whole and len(shared) == len(self._widths):
            sentence = any("。" in lower.text and "。" not in upper.text for _, upper, lower in shared)
            doubtful = runs_on and any(len(s.cells) < len(self._widths) for s in self._strips)
            return (runs_on and sentence) or (None if doubtful and not sentence else False)
        if 0 not in strip.cells and len(strip.cells) == 1 and not runs_on:
            return self._hangs(at, strip)
        return bool(shared) and all(w or e for w, e in zip(wraps, ended, strict=True)) and runs_on

    def _hangs(self, at: int, strip: _Strip) -> bool | None:
        """A line alone, under one that does not run on: a cell's next paragraph, or the top of a taller cell below."""
        tall = [s for s in self._strips if len(s.lines) > 1]
        sinks = any(len(b.cells) > len(a.cells) == 1 and a is self._strips[0] for a, b in pairwise(self._strips))
        (column,) = strip.cells
        below = self._strips[at + 2] if at + 2 < len(self._strips) else None
        piece = strip.cells[column][-1]
        if below and column in below.cells and self._is_full(column, piece) and not is_finished(piece.text):
            if len(below.cells) > 1:
                return False if at == 0 or not is_finished(self._strips[at].lines[-1].text) or tall or sinks else None
            if not (is_finished(self._strips[at].cells.get(column, [piece])[-1].text) or opens(piece.text)):
                return False
        return None if tall or at == 0 else True

    def _is_full(self, column: int, piece: Printed) -> bool:
        width = self._widths[column]
        return width > _NARROWEST_WRAPPING * self._size and piece.box.width > max(width - 2.2 * self._size, 0.7 * width)

    def is_sound(self, row: _Strip) -> bool:
        """Not if it looks like several rows beside a merged cell, or is a stray line."""
        figures = [
            len(pieces)
            for pieces in row.cells.values()
            if len(pieces) > 1 and all(are_values(a.text, b.text) for a, b in pairwise(pieces))
        ]
        stacked = [len(p) for c, p in row.cells.items() if len(p) > 1 and not self._is_full(c, p[0])]
        several = any(count in stacked and (stacked.count(count) > 1 or len(row.cells) == 2) for count in figures)
        return not (several and len(stacked) > 1) and (len(row.cells) > 1 or 0 in row.cells)

    def cell(self, row: _Strip, column: int) -> Cell:
        pieces = row.cells.get(column, [])
        width = self._widths[column]
        return cell_of(pieces, (p.box.width > min(width - 2.2 * self._size, 0.7 * width) for p in pieces))


def _on_one_page(above: _Strip, below: _Strip) -> bool:
    return above.lines[0].page == below.lines[0].page


def _is_ruled(above: _Strip, below: _Strip, rules: Rules) -> bool:
    """Under every column, as an underline is not."""
    upper, lower, line = above.box, below.box, above.lines[0]
    slack = 0.25 * line.size
    near = [r for r in rules.get((line.page, line.turn), ()) if upper.bottom - slack < r.y < lower.top + slack]
    pieces = [piece.box for strip in (above, below) for held in strip.cells.values() for piece in held]
    underlines = all(any(abs(r.width - box.width) < 2 for box in pieces) for r in near)
    return not underlines and all(any(rule.left <= box.x <= rule.right for rule in near) for box in pieces)


def _interleaved(strips: list[_Strip]) -> list[bool]:
    """At each boundary, whether something above it is drawn after something below it, as happens inside a row."""
    keys = [[(strip.lines[0].page, order) for order in strip.orders] for strip in strips]
    latest = list(accumulate(map(max, keys), max))
    earliest = list(accumulate(map(min, reversed(keys)), min))[::-1]
    found = [above > below for above, below in zip(latest, earliest[1:], strict=False)]
    # A table that is drawn column by column tells nothing in this way.
    within = [hit for hit, (a, b) in zip(found, pairwise(strips), strict=True) if _on_one_page(a, b)]
    return [False] * len(found) if all(within[1:]) and (all(within) or _repeats_values(strips)) else found


def _repeats_values(strips: list[_Strip]) -> bool:
    columns = {column for strip in strips for column in strip.cells}
    texts = ([piece.text for strip in strips[1:] for piece in strip.cells.get(column, [])] for column in columns)
    return any(are_values(a, b) for column in texts for a, b in pairwise(column))
