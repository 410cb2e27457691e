"""Training the model that tells a follow-up with its subject left out from a new question."""

import random
from collections.abc import Iterator, Sequence

from rich.progress import track

from adjutant.dialogue.followups import Completed
from adjutant.errors import AdjutantError
from adjutant.evaluation.questions import Item
from adjutant.ranking.fusion import Fusion
from adjutant.search.shelf import Shelf
from adjutant.training.examples import Replay

_NEVER = Fusion({"bias": -1.0})
_SHORT = 14


def leaning_examples(shelved: Sequence[tuple[Item, Shelf]], replay: Replay) -> Iterator[tuple[dict[str, float], bool]]:
    """Real follow-ups lean. Every short question, and some long ones, put after another question, do not."""
    chance = random.Random(0)
    earlier: dict[Shelf, list[str]] = {}
    for item, shelf in track(shelved, "Follow-ups"):
        others = earlier.setdefault(shelf, [])
        history = item.history
        if not history and others and (len(item.question) <= _SHORT or chance.random() < 0.1):
            # Half are from a neighbouring line, which is likely to be about the same document.
            history = (chance.choice(others[-5:] if chance.random() < 0.5 else others),)
        if item.set == "single":
            others.append(item.question)
        # An ambiguous question leaves out who it is about, so it could go either way.
        if history and item.set != "ambiguous":
            _, last, cited = replay.after(shelf, history, _NEVER)
            if replay.questions.followups.by_form(item.question, last) is None:
                alone = replay.questions.question(Completed(item.question), replay.parse(item.question))
                evidence = replay.questions.followups.evidence(shelf, alone, last, cited.document if cited else None)
                yield evidence, bool(item.history) and item.kind != "switch"


def fit_leaning(shelved: Sequence[tuple[Item, Shelf]], replay: Replay) -> Fusion:
    examples = list(leaning_examples(shelved, replay))
    if not any(leans for _, leans in examples):
        raise AdjutantError("data/ranking holds no follow-ups to learn from. Add a followups.jsonl to a folder there.")
    return Fusion.train([[evidence] for evidence, _ in examples], [[leans] for _, leans in examples])
