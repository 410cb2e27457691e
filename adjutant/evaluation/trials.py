"""Putting each question to the assistant as a user would."""

import math
import time
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from rich.console import Console
from rich.progress import track

from adjutant.dialogue.answer.decision import findings_of
from adjutant.dialogue.assistant import Assistant
from adjutant.dialogue.memory import Memory
from adjutant.errors import AdjutantError
from adjutant.evaluation.questions import Item
from adjutant.evaluation.recording import recording
from adjutant.ranking.candidate import Candidate
from adjutant.reply import Reply

DEPTH = 10


@dataclass(frozen=True)
class Trial:
    """One question, with what came of it."""

    item: Item
    reply: Reply
    seconds: float
    second: Reply | None = None  # to the user's typed reply, for an ambiguous question
    resolved: bool = False
    ranks: tuple[int, ...] = ()  # of the gold articles, from zero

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


def run_trials(assistant: Assistant, items: Sequence[Item]) -> list[Trial]:
    snapshot = assistant.snapshot()
    documents = [gold.document for item in items for gold in item.gold]
    if documents and not any(map(snapshot.named, documents)):
        raise AdjutantError(f"The questions are about documents such as {documents[0]}. Import those first.")
    return [_trial(assistant, item) for item in track(items, "Asking", console=Console(stderr=True))]


def _trial(assistant: Assistant, item: Item) -> Trial:
    memory = Memory()
    for turn in item.history:
        _, memory = assistant.hear(turn, memory)
    recorded, rankings = recording(assistant)
    start = time.perf_counter()
    reply, memory = recorded.hear(item.question, memory)
    seconds = time.perf_counter() - start
    if item.set == "ambiguous":
        return Trial(item, reply, seconds, assistant.hear(item.reply, memory)[0])
    if item.set != "single":
        return Trial(item, reply, seconds)
    if not rankings and memory.question:
        # It replied without a search, and the ranking is scored whatever was done with it.
        recorded.pipeline.rank(assistant.search(item.question))
    ranks = gold_ranks(item, (finding.clauses for finding in findings_of(rankings[0]))) if rankings else ()
    return Trial(item, reply, seconds, resolved=_resolved(assistant, item, reply, memory), ranks=ranks)


def _resolved(assistant: Assistant, item: Item, reply: Reply, memory: Memory) -> bool:
    """Whether the answer is quoted by the time the user has turned down a miss and chosen one option."""
    if grade(item, reply) in (0, 1):
        reply, memory = assistant.hear(reply.options[0].payload, memory)
    return grade(item, reply) == 2 or any(grade(item, assistant.hear(o.payload, memory)[0]) == 2 for o in reply.options)
