"""What the classifiers share."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Protocol

import numpy as np

from adjutant.dialogue.manager.options import Options

Arrays = Mapping[str, np.ndarray]


@dataclass(frozen=True)
class Samples:
    """The coded states and the acts chosen in them, which a classifier is fitted to."""

    strings: np.ndarray  # a row of symbols for each example
    labels: np.ndarray
    classes: int
    symbols: int
    blanks: np.ndarray

    def log_prior(self) -> np.ndarray:
        return np.log(np.bincount(self.labels, minlength=self.classes) + 1e-6)

    def one_hot(self) -> np.ndarray:
        """Which symbols each example holds, blanks left out."""
        matrix = np.zeros((len(self.strings), self.symbols), np.float32)
        np.put_along_axis(matrix, self.strings, 1, axis=1)
        matrix[:, self.blanks] = 0
        return matrix


class Classifier(Protocol):
    """What the manager needs of a classifier: fit to arrays that can be saved, and score the acts from them."""

    arrays: Arrays

    def __init__(self, arrays: Arrays) -> None: ...

    @staticmethod
    def fit(samples: Samples, options: Options) -> Arrays: ...

    def scores(self, string: np.ndarray) -> np.ndarray:
        """The log probability of each class, up to a constant."""
