"""The first and the last NLU component: one mends the text, and the other reads the ten attributes from it."""

from typing import Any, Optional

from rasa.engine.graph import ExecutionContext, GraphComponent
from rasa.engine.recipes.default_recipe import DefaultV1Recipe
from rasa.engine.storage.resource import Resource
from rasa.engine.storage.storage import ModelStorage
from rasa.shared.core.events import ActionExecuted
from rasa.shared.core.trackers import DialogueStateTracker
from rasa.shared.nlu.training_data.message import Message

from adjutant.dialogue.manager.register import LISTEN
from railway.clock import now
from railway.reading.mentions import Mention
from railway.reading.transcript import Transcript, mend
from railway.sources import load_network
from railway.turns import Heard, read_turn

_TRANSCRIPT = "transcript"


class _Stateless(GraphComponent):
    @classmethod
    def create(
        cls,
        config: dict[str, Any],
        model_storage: ModelStorage,
        resource: Resource,
        execution_context: ExecutionContext,
    ) -> GraphComponent:
        return cls()


# Rasa has no kind of component for this. Extractors run in the order of the pipeline, and take no part in training.
@DefaultV1Recipe.register(DefaultV1Recipe.ComponentType.ENTITY_EXTRACTOR, is_trainable=False)
class TranscriptMender(_Stateless):
    """Gives the segmenter, the CRF and the SVM a text without hesitations and misheard stations."""

    def process(self, messages: list[Message]) -> list[Message]:
        for message in messages:
            transcript = mend(message.get("text"), load_network().stations)
            message.set(_TRANSCRIPT, transcript)
            message.set("text", transcript.text)
        return messages


@DefaultV1Recipe.register(DefaultV1Recipe.ComponentType.ENTITY_EXTRACTOR, is_trainable=False)
class FrameReader(_Stateless):
    """Gives Rasa a message's intent and values, read in the light of the conversation, and its text as written."""

    def process(
        self,
        messages: list[Message],
        tracker: Optional[DialogueStateTracker],  # noqa: UP045 - Rasa's graph check cannot read `X | None`
    ) -> list[Message]:
        slots = tracker.current_slot_values() if tracker else {}
        for message in messages:
            tagged = [
                Mention(e["entity"], e["value"], e["start"], e["end"], e["confidence_entity"])
                for e in message.get("entities", [])
            ]
            ranking = {intent["name"]: intent["confidence"] for intent in message.get("intent_ranking", [])}
            transcript = message.data.pop(_TRANSCRIPT, None) or Transcript.of(message.get("text"))
            metadata = message.get("metadata")
            heard = Heard(transcript, tagged, ranking, metadata if isinstance(metadata, dict) else {})
            turn = read_turn(heard, slots, _asked(tracker), load_network(), now())
            message.set("text", transcript.message)
            message.set("intent", {"name": turn.intent, "confidence": turn.confidence}, add_to_output=True)
            entities = [entity | {"extractor": "FrameReader"} for entity in turn.entities()]
            message.set("entities", entities, add_to_output=True)
        return messages


def _asked(tracker: DialogueStateTracker | None) -> str:
    act = tracker and tracker.get_last_event_for(ActionExecuted, action_names_to_exclude=[LISTEN])
    return act.action_name.removeprefix("action_request_").removeprefix("action_confirm_") if act else ""
