"""Which dates and hours are of the departure and which of the arrival."""

import re
from dataclasses import astuple
from datetime import date, timedelta

from adjutant.text.patterns import folded_pattern
from railway.clock import DAY, Window
from railway.reading.dates import read_date
from railway.reading.hours import NOON, read_hour, read_interval
from railway.reading.mentions import GUESSED, STATION, Mention, Scan
from railway.reading.places import REPLACED, WITHDRAWN
from railway.reading.situation import Situation

_MODAL = "(?:就|一定|必須|需要|要|得|能|可以|會|想|趕|能夠|回(?=到)| )*"
_ARRIVES = folded_pattern(rf"{_MODAL}(?:抵達|到達|到站|到(?![■底]))|(?:一定要|必須|得|要|趕)到■+(?![■的])")
_REACHES = folded_pattern(rf"{_MODAL}到■")
_IS_BACK = folded_pattern(rf"{_MODAL}返?回(?!到)")
_TRAVELS = folded_pattern("(?:一定|必須|要|得)+從?■+到■")
_ARRIVAL = folded_pattern("(?:抵達|到達|到站)(?:時間|日期)?(?:是|在|[改換][成為]?)? ?$")
_LEAVES = folded_pattern(" ?(?:出發|從|發車|開|的車|上車|走)")
_AT_LATEST = folded_pattern("最[晚遲][要在▲]*$")
_RULED_OUT = folded_pattern("(?:不行|沒空|不方便)(?!嗎)")
_FOLLOWS_A_DAY = folded_pattern(
    "[^一-鿿]|$|出發|車[票次]|[的呢嗎吧啦好早晚最末首第從由到去往回搭坐要有那當還也就可我想票]"
)


def assign(scan: Scan, dates: list[re.Match[str]], hours: list[re.Match[str]], situation: Situation) -> list[Mention]:
    journey, asked, now, arrival = situation.journey, situation.asked, situation.now, situation.arrival
    roles = [(match, *_role(scan, match, asked)) for match in hours if _stands(scan, match)]
    current = journey.departure_date or journey.arrival_date
    discussed = date.fromisoformat(current) if current else None
    mentions: list[Mention] = []
    for match in (match for match in dates if _stands(scan, match)):
        attached = [arriving for hour, arriving, _ in roles if 0 <= hour.start() - match.end() <= 1]
        arriving = any(attached) or scan.after(match.span(), _ARRIVES) or (asked == "arrival_date" and not attached)
        if (match["stay"] or match["same_day"]) and not arrival:
            continue
        # 隔天回來 is the day after going, however often it is said. 隔天呢 moves on from the day in hand.
        from_outbound = arrival and (match["same_day"] or (match["next_day"] and situation.names_leg))
        outbound = arrival.day if arrival else None
        if day := read_date(match, now.date(), outbound if from_outbound else discussed, outbound):
            name = "arrival_date" if arriving else "departure_date"
            # Before a word that we do not know, 2號 may be the number of something else.
            bare = match["month_day"] and not match["months"] and not scan.after(match.span(), _FOLLOWS_A_DAY)
            # 三天後回來 may count from today, and 玩三天 may count the day of going.
            unsure = match["stay_days"] or (match["count"] and outbound not in (None, now.date()))
            confidence = GUESSED if bare or unsure else _certainty(mentions, name)
            mentions.append(scan.mention(name, day.isoformat(), match.span(), confidence))
            discussed = day
        else:
            mentions.append(scan.mention("uncovered", "time", match.span()))

    earliest = now.hour * 60 + now.minute if discussed == now.date() else 0
    if arrival and discussed == arrival.moment.date():
        earliest = max(earliest, arrival.moment.hour * 60 + arrival.moment.minute)
    if not (dates and STATION in scan.text):
        # 後天八點呢, in a talk about the evening, is in the evening. A day with a station starts a new talk.
        window = Window.parse(journey.departure_hour or journey.arrival_hour)
        earliest = max(earliest, NOON if (window.start or 0) >= 17 * 60 else 0)
    for match, arriving, confidence in roles:
        if read := read_hour(match, arriving or scan.before(match.span(), _AT_LATEST), earliest):
            name = "arrival_hour" if arriving else "departure_hour"
            # 1800 may be the number of a train.
            confidence = GUESSED if match["compact1"] else min(confidence, _certainty(mentions, name))
            mentions.append(scan.mention(name, str(read), match.span(), confidence))
            earliest = (read.start or 0) % DAY
        else:
            mentions.append(scan.mention("uncovered", "time", match.span()))
    return mentions


def counted(
    scan: Scan, match: re.Match[str], has_hour: bool, said: list[Mention], situation: Situation
) -> list[Mention]:
    """The day and hour of 兩小時後 or 晚半小時, which are refused where there is nothing to count from."""
    span, length, journey = match.span(), read_interval(match), situation.journey
    refused = [scan.mention("uncovered", "time", span)]
    if has_hour:
        return refused
    if match["later"] or match["earlier"]:
        name = "departure_hour" if journey.departure_hour else "arrival_hour"
        ends = [None if end is None else end + length for end in astuple(Window.parse(getattr(journey, name)))]
        known = [end for end in ends if end is not None]
        # The whole day, as after 末班車, is no hour to move.
        movable = known and min(known) > max(length, 0)
        return [scan.mention(name, str(Window(*ends)), span)] if movable else refused
    start = situation.arrival.moment if situation.arrival else situation.now
    moment = start + timedelta(minutes=length)
    if any(mention.name.endswith("_date") and mention.value != start.date().isoformat() for mention in said):
        return refused
    minute, arriving = moment.hour * 60 + moment.minute, scan.after(span, _ARRIVES)
    kind, window = ("arrival", Window(None, minute)) if arriving else ("departure", Window(minute))
    # On the return it counts from the outbound leg's arrival, which the traveller may not have meant.
    confidence = GUESSED if situation.arrival else 1.0
    return [
        scan.mention(f"{kind}_date", moment.date().isoformat(), span),
        scan.mention(f"{kind}_hour", str(window), span, confidence),
    ]


def _stands(scan: Scan, match: re.Match[str]) -> bool:
    return not scan.before(match.span(), WITHDRAWN) and not any(
        scan.after(match.span(), cue) for cue in (REPLACED, _RULED_OUT)
    )


def _certainty(mentions: list[Mention], name: str) -> float:
    """Of two dates for one departure the later is taken, and confirmed."""
    return GUESSED if any(mention.name == name for mention in mentions) else 1.0


def _role(scan: Scan, match: re.Match[str], asked: str) -> tuple[bool, float]:
    """Whether the hour is one of arrival, and how sure that is."""
    span = match.span()
    deadline = match["before"] or match["period_before"] or scan.before(span, _AT_LATEST)
    if scan.after(span, _LEAVES):
        return False, 1.0
    if scan.before(span, _ARRIVAL) or (deadline and scan.after(span, _REACHES)):
        return True, 1.0
    if deadline and (scan.after(span, _TRAVELS) or scan.after(span, _IS_BACK)):
        return True, GUESSED
    # 晚上要到台中 is about setting out. 三點到台中 could be either.
    if scan.after(span, _REACHES):
        return (True, 1.0 if scan.after(span, _ARRIVES) else GUESSED) if not match["period"] else (False, 1.0)
    return scan.after(span, _ARRIVES) or asked == "arrival_hour", 1.0
