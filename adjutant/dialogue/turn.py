"""What a message is, given the conversation so far: a choice, small talk, a citation, a reply to us, or a question."""

from typing import Literal

from adjutant.dialogue.answering import search
from adjutant.dialogue.choosing import choice, refusal, search_for, take
from adjutant.dialogue.clarifying import ask_missing, confirm
from adjutant.dialogue.lookup import citation
from adjutant.dialogue.memory import Asked
from adjutant.dialogue.message import Message
from adjutant.dialogue.refining import reply_to_us
from adjutant.dialogue.replies import Outcome, chat, prompt
from adjutant.dialogue.status import declaration, declared, denial
from adjutant.text.terms import squeeze
from adjutant.understanding.parse import QUESTION_INTENTS

Act = Literal["search", "confirm", "ask"]


def outcome(message: Message, act: Act) -> Outcome:
    readings = (choice, citation, denial, declaration, _small_talk, reply_to_us)
    return next(filter(None, (reading(message) for reading in readings)), None) or _question(message, act)


def _small_talk(message: Message) -> Outcome | None:
    now, memory, intent = message.now, message.memory, message.parse.intent
    if memory.awaiting == "facet" and now.questions.facets.said(message.text):
        return None
    if intent == "deny" or (memory.awaiting and squeeze(message.text) in map(squeeze, now.say["dont_know"])):
        return refusal(message)
    if intent == "affirm" and memory.proposal:
        return search_for(message, memory.proposal)
    if intent == "affirm" and memory.offers and memory.answered is None:
        if len(memory.offers) == 1:
            return take(message, memory.offers[0])
        return prompt("clarify", now.say("which_of_these"), memory.offers, memory, awaiting=memory.awaiting)
    if intent in ("greet", "help"):
        return chat(now.say(intent) + (f"\n{now.say('sample')}" if now.shelf.sample else ""), memory)
    return chat(now.say(intent), memory) if intent and intent not in QUESTION_INTENTS else None


def _question(message: Message, act: Act) -> Outcome:
    now, before, last = message.now, message.memory, message.memory.question
    previous = before.answered or (last.previous if last else None)
    document = previous.document if previous else None
    completed = now.questions.complete(now.shelf, message.parse, last, document, now.leaning)
    asked = Asked(text=completed.text, follows=completed.follows, focus=completed.focus)
    memory = message.heard(completed.text if completed.follows else None)
    if last and completed.follows:
        said = now.questions.facets.said(completed.focus)
        given = {name: titles for name, titles in last.given.items() if name not in said}
        asked = asked.copy(update={"previous": previous, "given": given})
        memory = memory.but(intent=before.intent) if completed.follows == "swap" else memory
    memory = memory.but(status=memory.status | declared(message))
    if act == "confirm":
        return confirm(now, asked, memory)
    return (ask_missing(now, asked, memory) if act == "ask" else None) or search(now, asked, memory)
