"""Which lines begin an article, as against citing one or continuing a list."""

import re
from collections.abc import Mapping, Sequence

from adjutant.library.structure.lines import Line
from adjutant.library.structure.markers import ArticleMark, Point, article_mark, point

_LEADS_IN = re.compile(r"[：:︰]$|[下左]列|如[下左]")
# A sentence that announces the document's own points, which can each be read alone.
_ANNOUNCES = re.compile(r"訂定|訂頒|^(?:說明|辦法)[：:]$|(?:規定|要點|注意事項|須知)如[下左]")
_BEYOND = (10**9, 0)


def article_starts(lines: Sequence[Line]) -> dict[int, ArticleMark]:
    """By line. A label set off from its text is believed; any other must fit the numbering around it."""
    marks = {
        at: mark
        for at, line in enumerate(lines)
        if line.kind in ("text", "heading", "title") and (mark := article_mark(line.text))
    }
    for is_point in (False, True):
        starts = _in_sequence({at: mark for at, mark in marks.items() if mark.is_point == is_point})
        if len(starts) > 1 or any(mark.sure for mark in starts.values()):
            return starts
    return {}


def _in_sequence(marks: Mapping[int, ArticleMark]) -> dict[int, ArticleMark]:
    any_sure = any(mark.sure for mark in marks.values())
    ahead: dict[int, tuple[int, int]] = {}
    following = _BEYOND
    for at, mark in reversed(list(marks.items())):
        ahead[at] = following
        if mark.sure or not (any_sure or mark.refers):
            following = mark.number
    starts: dict[int, ArticleMark] = {}
    last = (0, 0)
    for at, mark in marks.items():
        is_next = mark.number in ((last[0] + 1, 0), (last[0], last[1] + 1))
        if mark.sure:
            believed = True
        elif mark.refers and not mark.set_off:
            believed = False
        elif is_next:
            believed = mark.number != ahead[at] and not (any_sure and last < ahead[at] < mark.number)
        else:
            believed = not any_sure and not mark.refers and last < mark.number < ahead[at]
        if believed:
            starts[at], last = mark, mark.number
    return starts


def point_starts(lines: Sequence[Line], headings: Mapping[int, int]) -> dict[int, Point]:
    """In a document without articles: the outermost points of each section, unless they are a list with a lead-in."""
    starts: dict[int, Point] = {}
    last: Point | None = None
    listed: Point | None = None
    headed = False
    for at, line in enumerate(lines):
        if at in headings:
            last, listed, headed = None, None, True
        elif line.kind in ("text", "heading") and (found := point(line.text)):
            before = lines[at - 1].text if at and at - 1 not in headings else ""
            carries_on = listed and found.rank == listed.rank and found.number == listed.number + 1
            inner = (listed and not last and found.rank > listed.rank) or (last and found.rank > last.rank)
            # Under a heading, 1. and （一） are steps or items, and are cited by the heading.
            if inner or (headed and found.rank > 1):
                continue
            if carries_on or (
                found.number == 1 and _LEADS_IN.search(before) and (last or not _ANNOUNCES.search(before))
            ):
                listed = found
            elif not last or found.rank < last.rank or found.number <= last.number + 3:
                starts[at], last, listed = found, found, None
    return starts if len(starts) > 1 or any(found.rank < 2 for found in starts.values()) else {}
