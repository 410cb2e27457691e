"""Which dates and hours are of the departure and which of the arrival."""

import re
from dataclasses import replace
from datetime import date
from typing import NamedTuple

from adjutant.text.patterns import folded_pattern
from railway.clock import DAY, Window, minute_of
from railway.reading.corrections import opens_correction, taken_back, uncorrected
from railway.reading.dates import read_date
from railway.reading.hours import NOON, in_half, read_hour
from railway.reading.mentions import GUESSED, STATION, Mention, Scan
from railway.reading.places import ENGAGED
from railway.reading.situation import Situation
from railway.wording import cues, pattern, phrase

_BEFORE, _AFTER = cues("before_a_time", "$"), cues("after_a_time")
_MODAL = phrase("modal") + "*"
ARRIVES = folded_pattern(rf"{_MODAL}(?:抵達|到達|到站|到(?![■底]))|(?:一定要|必須|得|要|趕)到■+(?![■的])")
REACHES = folded_pattern(rf"{_MODAL}到■")
_IS_BACK = folded_pattern(rf"{_MODAL}返?回(?!到)")
_IS_DUE = folded_pattern(rf"[我人]?{_MODAL}(?:在?■+)?{ENGAGED.pattern}")
_IS_AT = folded_pattern(rf"[我人]?{_MODAL}在■+(?![■搭坐]|[上出發]|開往|[到去往至])")
_GOES_ON = folded_pattern("[到去往至回]■")
_FROM_ELSEWHERE = folded_pattern("[從由]■|■出發")
_OF_A_STORY = folded_pattern(rf"(?:在■+)?[一-鿿]{{0,6}}?(?:{phrase('engagement')}|{phrase('finished')})")
_MISTAKEN = pattern("mistaken")
# A deadline this long after the hour of leaving may be meant for the other half of the day.
_LONGEST_WAIT = 6 * 60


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
        if matches and not kept and not scan.before(matches[0].span(), _BEFORE["denied"])
    ]
    # 後天八點呢, in a talk about the evening, is in the evening. A day with a station starts a new talk.
    earliest = _earliest(discussed, situation, afresh=bool(dates) and STATION in scan.text)
    return days + _hours(scan, roles, earliest, situation) + unmet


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
            bare = match["month_day"] and not match["months"] and not scan.after(match.span(), _AFTER["not_a_number"])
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


def _hours(scan: Scan, roles: list[_Role], floor: int, situation: Situation) -> list[Mention]:
    mentions: list[Mention] = []
    earliest, last, last_was_period = floor, Window(), False
    told = False  # the last hour was that of something else that the traveller does
    for match, arriving, confidence in roles:
        span, name = match.span(), "arrival_hour" if arriving else "departure_hour"
        if mentions and opens_correction(scan, match.start()):
            # 早上九點，不對，八點 stays in its half of the day.
            mentions.pop()
            earliest = max(floor, NOON * ((last.start or last.end or 0) >= NOON))
        elif mentions and told and (situation.returning or mentions[-1].name == name):
            mentions.pop()
            earliest = max(floor, earliest)
        deadline = arriving or scan.before(span, _BEFORE["at_latest"])
        read = read_hour(match, deadline, max(earliest, NOON * scan.after(span, _AFTER["end_of_day"])))
        if not read:
            mentions.append(scan.mention("uncovered", "time", span))
            continue
        if scan.after(span, _AFTER["connection"]):
            # It only tells which 七點 is meant next: the nearer one.
            earliest = max(floor, (read.start or read.end or 0) - NOON // 2)
            continue
        mention = scan.mention(name, str(_mended(scan, match, read, getattr(situation.journey, name))), span)
        if mentions and last_was_period and mentions[-1].name == name and (read.start or read.end or 0) in last:
            # 晚上台北到台中，八點的 names one hour.
            mentions.pop()
        wait = (read.end or 0) - (last.start or DAY) if arriving and last.end is None and not match["period1"] else 0
        # 1800 may be the number of a train.
        guessed = match["compact1"] or _disputed(scan, match, mention, mentions) or wait > _LONGEST_WAIT
        mentions.append(replace(mention, confidence=GUESSED if guessed else confidence))
        # In 晚上七點開會，五點出發 the hour of leaving is the last 五點 before the deadline.
        earliest = max(floor, read.end - NOON + 1) if arriving and read.end and not read.start else read.start or 0
        earliest, last, last_was_period = earliest % DAY, read, bool(match["period"])
        told = scan.after(span, _OF_A_STORY) and not scan.after(span, _IS_BACK)
    return mentions or [scan.mention("unread", "time", scan.clause(role.match.span())) for role in roles[:1]]


def _mended(scan: Scan, match: re.Match[str], read: Window, held: str | None) -> Window:
    """After 早上八點, the 晚上 of 打錯了，是晚上 is 晚上八點."""
    if not match["period"] or STATION in scan.text or not _MISTAKEN.search(scan.folded):
        return read
    moved = (in_half(Window.parse(held), half) for half in "ap")
    return next((window for window in moved if window and (window.start or window.end or 0) in read), read)


def _stands(scan: Scan, match: re.Match[str]) -> bool:
    span = match.span()
    return not (
        taken_back(scan, span) or scan.before(span, _BEFORE["avoided"]) or scan.after(span, _AFTER["ruled_out"])
    )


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
    deadline = (
        match["before"] or match["at_latest"] or match["period_before"] or scan.before(span, _BEFORE["at_latest"])
    )
    if scan.after(span, _AFTER["leaves"]) and not scan.after(span, _IS_DUE):
        return False, 1.0
    if scan.before(span, _BEFORE["arrival"]) or (deadline and scan.after(span, REACHES)):
        return True, 1.0
    if deadline and (scan.after(span, _AFTER["travels"]) or scan.after(span, _IS_BACK)):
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
