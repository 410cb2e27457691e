"""Putting a reply together with the memory that goes with it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from adjutant.dialogue.answer.decision import ANSWER_FROM, Finding
from adjutant.dialogue.answer.passages import Passages, Source, article_title
from adjutant.dialogue.memory import OWN, Answered, Cited, Memory, Offer
from adjutant.dialogue.parts import Parts
from adjutant.dialogue.quotation.highlighting import highlight
from adjutant.dialogue.quotation.quoter import Quoter
from adjutant.dialogue.turn import Outcome
from adjutant.dialogue.wording import Wording
from adjutant.ranking.candidate import Candidate
from adjutant.ranking.facets import Facet
from adjutant.ranking.question import Question
from adjutant.reply import MOST_OPTIONS, Kind, Option, Passage, Reply
from adjutant.search.index import Place
from adjutant.search.snapshot import Snapshot


def chat(message: str, memory: Memory) -> Outcome:
    """Small talk leaves the conversation, and what is on offer, as it was."""
    return Reply.plain("chat", message), memory


def prompt(kind: Kind, message: str, offers: Sequence[Offer], memory: Memory, **remember: Any) -> Outcome:
    """A reply with no passage. Its options are numbered in the text, so that a number chooses one."""
    offers = _distinct(offers)
    text = "\n".join([message, *(f"{i}. {offer.title}" for i, offer in enumerate(offers, 1))])
    memory = memory.unprompted().but(offers=offers, **remember)
    return _about(Reply(kind, text, message, options=tuple(offer.option for offer in offers)), memory), memory


def prefaced(line: str, outcome: Outcome) -> Outcome:
    reply, memory = outcome
    return replace(reply, text=f"{line}\n{reply.text}", message=f"{line}\n{reply.message}".strip()), memory


@dataclass(frozen=True)
class Replies:
    """Replies that show articles. A `status` is the name of the facet whose remembered value was applied."""

    snapshot: Snapshot
    passages: Passages
    quoter: Quoter
    parts: Parts
    say: Wording

    def ask_facet(self, facet: Facet, titles: Sequence[str], memory: Memory) -> Outcome:
        """The first `titles` become options, in the facet's order. Any more, and a way out, are named in the text."""
        say, unsure = self.say, self.say("unsure")
        offers = [Offer(title=t, does="facet", text=facet.name) for t in facet.values if t in titles[:MOST_OPTIONS]]
        lines = [facet.question]
        if others := titles[MOST_OPTIONS:]:
            lines.append(say("other_values", values=say("or").join(others)))
        if memory.question:
            lines.append(say("way_out", reply=unsure))
            offers.append(Offer(title=unsure, does="reject"))
            memory = memory.but(question=memory.question.but(asked=(*memory.question.asked, facet.name)))
        return prompt("clarify", "\n".join(lines), offers, memory, awaiting="facet")

    def covered(self, facet: Facet, titles: Sequence[str]) -> list[str]:
        """Those of the values that some document of the library is for. The first two are known to be."""
        named = facet.served_by(self.snapshot.edition)
        return [title for number, title in enumerate(titles) if number < 2 or title in named]

    def _source_of(self, question: Question, finding: Finding) -> Source:
        """The clauses to show of an article that ranking found."""
        return Source(finding.best.key[:2], finding.best.profile, self.quoter.choose(question, finding.clauses))

    def sources_of(self, question: Question, findings: Sequence[Finding], sure: bool) -> list[Source]:
        """Of several articles, each is quoted briefly but for the first, which is in no doubt if we are `sure`."""
        sources = []
        for number, finding in enumerate(findings):
            best, doubtful = finding.best, finding.chance < ANSWER_FROM and bool(number or not sure)
            clauses = self.quoter.briefly(question, best) if number else self.quoter.choose(question, finding.clauses)
            sources.append(Source(best.key[:2], best.profile, clauses, doubtful))
        return sources

    def source_at(self, place: Place, clauses: Sequence[int] = (), question: Question | None = None) -> Source:
        """Clauses that were chosen earlier, with what they need today; without any, the whole article."""
        profile = self.snapshot.profile(*place)
        return Source(place, profile, self.quoter.complete(question.query, profile, clauses) if question else ())

    def answer(
        self,
        sources: Sequence[Source],
        memory: Memory,
        question: Question | None = None,
        status: str = "",
        aspects: Sequence[Offer] = (),
    ) -> Outcome:
        """One passage for each source, in order. With a `question`, the first has its answer highlighted."""
        shown = [self.passages.passage(s, self.say("perhaps") if s.doubtful else s.notice) for s in sources]
        if question:
            shown[0] = replace(shown[0], highlight=highlight(question, shown[0].text, self.parts))
        asked = memory.question.text if memory.question else shown[0].text
        onward = self.passages.onward_offers(sources, shown, asked)
        whole = [offer for offer in onward[:1] if offer.title == self.say("whole")]
        onward = [*whole, *aspects, *onward]
        return self._answer(shown, Answered.of([source.cited for source in sources]), onward, memory, status)

    def possibly_related(
        self,
        message: str,
        sources: Sequence[Source],
        offers: Sequence[Offer],
        memory: Memory,
        status: str = "",
        **remember: Any,
    ) -> Outcome:
        """A question back that shows the text of those offers which have a source, and claims nothing for it."""
        unshown = {source.cited.place[:2]: source for source in sources}
        own = [unshown.pop(offer.cited.place[:2], None) if offer.cited else None for offer in offers]
        passages = [self.passages.passage(source) if source else None for source in own]
        return self.listing(message, list(zip(offers, passages, strict=True)), memory, status, **remember)

    def listing(
        self, message: str, items: Sequence[tuple[Offer, Passage | None]], memory: Memory, status: str, **remember: Any
    ) -> Outcome:
        """Numbered options, of which those with a passage are shown as that."""
        offers, passages = self._changing([offer for offer, _ in items], status), dict(reversed(items))
        reply, memory = prompt("clarify", message, offers, memory, awaiting="choice", **remember)
        shown = [passages.get(offer) for offer in memory.offers]
        lines = [
            f"{number}. {self.passages.as_text(passage, brief=True) if passage else offer.title}"
            for number, (offer, passage) in enumerate(zip(memory.offers, shown, strict=True), 1)
        ]
        reply = replace(reply, text="\n".join([message, *lines]), passages=tuple(filter(None, shown)))
        return self.with_status((reply, memory), status)

    def no_answer(self, message: str, offers: Sequence[Offer], memory: Memory, status: str) -> Outcome:
        return self.with_status(prompt("no_answer", message, self._changing(offers, status), memory), status)

    def own_passage(self, title: str, text: str) -> Passage:
        return Passage(self.say("own_document"), title, text, notice=self.say("own_notice"), own=True)

    def own_answer(self, entry_id: int, shown: Passage, memory: Memory, status: str) -> Outcome:
        return self._answer([shown], Answered(document=OWN, article=str(entry_id)), [], memory, status)

    def article_offers(self, question: Question, findings: list[Finding], seen: Sequence[Cited] = ()) -> list[Offer]:
        """Another clause of an article that has been `seen` is named by its own words."""
        articles = {(cited.document, cited.article) for cited in seen}

        def title(best: Candidate) -> str:
            return article_title(best.profile, best.key.clause if best.citation in articles else None)

        return [
            Offer(title=title(finding.best), does="open", cited=self._source_of(question, finding).cited)
            for finding in findings[:MOST_OPTIONS]
        ]

    def _changing(self, offers: Sequence[Offer], status: str, at: int = MOST_OPTIONS - 1) -> list[Offer]:
        """With the offer to change the status, wherever one was applied."""
        change = [Offer(title=self.say("change_status"), does="change", text=status)] if status else []
        return [*offers[:at], *change, *offers[at:]]

    def with_status(self, outcome: Outcome, status: str) -> Outcome:
        if not status:
            return outcome
        titles = self.say("or").join((outcome[1].saved.presumed | outcome[1].status)[status])
        reply, memory = prefaced(self.say("status_applied", status=titles), outcome)
        return replace(reply, status=titles), memory

    def _answer(
        self, shown: list[Passage], answered: Answered, onward: list[Offer], memory: Memory, status: str
    ) -> Outcome:
        first = answered.every[0]
        rejecting = Offer(title=self.say("reject"), does="reject", cited=first)
        offers = _distinct(self._changing([rejecting, *onward], status, at=1))
        memory = memory.unprompted().but(offers=offers, answered=answered)
        options = tuple(_option(offer, first) for offer in offers)
        reply = Reply("answer", "\n".join(map(self.passages.as_text, shown)), passages=tuple(shown), options=options)
        return self.with_status((_about(reply, memory), memory), status)


def _option(offer: Offer, shown: Cited) -> Option:
    whole = offer.does == "open" and offer.cited and offer.cited.place == (shown.document, shown.article, -1)
    return replace(offer.option, role="reject" if offer.does == "reject" else "whole" if whole else None)


def _about(reply: Reply, memory: Memory) -> Reply:
    question = memory.question.text if memory.question else None
    return replace(reply, intent=memory.intent, entities=memory.entities, question=question)


def _distinct(offers: Sequence[Offer]) -> tuple[Offer, ...]:
    firsts: dict[str, Offer] = {}
    for offer in offers:
        firsts.setdefault(offer.title, offer)
    return tuple(firsts.values())[:MOST_OPTIONS]
