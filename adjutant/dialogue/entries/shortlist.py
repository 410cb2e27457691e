"""The few entries that are nearest to a question, by its words and by its meaning."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np

from adjutant.dialogue.entries.review import Standing
from adjutant.dialogue.entries.vectors import TextVectors
from adjutant.search.query import Query
from adjutant.text.terms import terms

_MOST_NEAR = 4
_WIDEST_GAP = 0.4  # in the sum of two cosines and a share of the words
_ANSWER_CHARACTERS = 200  # that are read of an answer


@dataclass(frozen=True)
class Near:
    """An entry that a question may be about."""

    standing: Standing
    evidence: dict[str, float]
    likeness: Sequence[float]  # the cosine of each of its askings with the question, or none without an encoder


def gist_of(standing: Standing, wording: str = "") -> str:
    """An entry as the neural models read it."""
    parts = (standing.askings[0].text, wording, standing.text[:_ANSWER_CHARACTERS])
    return " ".join(dict.fromkeys(filter(None, parts)))


class Shortlist:
    """Made anew whenever the entries change."""

    def __init__(self, standings: Sequence[Standing], vectors: TextVectors | None) -> None:
        self._standings, self._vectors = standings, vectors if standings else None
        holders = defaultdict(list)
        for number, standing in enumerate(standings):
            for term in set(terms("。".join([*(asking.text for asking in standing.askings), gist_of(standing)]))):
                holders[term].append(number)
        self._holders = {term: np.array(numbers) for term, numbers in holders.items()}
        # Each entry's rows are its askings, and then its gist.
        texts = [text for s in standings for text in (*(asking.text for asking in s.askings), gist_of(s))]
        self._ends = np.cumsum([len(standing.askings) + 1 for standing in standings], dtype=int)
        self._starts = np.append(0, self._ends[:-1])
        theirs = {wording.text for s in standings for wording in s.entry.wordings if wording.askers}
        private = theirs | {gist_of(standing) for standing in standings if standing.askings[0].text in theirs}
        self._matrix = self._vectors.matrix(texts, private) if self._vectors else None

    def __call__(self, text: str, query: Query, suits: Callable[[Standing], bool]) -> list[Near]:
        """The nearest first."""
        columns, cosines = {"words": np.zeros(len(self._standings))}, None
        total = sum(query.weights.values())
        for term in query.weights.keys() & self._holders.keys():
            columns["words"][self._holders[term]] += query.weights[term] / total
        if self._vectors and self._matrix is not None:
            cosines = self._matrix @ self._vectors.of(text)
            columns["gist_cosine"] = cosines[self._ends - 1]
            cosines[self._ends - 1] = -1
            columns["cosine"] = np.maximum.reduceat(cosines, self._starts)
        sums = np.sum(list(columns.values()), axis=0)
        order = (n for n in np.argsort(-sums, kind="stable") if sums[n] > 0 and suits(self._standings[n]))
        numbers = list(islice(order, _MOST_NEAR))
        return [
            Near(
                self._standings[n],
                {name: float(column[n]) for name, column in columns.items()} | {"gap": float(gap)},
                [] if cosines is None else cosines[self._starts[n] : self._ends[n] - 1].tolist(),
            )
            for n in numbers
            if (gap := sums[numbers[0]] - sums[n]) <= _WIDEST_GAP
        ]
