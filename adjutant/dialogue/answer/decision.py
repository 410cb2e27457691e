"""Answer, ask or decline: the choice that follows ranking."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from adjutant.dialogue.answer.agreement import Agreement
from adjutant.dialogue.quotation.drafting import Drafting
from adjutant.dialogue.quotation.naming import words_of
from adjutant.library.attachments.titles import Title
from adjutant.ranking.candidate import Candidate, by_article
from adjutant.ranking.facets import Facet, Facets
from adjutant.ranking.question import Question
from adjutant.ranking.stages.sisters import dividing, open_values
from adjutant.reply import MOST_OPTIONS, MOST_PASSAGES
from adjutant.text.terms import spell, squeeze

# Probabilities that an article answers. docs/evaluation.md says how they were chosen.
ANSWER_FROM = 0.73
_AFTER_A_REPLY_FROM = 0.6
_FOLLOWING_FROM = 0.4  # for a follow-up, since training takes the answers to a third of those away
# Less will do for an article whose text has this share of the question's character pairs, if no other is this likely.
_ECHOING_FROM, _ECHOED_PAIRS, _RIVAL_TO_AN_ECHO = 0.45, 0.35, 0.3
_A_GISTS_QUESTION = 0.8  # or whose gist has a question this much like it
BESIDE_FROM = 0.03  # it is shown beside the first passage of an answer
_CLEAR_FROM, _BESIDE_A_CLEAR_ONE = 0.95, 0.25
RELATED_FROM = 0.38  # the best is shown as possibly related
# Less will do when the reranker gives some clause this logit, since a broad question spreads its probability thinly.
_RELATED_LOGIT, _RELATED_IF_READ_WELL = 1.1, 0.1
# So does a story, which is a question of this many characters, and it seldom has one clear answer.
_STORY, _RELATED_TO_A_STORY, _BESIDE_FOR_A_STORY, _CLEAR_STORY = 28, 0.15, 0.01, 0.97
_NEAR_FROM = 0.03  # it is worth a button
# Fusion's probability that something in the shortlist answers, from which the user may be asked who they are.
_ASK_FROM = 0.5
_ASK_ABOUT_FROM = 0.4  # and that of the best article and its sisters together
# A sister or a contradicting article with this much of the best's share makes the answer uncertain.
_RIVALRY_FROM = 0.4
_DOUBT_FROM = 0.07
_SISTER_LOGIT = -1.0  # which a sister needs in order to put a sure answer in doubt
# This much doubt needs no such logit when a figure is asked for, since another group's figure would be acted on.
_DOUBT_OF_A_FIGURE = 0.3
_SURE_AFTER_REPLY = 0.7
_EVERY_WORD = 0.95
_WORTH_A_BUTTON = 0.2
_SUBJECT_CHARACTERS = 3  # in a row, which may name another matter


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

    @property
    def logit(self) -> float:
        """The reranker's for its best clause, and zero where there is no reranker."""
        return max((each.evidence["reranker"] for each in self.clauses if "reranker" in each.evidence), default=0.0)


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
    drafting: Drafting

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
        worth_asking = somewhere / scale >= _ASK_FROM and confidence + sum(f.chance for f in sisters) >= _ASK_ABOUT_FROM
        if worth_asking and self._ambiguous(question, first, sisters, replied):
            facet, values = _facet_to_ask(question, first, sisters, self.facets)
            if facet.name not in question.asked and not question.defines:
                return Decision("facet", findings, confidence, [], facet, values)
            return Decision("cases", findings, confidence, self._cases(question, facet, [first, *sisters]), facet)
        rivals = (finding for finding in differing if finding.share >= _RIVALRY_FROM * first.share)
        contradicted = any(self.agree.contradict(first.best, rival.best) for rival in rivals)
        likely = _answer_from(question, findings, replied)
        unfounded = _is_any_row(question, first, others) or _only_repeats(question, first.best)
        if confidence >= likely and not contradicted and not unfounded and not self._for_others(question, first):
            beside = [f for f in differing if f.chance >= _beside_from(question, confidence) and f not in sisters]
            shown = [first, *(finding for finding in beside if not self._for_others(question, finding))]
            return Decision("answer", findings, confidence, _named_first(question, shown[:MOST_PASSAGES]))
        shown = [first, *differing][:MOST_PASSAGES]
        if _may_be_related(question, findings, confidence + sum(finding.chance for finding in shown[1:])):
            return Decision("choose", findings, confidence, _named_first(question, shown))
        # An attached table may not have been read, and its article ranks low even when the table settles the question.
        tables = [f for f in shown if f.chance >= _NEAR_FROM and self.drafting.attached_tables(f.best.profile)]
        return Decision("choose" if tables else "decline", findings, confidence, tables)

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
        if doubt >= _DOUBT_OF_A_FIGURE and any(self.agree.gives_figure(question, each.best) for each in sisters):
            return True
        plausible = any(finding.best.evidence.get("reranker", 0.0) >= _SISTER_LOGIT for finding in sisters)
        return doubt >= _DOUBT_FROM and (plausible or first.chance < ANSWER_FROM)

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


