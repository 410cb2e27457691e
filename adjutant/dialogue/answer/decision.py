"""Answer, ask or decline: the choice that follows retrieval."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from adjutant.dialogue.answer.agreement import Agreement
from adjutant.ranking.candidate import Candidate, by_article
from adjutant.ranking.facets import Facet, Facets
from adjutant.ranking.question import Question
from adjutant.ranking.stages.sisters import dividing, open_values
from adjutant.reply import MOST_OPTIONS

# Probabilities. docs/answering.md says how they were chosen.
ANSWER_FROM = 0.6
ASK_FROM = 0.5
_RIVALRY_FROM = 0.4
_DOUBT_FROM = 0.1
_SURE_AFTER_REPLY = 0.7
_NEAR_FROM = 0.03
_EVERY_WORD = 0.95
_WORTH_A_BUTTON = 0.2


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
    """To answer, to ask for a facet's value, to let the user choose among articles, or to decline."""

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


def worth_offering(findings: list[Finding]) -> list[Finding]:
    """A remote chance is worth a button; an unlikely article that has next to none of the words is not."""
    likely = [f for f in findings if max(f.chance, f.best.evidence.get("all_words", 1.0)) >= _WORTH_A_BUTTON]
    # Several articles may share what is, together, a good chance.
    return likely or [f for f in findings if f.chance > 0 and sum(each.chance for each in findings) >= ASK_FROM]


@dataclass(frozen=True)
class Decider:
    """Turns ranked candidates into a decision."""

    facets: Facets
    agree: Agreement

    def __call__(self, question: Question, candidates: Sequence[Candidate], replied: bool = False) -> Decision:
        """`replied` means that we have asked back, which we do only when the documents seem to hold an answer."""
        findings = findings_of(candidates)
        if not findings:
            return Decision("decline", [], 0.0)
        first, *others = findings
        differing = [f for f in others if f.chance > 0 and not self.agree(question, first.best, f.best)]
        somewhere = sum(finding.chance for finding in findings)
        scale = max(somewhere, _SURE_AFTER_REPLY) if replied else 1.0
        confidence = (somewhere - sum(finding.chance for finding in differing)) / scale
        if somewhere / scale < ASK_FROM:
            # When the documents hold every word of a question, it is too broad, and to say they lack it would mislead.
            broad = any(
                finding.best.evidence.get("all_words", 0.0) >= _EVERY_WORD for finding in findings[:MOST_OPTIONS]
            )
            return Decision("choose" if broad else "decline", findings, confidence)
        sisters = [finding for finding in differing if dividing(question, first.best, finding.best, self.facets)]
        doubt = sum(clause.evidence.get("meant_too", 0.0) for finding in sisters for clause in finding.clauses)
        rivalry = sum(finding.chance for finding in sisters) / first.chance
        if sisters and (rivalry >= _RIVALRY_FROM or (doubt >= _DOUBT_FROM and not replied)):
            return Decision("facet", findings, confidence, *_facet_to_ask(question, first, sisters, self.facets))
        # However well it matches, a rule for other people than those asked about is only offered.
        # The plain recipes, which are there for comparison, know no facets.
        values = open_values(question, first.best, self.facets) if first.best.evidence.get("facet_conflicts") else {}
        for_others = any(self.facets.all[name].remembered and not titles for name, titles in values.items())
        return Decision("answer" if confidence >= ANSWER_FROM and not for_others else "choose", findings, confidence)


def _facet_to_ask(
    question: Question, first: Finding, sisters: list[Finding], facets: Facets
) -> tuple[Facet, tuple[str, ...]]:
    facet = facets.all[dividing(question, first.best, sisters[0].best, facets)[0]]
    offered = [open_values(question, finding.best, facets).get(facet.name, ()) for finding in (first, *sisters)]
    ordered = [[title for title in facet.values if title in titles] for titles in offered]
    # Each side gets one value before any gets a second, so that four options never leave a side out.
    titles = dict.fromkeys([*ordered[0][:1], *ordered[1][:1], *(title for each in ordered for title in each)])
    kept = list(titles)[:MOST_OPTIONS]
    return facet, tuple(title for title in facet.values if title in kept)
