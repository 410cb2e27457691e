"""The encoder, which turns a text into a vector, so that texts of like meaning lie near each other."""

from pathlib import Path

import numpy as np

from adjutant.neural.inputs import END, START, TEXT_TOKENS
from adjutant.neural.network import Network
from adjutant.neural.weights import GRAPH


class Encoder:
    """Safe to share between threads."""

    def __init__(self, folder: Path, graph: str = GRAPH) -> None:
        self._network = Network(folder, graph=graph)

    def encode(self, text: str) -> list[int]:
        return [START, *self._network.ids(text)[: TEXT_TOKENS - 2], END]

    def vector(self, text: str) -> np.ndarray:
        """Of unit length, so that the product of two is their cosine."""
        vector = self._network.run(self.encode(text))
        return vector / np.linalg.norm(vector)
