"""A sparse matrix by columns, which can be searched without SciPy: importing that takes as long as fifty searches."""

from itertools import count, pairwise
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

if TYPE_CHECKING:
    from scipy.sparse import csc_matrix

# SciPy multiplies five times as fast, which repays its import only in a process that goes on past one turn.
_PRODUCTS_OF_A_TURN = 40
_products = count()


class Columns(NamedTuple):
    """The arrays of SciPy's `csc_matrix`, under their names there."""

    data: np.ndarray
    indices: np.ndarray
    indptr: np.ndarray
    height: int

    @classmethod
    def of(cls, matrix: "csc_matrix") -> "Columns":
        return cls(matrix.data, matrix.indices, matrix.indptr, matrix.shape[0])

    def matrix(self) -> "csc_matrix":
        from scipy.sparse import csc_matrix

        return csc_matrix(self[:3], (self.height, len(self.indptr) - 1))

    def times(self, weights: np.ndarray) -> np.ndarray:
        """Either way the same numbers are added in the same order."""
        if next(_products) >= _PRODUCTS_OF_A_TURN:
            return self.matrix() @ weights
        sums = np.zeros(self.height, weights.dtype)
        for weight, (start, end) in zip(weights, pairwise(self.indptr), strict=True):
            sums[self.indices[start:end]] += self.data[start:end] * weight
        return sums
