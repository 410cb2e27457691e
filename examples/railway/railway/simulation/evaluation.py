"""The paper's measures and task success, on simulated dialogues."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from random import Random

from adjutant.dialogue.manager.options import Options
from adjutant.dialogue.manager.register import SURE
from adjutant.dialogue.manager.state import State
from adjutant.dialogue.manager.training import train
from railway.simulation.dialogues import Chooser, Conditions, Dialogue, simulate
from railway.simulation.wizard import coherent, fails, strategy

FOLDS = 5
# The corpus's wizard stands for a person: it takes the strategy's acts in no fixed order, and sometimes leaves them.
_PREFERS, _STRAYS = 0.6, 0.03

View = Callable[[State], State]
Marks = tuple[bool, bool, bool, bool]  # exact, strategy, coherent, error


@dataclass(frozen=True)
class Success:
    """How often simulated travellers got what they asked for, and at what cost in turns."""

    questions: float  # answered for exactly the values that were meant
    dialogues: float  # in which every question was
    turns: float  # of the traveller, for one question
    misheard: float


def corpus(options: Options, count: int) -> list[Dialogue]:
    random = Random("wizard")

    def wizard(state: State) -> str:
        acts = sorted(coherent(state)) if random.random() < _STRAYS else strategy(state)
        acts = [act for act in acts if options.task.allows(act, state.register)]
        return acts[0] if acts == strategy(state) and random.random() < _PREFERS else random.choice(acts)

    return simulate(wizard, options.task, count, "corpus", Conditions())


def mark(choose: Chooser, dialogues: Sequence[Dialogue]) -> list[Marks]:
    choices = [(state, true, choose(state)) for dialogue in dialogues for state, true in dialogue.examples]
    return [(act == true, act in strategy(s), act in coherent(s), fails(s, act)) for s, true, act in choices]


def shares(marks: Sequence[Marks]) -> list[float]:
    return [sum(column) / len(marks) for column in zip(*marks, strict=True)]


def without_doubt(state: State) -> State:
    return replace(state, register={name: min(code, SURE) for name, code in state.register.items()})


def cross_validate(options: Options, dialogues: Sequence[Dialogue], view: View = lambda state: state) -> list[float]:
    """`view` is what the classifier is shown of a state."""

    def chooser(fold: int) -> Chooser:
        rest = [dialogue for n, dialogue in enumerate(dialogues) if n % FOLDS != fold]
        manager = train([[(view(state), act) for state, act in dialogue.examples] for dialogue in rest], options)
        return lambda state: manager.choose(view(state))

    return shares([marks for fold in range(FOLDS) for marks in mark(chooser(fold), dialogues[fold::FOLDS])])


def across_contexts(options: Options, dialogues: Sequence[Dialogue], variable: str) -> dict[str, list[float]]:
    """Five-fold, trained on one value of the variable or on all, and tested on each. Training sets are of one size."""
    values = sorted({dialogue.context[variable] for dialogue in dialogues})
    marks: dict[str, list[Marks]] = {}
    for fold in range(FOLDS):
        rest = [d for n, d in enumerate(dialogues) if n % FOLDS != fold]
        sources = {value: [d for d in rest if d.context[variable] == value] for value in values} | {"all": rest}
        size = min(map(len, sources.values()))
        for source, chosen in sources.items():
            manager = train([dialogue.examples for dialogue in chosen[:size]], options)
            for value in values:
                test = [d for d in dialogues[fold::FOLDS] if d.context[variable] == value]
                marks.setdefault(f"{source} / {value}", []).extend(mark(manager.choose, test))
    return {pair: shares(marked) for pair, marked in marks.items()}


def success(dialogues: Sequence[Dialogue]) -> Success:
    results = [result for dialogue in dialogues for result in dialogue.results]
    return Success(
        questions=sum(results) / len(results),
        dialogues=sum(all(dialogue.results) for dialogue in dialogues) / len(dialogues),
        turns=sum(len(dialogue.examples) for dialogue in dialogues) / len(results),
        misheard=sum(d.misheard for d in dialogues) / sum(d.values for d in dialogues),
    )
