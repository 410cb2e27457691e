"""The blank strips that run down between columns, of a page or of a table."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

from adjutant.library.readers.pdf.drawing.shapes import Box
from adjutant.library.readers.pdf.parts import Part, PrintedLine

Interval = tuple[float, float]
_NARROWEST = 0.5  # as a share of the text's size


def boxes_of(part: Part) -> list[Box]:
    return [span.box for span in part.spans] if isinstance(part, PrintedLine) else [part.box]


def columns_of(boxes: Iterable[Box], size: float) -> list[Interval]:
    """From left to right, what the boxes cover when seen from above."""
    columns: list[Interval] = []
    for box in sorted(boxes, key=lambda box: box.left):
        if columns and box.left - columns[-1][1] < _NARROWEST * size:
            columns[-1] = (columns[-1][0], max(columns[-1][1], box.right))
        else:
            columns.append((box.left, box.right))
    return columns


def gutters_at(parts: Sequence[Part], at: int) -> list[Interval]:
    """Between texts that stand side by side here, on one baseline or not."""
    line = parts[at]
    if not isinstance(line, PrintedLine):
        return []
    same = (p for p in parts[at + 1 : at + 3] if (p.page, p.turn, p.column) == (line.page, line.turn, line.column))
    beside = [part for part in same if line.box.top <= part.box.top < line.box.bottom]
    columns = columns_of((box for part in (line, *beside) for box in boxes_of(part)), line.size)
    typed = {
        span.box.left
        for p in (line, *beside)
        if isinstance(p, PrintedLine)
        for span in p.spans
        if span.space.strip("\t")
    }
    return [(a[1], b[0]) for a, b in pairwise(columns) if b[0] not in typed]


def narrowed(gutter: Interval, boxes: Iterable[Box], size: float) -> Interval | None:
    """The widest piece of the gutter that the boxes leave free."""
    start, end = gutter
    pieces = []
    for box in boxes:
        if box.left < end and box.right > start:
            pieces.append((start, box.left))
            start = box.right
    widest = max([*pieces, (start, end)], key=lambda piece: piece[1] - piece[0])
    return widest if widest[1] - widest[0] >= _NARROWEST * size else None
