"""A message as the paper's frame: the attributes that it gives, read in the light of the conversation."""

import re
from collections.abc import Sequence
from dataclasses import replace

from adjutant.dialogue.manager.register import SURE, register_slot
from adjutant.text.patterns import folded_pattern
from railway.clock import Window
from railway.network import Sort
from railway.reading import places, times
from railway.reading.corrections import take_corrections, taken_back, uncorrected
from railway.reading.dates import DATE
from railway.reading.hours import HALF_OF_DAY, HOUR
from railway.reading.intervals import INTERVAL, counted, other_half
from railway.reading.legs import LEG_NAME
from railway.reading.mentions import DAY_MARK, HOUR_MARK, OTHER, STATION, Mention, Scan
from railway.reading.orders import ORDER, read_order
from railway.reading.party import PARTY, read_party
from railway.reading.situation import Situation
from railway.reading.unread import unread
from railway.search import MEASURES
from railway.wording import VOCABULARY, any_of, meanings, pattern, phrase

Matches = list[re.Match[str]]

# What the CRF finds and no pattern can read is reported to the traveller, if the CRF is this sure of it.
_SURELY_A_VALUE = 0.7
_WORDS = {name: meanings(name) for name in ("ticket_class", "train_type", "service")}
_WORD_PATTERNS = {name: folded_pattern(any_of(words)) for name, words in _WORDS.items()}
_REPLIES = meanings("yes_or_no")
_REPLY = folded_pattern(
    rf"^ ?({any_of(_REPLIES)})(?:[啦喔耶呀啊哦]?(?=$|[ ,.。!~])"
    rf"|(?<!^不)(?<!^可以)(?={phrase('after_a_reply')})|(?<=對)(?=■))"
)
# 是直達車嗎 asks about a train, and does not choose among trains.
_WHETHER = folded_pattern("是(?:不是)?◆+的?車?(?:嗎|吧|還是)|(?:是不是|還是)◆+")
# What stands where only a station can.
_STRANGE_PLACE = folded_pattern(
    "(?:(?<=■[到去往])|(?<=從)(?=[一-鿿]{2,3}(?:[到去往]■|出發)))(?![哪底站達的要幾得了什那這時高])[一-鿿]{2}"
)
_NOW, _ANY_HOUR = pattern("at_once"), pattern("any_hour")
_PAGE = folded_pattern(f"(?P<later>{phrase('later_trains')})|{phrase('earlier_trains')}")
# 七點太早了 asks for later trains, and not for 七點.
_UNSUITABLE = folded_pattern(f"{HOUR_MARK}*的?車?(?:(?P<later>{phrase('too_early')})|{phrase('too_late')})")
_REVERSED = pattern("reversed")