def _is_any_row(question: Question, first: Finding, others: list[Finding]) -> bool:
    """Whether the question fits a table, and nothing in it picks this row out from the others."""
    profile = first.best.profile
    attachment = profile.article.attachment
    rows = [f.best.profile for f in others if attachment and f.best.profile.article.attachment == attachment]
    if not rows:
        return False
    name = spell(Title.of(profile.article.label).words.partition(" ")[2])
    held = [word for word, _ in words_of(question.query) if word in profile.text]
    return not any(word in name or not all(word in row.text for row in rows) for word in held)


def _only_repeats(question: Question, best: Candidate) -> bool:
    """Whether a follow-up would get the last answer again, though that never mentions what it names.

    A new question on a matter that the library lacks is easily taken for a follow-up, since only the old one matches.
    """
    if not question.may_be_new or not question.previous or question.previous[:2] != best.citation:
        return False
    known = "|".join([best.profile.name, best.profile.label, best.profile.text, *best.profile.phrases])
    lacking = question.query.focus.difference(*(at for word, at in words_of(question.query) if word in known))
    return any(lacking.issuperset(range(start, start + _SUBJECT_CHARACTERS)) for start in lacking)


def _named_first(question: Question, shown: list[Finding]) -> list[Finding]:
    """Two rows of a table may differ by one word of their names, and the longer name has all the question's words."""
    articles = [finding.best.profile.article for finding in shown]
    names, asked = [squeeze(article.label.rpartition(" ")[2]) for article in articles], squeeze(question.text)
    if not articles[0].attachment or names[0] in asked:
        return shown
    rows = zip(shown, articles, names, strict=True)
    named = [f for f, a, name in rows if a.attachment == articles[0].attachment and name in asked and name in names[0]]
    return [*named, *(finding for finding in shown if finding not in named)]


def _answer_from(question: Question, findings: list[Finding], replied: bool) -> float:
    if question.follows:
        return _FOLLOWING_FROM
    if replied:  # the probability has been scaled up already, so an echo does not lower the bar as well
        return _AFTER_A_REPLY_FROM
    first, *others = findings
    unrivalled = all(finding.chance < _RIVAL_TO_AN_ECHO for finding in others)
    return _ECHOING_FROM if unrivalled and _echoes(question, first.best) else ANSWER_FROM


def _echoes(question: Question, best: Candidate) -> bool:
    """Its document's name does not suffice, least of all when we have put that name into the question."""
    evidence = best.evidence
    worded_alike = evidence.get("article_pairs", 0.0) >= _ECHOED_PAIRS and evidence.get("clause_pairs", 0.0) > 0
    return not question.within and (worded_alike or evidence.get("phrase_likeness", 0.0) >= _A_GISTS_QUESTION)


def _beside_from(question: Question, confidence: float) -> float:
    if len(question.text) >= _STORY and confidence < _CLEAR_STORY:
        return _BESIDE_FOR_A_STORY
    return _BESIDE_A_CLEAR_ONE if confidence >= _CLEAR_FROM else BESIDE_FROM


def _may_be_related(question: Question, findings: list[Finding], confidence: float) -> bool:
    # When the documents hold every word of a question, it is too broad, and to say they lack it would mislead.
    broad = any(finding.best.evidence.get("all_words", 0.0) >= _EVERY_WORD for finding in findings[:MOST_OPTIONS])
    logit = max(finding.logit for finding in findings)
    spread = len(question.text) >= _STORY or question.follows
    least = _RELATED_IF_READ_WELL if logit >= _RELATED_LOGIT else _RELATED_TO_A_STORY if spread else RELATED_FROM
    return broad or confidence >= least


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
