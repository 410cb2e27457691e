"""Which dates and hours are of the departure and which of the arrival."""

import re
from datetime import date, datetime

from adjutant.text.patterns import folded_pattern
from railway.clock import DAY, Window
from railway.journey import Journey
from railway.reading.dates import read_date
from railway.reading.hours import NOON, read_hour
from railway.reading.mentions import GUESSED, STATION, Mention, Scan
from railway.reading.places import REPLACED, WITHDRAWN

_MODAL = "(?:就|一定|必須|需要|要|得|能|可以|會|想|趕|能夠| )*"
_ARRIVES = folded_pattern(rf"{_MODAL}(?:抵達|到達|到站|到(?![■底]))|(?:一定要|必須|得|要|趕)到■+(?![■的])")
_REACHES = folded_pattern(rf"{_MODAL}到■")
_TRAVELS = folded_pattern("(?:一定|必須|要|得)+從?■+到■")
_ARRIVAL = folded_pattern("(?:抵達|到達|到站)(?:時間|日期)?(?:是|在|[改換][成為]?)? ?$")
_LEAVES = folded_pattern(" ?(?:出發|從|發車|開|的車|上車|走)")
_AT_LATEST = folded_pattern("最[晚遲][要在▲]*$")
_RULED_OUT = folded_pattern("(?:不行|沒空|不方便)(?!嗎)")
_FOLLOWS_A_DAY = folded_pattern(
    "[^一-鿿]|$|出發|車[票次]|[的呢嗎吧啦好早晚最末首第從由到去往回搭坐要有那當還也就可我想票]"
)


def assign(
    scan: Scan, dates: list[re.Match[str]], hours: list[re.Match[str]], journey: Journey, asked: str, now: datetime
) -> list[Mention]:
    roles = [(match, *_role(scan, match, asked)) for match in hours if _stands(scan, match)]
    current = journey.departure_date or journey.arrival_date
    discussed = date.fromisoformat(current) if current else None
    mentions: list[Mention] = []
    for match in (match for match in dates if _stands(scan, match)):
        attached = [arriving for hour, arriving, _ in roles if 0 <= hour.start() - match.end() <= 1]
        arriving = any(attached) or scan.after(match.span(), _ARRIVES) or (asked == "arrival_date" and not attached)
        if day := read_date(match, now.date(), discussed):
            name = "arrival_date" if arriving else "departure_date"
            # Before a word that we do not know, 2號 may be the number of something else.
            bare = match["month_day"] and not match["months"] and not scan.after(match.span(), _FOLLOWS_A_DAY)
            confidence = GUESSED if bare else _certainty(mentions, name)
            mentions.append(scan.mention(name, day.isoformat(), match.span(), confidence))
            discussed = day
        else:
            mentions.append(scan.mention("uncovered", "time", match.span()))

    earliest = now.hour * 60 + now.minute if discussed == now.date() else 0
    if not (dates and STATION in scan.text):
        # 後天八點呢, in a talk about the evening, is in the evening. A day with a station starts a new talk.
        window = Window.parse(journey.departure_hour or journey.arrival_hour)
        earliest = max(earliest, NOON if (window.start or 0) >= 17 * 60 else 0)
    for match, arriving, confidence in roles:
        if read := read_hour(match, arriving or scan.before(match.span(), _AT_LATEST), earliest):
            name = "arrival_hour" if arriving else "departure_hour"
            mentions.append(scan.mention(name, str(read), match.span(), min(confidence, _certainty(mentions, name))))
            earliest = (read.start or 0) % DAY
        else:
            mentions.append(scan.mention("uncovered", "time", match.span()))
    return mentions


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
    if deadline and scan.after(span, _TRAVELS):
        return True, GUESSED
    # 晚上要到台中 is about setting out. 三點到台中 could be either.
    if scan.after(span, _REACHES):
        return (True, 1.0 if scan.after(span, _ARRIVES) else GUESSED) if match["hour1"] else (False, 1.0)
    return scan.after(span, _ARRIVES) or asked == "arrival_hour", 1.0