def read_frame(message: str, situation: Situation, tagged: Sequence[Mention] = ()) -> list[Mention]:
    """`tagged` is what the CRF found. Of two mentions of one attribute, the later counts."""
    scan = Scan(message)
    found = places.take_places(scan, situation.stations)
    mentions = [scan.mention(_REPLIES[match[1]], match[1], match.span()) for match in _REPLY.finditer(scan.text)]
    words = {name: scan.take(each, OTHER) for name, each in _WORD_PATTERNS.items()}
    any_hour = scan.take(_ANY_HOUR, OTHER)
    dates = scan.take(DATE, DAY_MARK)
    scan.take(LEG_NAME, OTHER)
    intervals = scan.take(INTERVAL, OTHER)
    pages = scan.take(_PAGE, OTHER)
    hours = scan.take(HOUR, HOUR_MARK)
    unsuitable = scan.take(_UNSUITABLE, OTHER)
    hours = [match for match in hours if scan.text[match.start()] == HOUR_MARK]
    reversals = scan.take(_REVERSED, OTHER)
    halves = [] if hours else scan.take(HALF_OF_DAY, HOUR_MARK)
    orders = scan.take(ORDER, OTHER)
    at_once = scan.take(_NOW, OTHER)
    party = scan.take(PARTY, OTHER)
    take_corrections(scan)
    for tag in tagged:
        span = scan.free_span(tag.start, tag.end)
        if span and tag.confidence >= _SURELY_A_VALUE and tag.name == "station":
            found.append((span, None))
            scan.blot(*span, STATION)
        elif span and tag.confidence >= _SURELY_A_VALUE and tag.name in ("date", "hour"):
            mentions.append(scan.mention("uncovered", "time", span))
    found += [(match.span(), None) for match in scan.take(_STRANGE_PLACE, STATION)]
    mentions += [mention for name, matches in words.items() for mention in _words(scan, name, matches, situation)]
    mentions += read_party(scan, party, mentions)
    picked = any(match.lastgroup not in MEASURES for match in orders) or bool(situation.journey.order_number)
    mentions += places.assign(scan, sorted(found, key=lambda place: place[0]), situation, picked)
    origin, destination = situation.journey.origin, situation.journey.destination
    if reversals and not found and origin and destination:
        span = reversals[0].span()
        mentions += [scan.mention("origin", destination, span), scan.mention("destination", origin, span)]
    if len(sorts := [mention for mention in mentions if mention.name == "train_type"]) > 1:
        mentions.append(replace(sorts[-1], value=" ".join(dict.fromkeys(sort.value for sort in sorts))))

    listed = situation.slots.get("listed") or []
    fresh = not listed or any(mention.name in ("origin", "destination") for mention in mentions)
    at_once += [match for match in orders if match["next"] and fresh and not situation.arrival]
    if not listed and not situation.journey.day:
        # With nothing to be later than, 晚一點 is later today.
        at_once += [match for match in pages if match["later"]]
    pages += unsuitable
    at_once = [] if dates else at_once
    if at_once:
        # 等一下八點 is the next eight o'clock.
        today = {"departure_date": situation.now.date().isoformat(), register_slot("departure_date"): SURE}
        situation = replace(situation, slots={**situation.slots, **today})
    mentions += times.assign(scan, dates, hours, situation)
    wanted = [match for match in halves if not taken_back(scan, match.span())]
    mentions += [other_half(scan, match, situation) for match in wanted[-1:]]
    for match in uncorrected(scan, intervals):
        mentions += counted(scan, match, mentions, situation)
    mentions += [scan.mention("order_number", read_order(match, situation, fresh), match.span()) for match in orders]

    # What is implied gives way to what is said outright. With a day of its own, 最快的 is of the whole of that day.
    unlimited = [*any_hour, *at_once, *(match for match in orders if dates and match.lastgroup in MEASURES)]
    implied = [scan.mention("departure_hour", str(Window()), match.span()) for match in unlimited]
    implied += [scan.mention("departure_date", situation.now.date().isoformat(), match.span()) for match in at_once]
    implied += [
        scan.mention("departure_hour", str(Window(0)), m.span()) for m in orders if m["opening"] or m["closing"]
    ]
    for match in pages if listed else ():
        window = Window(listed[-1] + 1) if match["later"] else Window(None, listed[0] - 1)
        implied.append(scan.mention("departure_hour", str(window), match.span()))
    said = {mention.name.replace("arrival", "departure") for mention in mentions}
    mentions += [mention for mention in implied if mention.name not in said]
    if pages and not any(mention.name.endswith("_hour") for mention in mentions):
        mentions.append(scan.mention("unread", "time", pages[0].span()))
    return mentions + unread(scan, mentions, situation)


def _words(scan: Scan, name: str, matches: Matches, situation: Situation) -> list[Mention]:
    words = _WORDS[name]
    if name == "train_type" and _WHETHER.search(scan.text):
        return []
    kept = [m for m in uncorrected(scan, matches) if not taken_back(scan, m.span())]
    if name == "ticket_class":
        # The fare of a 商務車廂學生票 is no business fare. A reply about business class gives standard too.
        kept.sort(key=lambda match: list(VOCABULARY[name]).index(words[match[0]]))
    if name == "train_type" and matches and not kept:
        # 不要站站停 takes back the choice of them, or else leaves them out.
        unwanted = words[matches[0][0]]
        sort = Sort() if unwanted in ("any", situation.journey.train_type) else Sort(unwanted, excluded=True)
        return [scan.mention(name, str(sort), matches[0].span())]
    return [scan.mention(name, words[match[0]], match.span()) for match in kept]
