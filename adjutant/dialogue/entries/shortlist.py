"""The few entries that are nearest to a question, by its words and by its meaning."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

import numpy as np

from adjutant.dialogue.entries.review import Standing
from adjutant.dialogue.entries.vectors import TextVectors
from adjutant.search.lexical.columns import Columns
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


class _Wording(NamedTuple):
    """What is searched of one entry."""

    texts: tuple[str, ...]  # its askings, and then its gist
    columns: np.ndarray  # of their terms


class Shortlist:
    """Made anew whenever the entries change, with what an `earlier` one has read of those that have not."""

    def __init__(
        self, standings: Sequence[Standing], vectors: TextVectors | None, earlier: "Shortlist | None" = None
    ) -> None:
        self._standings, self._vectors = standings, vectors if standings else None
        self._columns: dict[str, int] = dict(earlier._columns) if earlier else {}  # by term
        known = {wording.texts: wording for wording in earlier._wordings} if earlier else {}
        worded = [(*(asking.text for asking in standing.askings), gist_of(standing)) for standing in standings]
        self._wordings: list[_Wording] = [known.get(each) or self._read(each) for each in worded]
        held = np.concatenate([np.zeros(0, np.int32), *(wording.columns for wording in self._wordings)])
        bounds = np.cumsum([0, *(len(wording.columns) for wording in self._wordings)])
        by_entry = Columns(np.ones(len(held), np.int8), held, bounds, len(self._columns))
        # Without entries, SciPy is not even imported.
        self._holders = by_entry.matrix().T.tocsc() if standings else None
        texts = [text for each in worded for text in each]
        self._ends = np.cumsum([len(standing.askings) + 1 for standing in standings], dtype=int)
        self._starts = np.append(0, self._ends[:-1])
        theirs = {wording.text for s in standings for wording in s.entry.wordings if wording.askers}
        private = theirs | {gist_of(standing) for standing in standings if standing.askings[0].text in theirs}
        self._matrix = self._vectors.matrix(texts, private) if self._vectors else None

    def _read(self, texts: tuple[str, ...]) -> _Wording:
        columns = [self._columns.setdefault(term, len(self._columns)) for term in set(terms("。".join(texts)))]
        return _Wording(texts, np.array(columns, np.int32))

    def __call__(self, text: str, query: Query, suits: Callable[[Standing], bool]) -> list[Near]:
        """The nearest first."""
        if self._holders is None:
            return []
        known, total = [term for term in query.weights if term in self._columns], sum(query.weights.values())
        shares = np.array([query.weights[term] / total for term in known])
        columns, cosines = {"words": self._holders[:, [self._columns[term] for term in known]] @ shares}, None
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
