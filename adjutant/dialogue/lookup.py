"""Answering a citation."""

from dataclasses import replace

from adjutant.dialogue.citations import Lookup, position_of, typed_citation
from adjutant.dialogue.memory import Asked, Cited, Memory, Offer
from adjutant.dialogue.message import Message
from adjutant.dialogue.replies import Outcome, answer, prompt
from adjutant.dialogue.situation import Situation

_MOST_DOCUMENTS = 12


def citation(message: Message) -> Outcome | None:
    parts = message.now.questions.parts
    lookup = typed_citation(message.now.shelf, message.text, parts)
    if lookup is None:
        return None
    reply, memory = _look_up(message.now, lookup, message.text, message.heard())
    # 第一條 also means "the first one". Where more words follow and no such article exists, it does.
    ordinal = reply.kind != "answer" and (lookup.exact or not lookup.named)
    if ordinal and len(parts.own_words(lookup.rest)) > 1:
        return None
    return replace(reply, question=message.text), memory


def _look_up(now: Situation, lookup: Lookup, text: str, memory: Memory) -> Outcome:
    """A citation with no name is of the document last quoted. A shortened name is offered, never guessed."""
    shelf, last = now.shelf, memory.answered
    documents = lookup.documents if lookup.named or not last else shelf.named(last.document)
    if not documents and not lookup.named:
        asking = memory.but(question=Asked(text=text))
        return prompt("clarify", now.say("which_document"), [], asking, awaiting="subject")
    # A follow-up that built on the citation's own words would rewrite the document's name.
    memory = memory.but(question=None)
    if not documents:
        return prompt("no_answer", now.say("no_document"), [], memory)
    positions = ((i, position_of(shelf, i, lookup.number)) for i in documents[:_MOST_DOCUMENTS])
    places = [(i, position) for i, position in positions if position is not None]
    if not places:
        name = shelf.edition.documents[documents[0]].name
        return prompt("no_answer", now.say("no_article", document=name), [], memory)
    profiles = [shelf.profile(*place) for place in places]
    cited = [Cited(document=profile.document.name, article=profile.article.label) for profile in profiles]
    if len(places) == 1 and (lookup.exact or not lookup.named):
        topic = Asked(text=profiles[0].gist.title) if profiles[0].gist else None
        return answer(now, places[0], cited[0], memory.but(question=topic))
    offers = [Offer(title=f"{each.document}{each.article}", does="open", cited=each) for each in cited]
    return prompt("clarify", now.say("which_of_these"), offers, memory, awaiting="choice")
