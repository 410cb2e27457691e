"""Training the model that tells a follow-up with its subject left out from a new question."""

import random
from collections.abc import Iterator, Sequence

from rich.progress import track

from adjutant.dialogue.project_data import ProjectData
from adjutant.dialogue.question.builder import QuestionBuilder
from adjutant.dialogue.question.followups import FollowUpModel
from adjutant.errors import AdjutantError
from adjutant.evaluation.questions import Item
from adjutant.ranking.logit import Logit
from adjutant.search.snapshot import Snapshot
from adjutant.training.examples import Replay
from adjutant.understanding.model import Understanding

NEVER_FOLLOWS = Logit({"bias": -1.0})
_SHORT = 14


def builder_with(model: Logit, data: ProjectData, understanding: Understanding) -> QuestionBuilder:
    return data.builder(understanding, FollowUpModel(model, data.followup_forms), data.slang)


def fit_followups(items: Sequence[tuple[Item, Snapshot]], data: ProjectData, understanding: Understanding) -> Logit:
    examples = list(_examples(items, data, understanding))
    if not any(follows for _, follows in examples):
        raise AdjutantError("data/ranking holds no follow-ups to learn from. Add a followups.jsonl to a folder there.")
    return Logit.train([[evidence] for evidence, _ in examples], [[follows] for _, follows in examples])


def _examples(
    items: Sequence[tuple[Item, Snapshot]], data: ProjectData, understanding: Understanding
) -> Iterator[tuple[dict[str, float], bool]]:
    """Real follow-ups follow. Every short question, and some long ones, put after another question, do not."""
    chance, forms = random.Random(0), data.followup_forms
    replay = Replay(builder_with(NEVER_FOLLOWS, data, understanding))
    earlier: dict[Snapshot, list[str]] = {}
    for item, snapshot in track(items, "Follow-ups"):
        others = earlier.setdefault(snapshot, [])
        history = item.history
        if not history and others and (len(item.question) <= _SHORT or chance.random() < 0.1):
            # Half are from a neighbouring line, which is likely to be about the same document.
            history = (chance.choice(others[-5:] if chance.random() < 0.5 else others),)
        if item.set == "single":
            others.append(item.question)
        # An ambiguous question leaves out who it is about, so it could go either way.
        if history and item.set != "ambiguous":
            memory = replay.after(snapshot, history)
            if forms.complete(item.question, memory.saved) is None:
                parse, types = understanding.parse(item.question), understanding.entity_types
                evidence = forms.evidence(parse, memory.saved, memory.answered, snapshot, data.slang.query, types)
                yield evidence, bool(item.history) and item.kind != "switch"
