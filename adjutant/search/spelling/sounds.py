"""How characters sound, in Zhuyin, and how easily one is typed or heard for another.

A cost is in nats: a reading that costs 3 must be e³, or twenty, times likelier than the words as they were typed.
"""

import os
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from importlib.metadata import version
from typing import NamedTuple

from adjutant.derived import derived

_TONES = "ˊˇˋ˙"
# One syllable as it is typed: whole, or no more than its initial.
ZHUYIN = re.compile(rf"(?=[ㄅ-ㄩ])[ㄅ-ㄙ]?[ㄧㄨㄩ]?[ㄚ-ㄦ]?[{_TONES}ˉ]?")
# Sounds that many speakers in Taiwan do not tell apart.
_MERGED = str.maketrans("ㄓㄔㄕㄥ", "ㄗㄘㄙㄣ")

HOMOPHONE = 2.5
_OTHER_TONE = 2.5
_MERGED_SOUND = 3.0
_UNMARKED_TONE = 0.5
_NOT_A_PARTICLE = 3.0
# A character that takes two slips to reach is no longer like the one typed.
_ONE_SLIP = 3.5
# pypinyin lists a character's readings from the commonest. Those after these are classical.
_READING_COSTS = (0.0, 1.5)


class _Reading(NamedTuple):
    syllable: str
    tone: str  # empty for the first
    cost: float


class Sounds:
    """Finds those of `characters` that a typed character, or a syllable in Zhuyin, may stand for."""

    def __init__(self, characters: Iterable[str]) -> None:
        self._by_sound: dict[str, list[tuple[str, _Reading]]] = defaultdict(list)
        self._by_initial: dict[str, dict[str, float]] = defaultdict(dict)
        for character in characters:
            for reading in _readings(character):
                self._by_sound[reading.syllable.translate(_MERGED)].append((character, reading))
                if not reading.cost:
                    self._by_initial[reading.syllable[0]][character] = 0.0 if reading.tone == "˙" else _NOT_A_PARTICLE

    def like(self, character: str) -> dict[str, float]:
        """The others that may have been meant, each with the cost of taking it so."""
        near = (pair for reading in _readings(character) for pair in self._near(reading, _OTHER_TONE))
        return _cheapest((other, HOMOPHONE + cost) for other, cost in near if other != character and cost <= _ONE_SLIP)

    def spelt(self, zhuyin: str) -> dict[str, float]:
        """Those that a whole syllable may stand for. Without a mark it is of the first tone, or the mark was spared."""
        reading = _reading(zhuyin.rstrip("ˉ"), 0.0)
        return _cheapest(self._near(reading, _OTHER_TONE if reading.tone else _UNMARKED_TONE))

    def beginning(self, symbol: str) -> dict[str, float]:
        """Those whose commonest reading begins with this symbol. It is mostly toneless particles that are cut so."""
        return self._by_initial.get(symbol, {})

    def _near(self, typed: _Reading, other_tone: float) -> Iterator[tuple[str, float]]:
        for character, reading in self._by_sound.get(typed.syllable.translate(_MERGED), ()):
            slips = other_tone * (reading.tone != typed.tone) + _MERGED_SOUND * (reading.syllable != typed.syllable)
            yield character, typed.cost + reading.cost + slips


def _readings(character: str) -> list[_Reading]:
    return list(map(_reading, _zhuyin().get(character, "").split(), _READING_COSTS))


@cache
def _zhuyin() -> dict[str, str]:
    """Each character's readings, with spaces between them."""
    return derived("zhuyin", version("pypinyin"), _looked_up)


def _looked_up() -> dict[str, str]:
    # Imported late and without its phrases, which take 45 MB and are never read here.
    os.environ.setdefault("PYPINYIN_NO_PHRASES", "true")
    from pypinyin import Style, pinyin
    from pypinyin.constants import PINYIN_DICT, RE_HANS

    spellings = {chr(code): spelt for code, spelt in PINYIN_DICT.items() if RE_HANS.match(chr(code))}
    # Characters that are spelt alike in pinyin are so in Zhuyin, and one of them answers for all.
    examples = {spelt: character for character, spelt in spellings.items()}
    zhuyin = {spelt: " ".join(pinyin(one, Style.BOPOMOFO, heteronym=True)[0]) for spelt, one in examples.items()}
    return {character: zhuyin[spelt] for character, spelt in spellings.items()}


def _reading(zhuyin: str, cost: float) -> _Reading:
    return _Reading(zhuyin.rstrip(_TONES), zhuyin[-1] if zhuyin[-1] in _TONES else "", cost)


def _cheapest(costs: Iterable[tuple[str, float]]) -> dict[str, float]:
    return dict(sorted(costs, key=lambda pair: -pair[1]))
