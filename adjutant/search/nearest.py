"""Finding the articles of an edition whose vectors lie nearest to a question's.

In a large library a first pass reads only each vector's leading principal components, and its best are then measured
exactly. `python -m benchmarks.large` counts how seldom it misses one.
"""

from collections.abc import Callable, Mapping, Sequence
from itertools import chain

import numpy as np

from adjutant.search.index import Place
from adjutant.search.selection import best_rows
from adjutant.search.vector_table import VectorTable

_MEASURED_FOR_EACH = 20  # pieces that the first pass keeps, for each article that is wanted
_SAMPLE = 2000  # articles, which give the mean and spread of a large library's cosines


class ArticleVectors:
    """Articles and their pieces are numbered in the order of `digests`, wherever they lie in the table."""

    def __init__(self, digests: Mapping[int, str], table: VectorTable) -> None:
        self._table = table
        extents = [table.extents[digest] for digest in digests.values()]
        self._ids = np.array(list(digests))
        # Each document's first article, and each article's first piece; then the number of them all.
        self._documents = _bounds([len(extent.sizes) for extent in extents])
        self._articles = _bounds(np.fromiter(chain.from_iterable(extent.sizes for extent in extents), int))
        self._first_articles = dict(zip(digests, self._documents.tolist(), strict=False))
        self._rows = _runs(np.array([extent.first_row for extent in extents]), self._articles[self._documents])
        if table.is_large:
            self._sample = self._only(np.random.default_rng(0).permutation(len(self._articles) - 1)[:_SAMPLE])

    def near(self, vector: np.ndarray, limit: int) -> "Nearness":
        products = self._table.products(vector).take(self._rows)
        measure: Callable[[np.ndarray], np.ndarray]
        if self._table.is_large:
            numbers = np.unique(_owners(self._articles, best_rows(products, _MEASURED_FOR_EACH * limit)))
            typical, measure = _exactly(*self._sample, vector), lambda some: _exactly(*self._only(some), vector)
        else:
            typical = np.maximum.reduceat(products, self._articles[:-1])
            numbers, measure = np.arange(len(typical)), typical.take
        top = best_rows(cosines := measure(numbers), limit)
        top = top[np.argsort(-cosines[top], kind="stable")[:limit]]
        return Nearness(self._places(numbers[top]), lambda places: measure(self._numbers(places)), typical)

    def _only(self, numbers: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """These articles' vectors, and the bounds of each article among them."""
        bounds = _bounds(self._articles[numbers + 1] - self._articles[numbers])
        return self._table.rows(self._rows[_runs(self._articles[numbers], bounds)]), bounds

    def _places(self, numbers: np.ndarray) -> list[Place]:
        documents = _owners(self._documents, numbers)
        return list(zip(self._ids[documents].tolist(), (numbers - self._documents[documents]).tolist(), strict=True))

    def _numbers(self, places: Sequence[Place]) -> np.ndarray:
        return np.array([self._first_articles[document_id] + position for document_id, position in places])


class Nearness:
    """How near articles lie to one vector, in standard deviations above the `typical` cosine."""

    def __init__(self, nearest: list[Place], cosines: Callable[[list[Place]], np.ndarray], typical: np.ndarray) -> None:
        self.nearest = nearest  # the nearest first
        self._cosines = cosines
        self._mean, self._spread = typical.mean(), max(typical.std(), 1e-6)
        self._known: dict[Place, float] = {}

    def of(self, places: Sequence[Place]) -> list[float]:
        if new := [place for place in places if place not in self._known]:
            self._known.update(zip(new, ((self._cosines(new) - self._mean) / self._spread).tolist(), strict=True))
        return [self._known[place] for place in places]


def _exactly(matrix: np.ndarray, bounds: np.ndarray, vector: np.ndarray) -> np.ndarray:
    """For each article, the product with its nearest piece."""
    return np.maximum.reduceat(matrix @ vector, bounds[:-1])


def _bounds(sizes: Sequence[int] | np.ndarray) -> np.ndarray:
    return np.append(0, np.cumsum(sizes))


def _owners(bounds: np.ndarray, numbers: np.ndarray) -> np.ndarray:
    return bounds.searchsorted(numbers, "right") - 1


def _runs(starts: np.ndarray, bounds: np.ndarray) -> np.ndarray:
    """Between each two `bounds`, the numbers that count up from one of `starts`."""
    return np.arange(bounds[-1]) + np.repeat(starts - bounds[:-1], np.diff(bounds))
