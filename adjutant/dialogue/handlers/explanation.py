"""A user who does not understand the answer."""

from dataclasses import dataclass, replace

from adjutant.dialogue.answer.passages import Source
from adjutant.dialogue.answer.references import References
from adjutant.dialogue.answer.replies import Replies, chat, prefaced, prompt
from adjutant.dialogue.memory import OWN, Memory, Offer
from adjutant.dialogue.question.builder import QuestionBuilder
from adjutant.dialogue.turn import Outcome, Turn
from adjutant.dialogue.wording import Wording
from adjutant.library.defined_terms import defined_terms
from adjutant.reply import MOST_OPTIONS
from adjutant.search.index import Place
from adjutant.search.snapshot import Snapshot

_DEFINITIONS_ON_VIEW = 2


@dataclass(frozen=True)
class ExplanationHandler:
    """Shows the gist's plain title, the whole article and the definitions of its terms. It composes nothing."""

    snapshot: Snapshot
    builder: QuestionBuilder
    references: References
    replies: Replies
    say: Wording

    def __call__(self, turn: Turn) -> Outcome | None:
        memory, answered = turn.memory, turn.memory.answered
        if turn.parse.intent != "confused":
            return None
        if answered is None:
            return chat(self.say("confused_asked" if memory.awaiting else "confused"), memory)
        if answered.document == OWN:
            return chat(self.say("confused_own"), memory)
        place = self.snapshot.place(answered.document, answered.article)
        if place is None:
            return prompt("no_answer", self.say("gone"), [], memory)
        whole = self.replies.source_at(place)
        quoted = self.replies.passages.passage(replace(whole, clauses=self._still_there(whole, answered.clauses)))
        return self._explain(whole, self._definitions(place, quoted.text, memory), memory)

    def _explain(self, whole: Source, definitions: dict[str, Source], memory: Memory) -> Outcome:
        terms = list(definitions)[:_DEFINITIONS_ON_VIEW]
        shown = list({source.cited: source for source in (whole, *map(definitions.__getitem__, terms))}.values())
        reply, after = self.replies.answer(shown, memory)

        on_view = {source.cited for source in shown} | {whole.cited}
        further = [
            Offer(title=self.say("definition", term=term), does="open", cited=source.cited)
            for term, source in definitions.items()
        ]
        # What was on offer stays, after the way to turn the answer down and the terms that found no room.
        offered = (*after.offers[:1], *further, *memory.offers, *after.offers[1:])
        useful = [offer for offer in offered if offer.does != "open" or offer.cited not in on_view]
        offers = tuple({offer.title: offer for offer in useful}.values())[:MOST_OPTIONS]
        options = tuple(replace(offer.option, role="reject" if offer.does == "reject" else None) for offer in offers)

        gist, say = whole.profile.gist, self.say
        lines = [
            say("explained_title", title=gist.title) if gist else "",
            say("explained_whole"),
            say("explained_terms", terms=say("explained_between").join(terms)) if terms else "",
            say("explained_more"),
        ]
        # A follow-up, or a "no", is still about the answer itself and not about the definitions.
        return prefaced("".join(lines), (replace(reply, options=options), memory.but(offers=offers)))

    def _definitions(self, place: Place, quoted: str, memory: Memory) -> dict[str, Source]:
        """The longest terms come first, since they are the least likely to be everyday words."""
        found: dict[str, tuple[Place, int]] = {}
        for document_id in self.references.defining(place[0]):
            for position, article in enumerate(self.snapshot.articles(document_id)):
                where = document_id, position
                for each in defined_terms(article.text):
                    if not each.only_for or where == place or place in self.references.cited_by(where, each.only_for):
                        found.setdefault(each.term, (where, each.offset))
        used = {}
        for term in sorted(found, key=lambda term: (-len(term), quoted.find(term))):
            if term in quoted:
                quoted = quoted.replace(term, " ")  # so that a shorter term inside it does not count
                if found[term][0] != place:
                    used[term] = self._defining_clause(*found[term], memory)
        return used

    def _defining_clause(self, place: Place, offset: int, memory: Memory) -> Source:
        profile = self.snapshot.profile(*place)
        holding = [number for number, clause in enumerate(profile.clauses) if offset in range(*clause.own)]
        if profile.is_short or not holding:
            return self.replies.source_at(place)
        return self.replies.source_at(place, holding, self.builder.build(memory))

    @staticmethod
    def _still_there(source: Source, clauses: tuple[int, ...]) -> tuple[int, ...]:
        """An import may have shortened the article since it was quoted."""
        return tuple(number for number in clauses if number < len(source.profile.clauses))
