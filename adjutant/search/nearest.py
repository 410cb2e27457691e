"""An edition's vectors in memory, and finding the articles that lie nearest to a question's.

In a large library a first pass reads only each vector's leading principal components, and its best are then measured
exactly. `python -m benchmarks.large` counts how seldom it misses one.
"""

import json
from collections.abc import Callable, Mapping, Sequence
from itertools import count
from typing import NamedTuple

import numpy as np

from adjutant.library.store import Edition
from adjutant.search.index import Place
from adjutant.search.selection import best_rows

_LARGE = 20_000  # pieces, up to which reading them all is about as quick as two passes
_COMPONENTS = 48
_MEASURED_FOR_EACH = 20  # pieces that the first pass keeps, for each article that is wanted
_SAMPLE = 2000  # articles, which give a large library's components and its cosines' mean and spread


class DocumentVectors(NamedTuple):
    """One document's vectors, which stay the same in every edition that has it."""

    sizes: list[int]  # how many pieces each article has
    matrix: np.ndarray

    @classmethod
    def unpacked(cls, layout: str, vectors: bytes) -> "DocumentVectors":
        sizes = json.loads(layout)
        return cls(sizes, np.frombuffer(vectors, "<f2").reshape(sum(sizes), -1))


class _Articles(NamedTuple):
    matrix: np.ndarray  # a row for each piece
    bounds: np.ndarray  # each article's first row, and then the number of rows

    def cosines(self, vector: np.ndarray) -> np.ndarray:
        """For each article, that of its nearest piece."""
        return np.maximum.reduceat(self.matrix @ vector, self.bounds[:-1])

    def only(self, numbers: np.ndarray) -> "_Articles":
        starts = self.bounds[numbers]
        sizes = self.bounds[numbers + 1] - starts
        bounds = np.append(0, sizes.cumsum())
        return _Articles(self.matrix.take(np.arange(bounds[-1]) + np.repeat(starts - bounds[:-1], sizes), 0), bounds)


class _Sketch:
    """What stands for a large library in a first pass."""

    def __init__(self, articles: _Articles) -> None:
        size = len(articles.bounds) - 1
        self.sample = articles.only(np.random.default_rng(0).permutation(size)[:_SAMPLE])
        self._axes = np.linalg.eigh(np.cov(self.sample.matrix.T))[1][:, -_COMPONENTS:].astype(np.float32)
        self._components = self._axes.T @ articles.matrix.T
        self._owners = np.repeat(np.arange(size), np.diff(articles.bounds))

    def likeliest(self, vector: np.ndarray, pieces: int) -> np.ndarray:
        """The numbers of the articles of that many pieces."""
        return np.unique(self._owners[best_rows(vector @ self._axes @ self._components, pieces)])


class ArticleVectors:
    """`documents` are by digest, and are kept as parts of `matrix`."""

    def __init__(self, edition: Edition, documents: Mapping[str, DocumentVectors]) -> None:
        parts = {document_id: documents[digest] for document_id, digest in edition.digests.items()}
        self.places = [(i, position) for i, part in parts.items() for position in range(len(part.sizes))]
        self._numbers = dict(zip(self.places, count()))
        self.matrix = np.concatenate([part.matrix for part in parts.values()], dtype=np.float32)
        views = np.split(self.matrix, np.cumsum([len(part.matrix) for part in parts.values()])[:-1])
        self.documents = {edition.digests[i]: parts[i]._replace(matrix=v) for i, v in zip(parts, views, strict=True)}
        self._all = _Articles(self.matrix, np.cumsum([0, *(size for part in parts.values() for size in part.sizes)]))
        self._sketch = _Sketch(self._all) if len(self.matrix) > _LARGE else None

    def near(self, vector: np.ndarray, limit: int) -> "Nearness":
        measure: Callable[[np.ndarray], np.ndarray]
        if self._sketch:
            numbers = self._sketch.likeliest(vector, _MEASURED_FOR_EACH * limit)
            typical, measure = self._sketch.sample.cosines(vector), lambda some: self._all.only(some).cosines(vector)
        else:
            numbers, typical = np.arange(len(self.places)), self._all.cosines(vector)
            measure = typical.take
        top = best_rows(cosines := measure(numbers), limit)
        top = top[np.argsort(-cosines[top], kind="stable")[:limit]]
        nearest = [self.places[number] for number in numbers[top].tolist()]
        return Nearness(nearest, lambda places: measure(np.array([self._numbers[p] for p in places])), typical)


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
