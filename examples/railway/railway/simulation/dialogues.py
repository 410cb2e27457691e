"""Seeded dialogues between simulated travellers and whatever chooses the acts."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random

from adjutant.dialogue.manager.register import Task
from adjutant.dialogue.manager.state import Example, State
from railway.journey import ATTRIBUTES
from railway.simulation.recogniser import SITES, TYPED, recognise
from railway.simulation.traveller import KINDS, NOTICES_IN_ANSWER, Traveller
from railway.simulation.wizard import question_of

# A traveller gives up on a question after this many turns.
PATIENCE = 15

Chooser = Callable[[State], str]


@dataclass(frozen=True)
class Conditions:
    """Where the simulated travellers speak from, and how attentive they are."""

    sites: Sequence[str | None] = tuple(SITES)  # None is a typed message
    asides: float = 0.03  # the share of turns that are beside the point
    notices: float = NOTICES_IN_ANSWER


@dataclass(frozen=True)
class Dialogue:
    """One simulated conversation: its turns to train on, and its outcome to measure."""

    examples: list[Example]
    results: list[bool]  # for each question: was it answered, for exactly the values that were meant
    values: int
    misheard: int

    @property
    def context(self) -> dict[str, str]:
        return dict(self.examples[0][0].context)


def simulate(choose: Chooser, task: Task, count: int, seed: str, conditions: Conditions) -> list[Dialogue]:
    """Each dialogue has a generator of its own, so that two choosers meet the same opening requests."""
    sites = conditions.sites
    return [_converse(choose, task, sites[n % len(sites)], conditions, Random(f"{seed} {n}")) for n in range(count)]


def _converse(choose: Chooser, task: Task, site: str | None, conditions: Conditions, random: Random) -> Dialogue:
    kind = random.choice(list(KINDS))
    traveller = Traveller(task, kind, random, conditions.asides, conditions.notices)
    state = State(task.empty(), {"user_kind": kind} | ({"site": site} if site else {}))
    said, slots, examples = traveller.open(), dict[str, int](), list[Example]()
    values = misheard = waited = 0
    while waited < PATIENCE:
        heard, confidences = recognise(said, SITES[site] if site else TYPED, random)
        values += sum(name in ATTRIBUTES for name in said)
        misheard += sum(heard[name] != said[name] for name in said if name in ATTRIBUTES)
        slots |= heard
        state = state.after_turn(task, confidences)
        act = choose(state)
        examples.append((state, act))
        if traveller.satisfied:
            return Dialogue(examples, traveller.results, values, misheard)
        state, answered = state.after_act(act), len(traveller.results)
        believed = {name: slots[name] for name in ATTRIBUTES if state.register[name]}
        said = traveller.reply(act, question_of(state), believed)
        waited = 0 if len(traveller.results) > answered else waited + 1
    return Dialogue(examples, [*traveller.results, False], values, misheard)
