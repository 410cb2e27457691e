"""Finding articles by their meaning: those whose vectors lie nearest to the question's."""

import math
from collections.abc import Sequence

import numpy as np

from adjutant.ranking.pipeline import Search
from adjutant.search.index import Place
from adjutant.search.nearest import ArticleVectors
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
        return _Retrieved(articles, self._vectors.encoder.vector(search.question.dialogue or search.question.text))


class _Retrieved:
    def __init__(self, articles: ArticleVectors, vector: np.ndarray) -> None:
        self._nearness = articles.near(vector, _ARTICLES)
        self.places = self._nearness.nearest
        self._ranks = {place: rank for rank, place in enumerate(self.places)}
        self._best = max(self._nearness.of(self.places[:1])[0], 1e-6)

    def scores(self, places: Sequence[Place]) -> list[float]:
        """Zero for an article that is no nearer than the library's average."""
        return [max(score, 0.0) / self._best for score in self._nearness.of(places)]

    def measure(self, place: Place, clauses: Sequence[int]) -> list[tuple[float, ...]]:
        (score,) = self._nearness.of([place])
        return [(0.0, score, score - self._best, self._ranks.get(place, _ARTICLES))] * len(clauses)


class _Nothing:
    places: Sequence[Place] = ()

    def scores(self, places: Sequence[Place]) -> list[float]:
        return [0.0] * len(places)

    def measure(self, place: Place, clauses: Sequence[int]) -> list[tuple[float, ...]]:
        return [(0.0, math.nan, math.nan, math.nan)] * len(clauses)
