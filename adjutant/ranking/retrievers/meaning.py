"""Finding articles by their meaning: those whose vectors lie nearest to the question's."""

import math
from collections.abc import Sequence

import numpy as np

from adjutant.ranking.pipeline import Search
from adjutant.search.index import Place
from adjutant.search.vectors import Vectors

_ARTICLES = 100


class ByMeaning:
    """Its evidence is relative to the rest of the library, so that it means the same with any encoder.

    Without vectors it finds nothing, and its evidence is NaN, which the models have learnt to do without.
    """

    gives: Sequence[str] = ("meaning", "meaning_gap", "meaning_rank")

    def __init__(self, vectors: Vectors | None) -> None:
        self._vectors = vectors

    def __call__(self, search: Search) -> "_Retrieved | _Nothing":
        articles = self._vectors.of(search.snapshot.edition) if self._vectors else None
        if self._vectors is None or articles is None:
            return _Nothing()
        cosines = articles.cosines(self._vectors.encoder.vector(search.question.dialogue or search.question.text))
        return _Retrieved(articles.places, articles.numbers, cosines)


class _Retrieved:
    def __init__(self, places: list[Place], numbers: dict[Place, int], cosines: np.ndarray) -> None:
        self._numbers = numbers
        self._scores = (cosines - cosines.mean()) / max(cosines.std(), 1e-6)
        top = np.argpartition(-cosines, _ARTICLES)[:_ARTICLES] if len(cosines) > _ARTICLES else np.arange(len(cosines))
        self.places = [places[i] for i in top[np.argsort(-cosines[top], kind="stable")]]
        self._ranks = {place: rank for rank, place in enumerate(self.places)}
        self._best = max(float(self._scores.max()), 1e-6)

    def score(self, place: Place) -> float:
        """Zero for an article that is no nearer than the library's average."""
        return max(float(self._scores[self._numbers[place]]), 0.0) / self._best

    def measure(self, place: Place, clauses: Sequence[int]) -> list[tuple[float, ...]]:
        score = float(self._scores[self._numbers[place]])
        return [(0.0, score, score - self._best, self._ranks.get(place, _ARTICLES))] * len(clauses)


class _Nothing:
    places: Sequence[Place] = ()

    def score(self, place: Place) -> float:
        return 0.0

    def measure(self, place: Place, clauses: Sequence[int]) -> list[tuple[float, ...]]:
        return [(0.0, math.nan, math.nan, math.nan)] * len(clauses)
