"""One action for each act that the policy chooses among."""

import asyncio
from typing import Any

from rasa_sdk import Action, Tracker
from rasa_sdk.events import SlotSet
from rasa_sdk.executor import CollectingDispatcher

from adjutant.actions.service import assistant
from adjutant.dialogue.memory import Memory
from adjutant.dialogue.turn import Act
from adjutant.server.gate.masking import mask
from adjutant.server.replies import send
from adjutant.understanding.parse import Entity, Parse

Events = list[dict[str, Any]]


def _parse(message: dict[str, Any]) -> Parse:
    # A question that is asked in place of a phone number has passed the gate as it was typed.
    text = mask(message.get("text") or "")
    intents = {intent["name"]: intent["confidence"] for intent in message.get("intent_ranking") or ()}
    spans = [(e["entity"], e["start"], e["end"]) for e in message.get("entities") or () if "start" in e]
    return Parse(text, intents, tuple(Entity(kind, text[start:end], start, end) for kind, start, end in spans))


async def _carry_out(act: Act, dispatcher: CollectingDispatcher, tracker: Tracker) -> Events:
    parse, before = _parse(tracker.latest_message), Memory.from_slots(tracker.slots)
    # On a thread, since a blocking call here would stall every user.
    reply, after = await asyncio.to_thread(lambda: assistant().respond(parse, before, act))
    send(dispatcher, tracker, reply)
    return [SlotSet(name, value) for name, value in after.as_slots().items() if value != tracker.slots.get(name)]


class Search(Action):
    """Answers from the library, when the policy finds the question complete."""

    def name(self) -> str:
        return "action_search"

    async def run(self, dispatcher: CollectingDispatcher, tracker: Tracker, domain: Any) -> Events:
        return await _carry_out("search", dispatcher, tracker)


class Confirm(Action):
    """Checks a doubtful reading with the user, when the policy chooses that over searching."""

    def name(self) -> str:
        return "action_confirm"

    async def run(self, dispatcher: CollectingDispatcher, tracker: Tracker, domain: Any) -> Events:
        # In the middle of a form, the yes would be taken for the form's answer.
        return await _carry_out("ask" if tracker.active_loop_name else "confirm", dispatcher, tracker)


class Ask(Action):
    """Asks for what a question lacks, when the policy finds it incomplete."""

    def name(self) -> str:
        return "action_ask"

    async def run(self, dispatcher: CollectingDispatcher, tracker: Tracker, domain: Any) -> Events:
        return await _carry_out("ask", dispatcher, tracker)
