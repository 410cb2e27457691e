"""Answering from a clerk's corrections, and offering them. A correction's wording is never shown."""

from dataclasses import dataclass, replace

from adjutant.dialogue.answer.passages import article_title
from adjutant.dialogue.answer.rejections import Rejections
from adjutant.dialogue.answer.replies import Replies, prompt
from adjutant.dialogue.corrections.matching import CorrectionsInForce
from adjutant.dialogue.corrections.review import Standing
from adjutant.dialogue.memory import OWN, Memory, Offer
from adjutant.dialogue.question.builder import QuestionBuilder
from adjutant.dialogue.turn import Outcome
from adjutant.dialogue.wording import Wording
from adjutant.ranking.facets import Facets, Values
from adjutant.reply import MOST_OPTIONS
from adjutant.search.index import Place
from adjutant.search.snapshot import Snapshot

_LONGEST_OPENING = 24


@dataclass(frozen=True)
class OwnAnswers:
    """Each method is about the question in memory."""

    snapshot: Snapshot
    corrections: CorrectionsInForce
    builder: QuestionBuilder
    replies: Replies
    rejections: Rejections
    facets: Facets
    say: Wording

    def __bool__(self) -> bool:
        return bool(self.corrections.by_id)

    def answer(self, memory: Memory) -> Outcome | None:
        """The reply of the correction for this very question, unless the user has turned it down.

        Where it is only for some, and the user may or may not be one of them, they are asked.
        """
        if not self or memory.saved.within:
            return None
        who = self._who(memory)
        same = self.corrections.same(memory.saved.text, who, memory.status)
        for standing in (each for each in same if not self._turned_down(each, memory)):
            doubtful = next((name for name, titles in standing.audience.items() if not who[name] <= titles), None)
            if doubtful is None:
                stated = (name for name in standing.correction.audience if who[name] <= {*memory.status.get(name, ())})
                return self._open(standing, memory, next(stated, ""))
            if not memory.saved.replied:
                facet = self.facets.all[doubtful]
                served = {title for other in same for title in other.audience.get(doubtful, ())}
                titles = sorted((t for t in facet.values if t in who[doubtful]), key=lambda title: title not in served)
                return self.replies.ask_facet(facet, titles, memory)
        return None

    def open(self, correction_id: str, memory: Memory) -> Outcome:
        """For an offer that is taken."""
        standing = self.corrections.by_id.get(correction_id)
        return self._open(standing, memory) if standing else prompt("no_answer", self.say("gone"), [], memory)

    def near(self, memory: Memory) -> list[Offer]:
        """The offer of a correction for a similar question, if there is one."""
        near = self.corrections.near(memory.saved.text, self._who(memory)) if self else None
        return [self._offer(near)] if near and not self._turned_down(near, memory) else []

    def also_offering(self, text: str, outcome: Outcome) -> Outcome:
        """The outcome of a follow-up, with the correction for its own words among the options, if there is one."""
        reply, memory = outcome
        same = self.corrections.same(text, self._who(memory), memory.status) if self else []
        same = [each for each in same if not self._turned_down(each, memory) and memory.awaiting != "facet"]
        if not same or reply.kind == "chat" or (memory.answered and memory.answered.place == self._cites(same[0])):
            return outcome
        offer = self._offer(same[0])
        if offer in memory.offers:
            return outcome
        if reply.kind == "answer" or reply.passages:
            offers = (*memory.offers[: MOST_OPTIONS - 1], offer)
            # Where options are numbered in the text, only the last can be one without a passage.
            lines = reply.text.split("\n")
            if reply.kind != "answer":
                lines = [*lines[: -1 if len(memory.offers) == MOST_OPTIONS else None], f"{len(offers)}. {offer.title}"]
            options = (*reply.options[: MOST_OPTIONS - 1], offer.option)
            return replace(reply, text="\n".join(lines), options=options), memory.but(offers=offers)
        listed, memory = prompt(reply.kind, reply.message, [offer, *memory.offers], memory, awaiting=memory.awaiting)
        return replace(reply, text=listed.text, options=listed.options), memory

    def _who(self, memory: Memory) -> Values:
        return self.corrections.who(memory.saved.text, memory.status, memory.saved.given)

    def _open(self, standing: Standing, memory: Memory, status: str = "") -> Outcome:
        correction, found = standing.correction, standing.found
        if found is None:
            return self.replies.own_answer(correction.id, self._title(standing), correction.text, memory, status)
        question = self.builder.build(memory) if found.clauses else None
        source = self.replies.source_at(self._place(standing), found.clauses, question)
        return self.replies.answer([source], memory, question, status)

    def _turned_down(self, standing: Standing, memory: Memory) -> bool:
        return self._cites(standing) in (cited.place for cited in self.rejections.in_force(memory))

    def _cites(self, standing: Standing) -> tuple[str, str, int]:
        """As `Cited.place` of its answer."""
        if found := standing.found:
            return found.document.name, found.article.label, found.clauses[0] if found.clauses else -1
        return OWN, str(standing.correction.id), -1

    def _offer(self, standing: Standing) -> Offer:
        """It says whom it is for, since whoever is offered it may not have said who they are."""
        title = self._title(standing)
        whom = self.say("or").join(each for titles in standing.correction.audience.values() for each in titles)
        return Offer(title=f"{title}（{whom}）" if whom else title, does="own", text=str(standing.correction.id))

    def _title(self, standing: Standing) -> str:
        if standing.correction.title:
            return standing.correction.title
        if standing.found:
            return article_title(self.snapshot.profile(*self._place(standing)))
        text = " ".join(standing.correction.text.split())
        return text if len(text) <= _LONGEST_OPENING else text[: _LONGEST_OPENING - 1] + "…"

    def _place(self, standing: Standing) -> Place:
        """By position, since a document may give two articles one label."""
        assert standing.found
        document = standing.found.document
        ids = (i for i in self.snapshot.named(document.name) if self.snapshot.edition.documents[i] == document)
        return next(ids), standing.found.position
