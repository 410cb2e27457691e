"""Answer, ask or decline: the choice that follows retrieval."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from rapidfuzz.distance import Indel

from adjutant.ranking.candidate import Candidate, Question, by_article
from adjutant.ranking.facets import Facet, Facets, conflicts
from adjutant.reply import MOST_OPTIONS
from adjutant.text.normalise import fold, normalise
from adjutant.text.terms import squeeze

# Probabilities. docs/answering.md says how they were chosen.
ANSWER_FROM = 0.6
ASK_FROM = 0.5
_SISTER_FROM = 0.04
_NEAR_FROM = 0.03
_SAME_WORDING = 0.9
_AMOUNT = re.compile(fold(r"(?<![第\d])\d+(?:\.\d+)?(?:個?月|個基數|小時|[日天年歲元倍次])"))


@dataclass(frozen=True)
class Finding:
    """One article's candidates, best first."""

    clauses: list[Candidate]

    @property
    def best(self) -> Candidate:
        return self.clauses[0]

    @property
    def chance(self) -> float:
        return sum(candidate.score for candidate in self.clauses)


@dataclass(frozen=True)
class Decision:
    kind: Literal["answer", "facet", "choose", "decline"]
    ranked: list[Finding]
    confidence: float
    facet: Facet | None = None
    values: tuple[str, ...] = ()

    @property
    def findings(self) -> list[Finding]:
        """Those that are near enough to be offered."""
        return [finding for finding in self.ranked if finding.chance >= (_NEAR_FROM if self.kind == "decline" else 0)]


def findings_of(candidates: Sequence[Candidate]) -> list[Finding]:
    return sorted(map(Finding, by_article(candidates)), key=lambda finding: -finding.chance)


def agree(question: Question, one: Candidate, other: Candidate) -> bool:
    """Whether two clauses give the same answer: in next to the same words, or with the same figures where one is asked."""
    if Indel.normalized_similarity(squeeze(one.text), squeeze(other.text)) >= _SAME_WORDING:
        return _amounts(one) == _amounts(other)
    figure_asked = question.asks_for is not None and any(map(question.asks_for.held_by, _amounts(one)))
    return figure_asked and _amounts(one) == _amounts(other)


def decide(question: Question, candidates: Sequence[Candidate], facets: Facets) -> Decision:
    findings = findings_of(candidates)
    if not findings:
        return Decision("decline", [], 0.0)
    first, *others = findings
    differing = [f for f in others if f.chance > 0 and not agree(question, first.best, f.best)]
    somewhere = sum(finding.chance for finding in findings)
    confidence = somewhere - sum(finding.chance for finding in differing)
    if somewhere >= ASK_FROM and (asking := _dividing_facet(question, first, differing, facets)):
        return Decision("facet", findings, confidence, *asking)
    if confidence >= ANSWER_FROM:
        return Decision("answer", findings, confidence)
    if somewhere >= ASK_FROM:
        return Decision("choose", findings, confidence)
    return Decision("decline", findings, confidence)


def _amounts(candidate: Candidate) -> list[str]:
    return _AMOUNT.findall(normalise(candidate.text))


def _dividing_facet(
    question: Question, first: Finding, differing: list[Finding], facets: Facets
) -> tuple[Facet, tuple[str, ...]] | None:
    """A facet that the user has left open, and on which the best finding and a likely rival differ."""

    def values(finding: Finding) -> dict[str, frozenset[str]]:
        every = facets.of(finding.best.profile, finding.best.key.clause)
        return {name: titles & question.facets.get(name, titles) for name, titles in every.items()}

    rivals = [f for f in differing if f.chance >= _SISTER_FROM and all(values(f).values())]
    for rival in rivals if all(values(first).values()) else ():
        for name in conflicts(values(first), values(rival)):
            facet = facets.all[name]
            offered = [values(finding).get(name, frozenset()) for finding in (first, rival, *differing)]
            # Each side gets one value before any gets a second, so that four options never leave a side out.
            ordered = [[title for title in facet.values if title in titles] for titles in offered]
            titles = dict.fromkeys([*ordered[0][:1], *ordered[1][:1], *(title for each in ordered for title in each)])
            kept = list(titles)[:MOST_OPTIONS]
            return facet, tuple(title for title in facet.values if title in kept)
    return None
