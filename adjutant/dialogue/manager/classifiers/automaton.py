"""A stochastic automaton for each act, by morphic generator grammatical inference.

The coding has renamed each value by its position. The smallest local language that holds an act's strings then has
a state for each symbol, and a transition for each pair of symbols seen side by side.
"""

import numpy as np

from adjutant.dialogue.manager.classifiers.base import Arrays, Samples
from adjutant.dialogue.manager.options import Options

# The weight of a transition that the act's automaton lacks, so that every string is parsed, at a price.
_REPAIR = 0.05


def _path(strings: np.ndarray, start: int) -> tuple[np.ndarray, np.ndarray]:
    """The state that each symbol is read in, and the number of that transition."""
    states = np.concatenate([np.full_like(strings[..., :1], start), strings[..., :-1]], axis=-1)
    return states, states * start + strings


class Automaton:
    """Scores each act by how likely its automaton is to produce the state's string."""

    def __init__(self, arrays: Arrays) -> None:
        self.arrays = arrays
        self._rows = {transition: row for row, transition in enumerate(arrays["transitions"].tolist())}

    @staticmethod
    def fit(samples: Samples, options: Options) -> Arrays:
        states, path = _path(samples.strings, samples.symbols)
        transitions, rows = np.unique(path, return_inverse=True)
        taken = np.full((len(transitions) + 1, samples.classes), _REPAIR)
        np.add.at(taken, (rows.reshape(path.shape), samples.labels[:, None]), 1)
        # A state's ways out are the symbols of the next field, and the start's are those of the first.
        sizes = np.diff(samples.blanks, append=samples.symbols)
        ways = np.append(np.repeat(np.roll(sizes, -1), sizes), sizes[0])
        visits = np.outer(ways, np.full(samples.classes, _REPAIR))
        np.add.at(visits, (states, samples.labels[:, None]), 1)
        return {
            "prior": samples.log_prior(),
            "transitions": transitions,
            "taken": np.log(taken),
            "visits": np.log(visits),
        }

    def scores(self, string: np.ndarray) -> np.ndarray:
        states, path = _path(string, len(self.arrays["visits"]) - 1)
        taken = self.arrays["taken"][[self._rows.get(transition, -1) for transition in path.tolist()]]
        return self.arrays["prior"] + (taken - self.arrays["visits"][states]).sum(axis=0)
