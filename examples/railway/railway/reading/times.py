"""Which dates and hours are of the departure and which of the arrival."""

import re
from dataclasses import replace
from datetime import date
from typing import NamedTuple

from adjutant.text.patterns import folded_pattern
from railway.clock import DAY, Window, minute_of
from railway.reading.corrections import opens_correction, uncorrected
from railway.reading.dates import read_date
from railway.reading.hours import NOON, read_hour
from railway.reading.mentions import GUESSED, STATION, Mention, Scan
from railway.reading.places import ENGAGED, REPLACED, WITHDRAWN
from railway.reading.situation import Situation
from railway.wording import phrase

_MODAL = "(?:就|一定|必須|需要|要|得|能|可以|會|想|趕|能夠|回(?=到)| )*"
ARRIVES = folded_pattern(rf"{_MODAL}(?:抵達|到達|到站|到(?![■底]))|(?:一定要|必須|得|要|趕)到■+(?![■的])")
REACHES = folded_pattern(rf"{_MODAL}到■")
_IS_BACK = folded_pattern(rf"{_MODAL}返?回(?!到)")
_TRAVELS = folded_pattern("(?:一定|必須|要|得)+從?■+到■")
_IS_DUE = folded_pattern(rf"[我人]?{_MODAL}(?:在?■+)?{ENGAGED.pattern}")
_IS_AT = folded_pattern(rf"[我人]?{_MODAL}在■+(?![■搭坐]|[上出發]|開往|[到去往至])")
_GOES_ON = folded_pattern("[到去往至回]■")
_FROM_ELSEWHERE = folded_pattern("[從由]■|■出發")
_OF_A_STORY = folded_pattern(rf"(?:在■+)?[一-鿿]{{0,6}}?(?:{phrase('engagement')}|{phrase('finished')})")
_ARRIVAL = folded_pattern("(?:抵達|到達|到站)(?:時間|日期)?(?:是|在|[改換][成為]?)? ?$")
_LEAVES = folded_pattern(" ?(?:出發|從|發車|開|的車|上車|走)")
_AT_LATEST = folded_pattern("最[晚遲][要在▲]*$")
_RULED_OUT = folded_pattern("的?(?:(?:不行|沒空|不方便|不要了?$|不要[,。])(?!嗎)|[以之]外)")
_AVOIDED = folded_pattern("(?:除了|避開|避免|不想|不能|不可以|不要|別)[在搭坐排]?$")
_ONLY_DENIED = folded_pattern("^不是$")
_FOLLOWS_A_DAY = folded_pattern(
    "[^一-鿿]|$|出發|車[票次]|[的呢嗎吧啦好早晚最末首第從由到去往回搭坐要有那當還也就可我想票]"
)


class _Role(NamedTuple):
    match: re.Match[str]
    arriving: bool
    confidence: float


def assign(scan: Scan, dates: list[re.Match[str]], hours: list[re.Match[str]], situation: Situation) -> list[Mention]:
    roles = _roles(scan, [match for match in hours if _stands(scan, match)], situation.asked)
    standing = [match for match in dates if _stands(scan, match)]
    days, discussed = _days(scan, uncorrected(scan, standing), roles, situation)
    # Nothing says what is wanted in place of 不要早上的.
    unmet = [
        scan.mention("unread", "time", scan.clause(matches[0].span()))
        for matches, kept in ((hours, roles), (dates, standing))
        if matches and not kept and not scan.before(matches[0].span(), _ONLY_DENIED)
    ]
    # 後天八點呢, in a talk about the evening, is in the evening. A day with a station starts a new talk.
    earliest = _earliest(discussed, situation, afresh=bool(dates) and STATION in scan.text)
    return days + _hours(scan, roles, earliest, situation.returning) + unmet


def _days(
    scan: Scan, dates: list[re.Match[str]], roles: list[_Role], situation: Situation
) -> tuple[list[Mention], date | None]:
    """The mentions, and the day under discussion after them."""
    asked, today, arrival = situation.asked, situation.now.date(), situation.arrival
    discussed = situation.journey.day or situation.last_day
    outbound = arrival.day if arrival else None
    mentions: list[Mention] = []
    for match in dates:
        attached = [role.arriving for role in roles if 0 <= role.match.start() - match.end() <= 1]
        arriving = any(attached) or scan.after(match.span(), ARRIVES) or (asked == "arrival_date" and not attached)
        adrift = not discussed and any(match[name] for name in ("same_day", "next_day", "eve", "shift"))
        if not arrival and (match["stay"] or (match["same_day"] and (mentions or (adrift and situation.names_leg)))):
            continue
        # 隔天回來 is the day after going, however often it is said. 隔天呢 moves on from the day in hand.
        from_outbound = arrival and (match["same_day"] or (match["next_day"] and situation.names_leg))
        if day := read_date(match, today, outbound if from_outbound else discussed, outbound):
            name = "arrival_date" if arriving else "departure_date"
            # Before a word that we do not know, 2號 may be the number of something else.
            bare = match["month_day"] and not match["months"] and not scan.after(match.span(), _FOLLOWS_A_DAY)
            # 三天後回來 may count from today, and 玩三天 may count the day of going.
            unsure = match["stay_days"] or (match["count"] and outbound not in (None, today))
            mention = scan.mention(name, day.isoformat(), match.span())
            guessed = bare or unsure or adrift or _disputed(scan, match, mention, mentions)
            mentions.append(replace(mention, confidence=GUESSED if guessed else 1.0))
            discussed = day
        else:
            mentions.append(scan.mention("uncovered", "time", match.span()))
    return mentions, discussed


