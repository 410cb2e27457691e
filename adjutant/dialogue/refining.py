"""Adding the user's reply to the question in hand."""

from itertools import pairwise

from adjutant.dialogue.answering import search
from adjutant.dialogue.lookup import citation
from adjutant.dialogue.memory import Asked, Memory, Titles
from adjutant.dialogue.message import Message
from adjutant.dialogue.replies import Outcome
from adjutant.dialogue.situation import Situation
from adjutant.ranking.facets import conflicts
from adjutant.text.terms import squeeze

_LONGEST_REPLY = 20


def reply_to_us(message: Message) -> Outcome | None:
    """Free text in reply to our question, unless it is a whole new question."""
    now, memory, text = message.now, message.memory, message.text
    if not memory.question or memory.awaiting in (None, "yes") or len(squeeze(text)) > _LONGEST_REPLY:
        return None
    if memory.awaiting == "request":
        if len("".join(now.questions.parts.own_words(text))) > 1:
            return None
        whole = f"{memory.question.text} {text}"
        return search(now, Asked(text=whole), message.heard(whole))
    if message.asks and (memory.awaiting != "facet" or message.beyond_facets() > 1):
        return None
    if memory.awaiting == "subject":
        completed = message.reworded(f"{text} {memory.question.text}")
        return citation(completed) or search(now, Asked(text=completed.text), completed.heard())
    values = now.questions.facets.said(text)
    if conflicts(values, now.questions.facets.said(memory.question.text)):
        return None
    said = {name: tuple(sorted(titles)) for name, titles in values.items()}
    outcome = refined(now, memory, text, said)
    if said and outcome[0].kind != "answer":
        # The reply's other words may have led the search astray.
        plainer = refined(now, memory, "", said)
        outcome = plainer if plainer[0].kind == "answer" else outcome
    return outcome if said or _bears_on(message, outcome[1]) else None


def refined(now: Situation, memory: Memory, words: str, given: Titles) -> Outcome:
    """The question in hand, with what the user has added to it."""
    facets = now.questions.facets.all
    stated = {
        name: titles for name, titles in given.items() if facets[name].remembered and not facets[name].denied(words)
    }
    memory = memory.but(status=memory.status | stated)
    asked = memory.question or Asked(text="")
    text = asked.text
    for name, titles in given.items():
        if (said := facets[name].said(text)) and not said & set(titles):
            text = now.questions.swapper.swapped(text, facets[name].values[titles[0]].word)
    replied = memory.awaiting is not None
    asked = asked.copy(update={"text": f"{words} {text}".strip(), "given": asked.given | given, "replied": replied})
    return search(now, asked, memory)


def _bears_on(message: Message, after: Memory) -> bool:
    """Whether the message's words are in the article that it led to. If not, they were a new topic."""
    shelf = message.now.shelf
    cited = after.answered or next((offer.cited for offer in after.offers), None)
    place = shelf.place(cited.document, cited.article) if cited else None
    if place is None:
        return False
    profile = shelf.profile(*place)
    held = "|".join((profile.name, profile.aliases, profile.heading, profile.label, profile.text, *profile.phrases))
    return any(a + b in held for a, b in pairwise(message.now.questions.parts.own_words(message.text)))
