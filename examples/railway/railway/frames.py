"""A message as the paper's frame: the attributes that it gives, read in the light of the conversation."""

from collections.abc import Mapping, Sequence

from adjutant.text.numerals import arabic
from adjutant.text.patterns import folded_pattern
from railway.clock import Window
from railway.reading import places, times
from railway.reading.dates import DATE
from railway.reading.hours import HOUR, INTERVAL, OF_A_TRAIN
from railway.reading.legs import LEG_NAME
from railway.reading.mentions import DAY_MARK, HOUR_MARK, OTHER, STATION, Mention, Scan
from railway.reading.situation import Situation
from railway.wording import NUMBER, VOCABULARY, any_of, meanings

# What the CRF finds and no pattern can read is reported to the traveller, if the CRF is this sure of it.
_SURELY_A_VALUE = 0.7
_WORDS = {name: meanings(name) for name in ("ticket_class", "train_type", "service")}
_WORD_PATTERNS = {name: folded_pattern(any_of(words)) for name, words in _WORDS.items()}
_REPLIES = meanings("yes_or_no")
_REPLY = folded_pattern(rf"^ ?({any_of(_REPLIES)})[啦喔耶呀]?(?=$|[ ,.。!~])")
# 是直達車嗎 asks about a train, and does not choose among trains.
_WHETHER = folded_pattern("是(?:不是)?◆+的?車?(?:嗎|吧|還是)|(?:是不是|還是)◆+")
# What stands where only a station can.
_STRANGE_PLACE = folded_pattern(
    "(?:(?<=■[到去往])|(?<=從)(?=[一-鿿]{2,3}(?:[到去往]■|出發)))(?![哪底站達的要幾得了什那這時高])[一-鿿]{2}"
)
_NOW = folded_pattern("現在|馬上|等一下|等等|待會|最近的?一班")
_ORDER = folded_pattern(
    rf"第 ?(?P<nth>{NUMBER}) ?[班個台列]|(?P<first>首班|頭班)|(?P<earliest>最早)|(?P<final>末班)"
    r"|(?P<last>最後一?[班個]|最晚(?![要在▲]*●))"
    r"|(?P<fastest>最快的?[那哪]?一?班|哪一?班車?最快)|(?P<next>[下後]一班)|(?P<previous>[上前]一班)"
    rf"|車次 ?(?P<number>[0-9]{{3,4}})|(?<![0-9])(?P<numbered>[0-9]{{3,4}})(?={OF_A_TRAIN})"
)
_PAGE = folded_pattern(
    "(?P<later>(?<!最)晚一[點些]|晚點的|[更再]晚(?:一點)?|後面的|別班|其他班)|早一[點些]|早點的|[更再]早(?:一點)?"
)


def read_frame(message: str, situation: Situation, tagged: Sequence[Mention] = ()) -> list[Mention]:
    """`tagged` is what the CRF found. Of two mentions of one attribute, the later counts."""
    scan = Scan(message)
    mentions = [scan.mention(_REPLIES[match[1]], match[1], match.span()) for match in _REPLY.finditer(scan.text)]
    found = places.take_places(scan, situation.stations)
    mentions += _words(scan)
    dates = scan.take(DATE, DAY_MARK)
    scan.take(LEG_NAME, OTHER)
    intervals = scan.take(INTERVAL, OTHER)
    pages = scan.take(_PAGE, OTHER)
    hours = scan.take(HOUR, HOUR_MARK)
    orders = scan.take(_ORDER, OTHER)
    for tag in tagged:
        span = scan.free_span(tag.start, tag.end)
        if span and tag.confidence >= _SURELY_A_VALUE and tag.name == "station":
            found.append((span, None))
            scan.blot(*span, STATION)
        elif span and tag.confidence >= _SURELY_A_VALUE and tag.name in ("date", "hour"):
            mentions.append(scan.mention("uncovered", "time", span))
    found += [(match.span(), None) for match in scan.take(_STRANGE_PLACE, STATION)]
    mentions += places.assign(scan, sorted(found, key=lambda place: place[0]), situation)
    mentions += times.assign(scan, dates, hours, situation)
    for match in intervals:
        mentions += times.counted(scan, match, bool(hours), mentions, situation)

    # What is implied gives way to what is said outright.
    implied = []
    listed = situation.slots.get("listed") or []
    for match in pages if listed else ():
        window = Window(listed[-1] + 1) if match["later"] else Window(None, listed[0] - 1)
        implied.append(scan.mention("departure_hour", str(window), match.span()))
    fresh = not listed or any(mention.name in ("origin", "destination") for mention in mentions)
    at_once = [
        *scan.take(_NOW, OTHER),
        *(match for match in orders if match["next"] and fresh and not situation.arrival),
    ]
    for match in at_once if not dates else ():
        implied.append(scan.mention("departure_date", situation.now.date().isoformat(), match.span()))
        implied.append(scan.mention("departure_hour", str(Window()), match.span()))
    for match in orders:
        mentions.append(scan.mention("order_number", _order(match.groupdict(), situation, fresh), match.span()))
        if match["first"] or match["final"]:
            implied.append(scan.mention("departure_hour", str(Window(0)), match.span()))
    said = {mention.name.replace("arrival", "departure") for mention in mentions}
    return mentions + [mention for mention in implied if mention.name not in said]


def _words(scan: Scan) -> list[Mention]:
    mentions = []
    for name, words in _WORDS.items():
        matches = scan.take(_WORD_PATTERNS[name], OTHER)
        if name == "train_type" and _WHETHER.search(scan.text):
            continue
        kept = [m for m in matches if not scan.before(m.span(), places.WITHDRAWN)]
        kept = [m for m in kept if not scan.after(m.span(), places.REPLACED)]
        if name == "ticket_class":
            # The fare of a 商務車廂學生票 is no business fare. A reply about business class gives standard too.
            kept.sort(key=lambda match: list(VOCABULARY[name]).index(words[match[0]]))
        mentions += [scan.mention(name, words[match[0]], match.span()) for match in kept]
        if name == "train_type" and matches and not kept:
            mentions.append(scan.mention(name, "any", matches[0].span()))
    return mentions


def _order(groups: Mapping[str, str | None], situation: Situation, fresh: bool) -> str:
    if number := groups["number"] or groups["numbered"]:
        return f"#{number:0>4}"
    if groups["nth"]:
        return str(int(arabic(groups["nth"])))
    if (groups["next"] or groups["previous"]) and not fresh:
        return str((situation.slots.get("position") or 1) + (1 if groups["next"] else -1))
    return "fastest" if groups["fastest"] else "last" if groups["final"] or groups["last"] else "1"