def _earliest(day: date | None, situation: Situation, afresh: bool) -> int:
    """The minute before which a bare hour is not taken to be."""
    journey, now, arrival = situation.journey, situation.now, situation.arrival
    earliest = minute_of(now) if day == now.date() else 0
    if arrival and day == arrival.moment.date():
        earliest = max(earliest, minute_of(arrival.moment))
    window = Window.parse(journey.departure_hour or journey.arrival_hour)
    return max(earliest, NOON if not afresh and (window.start or 0) >= 17 * 60 else 0)


def _hours(scan: Scan, roles: list[_Role], floor: int, returning: bool) -> list[Mention]:
    mentions: list[Mention] = []
    earliest, last, last_was_period = floor, Window(), False
    told = False  # the last hour was that of something done before the return
    for match, arriving, confidence in roles:
        if mentions and opens_correction(scan, match.start()):
            # 早上九點，不對，八點 stays in its half of the day.
            mentions.pop()
            earliest = max(floor, NOON * ((last.start or last.end or 0) >= NOON))
        elif mentions and told:
            mentions.pop()
            earliest = max(floor, earliest)
        read = read_hour(match, arriving or scan.before(match.span(), _AT_LATEST), earliest)
        if not read:
            mentions.append(scan.mention("uncovered", "time", match.span()))
            continue
        mention = scan.mention("arrival_hour" if arriving else "departure_hour", str(read), match.span())
        if mentions and last_was_period and mentions[-1].name == mention.name and (read.start or read.end or 0) in last:
            # 晚上台北到台中，八點的 names one hour.
            mentions.pop()
        # 1800 may be the number of a train.
        guessed = match["compact1"] or _disputed(scan, match, mention, mentions)
        mentions.append(replace(mention, confidence=GUESSED if guessed else confidence))
        earliest, last, last_was_period = (read.start or 0) % DAY, read, bool(match["period"])
        told = returning and scan.after(match.span(), _OF_A_STORY) and not scan.after(match.span(), _IS_BACK)
    return mentions


def _stands(scan: Scan, match: re.Match[str]) -> bool:
    span = match.span()
    before, after = (WITHDRAWN, _AVOIDED), (REPLACED, _RULED_OUT)
    return not any(scan.before(span, cue) for cue in before) and not any(scan.after(span, cue) for cue in after)


def _disputed(scan: Scan, match: re.Match[str], mention: Mention, earlier: list[Mention]) -> bool:
    """Of two dates for one departure the later is taken, and confirmed."""
    rivals = any(other.name == mention.name and other.value != mention.value for other in earlier)
    return rivals or opens_correction(scan, match.start()) == GUESSED


def _roles(scan: Scan, hours: list[re.Match[str]], asked: str) -> list[_Role]:
    roles: list[_Role] = []
    for match in hours:
        # 十點到，不對，十一點 is still of the arrival.
        arrives = roles and roles[-1].arriving and opens_correction(scan, match.start())
        roles.append(_Role(match, *_role(scan, match, "arrival_hour" if arrives else asked)))
    return roles


def _role(scan: Scan, match: re.Match[str], asked: str) -> tuple[bool, float]:
    """Whether the hour is one of arrival, and how sure that is."""
    span = match.span()
    deadline = match["before"] or match["at_latest"] or match["period_before"] or scan.before(span, _AT_LATEST)
    if scan.after(span, _LEAVES) and not scan.after(span, _IS_DUE):
        return False, 1.0
    if scan.before(span, _ARRIVAL) or (deadline and scan.after(span, REACHES)):
        return True, 1.0
    if deadline and (scan.after(span, _TRAVELS) or scan.after(span, _IS_BACK)):
        return True, GUESSED
    if not match["period"] and scan.after(span, _IS_DUE):
        # In 兩點在台中開會，然後去台北 the meeting is not at the journey's end.
        return True, GUESSED if scan.after(span, _IS_AT) and _GOES_ON.search(scan.text) else 1.0
    if not match["period"] and scan.after(span, _IS_AT) and _FROM_ELSEWHERE.search(scan.text):
        return True, GUESSED
    # 晚上要到台中 is about setting out. 三點到台中 could be either.
    if scan.after(span, REACHES):
        return (True, 1.0 if scan.after(span, ARRIVES) else GUESSED) if not match["period"] else (False, 1.0)
    return scan.after(span, ARRIVES) or asked == "arrival_hour", 1.0
