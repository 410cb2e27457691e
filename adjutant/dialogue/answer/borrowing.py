"""Following a clause that gives one group another's rules (準用, 比照) to the rule that then applies."""

from collections.abc import Iterator
from dataclasses import dataclass

from adjutant.dialogue.answer.decision import Finding
from adjutant.dialogue.answer.references import References
from adjutant.dialogue.memory import SavedQuestion
from adjutant.dialogue.question.swapping import Swapper
from adjutant.dialogue.quotation.drafting import Drafting
from adjutant.ranking.facets import Facet, Facets
from adjutant.ranking.question import Question
from adjutant.text.normalise import fold
from adjutant.text.terms import terms


@dataclass(frozen=True)
class Loan:
    """A clause by which the people asked about come under other people's rules, in one matter."""

    finding: Finding
    matter: str  # the clause's words for it
    question: SavedQuestion  # as those other people would ask it

    def covers(self, rule: Finding) -> bool:
        """Whether that rule's document or chapter is about the matter."""
        titles = f"{rule.best.profile.name}|{rule.best.profile.heading}"
        return any(len(term) > 1 and term in titles for term in terms(self.matter))


@dataclass(frozen=True)
class Borrowing:
    """Finds loans among what was ranked for a question."""

    references: References
    drafting: Drafting
    facets: Facets
    swapper: Swapper

    def loans(self, question: Question, saved: SavedQuestion, findings: list[Finding]) -> Iterator[Loan]:
        for facet in (each for each in self.facets.all.values() if each.remembered and each.name in question.facets):
            for finding in findings:
                if loan := self._loan(facet, question.facets[facet.name], saved, finding):
                    yield loan

    def _loan(self, facet: Facet, own: frozenset[str], saved: SavedQuestion, finding: Finding) -> Loan | None:
        best = finding.best
        match = self.drafting.borrows.search(fold(best.text))
        if match is None or not own <= facet.said(match[1]):
            return None
        documents = self.references.snapshot.edition.documents
        within = next((documents[i].name for i in self.references.applied_by(best.profile, best.text)), None)
        titles = sorted(facet.named_by(fold(within)) if within else facet.said(match[2]))
        if not titles or own.intersection(titles):
            return None
        matter, word = match[1], facet.values[titles[0]].word
        for mention, _ in facet.mentions(matter):
            matter = matter.replace(fold(mention), "，")

        def theirs(text: str) -> str:
            return self.swapper.swapped(text, word) if facet.said(text) else text

        question = saved.but(
            text=theirs(saved.text),
            focus=theirs(saved.focus),
            earlier=tuple(map(theirs, saved.earlier)),
            given=saved.given | {facet.name: tuple(titles)},
            within=within,
        )
        return Loan(finding, matter, question)
