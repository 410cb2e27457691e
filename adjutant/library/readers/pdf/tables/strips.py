"""The lines of a table without rules, sorted into its columns."""

from dataclasses import dataclass, field

from adjutant.library.readers.pdf.drawing.shapes import Box, around
from adjutant.library.readers.pdf.gutters import Interval, boxes_of, columns_of
from adjutant.library.readers.pdf.parts import PrintedLine, Span
from adjutant.library.readers.pdf.printed import part_of


@dataclass
class Strip:
    """Lines that stand side by side, and so are of one row, with their pieces in each column."""

    lines: list[PrintedLine] = field(default_factory=list)
    cells: dict[int, list[PrintedLine]] = field(default_factory=dict)

    @property
    def box(self) -> Box:
        return around(line.box for line in self.lines)

    @property
    def page(self) -> int:
        return self.lines[0].page

    def add(self, other: "Strip") -> None:
        self.lines += other.lines
        for column, pieces in other.cells.items():
            self.cells.setdefault(column, []).extend(pieces)


def strips_of(lines: list[PrintedLine]) -> list[Strip]:
    columns = _columns(lines)
    strips: list[Strip] = []
    for line in lines:
        spans: dict[int, list[Span]] = {}
        for span in line.spans:
            for column in _under(span, line, columns):
                spans.setdefault(column, []).append(span)
        strip = Strip([line], {column: [part_of(line, held)] for column, held in spans.items()})
        last = strips[-1].lines[-1] if strips else None
        if last and last.page == line.page and line.box.top < last.box.bottom - 0.15 * line.size:
            strips[-1].add(strip)
        else:
            strips.append(strip)
    return strips


def _columns(lines: list[PrintedLine]) -> list[Interval]:
    """By the body, because a header may span several, be spaced out, or be set to the other side than its figures."""
    head, *rest = lines
    body = columns_of((box for line in rest for box in boxes_of(line)), head.size)
    # Figures that are set right, and a dash or a word that is centred among them, are one column.
    for at in reversed(range(len(body) - 1 if len(body) > len(head.spans) > 1 else 0)):
        pair = body[at : at + 2]
        together = any(all(_reaches(line, column) for column in pair) for line in lines)
        if not together and sum(pair[0][0] - 1 < span.box.x < pair[1][1] + 1 for span in head.spans) == 1:
            body[at : at + 2] = [(pair[0][0], pair[1][1])]
    empty = [
        (span.box.left, span.box.right)
        for span in head.spans
        if len(span.text) > 1 and all(_distance(span.box, c) >= 0 for c in body) and not _free(span, head, body)
    ]
    return sorted(body + empty)


def _under(span: Span, line: PrintedLine, columns: list[Interval]) -> list[int]:
    if covered := [at for at, column in enumerate(columns) if _distance(span.box, column) < 0]:
        return covered
    return [min(_free(span, line, columns) or range(len(columns)), key=lambda at: _distance(span.box, columns[at]))]


def _free(span: Span, line: PrintedLine, columns: list[Interval]) -> list[int]:
    """The columns on either side of a header that stands clear of them, if no other header is theirs."""
    after = sum(column[0] < span.box.x for column in columns)
    beside = (at for at in (after - 1, after) if 0 <= at < len(columns))
    return [at for at in beside if min(line.spans, key=lambda other: _distance(other.box, columns[at])) is span]


def _reaches(line: PrintedLine, column: Interval) -> bool:
    return any(_distance(box, column) < 0 for box in boxes_of(line))


def _distance(box: Box, column: Interval) -> float:
    return max(box.left, column[0]) - min(box.right, column[1])
