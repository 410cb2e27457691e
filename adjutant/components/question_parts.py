"""Marks whether a message names a subject and asks something of it, for the policy's register."""

from __future__ import annotations

from typing import Any

from rasa.engine.graph import ExecutionContext, GraphComponent
from rasa.engine.recipes.default_recipe import DefaultV1Recipe
from rasa.engine.storage.resource import Resource
from rasa.engine.storage.storage import ModelStorage
from rasa.shared.nlu.training_data.message import Message

from adjutant.dialogue.parts import Parts
from adjutant.settings import Settings


@DefaultV1Recipe.register(DefaultV1Recipe.ComponentType.ENTITY_EXTRACTOR, is_trainable=False)
class QuestionParts(GraphComponent):
    """Adds the marks `subject` and `request`. The CRF's types cannot cover every subject."""

    def __init__(self, parts: Parts) -> None:
        self._parts = parts

    @classmethod
    def create(
        cls,
        config: dict[str, Any],
        model_storage: ModelStorage,
        resource: Resource,
        execution_context: ExecutionContext,
    ) -> QuestionParts:
        return cls(Parts(Settings.load().data / "lexicon"))

    def process(self, messages: list[Message]) -> list[Message]:
        for message in messages:
            text = message.get("text") or ""
            given = {"subject": self._parts.has_subject(text), "request": self._parts.has_request(text)}
            # A question is as doubtful as the words that say what it is about. Without a span, it is as the whole.
            spans = self._subject_spans(message) if (message.get("metadata") or {}).get("asr_words") else []
            marks = [{"entity": name} | span for name in given if given[name] for span in spans or [{}]]
            # Not among the entities, where `rasa test` would fail on one that has no span.
            message.set("marks", marks, add_to_output=True)
        return messages

    def _subject_spans(self, message: Message) -> list[dict[str, Any]]:
        """Each word or entity that has a telling character, since 請 alone is general and 請假 is not."""
        places = self._parts.subject_places(message.get("text"))
        words = [(token.start, token.end) for token in message.get("text_tokens", ())]
        words += [(entity["start"], entity["end"]) for entity in message.get("entities", ())]
        return [{"start": a, "end": b} for a, b in sorted(set(words)) if not places.isdisjoint(range(a, b))]
