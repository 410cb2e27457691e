"""Ranking for a question, under what the conversation has settled, and deciding what to do with the result."""

from dataclasses import dataclass, replace

from adjutant.dialogue.answer.decision import Decider, Decision
from adjutant.dialogue.answer.rejections import Rejections
from adjutant.dialogue.memory import Cited, Memory, Titles
from adjutant.dialogue.question.builder import QuestionBuilder
from adjutant.dialogue.quotation.quoter import shown_clauses
from adjutant.ranking.facets import Facets, conflicts
from adjutant.ranking.pipeline import Pipeline, Scope, Search
from adjutant.ranking.question import Question
from adjutant.search.profile import Profile
from adjutant.search.snapshot import Snapshot


@dataclass(frozen=True)
class Result:
    """The decision, with the question in the form that led to it."""

    question: Question
    decision: Decision
    status: str = ""  # the name of the facet whose remembered value bore on it


@dataclass(frozen=True)
class Searcher:
    """Usually ranks once. It ranks again where the user's status or the unit's slang may change the result."""

    snapshot: Snapshot
    pipeline: Pipeline
    builder: QuestionBuilder
    decide: Decider
    facets: Facets
    rejections: Rejections

    def search(self, question: Question, memory: Memory) -> Result:
        """The remembered status is applied only where it bears on the result."""
        result = self._best_reading(question, memory, {})
        if not result.decision.findings:
            return result
        best, asked_back = result.decision.findings[0].best, result.decision.facet
        values = self.facets.of(best.profile, best.key.clause)
        for name, titles in memory.status.items():
            said = result.question.facets.get(name)
            if said and not said >= set(titles):
                continue
            if (asked_back and asked_back.name == name) or (name in values and not values[name] & set(titles)):
                return replace(self._best_reading(question, memory, {name: titles}), status=name)
            if name in values and (not said or name in memory.saved.given):
                return replace(result, status=name)
        return result

    def _best_reading(self, question: Question, memory: Memory, status: Titles) -> Result:
        """The first reading of the unit's own words that settles the question, or else the likeliest."""
        readings, tried = self.builder.readings(self.snapshot, memory.saved.text), []
        rejected = self.rejections.in_force(memory)
        for reading in readings:
            variant = self.builder.variant(question, memory.saved, status, reading)
            candidates = self.pipeline.rank(Search(self.snapshot, variant, self._scope(variant, rejected)))
            result = Result(variant, self.decide(variant, candidates, memory.saved.replied))
            # A word that had a meaning already may have had an answer, which goes before a question back.
            if result.decision.kind == "answer" or (result.decision.facet and "instead" in readings):
                return result
            tried.append(result)
        return max(tried, key=lambda each: (each.decision.facet is not None, each.decision.confidence))

    def _scope(self, question: Question, rejected: list[Cited]) -> Scope | None:
        def allows(profile: Profile, clause: int) -> bool:
            if question.within not in (None, profile.document.name):
                return False
            if question.required and conflicts(question.required, self.facets.of(profile, clause)):
                return False
            here = (c for c in rejected if (c.document, c.article) == (profile.document.name, profile.article.label))
            return not any(clause in shown_clauses(profile, cited.clauses) for cited in here)

        return allows if question.within or question.required or rejected else None
