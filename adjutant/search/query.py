"""Turning a question into weighted search terms."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from adjutant.search.glossary import Glossary, Phrasebook
from adjutant.text.terms import spell, spelt_terms, terms, units

_EXPANSION_WEIGHT = 0.6
_FILLER_WEIGHT = 0.15
_FOCUS_WEIGHT = 1.5
# Search time grows with the number of terms, and no real question needs more.
_MOST_UNITS = 120


@dataclass(frozen=True)
class Expansion:
    """The documents' words for the units of a question from `start` to `end`, from the glossary."""

    start: int
    end: int
    words: tuple[str, ...]


@dataclass(frozen=True)
class Query:
    """A question as search terms. A unit is a Chinese character, a number or a Latin word."""

    units: tuple[str, ...]
    joined: tuple[bool, ...]  # whether each unit forms a bigram with the next
    fillers: frozenset[int]  # positions of words that ask, and so say nothing of the subject
    focus: frozenset[int]  # positions of the words that a follow-up brought
    expansions: tuple[Expansion, ...]
    weights: Mapping[str, float]

    @property
    def subject(self) -> str:
        return "".join(unit for i, unit in enumerate(self.units) if i not in self.fillers)


class QueryMaker:
    """Makes a query of a text, with glossary words added and asking words weighing little."""

    def __init__(self, glossary: Glossary, fillers: Iterable[str], local: Glossary | None = None) -> None:
        self._glossaries = [glossary, local] if local else [glossary]
        self._fillers = Phrasebook((filler, None) for filler in fillers)

    def __call__(self, text: str, focus: str = "") -> Query:
        phrases = [units(phrase) for phrase in spell(text).split("|")]
        # A long message tends to tell its story first and ask last.
        typed = [unit for phrase in phrases for unit in phrase][-_MOST_UNITS:]
        joined = [i + 1 < len(phrase) for phrase in phrases for i in range(len(phrase))][-_MOST_UNITS:]
        fillers = {i for start, end, _ in self._fillers.find(typed) for i in range(start, end)}
        focused = {i for start, end, _ in Phrasebook([(focus, None)]).find(typed) for i in range(start, end)}
        expansions = self._expansions(typed)
        each = [_FILLER_WEIGHT if i in fillers else _FOCUS_WEIGHT if i in focused else 1.0 for i in range(len(typed))]
        weighted = list(zip(typed, each, strict=True))
        weighted += [(typed[i] + typed[i + 1], min(each[i : i + 2])) for i in range(len(typed) - 1) if joined[i]]
        for expansion in expansions:
            weight = _EXPANSION_WEIGHT * (_FOCUS_WEIGHT if expansion.start in focused else 1.0)
            for rank, word in enumerate(expansion.words):
                weighted += [(term, weight * 0.75**rank) for term in terms(word)]
        weights = dict(sorted(weighted, key=lambda pair: pair[1]))
        return Query(tuple(typed), tuple(joined), frozenset(fillers), frozenset(focused - fillers), expansions, weights)

    def _expansions(self, typed: list[str]) -> tuple[Expansion, ...]:
        """Each glossary is read by itself, so that a unit's entry never hides one of the project's."""
        meant: dict[tuple[int, int], tuple[str, ...]] = {}
        for glossary in self._glossaries:
            for start, end, words in glossary.find(typed):
                meant[start, end] = tuple(dict.fromkeys((*meant.get((start, end), ()), *words)))
        return tuple(Expansion(*span, words) for span, words in meant.items())


def plain_weights(text: str) -> dict[str, float]:
    """Every term alike, as plain BM25 has it."""
    return dict.fromkeys(spelt_terms(spell(text)), 1.0)
