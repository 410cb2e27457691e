"""Respelling a message by its sound, against the library's own words.

    speller.read_zhuyin("緩ㄓㄥㄉ條件")   # 緩徵的條件
    speller.respell("申情的条见")          # 申請的條件

This is a noisy channel: the result is the likeliest run of words, less the cost of each character that it changes.
"""

import math
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from heapq import nsmallest
from typing import NamedTuple

from adjutant.search.spelling.sounds import HOMOPHONE, ZHUYIN, Sounds
from adjutant.search.spelling.vocabulary import BREAK, HAN, LONGEST, Vocabulary
from adjutant.text.normalise import fold

_UNIT = re.compile(rf"{ZHUYIN.pattern}|.", re.DOTALL)
# Beyond the cost of its sound, for changing a character that is not part of an ordinary word.
_STRAY = 2.75
# Zhuyin stays as it is when every reading costs more than this.
_UNREAD = 14.0
_MOST_FOR_AN_INITIAL = 12
_MOST_CHOICES = 24
# A long message tends to ask last, and a search reads no more of it than this.
_MOST_UNITS = 120
# How much it weighs against a reading of an initial that another character is typed more often.
_HABIT = 2.0

Choices = Mapping[str, float]  # the folded characters that one unit may stand for, each with its cost, the typed first


class _Path(NamedTuple):
    cost: float
    word: str  # the last one


class Speller:
    """`messages` are examples of what users type. It is safe to share between threads."""

    def __init__(self, vocabulary: Vocabulary, messages: Iterable[str]) -> None:
        self._vocabulary = vocabulary
        phrases = [fold(phrase) for message in messages for phrase in HAN.findall(message)]
        self._inside = Counter(character for phrase in phrases for character in phrase[:-1])
        self._last = Counter(phrase[-1] for phrase in phrases)
        self._sounds = Sounds(sorted({*vocabulary.characters, *self._inside, *self._last}))
        self._cost = lru_cache(maxsize=16384)(vocabulary.cost)
        self._like = lru_cache(maxsize=4096)(lambda character: self._best_of(self._sounds.like(character)))

    def words(self, text: str) -> list[str]:
        """The likeliest run of words as it stands, folded, with BREAK for each character that is not Chinese."""
        return self._likeliest([{_folded(character): 0.0} for character in text])

    def read_zhuyin(self, text: str) -> str:
        """Zhuyin becomes characters, and nothing else changes."""
        story, units = _divided(text)
        choices = [
            self._readings(unit, last=not after.isalnum() and not ZHUYIN.match(after))
            if ZHUYIN.match(unit)
            else {_folded(unit): 0.0}
            for unit, after in zip(units, [*units[1:], ""], strict=False)
        ]
        return story + self._written(units, self._likeliest(choices, any_word=True))

    def respell(self, text: str, keep: Iterable[str] = ()) -> str:
        """Characters give way to like-sounding ones that make the library's words. The words to `keep` never do."""
        story, units = _divided(text)
        typed = "".join(map(_folded, units))
        kept = {i for word in keep for at in re.finditer(re.escape(fold(word)), typed) for i in range(*at.span())}
        within = [word for word in self._likeliest([{character: 0.0} for character in typed]) for _ in word]
        choices = [
            {character: 0.0} | ({} if at in kept else self._others(character, within[at]))
            for at, character in enumerate(typed)
        ]
        return story + self._written(units, self._likeliest(choices))

    def _readings(self, zhuyin: str, last: bool) -> Choices:
        """An initial alone stands for a character that is typed all the time: ㄅ is 不, or 吧 when it comes last."""
        counts, beginning = self._last if last else self._inside, self._sounds.beginning(zhuyin)
        usual = sorted(filter(counts.get, beginning), key=lambda character: -counts[character])[:_MOST_FOR_AN_INITIAL]
        costs = {it: beginning[it] + _HABIT * math.log(counts[usual[0]] / counts[it]) for it in usual}
        return {BREAK: _UNREAD} | self._best_of(costs | self._sounds.spelt(zhuyin))

    def _others(self, character: str, word: str) -> dict[str, float]:
        """An ordinary word may be meant though the library lacks it, so only an exact homophone can displace it."""
        others = self._like(character) if len(word) <= 2 else {}
        if len(word) == 1 or self._vocabulary.is_used(word):
            return {other: cost + _STRAY for other, cost in others.items()}
        return {other: cost for other, cost in others.items() if cost <= HOMOPHONE}

    def _best_of(self, costs: Choices) -> dict[str, float]:
        """A syllable such as ㄕˋ is like a hundred characters, and the search grows with the square of their number."""
        return dict(nsmallest(_MOST_CHOICES, costs.items(), lambda pair: pair[1] + self._cost(pair[0])))

    def _written(self, units: Sequence[str], words: Iterable[str]) -> str:
        pieces: list[str] = []
        at = 0
        for word in words:
            typed = units[at : at + len(word)]
            pieces += typed if word == "".join(map(_folded, typed)) else [self._vocabulary.written(word)]
            at += len(word)
        return "".join(pieces)

    def _likeliest(self, choices: Sequence[Choices], any_word: bool = False) -> list[str]:
        """The cheapest run of words, by Viterbi's method."""
        best = [_Path(0.0, ""), *[_Path(math.inf, "")] * len(choices)]
        for start in range(len(choices)):
            for word, cost in self._words(choices[start : start + LONGEST], any_word):
                if (path := (best[start].cost + cost, word)) < best[start + len(word)]:
                    best[start + len(word)] = _Path(*path)
        words, end = [], len(choices)
        while end:
            words.append(best[end].word)
            end -= len(words[-1])
        return words[::-1]

    def _words(self, choices: Sequence[Choices], any_word: bool) -> Iterator[tuple[str, float]]:
        """Those that these units may begin with. Unless `any_word` will do, a change must make one of the library's."""
        vocabulary, stems, typed = self._vocabulary, {"": 0.0}, ""
        own = vocabulary.stems
        for choice in choices:
            typed += next(iter(choice))
            stems = {
                word: paid + price
                for stem, paid in stems.items()
                for character, price in choice.items()
                if (word := stem + character) in own
                or word == typed
                or (any_word and (not stem or vocabulary.is_ordinary(word)))
            }
            for word, paid in stems.items():
                if any_word or not paid or (vocabulary.is_term(word) and not vocabulary.is_used(typed)):
                    yield word, paid + (0.0 if word == BREAK else self._cost(word))


def _divided(text: str) -> tuple[str, list[str]]:
    """The opening of a long message, which stays as it is, and the units of the rest."""
    units = _UNIT.findall(text)
    return "".join(units[:-_MOST_UNITS]), units[-_MOST_UNITS:]


def _folded(unit: str) -> str:
    return fold(unit) if HAN.fullmatch(unit) else BREAK
