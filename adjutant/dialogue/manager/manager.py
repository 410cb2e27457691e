"""The trained manager: from a state to probabilities over the acts that can be carried out."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

import numpy as np

from adjutant.dialogue.manager.classifiers.automaton import Automaton
from adjutant.dialogue.manager.classifiers.base import Classifier
from adjutant.dialogue.manager.classifiers.naive_bayes import NaiveBayes
from adjutant.dialogue.manager.classifiers.ngram import Ngram
from adjutant.dialogue.manager.classifiers.perceptron import Perceptron
from adjutant.dialogue.manager.coding import Coding
from adjutant.dialogue.manager.options import Options
from adjutant.dialogue.manager.register import LISTEN
from adjutant.dialogue.manager.state import State

CLASSIFIERS: dict[str, type[Classifier]] = {
    "mlp": Perceptron,
    "naive_bayes": NaiveBayes,
    "ngram": Ngram,
    "automaton": Automaton,
}
POOLED, WITH_CONTEXT = "pooled", "with_context"


@dataclass(frozen=True)
class Inventory:
    """The acts and contexts that the stories held, which fix a trained manager's inputs and outputs."""

    acts: Sequence[str]
    continuing: Sequence[str]  # acts that some story follows with another act in the same turn
    contexts: Sequence[tuple[str, str]]  # variables and values that are common enough to learn from
    weights: Sequence[float] = ()  # each context's vote, against the pooled classifier's one


def softmax(scores: np.ndarray) -> np.ndarray:
    weights = np.exp(scores - scores.max())
    return weights / weights.sum()


def coding_for(options: Options, inventory: Inventory, member: str) -> Coding:
    contexts = inventory.contexts if member == WITH_CONTEXT else ()
    return Coding(options.task, inventory.acts, options.history, contexts)


class Manager:
    """Chooses the next act with trained classifiers, among the acts that the register allows."""

    def __init__(self, options: Options, inventory: Inventory, members: Mapping[str, Classifier]) -> None:
        """`members` holds the pooled classifier, and either one with context or one under each context's number."""
        self.options, self.inventory, self.task = options, inventory, options.task
        self._members = members
        self._codings = {member: coding_for(options, inventory, member) for member in members}

    def probabilities(self, state: State) -> dict[str, float]:
        """Empty when no act can be carried out."""
        if state.acts_this_turn and state.last_act not in self.inventory.continuing:
            return {LISTEN: 1.0}
        possible = {
            number: act
            for number, act in enumerate(self.inventory.acts)
            if self.task.allows(act, state.register) and (act != LISTEN or state.acts_this_turn)
        }
        if not possible:
            return {}
        votes, total = self._votes(state), np.zeros(len(possible))
        for member, weight in votes.items():
            scores = self._members[member].scores(self._codings[member].encode(state))
            total += weight * softmax(scores[list(possible)])
        chances = dict(zip(possible.values(), total.tolist(), strict=True))
        # Going on is split among many acts, so listening could be the likeliest while going on is likelier.
        if 2 * chances.get(LISTEN, 0) < total.sum():
            chances.pop(LISTEN, None)
        whole = sum(chances.values())
        return {act: chance / whole for act, chance in chances.items()}

    def choose(self, state: State) -> str:
        probabilities = self.probabilities(state)
        return max(probabilities, key=probabilities.__getitem__, default=LISTEN)

    def _votes(self, state: State) -> dict[str, float]:
        known = [number for number, context in enumerate(self.inventory.contexts) if state.within(*context)]
        if self.options.fusion == "features":
            return {WITH_CONTEXT if 0 < len(known) == len(self.options.context) else POOLED: 1.0}
        return {POOLED: 1.0} | {str(number): self.inventory.weights[number] for number in known}

    def save(self, folder: Path) -> None:
        description = {"options": self.options.dict(), "inventory": asdict(self.inventory)}
        (folder / "manager.json").write_text(json.dumps(description), encoding="utf-8")
        for name, member in self._members.items():
            np.savez(folder / f"{name}.npz", **member.arrays)

    @classmethod
    def load(cls, folder: Path) -> "Manager":
        description = json.loads((folder / "manager.json").read_bytes())
        options, members = Options.read(description["options"]), {}
        for path in folder.glob("*.npz"):
            with np.load(path, allow_pickle=False) as arrays:
                members[path.stem] = CLASSIFIERS[options.classifier](dict(arrays))
        return cls(options, Inventory(**description["inventory"]), members)
