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
    """Adds the entities `subject` and `request`, which have no span. The CRF's types cannot cover every subject."""

    def __init__(self, parts: Parts) -> None:
        self._parts = parts

    @classmethod
    def create(
        cls, config: dict[str, Any], model_storage: ModelStorage, resource: Resource, execution_context: ExecutionContext
    ) -> QuestionParts:
        return cls(Parts(Settings.load().data / "lexicon"))

    def process(self, messages: list[Message]) -> list[Message]:
        for message in messages:
            text = message.get("text") or ""
            given = {"subject": self._parts.has_subject(text), "request": self._parts.has_request(text)}
            marks = [{"entity": name, "value": True, "extractor": "QuestionParts"} for name in given if given[name]]
            message.set("entities", message.get("entities", []) + marks, add_to_output=True)
        return messages
