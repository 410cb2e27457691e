"""Which leg of the trip each part of a message is about."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum

from adjutant.text.normalise import fold
from adjutant.text.patterns import folded_pattern
from railway.reading.dates import DATE
from railway.reading.hours import HOUR
from railway.reading.intervals import INTERVAL
from railway.reading.mentions import DAY_MARK, HOUR_MARK, OTHER, STATION, VALUE_MARKS, Scan
from railway.reading.places import take_places
from railway.wording import any_of, meanings, pattern


class Cue(Enum):
    """How a message points to a leg. The words for each are under `legs` in data/vocabulary.yml."""

    OUTBOUND = "outbound"
    RETURN = "return"
    BOTH = "both"
    OPPOSITE = "opposite"
    ONE_WAY = "one_way"
    HOMEWARD = "homeward"  # 回台北 is the return only if there is an outbound leg to return from
    GOING = "going"  # 早上十點去 is the outbound leg only if the talk has turned to the return


@dataclass(frozen=True)
class Part:
    """The stretch of a message, as written, that speaks of one leg."""

    cue: Cue | None
    span: tuple[int, int]
    cue_span: tuple[int, int] = (0, 0)


_CUES = {word: Cue(cue) for word, cue in meanings("legs").items()}
# These are taken out before stations are read, or 台南去程 would be on the way to somewhere.
LEG_NAME = folded_pattern(any_of(word for word, cue in _CUES.items() if cue != Cue.HOMEWARD))
_CUE = folded_pattern(rf"{any_of(_CUES)}|(?<![改換退])回(?=[到至]?■|[的呢吧好就要有]|$|[^一-鿿])")
_KINDS = folded_pattern(any_of([*meanings("train_type"), *meanings("ticket_class")]))
_GOING = folded_pattern("(?<=[▲●再才就])去(?=[的呢吧好就]|$|[^一-鿿■])|(?<![一-鿿])去(?=[是改])")
_DISOWNED = folded_pattern("不是(?:要|問|說)?$")
_UNCHANGED = folded_pattern("的?(?:不變|照舊|不動|不用改|不改|維持)")
_GOES = folded_pattern("[到去往下上至→>~-]■|■[ 回]■|■[,、]?去")
_SETS_OUT = folded_pattern("去|出發")
_TIMES = DAY_MARK + HOUR_MARK
# What stands before 回來 and belongs to it: 後天晚上再從嘉義搭直達車回來.
_LINK = "(?:[的再才就要想改成 ]|[搭坐](?:高鐵|車)?|出發|◆|[末首]班車?|最後一班車?)*"
_LEAD_IN = folded_pattern(rf"(?:▲+{_LINK})?(?:●+{_LINK})?(?:(?:[從由]|(?<![■到去往下上至→>~-]))■+{_LINK})?$")
_TRAVELLING = "出[發門]|[上的班]車|那班|動身|南下|北上|[去到往搭坐走改換程回]"
# What the traveller does before returning, and when: the 晚上吃完飯 of 晚上吃完飯八點半回來.
_STORY = folded_pattern(
    r"(?=[▲●])(?P<day>▲+的?)?(?P<hour>●+)?"
    rf"(?P<doing>(?:在■+|(?!{_TRAVELLING})[一-鿿]){{2,12}})(?P<pause>[, ]*)$"
)
_FINISHED, _ENGAGED = pattern("finished"), pattern("engagement")
_LONGEST_LEAD_IN = 40
_CLAUSE_END = re.compile(r"[,;.。!?]|$")


def split_legs(message: str, stations: Sequence[str]) -> list[Part]:
    """One part, or the outbound leg's and then the return's."""
    scan, whole = Scan(message), (0, len(message))
    take_places(scan, stations)
    scan.take(_KINDS, OTHER)
    scan.take(DATE, DAY_MARK)
    scan.take(INTERVAL, HOUR_MARK)
    hours = {match.start(): match for match in scan.take(HOUR, HOUR_MARK)}
    cues: dict[Cue, tuple[int, int]] = {}
    for match in _CUE.finditer(scan.text):
        if not scan.before(match.span(), _DISOWNED) and not scan.after(match.span(), _UNCHANGED):
            cue = _CUES.get(match[0], Cue.HOMEWARD)
            # In 週五台北回台南，週日回台北 it is the last 回 that returns.
            if cue == Cue.HOMEWARD or cue not in cues:
                cues[cue] = match.span()

    back = cues.get(Cue.RETURN) or cues.get(Cue.HOMEWARD)
    if back and Cue.ONE_WAY not in cues and (cut := _cut(scan.text, back, cues, hours)):
        at, return_first = cut
        middle = scan.written((at, at + 1))[0]
        head, tail = (0, middle), (middle, len(message))
        outbound, returning = (tail, head) if return_first else (head, tail)
        return [Part(Cue.OUTBOUND, outbound, scan.written(back)), Part(Cue.RETURN, returning, scan.written(back))]
    if going := _GOING.search(scan.text):
        cues[Cue.GOING] = going.span()
    order = (Cue.ONE_WAY, Cue.BOTH, Cue.RETURN, Cue.OUTBOUND, Cue.HOMEWARD, Cue.OPPOSITE, Cue.GOING)
    return next(([Part(cue, whole, scan.written(cues[cue]))] for cue in order if cue in cues), [Part(None, whole)])


def _cut(
    text: str, back: tuple[int, int], cues: dict[Cue, tuple[int, int]], hours: dict[int, re.Match[str]]
) -> tuple[int, bool] | None:
    """Where the message turns from one leg to the other, if it does, and whether the return comes first."""
    out = cues.get(Cue.OUTBOUND)
    if out and out > back:
        return _start(text, out, back[1]), True
    start = _start(text, back, out[1] if out else 0)
    start = start if out else _story_start(text, start, hours)
    if out or (Cue.BOTH in cues and start) or _is_outbound(text[:start], text[start:], Cue.RETURN in cues):
        return start, False
    end = _clause_end(text, back[1])
    # In 晚上七點回來，早上八點去 the later clause is the outbound leg. In 回程晚上七點，到板橋 it is not.
    if _shares_a_time(text[:end], text[end:]) and (_SETS_OUT.search(text, end) or _GOES.search(text, end)):
        return end, True
    return None


def _start(text: str, cue: tuple[int, int], floor: int) -> int:
    """A leg's name stands before its times, as in 回程七點, unless none follows. A verb stands after them."""
    word, rest = text[cue[0] : cue[1]], text[cue[1] : _clause_end(text, cue[1])]
    if LEG_NAME.fullmatch(word) and (any(mark in rest for mark in VALUE_MARKS) or _names_both(text, cue, floor)):
        return cue[0]
    lead_in = _LEAD_IN.search(text, max(floor, cue[0] - _LONGEST_LEAD_IN), cue[0])
    return lead_in.start() if lead_in else cue[0]


