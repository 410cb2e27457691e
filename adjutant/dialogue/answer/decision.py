"""Answer, ask or decline: the choice that follows ranking."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from adjutant.dialogue.answer.agreement import Agreement
from adjutant.ranking.candidate import Candidate, by_article
from adjutant.ranking.facets import Facet, Facets
from adjutant.ranking.question import Question
from adjutant.ranking.stages.sisters import dividing, open_values
from adjutant.reply import MOST_OPTIONS, MOST_PASSAGES

# Probabilities that an article answers. docs/evaluation.md says how they were chosen.
ANSWER_FROM = 0.7
_FOLLOWING_FROM = 0.5  # for a follow-up, since training takes the answers to a third of those away
# An article can lead merely for want of rivals, so under this probability the reranker must give it this logit too.
_SURE_FROM, _ANSWER_LOGIT = 0.75, 1.25
BESIDE_FROM = 0.04  # it is shown beside the first passage of an answer
_CLEAR_FROM, _BESIDE_A_CLEAR_ONE = 0.85, 0.25
RELATED_FROM = 0.29  # the best is shown as possibly related
# So it is when the reranker gives some clause this logit, since a broad question spreads its probability thinly.
_RELATED_LOGIT = 1.5
_NEAR_FROM = 0.03  # it is worth a button
# Fusion's probability that something in the shortlist answers, from which the user may be asked who they are.
_ASK_FROM = 0.5
# A sister or a contradicting article with this much of the best's share makes the answer uncertain.
_RIVALRY_FROM = 0.4
_DOUBT_FROM = 0.07
_SISTER_LOGIT = -1.0  # which a sister needs in order to put a sure answer in doubt
_SURE_AFTER_REPLY = 0.7
_EVERY_WORD = 0.95
_WORTH_A_BUTTON = 0.2


@dataclass(frozen=True, eq=False)
class Finding:
    """One article's candidates, best first."""

    clauses: list[Candidate]

    @property
    def best(self) -> Candidate:
        return self.clauses[0]

    @property
    def share(self) -> float:
        """The probability that it is the one best answer. The shares of all findings sum to one at most."""
        return sum(candidate.score for candidate in self.clauses)

    @property
    def chance(self) -> float:
        """The probability that it answers, whether or not others do too."""
        return self.best.evidence.get("answers", self.share)


@dataclass(frozen=True)
class Decision:
    """To answer, to ask for a facet's value or show each value's case, to show what may be related, or to decline."""

    kind: Literal["answer", "facet", "cases", "choose", "decline"]
    ranked: list[Finding]
    confidence: float
    shown: list[Finding] = field(default_factory=list)  # whose text goes on view
    facet: Facet | None = None
    values: tuple[str, ...] = ()  # of the facet, that the question allows; first those that some finding is for

    @property
    def findings(self) -> list[Finding]:
        """Those that are near enough to be offered."""
        return [finding for finding in self.ranked if finding.share >= (_NEAR_FROM if self.kind == "decline" else 0)]


def findings_of(candidates: Sequence[Candidate]) -> list[Finding]:
    return sorted(map(Finding, by_article(candidates)), key=lambda finding: -finding.chance)


