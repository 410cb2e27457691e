"""Varying questions' tokens, so that a shrunk reranker goes on matching words that are only alike.

Most training pairs share their key words, and a small model that sees only those learns to look for nothing else.
The variation is TinyBERT's (Jiao and others, 2020): the whole model says what each new pair is worth.
"""

from collections.abc import Sequence

import numpy as np
from torch import Tensor
from torch.nn import functional

from adjutant.neural.inputs import END, UNKNOWN
from training.texts import Library

_LEAST_USES = 3
_NEIGHBOURS = 2
_SHARES = (0.0, 0.15, 0.3)  # of the tokens that change, in a step


class Rewording:
    def __init__(self, libraries: Sequence[Library], embeddings: Tensor) -> None:
        uses = np.bincount(
            np.concatenate([texts.ids for each in libraries for texts in (each.questions, each.clauses)])
        )
        uses[: UNKNOWN + 1] = 0
        self._tokens, self._size = np.flatnonzero(uses >= _LEAST_USES), len(embeddings)
        vectors = functional.normalize(embeddings[self._tokens] - embeddings[self._tokens].mean(0))
        nearest = [(some @ vectors.T).topk(1 + _NEIGHBOURS).indices[:, 1:] for some in vectors.split(1000)]
        self._neighbours = self._tokens[np.vstack(nearest)]

    def __call__(self, pairs: np.ndarray, chance: np.random.Generator) -> np.ndarray:
        """A token changes in the same way in every row, so a question's pairs still have one question."""
        changing = np.flatnonzero(chance.random(len(self._tokens)) < chance.choice(_SHARES))
        changed = np.arange(self._size)
        changed[self._tokens[changing]] = self._neighbours[changing, chance.integers(_NEIGHBOURS, size=len(changing))]
        return np.where((pairs == END).cumsum(axis=1) == 0, changed[pairs], pairs)
