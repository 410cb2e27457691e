"""Asking back before any search: for what is missing, or to confirm what is doubtful."""

from adjutant.dialogue.answering import generate
from adjutant.dialogue.memory import Asked, Memory, Offer
from adjutant.dialogue.replies import Outcome, prompt
from adjutant.dialogue.situation import Situation
from adjutant.understanding.parse import QUESTION_INTENTS


def ask_missing(now: Situation, asked: Asked, memory: Memory) -> Outcome | None:
    """None when the question is to be searched as it is."""
    parts = now.questions.parts
    memory = memory.but(question=asked)
    if not parts.has_subject(asked.text):
        return prompt("clarify", now.templates.missing_subject[memory.intent or "what"], [], memory, awaiting="subject")
    if parts.has_request(asked.text):
        return None
    known = now.shelf.index.search(now.questions.query(asked.text).weights, 1).frequencies
    # There is no point in asking about a word that no document holds, in its own form or the glossary's.
    if not any(count for term, count in known.items() if len(term) > 1) or not asked.text[0].isalnum():
        return None
    topic = "".join(filter(str.isalnum, asked.text)).rstrip("呢咧啊")
    # A topic that the CRF does not know, or knows only in part, is asked about as an event.
    whole = [entity for entity in memory.entities if entity["text"] == topic and entity["type"] != "time"]
    generated = generate(now, asked.text, memory.but(entities=whole or [{"type": "event", "text": topic}]))
    best = [next((g.text for g in generated if g.intent == intent), None) for intent in reversed(QUESTION_INTENTS)]
    offers = [Offer(title=text, does="search", text=text) for text in best if text]
    return prompt("clarify", now.say("missing_request", topic=topic), offers, memory, awaiting="request")


def confirm(now: Situation, asked: Asked, memory: Memory) -> Outcome:
    offers = [Offer(title=now.say("yes"), does="search", text=asked.text), Offer(title=now.say("no"), does="reject")]
    message = now.say("confirm", question=asked.text)
    return prompt("clarify", message, offers, memory.but(question=asked), awaiting="yes", proposal=asked.text)
