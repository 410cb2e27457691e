"""A message that cites an article by its number."""

from dataclasses import dataclass, replace

from adjutant.dialogue.answer.references import Citation, References
from adjutant.dialogue.answer.replies import Replies, prefaced, prompt
from adjutant.dialogue.memory import Memory, Offer, SavedQuestion
from adjutant.dialogue.parts import Parts
from adjutant.dialogue.turn import Outcome, Turn
from adjutant.dialogue.wording import Wording
from adjutant.search.snapshot import Snapshot

_MOST_DOCUMENTS = 12


@dataclass(frozen=True)
class CitationHandler:
    """A citation with no name is of the document last quoted. A shortened name that is in doubt is offered."""

    snapshot: Snapshot
    references: References
    replies: Replies
    parts: Parts
    say: Wording

    def __call__(self, turn: Turn) -> Outcome | None:
        citation = self.references.typed(turn.text)
        if citation is None:
            return None
        memory = turn.memory.with_understanding(turn.parse.question_intent, turn.parse.entities)
        reply, memory = self._look_up(citation, turn.text, memory)
        # 第一條 also means "the first one". Where more words follow and no such article exists, it does.
        ordinal = reply.kind != "answer" and (citation.exact or not citation.named)
        if ordinal and len(self.parts.own_words(citation.rest)) > 1:
            return None
        return replace(reply, question=turn.text), memory

    def _look_up(self, citation: Citation, text: str, memory: Memory) -> Outcome:
        last = memory.answered
        documents = citation.documents if citation.named or not last else self.snapshot.named(last.document)
        if not documents and not citation.named:
            asking = memory.but(question=SavedQuestion(text=text))
            return prompt("clarify", self.say("which_document"), [], asking, awaiting="subject")
        # A follow-up that built on the citation's own words would rewrite the document's name.
        memory = memory.but(question=None)
        if not documents:
            return prompt("no_answer", self.say("no_document"), [], memory)
        places = (self.references.place_of(i, citation.number) for i in documents[:_MOST_DOCUMENTS])
        sources = [self.replies.source_at(place) for place in places if place]
        if not sources and citation.named and not citation.sure:
            return prompt("no_answer", self.say("no_document"), [], memory)
        if not sources:
            name = self.snapshot.edition.documents[documents[0]].name
            return prompt("no_answer", self.say("no_article", document=name), [], memory)
        if len(sources) == 1 and (citation.sure or not citation.named):
            profile = sources[0].profile
            question = SavedQuestion(text=profile.gist.title) if profile.gist else None
            outcome = self.replies.answer(sources, memory.but(question=question))
            taken = self.say("name_taken", document=profile.document.name)
            return prefaced(taken, outcome) if citation.named and not citation.exact else outcome
        cited = [source.cited for source in sources]
        offers = [Offer(title=f"{each.document}{each.article}", does="open", cited=each) for each in cited]
        message = self.say("name_unsure" if len(offers) == 1 else "which_of_these")
        return prompt("clarify", message, offers, memory, awaiting="choice")
