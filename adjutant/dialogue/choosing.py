"""Choosing what is on offer, or turning it down."""

import re

from adjutant.dialogue.answering import ask_facet, open_cited, reject, search
from adjutant.dialogue.corrected import OPTION_NUMBER
from adjutant.dialogue.memory import Asked, Offer
from adjutant.dialogue.message import Message
from adjutant.dialogue.own_answers import open_correction
from adjutant.dialogue.refining import refined
from adjutant.dialogue.replies import Outcome, chat
from adjutant.dialogue.searching import rejection
from adjutant.text.terms import squeeze

_PAYLOAD = re.compile(r"#[0-9a-f]{8}")


def choice(message: Message) -> Outcome | None:
    """By payload, by title, or by its number where the options were numbered."""
    now, memory, typed = message.now, message.memory, squeeze(message.text)
    number = OPTION_NUMBER.fullmatch(typed)
    for i, offer in enumerate(memory.offers, 1):
        numbered = number and int(number[1]) == i and memory.answered is None
        if message.text == offer.option.payload or typed == squeeze(offer.title) or numbered:
            return take(message, offer)
    if _PAYLOAD.fullmatch(message.text):
        return chat(now.say("stale"), memory)
    return chat(now.say("no_such_number"), memory) if number else None


def take(message: Message, offer: Offer) -> Outcome:
    now, memory = message.now, message.memory
    facet = now.questions.facets.all.get(offer.text)
    if offer.does == "open" and offer.cited:
        return open_cited(now, offer.cited, memory)
    if offer.does == "own":
        return open_correction(now, now.corrected.by_id.get(offer.text), memory)
    if offer.does == "search":
        return search_for(message, offer.text, offer.within)
    if offer.does == "facet" and facet:
        return refined(now, memory, "", {facet.name: (offer.title,)})
    if offer.does == "change" and facet:
        others = tuple(title for title in facet.values if (title,) != memory.status.get(facet.name))
        return ask_facet(facet, others, memory.but(status={}))
    return refusal(message)


def search_for(message: Message, text: str, within: str | None = None) -> Outcome:
    now, last = message.now, message.memory.question
    if last and last.text == text and not within:
        return search(now, last, message.memory)
    memory = message.reworded(text).heard()
    asked = Asked(text=text, within=within, given=last.given if last and not within else {})
    # What was turned down for the question that this one rewords stays turned down.
    carried = [rejection(now, asked, r.cited) for r in memory.rejected[-1:] if memory.proposal == text]
    return search(now, asked, memory.but(rejected=(*memory.rejected, *carried)))


def refusal(message: Message) -> Outcome:
    memory = message.memory
    return reject(message.now, memory.but(question=None) if memory.awaiting in ("yes", "subject") else memory)
