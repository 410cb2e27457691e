"""A message as a recogniser or a hurried thumb writes it, made fit to read.

呃 明天 8 點 到 左贏 becomes 明天8點到左營.
"""

import math
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, lru_cache

from adjutant.search.spelling.sounds import HOMOPHONE, Sounds
from adjutant.text.normalise import fold
from adjutant.text.patterns import folded_pattern
from railway.reading.dates import DATE
from railway.reading.hours import HOUR
from railway.reading.intervals import INTERVAL
from railway.reading.mentions import DAY_MARK, GUESSED, OTHER, STATION, Scan
from railway.reading.places import take_places
from railway.wording import VOCABULARY, any_of, meanings, pattern, phrase

Span = tuple[int, int]

_PAUSE = r"[\s,.…、~]"
_REPLIES = VOCABULARY["yes_or_no"]["affirm"] + VOCABULARY["yes_or_no"]["deny"]
_SOUND = rf"(?:(?!{phrase('unclear_correction')}){phrase('hesitation')})"
_HESITATION = folded_pattern(
    rf"(?<={phrase('preposition')}){_PAUSE}{{0,6}}(?:{_SOUND}{_PAUSE}*)+|(?:{_SOUND}{_PAUSE}*)+"
)
# 對啊 從台北 must keep its pause.
_OPENING_REPLY = folded_pattern(rf"{any_of(_REPLIES)}[啊喔哦啦耶呀]?(?<![嗯]){_PAUSE}+")
_SPACE = re.compile(r"\s+")
# A space between two of these, or after 不是, is all that keeps them apart.
_APART = folded_pattern(
    "(?<=[0-9a-z.])\\s+[0-9a-z]|(?<=[0-9一二兩三四五六七八九])\\s+[0-9一二兩三四五六七八九]|(?<=不是)"
)
_ONE = pattern("spelt_one")
_KNOWN = folded_pattern(any_of(w for name in ("legs", "ticket_class", "train_type", "service") for w in meanings(name)))
_BEFORE, _MAY_PRECEDE = (folded_pattern(phrase(name) + "$") for name in ("before_a_station", "may_precede_a_station"))
_AFTER, _MAY_FOLLOW = pattern("after_a_station"), pattern("may_follow_a_station")
_WHOLE = re.compile(r"(\w+)\W*")


@dataclass(frozen=True)
class Transcript:
    """A message as written, its mended text, and where each character of that stands in the message."""

    message: str
    text: str
    places: tuple[int, ...]
    guessed: frozenset[int] = frozenset()  # the places, as written, of mends that should be confirmed

    @classmethod
    def of(cls, message: str) -> "Transcript":
        """With nothing mended."""
        return cls(message, message, tuple(range(len(message))))

    def written(self, start: int, end: int) -> Span:
        return (self.places[start], self.places[end - 1] + 1) if start < end else (0, 0)

    def certainty(self, start: int, end: int) -> float:
        return 1.0 if self.guessed.isdisjoint(self.places[start:end]) else GUESSED

    def edited(self, scan: Scan, edits: Iterable[tuple[Span, str]]) -> "Transcript":
        """Each edit is of a span of the scan, and either empties it or keeps its length."""
        characters = list(self.text)
        for span, new in edits:
            for offset, place in enumerate(range(*scan.written(span))):
                characters[place] = new[offset : offset + 1]
        kept = tuple(place for place, character in zip(self.places, characters, strict=True) if character)
        return replace(self, text="".join(characters), places=kept)


def mend(message: str, stations: Sequence[str]) -> Transcript:
    transcript = Transcript.of(message)
    for edits in (_hesitations, _spaces, _ones, _misheard_reply):
        scan = Scan(transcript.text)
        edited = transcript.edited(scan, edits(scan.text))
        # 嗯 alone is a reply.
        transcript = edited if any(map(str.isalnum, edited.text)) else transcript
    scan = Scan(transcript.text)
    found = list(_misheard_stations(transcript.text, tuple(stations)))
    guessed = frozenset(transcript.places[scan.written(span)[0]] for span, _, sure in found if not sure)
    return replace(transcript.edited(scan, [(span, name) for span, name, _ in found]), guessed=guessed)


def _after_reply(text: str) -> int:
    reply = _OPENING_REPLY.match(text)
    return reply.end() if reply else 0


def _hesitations(text: str) -> list[tuple[Span, str]]:
    return [(match.span(), "") for match in _HESITATION.finditer(text, _after_reply(text))]


def _spaces(text: str) -> list[tuple[Span, str]]:
    spaces = _SPACE.finditer(text, _after_reply(text))
    return [(match.span(), "") for match in spaces if not _APART.match(text, match.start())]


def _ones(text: str) -> list[tuple[Span, str]]:
    return [(match.span(), "一") for match in _ONE.finditer(text)]


def _misheard_reply(text: str) -> list[tuple[Span, str]]:
    """One syllable gives a recogniser nothing to choose 對 over 隊 by."""
    whole, replies = _WHOLE.fullmatch(text), tuple(_REPLIES)
    if not whole or whole[1] in meanings("yes_or_no"):
        return []
    return [(whole.span(1), reply) for reply in replies if _slips(whole[1], reply, replies) == 0][:1]


def _misheard_stations(message: str, stations: tuple[str, ...]) -> Iterator[tuple[Span, str, bool]]:
    """Each with its station's name, and whether that is sure. A station that the data lacks counts, to be refused."""
    aliases = (word for name, words in VOCABULARY["station"].items() for word in (name, *words) if not word.isascii())
    names = tuple(dict.fromkeys((*stations, *aliases)))
    scan = Scan(message)
    take_places(scan, stations)
    scan.take(_KNOWN, OTHER)
    # The words are matched before times are taken out, which would find 一早 in 加一早上.
    text = scan.text
    for times in (DATE, INTERVAL, HOUR):
        scan.take(times, DAY_MARK)
    done = 0
    for start in range(len(text)):
        cued = bool(_BEFORE.search(text[max(start - 1, 0) : start]))
        if start < done or not (cued or _MAY_PRECEDE.search(scan.text[max(start - 1, 0) : start])):
            continue
        slips, name = min((_slips(text[start : start + len(name)], name, names), name) for name in names)
        end = start + len(name)
        leads = bool(_AFTER.match(text, end))
        if slips < math.inf and (
            leads or _MAY_FOLLOW.match(text, end) or DATE.match(text, end) or HOUR.match(text, end)
        ):
            in_route = cued or leads or STATION in text[max(start - 1, 0) : end + 1]
            yield (start, end), name, slips <= in_route
            done = end


def _slips(written: str, word: str, words: tuple[str, ...]) -> float:
    """In how many characters the sound differs by a tone or an accent. It is infinite if one differs by more."""
    if len(written) != len(word):
        return math.inf
    slips = 0
    for one, meant in zip(written, fold(word), strict=True):
        cost = 0.0 if one == meant else _like(one, words).get(meant)
        if cost is None:
            return math.inf
        slips += cost > HOMOPHONE
    return slips


@lru_cache(maxsize=8192)
def _like(character: str, words: tuple[str, ...]) -> dict[str, float]:
    return _sounds(words).like(character)


@cache
def _sounds(words: tuple[str, ...]) -> Sounds:
    return Sounds(set(fold("".join(words))))
