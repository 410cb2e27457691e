"""Times that are counted from another: 兩小時後 and 一小時內 from now, 晚半小時 from the hour in hand."""

import re
from dataclasses import astuple
from datetime import timedelta

from adjutant.text.numerals import arabic
from adjutant.text.patterns import folded_pattern
from railway.clock import Window, minute_of
from railway.reading.hours import in_half
from railway.reading.mentions import GUESSED, Mention, Scan
from railway.reading.situation import Situation
from railway.reading.times import ARRIVES, REACHES
from railway.wording import NUMBER, phrase

_HOURS = (
    rf"(?P<hours>{NUMBER}(?:\.[0-9])?)? ?個?(?P<half>半)?個?多?(?<=[^晚早前後延])"
    rf"{phrase('hours_long')}(?P<and_half>半)?[又零 ]?"
)
_MINUTES = rf"(?P<minutes>[0-9]{{3}}|[六七八九]十五?|{NUMBER}) ?多?{phrase('minutes_long')}|(?P<quarters>[一三13])刻鐘?"
_OPENING = (
    f"(?P<later>{phrase('put_off')})|(?P<earlier>{phrase('brought_forward')})"
    "|(?P<coming>未來|接下來)|(?P<hence>再?過(?<![點時]過)|再等?)"
)
# 兩小時內會到嗎 asks how long it takes.
_WITHIN = "(?P<within>[之以]?內)(?!(?:會|能|可以|有辦法)?到得?了?■*嗎)"
INTERVAL = folded_pattern(
    rf"(?:{_OPENING})?個?"
    # The 十分後 of 八點十分後 is no interval.
    r"(?<![點時差過零十0-9一二兩三四五六七八九.](?<![^點時]過)(?<!^過))(?<![點時] )(?<!車程)(?<!時間)"
    rf"(?=[半0-9一二兩三四五六七八九十])(?:{_HOURS})?(?:{_MINUTES})?(?<=[時頭半分鐘刻a-z])(?:左右)?"
    rf"(?(later)|(?(earlier)|(?:{_WITHIN}|[之以過]?後|(?(hence)|(?(coming)|(?!))))))"
)


def counted(scan: Scan, match: re.Match[str], said: list[Mention], situation: Situation) -> list[Mention]:
    """The day and the hour, or a refusal where there is nothing to count from. `said` is the rest of the message."""
    span, length, journey = match.span(), _minutes(match), situation.journey
    refused = [scan.mention("uncovered", "time", span)]
    if any(mention.name.endswith("_hour") for mention in said):
        return refused
    if match["later"] or match["earlier"]:
        name = _hour_in_hand(scan, span, situation)
        ends = [None if end is None else end + length for end in astuple(Window.parse(getattr(journey, name)))]
        known = [end for end in ends if end is not None]
        # The whole day, as after 末班車, is no hour to move.
        movable = known and min(known) > max(length, 0)
        return [scan.mention(name, str(Window(*ends)), span)] if movable else refused
    start = situation.arrival.moment if situation.arrival else situation.now
    moment, within = start + timedelta(minutes=length), match["within"] or match["coming"]
    if any(mention.name.endswith("_date") and mention.value != start.date().isoformat() for mention in said):
        return refused
    if scan.after(span, ARRIVES) or (within and scan.after(span, REACHES)):
        kind, day, window = "arrival", moment.date(), Window(None, minute_of(moment))
    elif within:
        kind, day, window = "departure", start.date(), Window(minute_of(start), minute_of(start) + length)
    else:
        kind, day, window = "departure", moment.date(), Window(minute_of(moment))
    # On the return it counts from the outbound leg's arrival. Of another day, 兩小時內 may be the length of the ride.
    unsure = situation.arrival or (within and journey.day not in (None, start.date()))
    return [
        scan.mention(f"{kind}_date", day.isoformat(), span),
        scan.mention(f"{kind}_hour", str(window), span, GUESSED if unsure else 1.0),
    ]


def other_half(scan: Scan, match: re.Match[str], situation: Situation) -> Mention:
    """改pm keeps the hour in hand, and is refused where there is none."""
    name = _hour_in_hand(scan, match.span(), situation)
    window = in_half(Window.parse(getattr(situation.journey, name)), match["half"])
    return scan.mention(name, str(window), match.span()) if window else scan.mention("unread", "time", match.span())


def _hour_in_hand(scan: Scan, span: tuple[int, int], situation: Situation) -> str:
    journey = situation.journey
    arriving = not journey.departure_hour or (journey.arrival_hour and scan.after(span, ARRIVES))
    return "arrival_hour" if arriving else "departure_hour"


def _minutes(match: re.Match[str]) -> int:
    """Negative for an earlier time."""
    hours = float(arabic(match["hours"] or "0")) + 0.5 * bool(match["half"] or match["and_half"])
    minutes = int(arabic(match["minutes"] or "0")) + 15 * int(arabic(match["quarters"] or "0"))
    return round(hours * 60 + minutes) * (-1 if match["earlier"] else 1)