def _story_start(text: str, start: int, hours: dict[int, re.Match[str]]) -> int:
    """Where the return begins, with the time of what is done before it. `hours` are by where they start."""
    story = _STORY.search(text, max(start - _LONGEST_LEAD_IN, 0), start)
    if not story:
        return start
    told, own = hours.get(story.start("hour")), hours.get(start)
    period = told and told["period"]
    one_time = period and own and not (own["period"] or own["period1"] or story["pause"])
    # 下午開會，晚上回來 gives no reason to move the outbound leg.
    aside = period and not story["day"] and _ENGAGED.search(story["doing"]) and not _GOES.search(text, 0, start)
    return story.start() if one_time or aside or _FINISHED.search(story["doing"]) else start


def _names_both(text: str, cue: tuple[int, int], floor: int) -> bool:
    """In 去程九點回程呢, the hour belongs to the name before it."""
    return floor > 0 and _clause_end(text, floor) >= cue[0] and fold("去") not in text[floor : cue[0]]


def _clause_end(text: str, start: int) -> int:
    end = _CLAUSE_END.search(text, start)
    return end.start() if end else len(text)


def _is_outbound(head: str, back: str, named: bool) -> bool:
    """Whether what stands before the return is a leg of its own. It is not in 我在台南，晚上回台北."""
    timed = any(mark in back for mark in _TIMES)
    if any(not _DISOWNED.search(head[: match.start()]) for match in _GOES.finditer(head)):
        # 台北到台南回家 is one journey.
        return named or timed or STATION in back or fold("回來") in back
    return _shares_a_time(head, back) or (timed and any(m in head for m in _TIMES) and bool(_SETS_OUT.search(head)))


def _shares_a_time(one: str, other: str) -> bool:
    return any(mark in one and mark in other for mark in _TIMES)
