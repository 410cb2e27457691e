"""Documents' vectors in memory, in one matrix that successive editions share.

Rows are only ever added, so a change costs only its own documents, and turns in hand on an earlier edition are not
disturbed.
"""

import json
import threading
from collections.abc import Iterable, Mapping
from itertools import chain, islice
from typing import NamedTuple

import numpy as np

_LARGE = 20_000  # pieces, up to which reading them all is about as quick as two passes
_COMPONENTS = 48
_SAMPLE = 3000  # pieces, which give the components
_LEAST_ROOM = 1000  # pieces
# A large table holds whole numbers of 16 bits. Half floats would be as small, but NumPy is slow to widen them.
_SCALE = 2**14


class DocumentVectors(NamedTuple):
    """One document's vectors, as they are stored."""

    sizes: list[int]  # how many pieces each article has
    matrix: np.ndarray

    @classmethod
    def unpacked(cls, layout: str, vectors: bytes | memoryview) -> "DocumentVectors":
        sizes = json.loads(layout)
        return cls(sizes, np.frombuffer(vectors, "<f2").reshape(sum(sizes), -1))


class Extent(NamedTuple):
    """Where a document lies in the table."""

    first_row: int
    sizes: list[int]


class VectorTable:
    """Documents go by their digests. A product with a vector is the cosine times one constant."""

    def __init__(self, documents: Mapping[str, DocumentVectors]) -> None:
        pieces, width = _pieces_in(documents), next(iter(documents.values())).matrix.shape[1]
        self.is_large = pieces > _LARGE
        self.extents: dict[str, Extent] = {}
        self.size = 0  # rows in use
        # The room takes no memory until it is written to.
        room = pieces + max(pieces // 4, _LEAST_ROOM)
        self._matrix = np.empty((room, width), np.int16 if self.is_large else np.float32)
        self._lock = threading.Lock()
        if self.is_large:
            self._axes = _principal_axes(documents, max(1, pieces // _SAMPLE))
            self._components = np.empty((self._axes.shape[1], room), np.float32)
        self.add(documents)

    def add(self, documents: Mapping[str, DocumentVectors]) -> bool:
        """False, with nothing added, if there is no room for them."""
        with self._lock:
            if self.size + _pieces_in(documents) > len(self._matrix):
                return False
            for digest, (sizes, matrix) in documents.items():
                rows = slice(self.size, self.size + len(matrix))
                self._matrix[rows] = scaled = matrix.astype(np.float32) * _SCALE
                if self.is_large:
                    self._components[:, rows] = (scaled @ self._axes).T
                # Last, since other threads read the table meanwhile.
                self.size = rows.stop
                self.extents[digest] = Extent(rows.start, sizes)
            return True

    def is_mostly_of(self, digests: Iterable[str]) -> bool:
        """Whether these documents have at least half of its rows."""
        held = filter(None, map(self.extents.get, digests))
        return 2 * sum(sum(extent.sizes) for extent in held) >= self.size

    def rows(self, numbers: np.ndarray) -> np.ndarray:
        return self._matrix.take(numbers, 0).astype(np.float32, copy=False)

    def products(self, vector: np.ndarray) -> np.ndarray:
        """With every row. In a large table they are rough: only the leading principal components are compared."""
        if self.is_large:
            return vector @ self._axes @ self._components[:, : self.size]
        return self._matrix[: self.size] @ vector


def _principal_axes(documents: Mapping[str, DocumentVectors], step: int) -> np.ndarray:
    """Of one piece in every `step`."""
    pieces = chain.from_iterable(document.matrix for document in documents.values())
    sample = np.array(list(islice(pieces, 0, None, step)), np.float32)
    return np.linalg.eigh(np.cov(sample.T))[1][:, -_COMPONENTS:].astype(np.float32)


def _pieces_in(documents: Mapping[str, DocumentVectors]) -> int:
    return sum(len(document.matrix) for document in documents.values())