def worth_offering(findings: list[Finding]) -> list[Finding]:
    """A remote chance is worth a button; an unlikely article that has next to none of the words is not."""
    return [f for f in findings if f.chance >= BESIDE_FROM or f.best.evidence.get("all_words", 1.0) >= _WORTH_A_BUTTON]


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
        differing = [f for f in others if f.share > 0 and not self.agree(question, first.best, f.best)]
        somewhere = sum(finding.share for finding in findings)
        scale = max(somewhere, _SURE_AFTER_REPLY) if replied else 1.0
        # Articles that say the same thing divide their share, and here it is put together again.
        agreeing = somewhere - sum(finding.share for finding in differing) - first.share
        confidence = min((first.chance + agreeing) / scale, 1.0)
        sisters = [f for f in others if f.share > 0 and self._is_sister(question, first, f, f in differing)]
        if somewhere / scale >= _ASK_FROM and self._ambiguous(question, first, sisters, replied):
            facet, values = _facet_to_ask(question, first, sisters, self.facets)
            if facet.name not in question.asked and not question.defines:
                return Decision("facet", findings, confidence, [], facet, values)
            return Decision("cases", findings, confidence, self._cases(question, facet, [first, *sisters]), facet)
        rivals = (finding for finding in differing if finding.share >= _RIVALRY_FROM * first.share)
        contradicted = any(self.agree.contradict(first.best, rival.best) for rival in rivals)
        logit = max(clause.evidence.get("reranker", _ANSWER_LOGIT) for clause in first.clauses)
        likely = _FOLLOWING_FROM if question.follows else ANSWER_FROM
        sure = confidence >= (likely if logit >= _ANSWER_LOGIT else _SURE_FROM)
        if sure and not contradicted and not self._for_others(question, first):
            least = _BESIDE_A_CLEAR_ONE if confidence >= _CLEAR_FROM else BESIDE_FROM
            beside = [f for f in differing if f.chance >= least and f not in sisters]
            shown = [first, *(finding for finding in beside if not self._for_others(question, finding))]
            return Decision("answer", findings, confidence, shown[:MOST_PASSAGES])
        # When the documents hold every word of a question, it is too broad, and to say they lack it would mislead.
        broad = any(finding.best.evidence.get("all_words", 0.0) >= _EVERY_WORD for finding in findings[:MOST_OPTIONS])
        read_well = any(candidate.evidence.get("reranker", 0.0) >= _RELATED_LOGIT for candidate in candidates)
        if confidence >= RELATED_FROM or read_well or broad:
            return Decision("choose", findings, confidence, [first, *differing][:MOST_PASSAGES])
        return Decision("decline", findings, confidence)

    def _ambiguous(self, question: Question, first: Finding, sisters: list[Finding], replied: bool) -> bool:
        """A definition, or a broad topic's central provision, is given before its other cases are asked about."""
        if sisters and sum(finding.share for finding in sisters) >= _RIVALRY_FROM * first.share:
            return True
        if not sisters or replied or question.defines:
            return False
        topic = question.broad and question.asks_for is None
        if topic and not _facet_to_ask(question, first, sisters, self.facets)[0].remembered:
            return False
        doubt = sum(clause.evidence.get("meant_too", 0.0) for finding in sisters for clause in finding.clauses)
        plausible = any(finding.best.evidence.get("reranker", 0.0) >= _SISTER_LOGIT for finding in sisters)
        return doubt >= _DOUBT_FROM and (plausible or first.chance < _SURE_FROM)

    def _is_sister(self, question: Question, first: Finding, other: Finding, differs: bool) -> bool:
        """People are owed the rule for their own status, even where another status's says the same."""
        names = dividing(question, first.best, other.best, self.facets)
        return any(differs or self.facets.all[name].remembered for name in names)

    def _cases(self, question: Question, facet: Facet, findings: list[Finding]) -> list[Finding]:
        """The best for each value."""
        cases: dict[frozenset[str] | None, Finding] = {}
        for finding in findings:
            cases.setdefault(open_values(question, finding.best, self.facets).get(facet.name), finding)
        return list(cases.values())[:MOST_PASSAGES]

    def _for_others(self, question: Question, finding: Finding) -> bool:
        """However well it matches, a rule for other people than those asked about is no answer."""
        # The plain recipes, which are there for comparison, know no facets.
        if not finding.best.evidence.get("facet_conflicts"):
            return False
        values = open_values(question, finding.best, self.facets)
        return any(self.facets.all[name].remembered and not titles for name, titles in values.items())


def _facet_to_ask(
    question: Question, first: Finding, sisters: list[Finding], facets: Facets
) -> tuple[Facet, tuple[str, ...]]:
    facet = facets.all[dividing(question, first.best, sisters[0].best, facets)[0]]
    offered = [open_values(question, finding.best, facets).get(facet.name, ()) for finding in (first, *sisters)]
    ordered = [[title for title in facet.values if title in titles] for titles in offered]
    # Each side gets one value before any gets a second, so that four options never leave a side out.
    titles = [*ordered[0][:1], *ordered[1][:1], *(title for each in ordered[:2] for title in each)]
    allowed = [title for title in facet.values if title in question.facets.get(facet.name, facet.values)]
    return facet, tuple(dict.fromkeys([*titles, *allowed[:MOST_OPTIONS]]))
