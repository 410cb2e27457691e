"""What a message is, given the conversation so far: a choice, a corrected question, a citation, and so on."""

from typing import Literal

from adjutant.dialogue.answering import search
from adjutant.dialogue.choosing import choice, refusal, search_for, take
from adjutant.dialogue.citations import typed_citation
from adjutant.dialogue.clarifying import ask_missing, confirm
from adjutant.dialogue.lookup import citation
from adjutant.dialogue.memory import Asked
from adjutant.dialogue.message import Message
from adjutant.dialogue.own_answers import also_offering, corrected
from adjutant.dialogue.refining import reply_to_us
from adjutant.dialogue.replies import Outcome, chat, prompt
from adjutant.dialogue.status import declaration, declared, denial
from adjutant.text.terms import squeeze
from adjutant.understanding.parse import QUESTION_INTENTS

Act = Literal["search", "confirm", "ask"]


def outcome(message: Message, act: Act) -> Outcome:
    readings = (choice, own_question, citation, denial, declaration, _small_talk, reply_to_us)
    return next(filter(None, (reading(message) for reading in readings)), None) or _question(message, act)


def own_question(message: Message) -> Outcome | None:
    """A message that a clerk has corrected, unless the conversation gives it another meaning."""
    if not message.now.corrected.by_id or _replies(message) or _leans_on_topic(message):
        return None
    memory = message.heard().but(status=message.memory.status | declared(message))
    return corrected(message.now, Asked(text=message.text), memory)


def _replies(message: Message) -> bool:
    """Whether it answers our question, or accepts or turns down what was shown."""
    questions, memory = message.now.questions, message.memory
    if message.asks or not (memory.awaiting or memory.offers):
        return False
    if memory.awaiting == "facet" and questions.facets.said(message.text) and message.beyond_facets() <= 1:
        return True
    bare = not questions.parts.has_request(message.text)
    return message.parse.intent in ("affirm", "deny") or (memory.awaiting == "subject" and bare)


def _leans_on_topic(message: Message) -> bool:
    """Whether it has no subject but that of the question before it. Its correction may then be about another."""
    questions, last = message.now.questions, message.memory.question
    if last is None or not questions.parts.own_words(last.text) or squeeze(last.text) == squeeze(message.text):
        return False
    settled = questions.followups.by_form(message.text, last)
    if not (settled and settled.follows) or message.parse.intent not in (None, *QUESTION_INTENTS):
        return False
    return typed_citation(message.now.shelf, last.text, questions.parts) is None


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
    missing = ask_missing(now, asked, memory) if act == "ask" else None
    result = (corrected(now, asked, memory) or missing) if missing else search(now, asked, memory)
    if completed.follows == "aspect":
        who = now.corrected.who(asked.text, memory.status, asked.given)
        alone = now.corrected.same(message.text, who, memory.status)
        return also_offering(now, alone[0], result) if alone else result
    return result
