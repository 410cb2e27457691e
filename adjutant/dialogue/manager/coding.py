"""A state as a string of symbols, one for each of its fields, which is what every classifier reads."""

from collections.abc import Sequence
from itertools import accumulate

import numpy as np

from adjutant.dialogue.manager.register import DOUBTFUL, SURE, Task
from adjutant.dialogue.manager.state import State

_MOST_ACTS_COUNTED = 4


class Coding:
    """Turns a state into the string of symbols that a classifier reads.

    The fields are the acts so far this turn, the last acts, the register, what the last turns gave, and context.
    """

    def __init__(self, task: Task, acts: Sequence[str], history: int, contexts: Sequence[tuple[str, str]]):
        names = task.names
        self._names, self._history, self._contexts = names, history, contexts
        self._groups = (task.concepts, task.turn_concepts, task.attributes + task.turn_attributes)
        self._acts = {act: number for number, act in enumerate(acts, 1)}
        sizes = [_MOST_ACTS_COUNTED + 1, *[len(acts) + 1] * history, *[3] * len(names)]
        sizes += [2] * (len(names) * history + 3 * len(self._groups) + len(contexts))
        *starts, self.size = accumulate(sizes, initial=0)
        self.blanks = np.array(starts)  # each field's first symbol, which says that nothing is there

    def encode(self, state: State) -> np.ndarray:
        values = [min(state.acts_this_turn, _MOST_ACTS_COUNTED)]
        values += [self._acts.get(act, 0) for act in (*state.acts, *[""] * self._history)[: self._history]]
        values += [state.register[name] for name in self._names]
        for turn in (*state.turns, *[frozenset[str]()] * self._history)[: self._history]:
            values += [name in turn for name in self._names]
        # Without these, "anything doubtful" would have to be learnt name by name.
        for group in self._groups:
            codes = {state.register[name] for name in group}
            values += [DOUBTFUL in codes, SURE in codes, any(not turn.isdisjoint(group) for turn in state.turns[:1])]
        values += [state.within(*context) for context in self._contexts]
        return self.blanks + values
