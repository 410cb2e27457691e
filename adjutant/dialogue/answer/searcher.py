"""Ranking for a question, under what the conversation has settled, and deciding what to do with the result."""

from dataclasses import dataclass, replace
from itertools import islice

from adjutant.dialogue.answer.borrowing import Borrowing
from adjutant.dialogue.answer.decision import Decider, Decision, Finding
from adjutant.dialogue.answer.rejections import Rejections
from adjutant.dialogue.answer.scope import Scopes
from adjutant.dialogue.memory import Memory, Titles
from adjutant.dialogue.question.builder import QuestionBuilder
from adjutant.ranking.facets import Facets
from adjutant.ranking.pipeline import Pipeline, Search
from adjutant.ranking.question import Question
from adjutant.search.snapshot import Snapshot

_MOST_LOANS = 2


@dataclass(frozen=True)
class Result:
    """The decision, with the question in the form that led to it."""

    question: Question
    decision: Decision
    status: str = ""  # the name of the facet whose remembered value bore on it
    through: Finding | None = None  # the clause by which the answer, a rule for other people, applies


@dataclass(frozen=True)
class Searcher:
    """Usually ranks once. It ranks again where the user's status, the unit's slang or a 準用 may change the result."""

    snapshot: Snapshot
    pipeline: Pipeline
    builder: QuestionBuilder
    decide: Decider
    facets: Facets
    rejections: Rejections
    scope: Scopes
    borrowing: Borrowing

    def search(self, memory: Memory) -> Result:
        """For the question in memory."""
        result = self._for_status(memory)
        decision = result.decision
        # An answer is followed further only when it is itself the clause that points elsewhere.
        findings = decision.shown[:1] if decision.kind == "answer" else decision.ranked
        for loan in islice(self.borrowing.loans(result.question, memory.saved, findings), _MOST_LOANS):
            other = self._best_reading(memory.but(question=loan.question), {})
            if other.decision.kind == "answer" and loan.covers(rule := other.decision.shown[0]):
                shown = replace(other.decision, shown=[rule, loan.finding], ranked=[rule, *decision.ranked])
                return Result(other.question, shown, result.status, loan.finding)
        return result

    def _for_status(self, memory: Memory) -> Result:
        """The remembered status is applied only where it bears on the result."""
        result = self._best_reading(memory, {})
        if not result.decision.findings:
            return result
        best, asked_back = result.decision.findings[0].best, result.decision.facet
        values = self.facets.of(best.profile, best.key.clause)
        for name, titles in memory.status.items():
            said = result.question.facets.get(name)
            if said and not said >= set(titles):
                continue
            if (asked_back and asked_back.name == name) or (name in values and not values[name] & set(titles)):
                return replace(self._best_reading(memory, {name: titles}), status=name)
            if (name in values and not said) or name in memory.saved.given:
                return replace(result, status=name)
        if asked_back and (presumed := memory.saved.presumed.get(asked_back.name)):
            assumed = self._best_reading(memory, {asked_back.name: presumed})
            if assumed.decision.shown and asked_back.name not in result.question.facets:
                return replace(assumed, status=asked_back.name)
        return result

    def _best_reading(self, memory: Memory, status: Titles) -> Result:
        """The first reading of the unit's own words that settles the question, or else the likeliest."""
        readings, tried = self.builder.readings(self.snapshot, memory.saved.text), []
        rejected = self.rejections.in_force(memory)
        for reading in readings:
            question = self.builder.build(memory, status, reading)
            candidates = self.pipeline.rank(Search(self.snapshot, question, self.scope(question, rejected)))
            result = Result(question, self.decide(question, candidates, memory.saved.replied))
            # A word that had a meaning already may have had an answer, which goes before a question back.
            if result.decision.kind == "answer" or (result.decision.facet and "instead" in readings):
                return result
            tried.append(result)
        return max(tried, key=lambda each: (each.decision.facet is not None, each.decision.confidence))
