"""A trigram model for each act, over the symbols that are not blank, with Witten-Bell interpolation."""

from collections import defaultdict

import numpy as np

from adjutant.dialogue.manager.classifiers.base import Arrays, Samples
from adjutant.dialogue.manager.options import Options

_ORDER = 3
_EDGE, _ANY = -1, -2  # the two ends of a string; the padding of a shorter n-gram


def _grams(string: np.ndarray, blanks: np.ndarray) -> list[list[tuple[int, ...]]]:
    """For each length from one up, the n-gram that ends at each symbol."""
    words = [*[_EDGE] * (_ORDER - 1), *string[string != blanks].tolist(), _EDGE]
    ends = range(_ORDER, len(words) + 1)
    return [[(*[_ANY] * (_ORDER - n), *words[end - n : end]) for end in ends] for n in range(1, _ORDER + 1)]


class Ngram:
    """Scores each act by how likely its trigram model makes the state's string."""

    def __init__(self, arrays: Arrays) -> None:
        self.arrays = arrays
        grams = [tuple(gram) for gram in arrays["grams"].tolist()]
        self._rows = {gram: row for row, gram in enumerate(grams)}
        self._histories = {history: row for row, history in enumerate(dict.fromkeys(gram[:-1] for gram in grams))}
        # Each table ends with a row of zeros, for what was never seen.
        self._counts = np.pad(arrays["counts"], ((0, 1), (0, 0)))
        self._totals, self._kinds = np.zeros((2, len(self._histories) + 1, self._counts.shape[1]))
        histories = [self._histories[gram[:-1]] for gram in grams]
        np.add.at(self._totals, histories, arrays["counts"])
        np.add.at(self._kinds, histories, arrays["counts"] > 0)

    @staticmethod
    def fit(samples: Samples, options: Options) -> Arrays:
        counts: dict[tuple[int, ...], np.ndarray] = defaultdict(lambda: np.zeros(samples.classes, np.int32))
        for string, label in zip(samples.strings, samples.labels, strict=True):
            for grams in _grams(string, samples.blanks):
                for gram in grams:
                    counts[gram][label] += 1
        return {
            "prior": samples.log_prior(),
            "grams": np.array(list(counts)),
            "counts": np.array(list(counts.values())),
            "blanks": samples.blanks,
            "uniform": np.array(1 / (samples.symbols - len(samples.blanks) + 1)),
        }

    def scores(self, string: np.ndarray) -> np.ndarray:
        probability = self.arrays["uniform"]
        for grams in _grams(string, self.arrays["blanks"]):
            counts = self._counts[[self._rows.get(gram, -1) for gram in grams]]
            histories = [self._histories.get(gram[:-1], -1) for gram in grams]
            kinds = np.maximum(self._kinds[histories], 1)
            probability = (counts + kinds * probability) / (self._totals[histories] + kinds)
        return self.arrays["prior"] + np.log(probability).sum(axis=0)
