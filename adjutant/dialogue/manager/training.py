"""Training the manager from dialogues."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from adjutant.dialogue.manager.classifiers.base import Classifier, Samples
from adjutant.dialogue.manager.manager import (
    CLASSIFIERS,
    POOLED,
    WITH_CONTEXT,
    Inventory,
    Manager,
    coding_for,
    softmax,
)
from adjutant.dialogue.manager.options import Options
from adjutant.dialogue.manager.register import LISTEN
from adjutant.dialogue.manager.state import Example
from adjutant.errors import AdjutantError

Dialogues = Sequence[Sequence[Example]]

_HELD_OUT_EVERY = 5
_SHARES = np.linspace(0, 0.95, 20)


def train(dialogues: Dialogues, options: Options) -> Manager:
    continuing = {s.acts[0] for dialogue in dialogues for s, act in dialogue if s.acts_this_turn and act != LISTEN}
    # Listening after an act that always ends the turn is no choice, and would only dilute the others.
    choices = [[(s, act) for s, act in d if not s.acts_this_turn or s.last_act in continuing] for d in dialogues]
    choices = [dialogue for dialogue in choices if dialogue]
    if not choices:
        raise AdjutantError("RegisterPolicy has no stories to learn from. Add some under data/; rules do not count.")
    seen = Counter(pair for d in choices for pair in {(v, s.context.get(v, "")) for s, _ in d for v in options.context})
    inventory = Inventory(
        acts=sorted({act for dialogue in choices for _, act in dialogue}),
        continuing=sorted(continuing),
        contexts=sorted(pair for pair, count in seen.items() if count >= options.fewest_dialogues),
    )
    members = {POOLED: _fit(choices, options, inventory)}
    if inventory.contexts and options.fusion == "features":
        members[WITH_CONTEXT] = _fit(choices, options, inventory, WITH_CONTEXT)
    elif inventory.contexts:
        members |= {str(n): _fit(_within(choices, c), options, inventory) for n, c in enumerate(inventory.contexts)}
        inventory = replace(inventory, weights=[_weigh(choices, c, options, inventory) for c in inventory.contexts])
    return Manager(options, inventory, members)


def _within(dialogues: Dialogues, context: tuple[str, str]) -> Dialogues:
    return [[example for example in dialogue if example[0].within(*context)] for dialogue in dialogues]


def _samples(dialogues: Dialogues, options: Options, inventory: Inventory, member: str = POOLED) -> Samples:
    coding = coding_for(options, inventory, member)
    examples = [example for dialogue in dialogues for example in dialogue]
    strings = np.array([coding.encode(state) for state, _ in examples])
    labels = np.array([inventory.acts.index(act) for _, act in examples])
    return Samples(strings, labels, len(inventory.acts), coding.size, coding.blanks)


def _fit(dialogues: Dialogues, options: Options, inventory: Inventory, member: str = POOLED) -> Classifier:
    kind = CLASSIFIERS[options.classifier]
    return kind(kind.fit(_samples(dialogues, options, inventory, member), options))


def _weigh(dialogues: Dialogues, context: tuple[str, str], options: Options, inventory: Inventory) -> float:
    """The vote that makes the context's held-out dialogues likeliest. A context that adds nothing gets little."""
    own = _within(dialogues, context)
    held = set([number for number, dialogue in enumerate(own) if dialogue][::_HELD_OUT_EVERY])
    test = _samples([own[number] for number in sorted(held)], options, inventory)
    likelihoods = []
    for source in (dialogues, own):
        classifier = _fit([d for number, d in enumerate(source) if number not in held], options, inventory)
        pairs = zip(test.strings, test.labels, strict=True)
        likelihoods.append([softmax(classifier.scores(string))[label] for string, label in pairs])
    mixed = np.outer(1 - _SHARES, likelihoods[0]) + np.outer(_SHARES, likelihoods[1])
    share = _SHARES[np.log(mixed + 1e-9).sum(axis=1).argmax()]
    return float(share / (1 - share))
