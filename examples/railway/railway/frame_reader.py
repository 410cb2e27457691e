"""The last NLU component: it turns what the CRF tagged into the ten attributes, with their values."""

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
from railway.sources import load_network
from railway.turns import Heard, read_turn


@DefaultV1Recipe.register(DefaultV1Recipe.ComponentType.ENTITY_EXTRACTOR, is_trainable=False)
class FrameReader(GraphComponent):
    """Gives Rasa a message's intent and values, read in the light of the conversation."""

    @classmethod
    def create(
        cls,
        config: dict[str, Any],
        model_storage: ModelStorage,
        resource: Resource,
        execution_context: ExecutionContext,
    ) -> "FrameReader":
        return cls()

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
            turn = read_turn(Heard(message.get("text"), tagged, ranking), slots, _asked(tracker), load_network(), now())
            entities = [
                {"entity": m.name, "value": m.value, "start": m.start, "end": m.end, "confidence_entity": m.confidence}
                for m in {mention.name: mention for mention in turn.mentions}.values()
            ]
            # domain.yml maps each group to the slot of its name. Unlike a mention, it replaces nothing in the register.
            entities += [
                {"entity": "carried", "group": slot, "value": value, "start": 0, "end": 0}
                for slot, value in turn.carried.items()
            ]
            message.set("intent", {"name": turn.intent, "confidence": turn.confidence}, add_to_output=True)
            message.set("entities", [entity | {"extractor": "FrameReader"} for entity in entities], add_to_output=True)
        return messages


def _asked(tracker: DialogueStateTracker | None) -> str:
    act = tracker and tracker.get_last_event_for(ActionExecuted, action_names_to_exclude=[LISTEN])
    return act.action_name.removeprefix("action_request_").removeprefix("action_confirm_") if act else ""
