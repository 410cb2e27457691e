"""Multinomial naive Bayes over a state's symbols."""

import numpy as np

from adjutant.dialogue.manager.classifiers.base import Arrays, Samples
from adjutant.dialogue.manager.options import Options

SMOOTHING = 0.1


class NaiveBayes:
    """Scores each act by its prior and the state's symbols, taken as independent."""

    def __init__(self, arrays: Arrays) -> None:
        self.arrays = arrays

    @staticmethod
    def fit(samples: Samples, options: Options) -> Arrays:
        counts = np.full((samples.symbols, samples.classes), SMOOTHING)
        np.add.at(counts, (samples.strings, samples.labels[:, None]), 1)
        return {"prior": samples.log_prior(), "likelihood": np.log(counts / counts.sum(axis=0))}

    def scores(self, string: np.ndarray) -> np.ndarray:
        return self.arrays["prior"] + self.arrays["likelihood"][string].sum(axis=0)
