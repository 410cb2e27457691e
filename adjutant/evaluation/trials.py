"""Putting each question to the assistant as a user would."""

import math
import time
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

from rich.console import Console
from rich.progress import track

from adjutant.dialogue.answer.decision import findings_of
from adjutant.dialogue.assistant import Assistant
from adjutant.errors import AdjutantError
from adjutant.evaluation.questions import Item
from adjutant.evaluation.recording import recording
from adjutant.evaluation.running import RunningAssistant
from adjutant.ranking.candidate import Candidate
from adjutant.reply import Reply

DEPTH = 10
S = TypeVar("S")
# Takes a message and the state of its conversation, which is None at first.
Hear = Callable[[str, S | None], tuple[Reply, S]]


@dataclass(frozen=True)
class Trial:
    """One question, with what came of it."""

    item: Item
    reply: Reply
    seconds: float
    second: Reply | None = None  # to the user's typed reply, for an ambiguous question
    resolved: bool = False
    ranks: tuple[int, ...] | None = None  # of the gold articles, from zero, where the ranking was seen

    @property
    def first(self) -> bool:
        """Whether a gold article was ranked first."""
        return 0 in (self.ranks or ())

    @property
    def ndcg(self) -> float:
        """Any gold article is a whole answer, so the ideal ranking has one relevant article, first."""
        return 1 / math.log2(self.ranks[0] + 2) if self.ranks and self.ranks[0] < DEPTH else 0.0


def grade(item: Item, reply: Reply | None) -> int | None:
    """As Item.grade, for the first passage of an answer; None for any other reply."""
    if reply is None or reply.kind != "answer":
        return None
    return item.grade(reply.passages[0].document, reply.passages[0].article, reply.passages[0].text)


def grades_on_view(item: Item, reply: Reply) -> list[int]:
    """As Item.grade, for every passage of a reply of any kind."""
    return [item.grade(passage.document, passage.article, passage.text) for passage in reply.passages]


def served(item: Item, reply: Reply) -> bool:
    """Whether it shows a gold article with its words, or all if `every`. With no gold, it must not answer."""
    if not item.gold:
        return reply.kind in ("no_answer", "clarify")
    shown = [any(g.is_at(p.document, p.article) and g.answer in p.text for p in reply.passages) for g in item.gold]
    return all(shown) if item.every else any(shown)


def misled(item: Item, reply: Reply) -> bool:
    return reply.kind == "answer" and not any(grades_on_view(item, reply))


def gold_ranks(item: Item, articles: Iterable[Sequence[Candidate]]) -> tuple[int, ...]:
    return tuple(rank for rank, clauses in enumerate(articles) if item.grade(*clauses[0].citation, ""))


def run_trials(assistant: Assistant | RunningAssistant, items: Sequence[Item]) -> list[Trial]:
    """A running assistant does not show its rankings, so its trials have no `ranks`."""
    shown = track(items, "Asking", console=Console(stderr=True))
    if isinstance(assistant, RunningAssistant):
        return [_trial(assistant.hear, assistant.hear, item)[0] for item in shown]
    documents = [gold.document for item in items for gold in item.gold]
    if documents and not any(map(assistant.snapshot().named, documents)):
        raise AdjutantError(f"The questions are about documents such as {documents[0]}. Import those first.")
    return [_ranked_trial(assistant, item) for item in shown]


def _ranked_trial(assistant: Assistant, item: Item) -> Trial:
    recorded, rankings = recording(assistant)
    trial, memory = _trial(assistant.hear, recorded.hear, item)
    if item.set != "single":
        return replace(trial, ranks=())
    if memory.question and not rankings:
        # The ranking is scored whatever was done with it.
        recorded.pipeline.rank(assistant.search(item.question))
    articles = (finding.clauses for finding in findings_of(rankings[0])) if rankings else ()
    return replace(trial, ranks=gold_ranks(item, articles))


def _trial(hear: Hear[S], ask: Hear[S], item: Item) -> tuple[Trial, S]:
    """With the state after the question. `ask` takes the question itself, and `hear` the turns before and after it."""
    state = None
    for turn in item.history:
        _, state = hear(turn, state)
    start = time.perf_counter()
    reply, state = ask(item.question, state)
    seconds = time.perf_counter() - start
    if item.set == "ambiguous":
        return Trial(item, reply, seconds, hear(item.reply, state)[0]), state
    return Trial(item, reply, seconds, resolved=item.set == "single" and _resolved(hear, item, reply, state)), state


def _resolved(hear: Hear[S], item: Item, reply: Reply, state: S) -> bool:
    """Whether the answer is quoted by the time the user has turned down a miss and chosen one option."""
    if grade(item, reply) in (0, 1):
        reply, state = hear(reply.options[0].payload, state)
    # A user cannot choose between options of one title.
    titles = Counter(option.title.strip() for option in reply.options)
    choices = (option.payload for option in reply.options if titles[option.title.strip()] == 1)
    return grade(item, reply) == 2 or any(grade(item, hear(payload, state)[0]) == 2 for payload in choices)
