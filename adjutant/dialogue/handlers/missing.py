"""Asking back before any search, when a question lacks its subject or asks nothing of it."""

from collections.abc import Callable
from dataclasses import dataclass

from adjutant.dialogue.answer.proposing import Proposer
from adjutant.dialogue.answer.replies import prompt
from adjutant.dialogue.memory import Memory, Offer
from adjutant.dialogue.parts import Parts
from adjutant.dialogue.question.templates import Templates
from adjutant.dialogue.turn import Outcome
from adjutant.dialogue.wording import Wording
from adjutant.search.query import Query
from adjutant.search.snapshot import Snapshot
from adjutant.understanding.parse import QUESTION_INTENTS


@dataclass(frozen=True)
class MissingParts:
    """要多久 is asked what it is about, and a bare topic is offered questions generated from templates."""

    snapshot: Snapshot
    query: Callable[[str], Query]
    templates: Templates
    proposer: Proposer
    parts: Parts
    say: Wording

    def ask(self, memory: Memory) -> Outcome | None:
        """None when the question in memory is to be searched as it is."""
        text = memory.saved.text
        if not self.parts.has_subject(text):
            message = self.templates.missing_subject[memory.intent or "what"]
            return prompt("clarify", message, [], memory, awaiting="subject")
        if self.parts.has_request(text):
            return None
        known = self.snapshot.index.search(self.query(text).weights, 1).frequencies
        # There is no point in asking about a word that no document holds, in its own form or the glossary's.
        if not any(count for term, count in known.items() if len(term) > 1) or not text[0].isalnum():
            return None
        topic = self.parts.topic(text)
        # A topic that the CRF does not know, or knows only in part, is asked about as an event.
        whole = [entity for entity in memory.entities if entity["text"] == topic and entity["type"] != "time"]
        entities = whole or [{"type": "event", "text": topic}]
        questions = self.proposer.questions(memory, entities, reversed(QUESTION_INTENTS))
        if not questions:
            return None
        offers = [Offer(title=question, does="search", text=question) for question in questions]
        return prompt("clarify", self.say("missing_request", topic=topic), offers, memory, awaiting="request")
