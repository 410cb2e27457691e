"""One reply to the several questions of a message."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from adjutant.dialogue.answer.decision import Finding
from adjutant.dialogue.answer.passages import Source
from adjutant.dialogue.answer.replies import Replies, prefaced
from adjutant.dialogue.answer.searcher import Result
from adjutant.dialogue.memory import Memory
from adjutant.dialogue.turn import Outcome
from adjutant.dialogue.wording import Wording
from adjutant.reply import MOST_PASSAGES

_LONGEST_ECHO = 24


@dataclass(frozen=True)
class SeveralAnswers:
    """Each question gets a passage before any gets a second, and one that the documents do not settle is named."""

    replies: Replies
    say: Wording

    def __call__(self, asked: Sequence[str], results: Sequence[Result], memory: Memory) -> Outcome:
        """At least one of the results has something to show."""
        ordered = sorted((r for r in results if r.decision.shown), key=lambda result: result.decision.kind != "answer")
        shown: dict[tuple[str, str], tuple[Result, Finding, Source]] = {}
        quoted = [(each, self.replies.sources_of(each.question, each.decision.shown, _sure(each))) for each in ordered]
        for rank in range(MOST_PASSAGES):
            for result, source in ((each, its[rank]) for each, its in quoted if rank < len(its)):
                finding = result.decision.shown[rank]
                source = replace(source, doubtful=source.doubtful or not _sure(result))
                first = shown.setdefault(finding.best.citation, (result, finding, source))
                if not rank:
                    clauses = tuple(dict.fromkeys((*first[2].clauses, *source.clauses)))
                    shown[finding.best.citation] = *first[:2], replace(first[2], clauses=clauses)
        kept = list(shown.values())[:MOST_PASSAGES]
        sources, status = [source for *_, source in kept], next((r.status for r in results if r.status), "")
        if _sure(ordered[0]):
            outcome = self.replies.answer(sources, memory, ordered[0].question, status)
        else:
            offers = [self.replies.article_offers(result.question, [finding])[0] for result, finding, _ in kept]
            outcome = self.replies.possibly_related(self.say("related"), sources, offers, memory, status)
        lines = [
            self.say("part_unsure" if result.decision.shown else "part_unanswered", question=_echo(text))
            for text, result in zip(asked, results, strict=True)
            if not _sure(result) and (_sure(ordered[0]) or not result.decision.shown)
        ]
        reply, memory = prefaced("\n".join(lines), outcome) if lines else outcome
        return replace(reply, confidence=round(ordered[0].decision.confidence, 3)), memory


def _sure(result: Result) -> bool:
    return result.decision.kind == "answer"


def _echo(text: str) -> str:
    return text if len(text) <= _LONGEST_ECHO else "…" + text[-_LONGEST_ECHO:]
