"""The order in which a page is read: from the top down, and column by column where it is set in columns."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from heapq import merge
from itertools import groupby, pairwise
from statistics import median

from adjutant.library.readers.pdf.drawing.shapes import Box, around, turned
from adjutant.library.readers.pdf.gutters import Interval, boxes_of, columns_of, gutters_at, narrowed
from adjutant.library.readers.pdf.parts import Part, PrintedLine
from adjutant.library.readers.pdf.printed import part_of, with_label
from adjutant.library.structure.markers import ASKED, article_mark, is_caption, is_item, opens, point
from adjutant.library.structure.wrapping import is_finished

_MOST_LINES = 300  # of one column
_NARROWEST = 8  # characters in a column of prose


@dataclass(frozen=True)
class _Split:
    count: int  # of the parts that were divided
    left: list[Part]
    right: list[Part]


def in_reading_order(sheets: Iterable[tuple[Box, list[list[Part]]]]) -> Iterator[Part]:
    """Of each page, given as its paper and its layers."""
    known: set[int] = set()
    for paper, layers in sheets:
        yield from _interleaved([_ordered(layer, known) for layer in layers if layer], paper)


def numbers_run_down(columns: Sequence[Sequence[Part]]) -> bool:
    """Whether articles, or else items, are numbered down one column and on down the next."""
    for numbers in ([_articles(column) for column in columns], [_points(column) for column in columns]):
        if sum(map(bool, numbers)) > 1:
            flat = [number for column in numbers for number in column]
            return len(flat) > 2 and all(a < b for a, b in pairwise(flat))
    return False


def _interleaved(layers: list[list[Part]], paper: Box) -> Iterable[Part]:
    """A table on its side goes where it stands among the articles. Otherwise only the order of drawing tells."""
    if len(layers) == 2:
        other, text = sorted(layers, key=lambda layer: len(_articles(layer)))
        frame = turned([paper], other[0].turn, paper)[0]
        (box,) = turned([around(part.box for part in other)], (text[0].turn - other[0].turn) % 4, frame)
        above = [part for part in text if part.box.bottom <= box.top]
        below = [part for part in text if part.box.top >= box.bottom]
        if _articles(text) and not _articles(other) and above + below == text:
            return above + other + below
    return merge(*layers, key=lambda part: part.box.order)


def _ordered(parts: list[Part], known: set[int]) -> list[Part]:
    """`known` gathers where columns begin, because a last page may have too few lines to tell by itself."""
    result: list[Part] = []
    at, drawn_in_order = 0, False
    while at < len(parts):
        splits = [_split(parts[at : at + _MOST_LINES], gutter) for gutter in gutters_at(parts, at)[:3]]
        if found := next((s for s in splits if _is_known(s, known) or _are_prose(s.left, s.right)), None):
            known.add(round(around(part.box for part in found.right).left))
            drawn_in_order = drawn_in_order or _is_drawn_down(found.left, found.right)
            whole = around(part.box for part in (*found.left, *found.right)).width
            for column in (found.left, found.right):
                result += _placed(_ordered(column, known), around(part.box for part in column), whole)
            count = found.count
        else:
            # Without its header, the rest of a table might pass for prose.
            count = max((split.count for split in splits if _is_tabular(split)), default=1)
            result += parts[at : at + count]
        at += count
    if not drawn_in_order:
        return result
    # A file that draws one column after the other also knows best where they begin and end.
    drawn = groupby(sorted(result, key=lambda part: part.box.order), lambda part: part.column)
    return [part for _, run in drawn for part in sorted(run, key=lambda part: part.box.top)]


def _split(parts: list[Part], gutter: Interval) -> _Split:
    """The parts from the first on that keep clear of the gutter."""
    size = _lines(parts[:1])[0].size
    count, bottom = 0, parts[0].box.bottom
    for part in parts:
        rest = narrowed(gutter, boxes_of(part), size)
        if not rest or part.box.top - bottom > 4 * size:
            break
        count, gutter, bottom = count + 1, rest, max(bottom, part.box.bottom)
    left, right = (_side(parts[:count], gutter, side) for side in (False, True))
    # What stands below both columns may be too short to reach across.
    last = max(_articles(right), default=None)
    below = (p for p in left if last and p.box.top > right[-1].box.bottom and max(_articles([p]), default=last) > last)
    if closing := next(below, None):
        count = sum(part.box.top < closing.box.top - 1 for part in parts[:count])
        left = _side(parts[:count], gutter, False)
    return _Split(max(count, 1), left, right)


def _side(parts: list[Part], gutter: Interval, right: bool) -> list[Part]:
    found: list[Part] = []
    for part in parts:
        if not isinstance(part, PrintedLine):
            found += [part] if (part.box.x > gutter[0]) == right else []
        elif spans := [span for span in part.spans if (span.box.x > gutter[0]) == right]:
            found.append(with_label(part_of(part, spans)))
    return found


def _is_known(split: _Split, known: set[int]) -> bool:
    if not (split.left and split.right) or round(around(part.box for part in split.right).left) not in known:
        return False
    wide = any(line.box.width >= _NARROWEST * line.size for line in _lines(split.left))
    return not _are_headed(split.left, split.right) and (wide or _has_sentences(_lines(split.left)))


def _is_tabular(split: _Split) -> bool:
    narrow = all(line.box.width < _NARROWEST * line.size and not opens(line.text) for line in _lines(split.left))
    return narrow or _are_headed(split.left, split.right)


def _are_prose(left: list[Part], right: list[Part]) -> bool:
    """As against the columns of a table, which has a header, short cells, or rows that begin level in each."""
    first, second = _lines(left), _lines(right)
    if len(first) < 2 or not second:
        return False
    size = median(line.size for line in first)
    # A date beside the title is not the top of a column.
    if second[0].size < 0.85 * min(first[0].size, median(line.size for line in second)):
        return False
    if numbers_run_down([first, second]):
        return True
    apart = _is_drawn_down(left, right) or _is_drawn_down(right, left)
    if apart and all(sum(is_item(line.text) for line in column) > 1 for column in (first, second)):
        return True  # two lists
    width = around(line.box for line in first).width
    if width < _NARROWEST * size or _are_headed(left, right) or not _has_sentences(first):
        return False
    divided = len(columns_of((box for line in first for box in boxes_of(line)), size)) > 1
    if not _has_sentences(second):
        return apart and not divided and len(first) > 2 * len(second)  # a stamp or a note in the margin
    if _articles(second):
        return max(_articles(first), default=(0, 0)) < min(_articles(second))
    asking = all(any(ASKED.match(line.text) for line in column) for column in (first, second))
    if asking or (_points(first) and _points(second) and max(_points(first)) < min(_points(second))):
        return True
    reach = min(first[-1].box.bottom, second[-1].box.bottom)
    if divided or (_is_sparse(left, right, reach) and not apart):
        return False
    others = _starts(second)
    level = [any(abs(top - other) < 0.3 * size for other in others) for top in _starts(first) if top < reach]
    # A paragraph that the foot of one column cuts goes on at the head of the next.
    cut = not is_finished(first[-1].text) and first[-1].box.width > width - 2.5 * size
    flows = cut and not opens(second[0].text) and first[-1].box.bottom > second[-1].box.bottom - size
    return flows or not all(level) or len(level) < 2 < len(first) or apart


def _lines(parts: Sequence[Part]) -> list[PrintedLine]:
    return [part for part in parts if isinstance(part, PrintedLine)]


def _are_headed(left: list[Part], right: list[Part]) -> bool:
    def is_header(column: list[PrintedLine]) -> bool:
        text = column[0].text.partition("\t")[0]
        short = column[0].spans[0].box.width < max(0.7 * around(line.box for line in column).width, 6 * column[0].size)
        plain = len(column) > 1 and column[0].size < 1.2 * column[1].size
        return is_caption(text, 12) and short and plain and not (opens(text) or is_finished(text))

    return all(column and is_header(column) for column in map(_lines, (left, right)))


def _is_sparse(left: list[Part], right: list[Part], reach: float) -> bool:
    """Whether one side has much less text than the other, down to where either ends."""
    fewer, more = sorted(sum(p.box.height for p in column if p.box.top < reach) for column in (left, right))
    return fewer < 0.67 * more


def _has_sentences(column: list[PrintedLine]) -> bool:
    return any(mark in line.text for line in column for mark in ("。", "，", "；", ". "))


def _starts(column: list[PrintedLine]) -> list[float]:
    """The heights at which its paragraphs begin."""
    edge = around(line.box for line in column).right
    ended = (
        b for a, b in pairwise(column) if is_finished(a.text) or opens(b.text) or a.box.right < edge - 2.5 * a.size
    )
    return [line.box.top for line in (column[0], *ended)]


def _is_drawn_down(left: list[Part], right: list[Part]) -> bool:
    """Whether the file finishes the left column, or all of it that stands beside the other, before it starts that."""
    beside = [part.box.order for part in left if part.box.top < right[-1].box.bottom]
    return len(beside) > 1 and max(beside) < min(part.box.order for part in right)


def _placed(parts: list[Part], column: Box, whole: float) -> Iterator[Part]:
    """A line that fills its column counts as reaching the margin."""
    for part in parts:
        if isinstance(part, PrintedLine) and column.width >= _NARROWEST * part.size:
            part = replace(part, stretch=part.stretch * whole / column.width)
        yield replace(part, column=part.column or column.x)


def _articles(column: Sequence[Part]) -> list[tuple[int, int]]:
    marks = (article_mark(line.text) for line in column if isinstance(line, PrintedLine))
    return [mark.number for mark in marks if mark and mark.sure and mark.rest]


def _points(column: Sequence[Part]) -> list[tuple[int, int]]:
    found = [mark for line in column if isinstance(line, PrintedLine) and (mark := point(line.text))]
    return [(mark.number, 0) for mark in found if mark.rank == min(other.rank for other in found)]
