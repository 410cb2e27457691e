"""The order in which a page is read: from the top down, and column by column where it is set in columns."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from heapq import merge
from itertools import pairwise

from adjutant.library.readers.pdf.gutters import Interval, boxes_of, gutters_at, narrowed
from adjutant.library.readers.pdf.parts import Part, Printed
from adjutant.library.readers.pdf.printed import part_of
from adjutant.library.readers.pdf.shapes import around
from adjutant.library.structure.markers import article_mark, is_caption, opens, point
from adjutant.library.structure.wrapping import is_finished

_MOST_LINES = 300  # of one column
_NARROWEST = 8  # characters in a column of prose


def in_reading_order(layers: list[list[Part]]) -> Iterator[Part]:
    """Where a page reads several ways up, only the order of drawing tells which comes first."""
    return merge(*map(_ordered, layers), key=lambda part: part.box.order)


def numbers_run_down(columns: Sequence[Sequence[Part]]) -> bool:
    """Whether articles, or else items, are numbered down one column and on down the next."""
    for numbers in ([_articles(column) for column in columns], [_points(column) for column in columns]):
        if sum(map(bool, numbers)) > 1:
            flat = [number for column in numbers for number in column]
            return len(flat) > 2 and all(a < b for a, b in pairwise(flat))
    return False


def _ordered(parts: list[Part]) -> list[Part]:
    result: list[Part] = []
    at, drawn_in_order = 0, False
    while at < len(parts):
        splits = (_split(parts[at : at + _MOST_LINES], gutter) for gutter in gutters_at(parts, at))
        if found := next(filter(None, splits), None):
            count, left, right = found
            drawn_in_order = drawn_in_order or _is_drawn_down(left, right)
            whole = around(part.box for part in (*left, *right)).width
            result += [part for column in (left, right) for part in _stretched(_ordered(column), column, whole)]
            at += count
        else:
            result.append(parts[at])
            at += 1
    # A file that draws one column after the other also knows best where they begin and end.
    return sorted(result, key=lambda part: part.box.order) if drawn_in_order else result


def _split(parts: list[Part], gutter: Interval) -> tuple[int, list[Part], list[Part]] | None:
    """How many of the parts stand in two columns of prose on both sides of the gutter, and those columns."""
    first = parts[0]
    assert isinstance(first, Printed)
    count, bottom = 0, first.box.bottom
    for part in parts:
        rest = narrowed(gutter, boxes_of(part), first.size)
        if not rest or part.box.top - bottom > 4 * first.size:
            break
        count, gutter, bottom = count + 1, rest, max(bottom, part.box.bottom)
    left, right = (_side(parts[:count], gutter, side) for side in (False, True))
    # What stands below both columns may be too short to reach across.
    last = max(_articles(right), default=None)
    below = (p for p in left if last and p.box.top > right[-1].box.bottom and max(_articles([p]), default=last) > last)
    if closing := next(below, None):
        count = sum(part.box.top < closing.box.top - 1 for part in parts[:count])
        left = _side(parts[:count], gutter, False)
    return (count, left, right) if _are_prose(left, right, first.size) else None


def _side(parts: list[Part], gutter: Interval, right: bool) -> list[Part]:
    found: list[Part] = []
    for part in parts:
        if not isinstance(part, Printed):
            found += [part] if (part.box.x > gutter[0]) == right else []
        elif spans := [span for span in part.spans if (span.box.x > gutter[0]) == right]:
            found.append(part_of(part, spans))
    return found


def _are_prose(left: list[Part], right: list[Part], size: float) -> bool:
    """As against the columns of a table, which has a header, or rows that begin level in each of them."""
    first, second = ([part for part in column if isinstance(part, Printed)] for column in (left, right))
    if len(first) < 2 or not second or abs(first[0].size - second[0].size) > 0.2 * size:
        return False
    if numbers_run_down([first, second]):
        return True
    width = around(line.box for line in first).width
    tabbed = sum("\t" in line.text for line in first)
    if width < _NARROWEST * size or 2 * tabbed > len(first) or not all(map(_has_sentences, (first, second))):
        return False
    if all(_is_header(column) for column in (first, second)):
        return False
    starts, others = _starts(first), _starts(second)
    reach = second[-1].box.bottom
    level = [any(abs(top - other) < 0.3 * size for other in others) for top in starts if top < reach]
    # A paragraph that the foot of one column cuts goes on at the head of the next.
    cut = not is_finished(first[-1].text) and first[-1].box.width > width - 2.5 * size
    flows = cut and not opens(second[0].text) and first[-1].box.bottom > reach - size
    numbered = _articles(first) and _articles(first) != _articles(second)
    if _articles(first) and _articles(second):
        return max(_articles(first)) < min(_articles(second))
    return bool(flows or not all(level) or (numbered and len(level) < 2) or _is_drawn_down(left, right))


def _is_header(column: list[Printed]) -> bool:
    text = column[0].text.partition("\t")[0]
    short = column[0].spans[0].box.width < 0.7 * around(line.box for line in column).width
    return is_caption(text, 12) and short and not (opens(text) or is_finished(text))


def _has_sentences(column: list[Printed]) -> bool:
    return any(mark in line.text for line in column for mark in ("。", "，", "；", "：", ". "))


def _starts(column: list[Printed]) -> list[float]:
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


def _stretched(parts: list[Part], column: list[Part], whole: float) -> list[Part]:
    """So that a line that fills its column counts as reaching the margin."""
    if any(isinstance(part, Printed) and part.stretch != 1 for part in parts):
        width = around(part.box for part in column).width
        return [replace(p, stretch=p.stretch * whole / width) if isinstance(p, Printed) else p for p in parts]
    width = max(around(part.box for part in column).width, whole / 4)
    return [replace(part, stretch=whole / width) if isinstance(part, Printed) else part for part in parts]


def _articles(column: Sequence[Part]) -> list[tuple[int, int]]:
    marks = (article_mark(line.text) for line in column if isinstance(line, Printed))
    return [mark.number for mark in marks if mark and mark.sure and mark.rest]


def _points(column: Sequence[Part]) -> list[tuple[int, int]]:
    found = [mark for line in column if isinstance(line, Printed) and (mark := point(line.text))]
    return [(mark.number, 0) for mark in found if mark.rank == min(other.rank for other in found)]
