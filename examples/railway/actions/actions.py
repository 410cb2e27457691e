"""One Rasa action for each of the assistant's acts."""

from typing import Any

from railway.acts import ACTS, perform
from rasa_sdk import Action, Tracker
from rasa_sdk.events import AllSlotsReset, SlotSet
from rasa_sdk.executor import CollectingDispatcher

from adjutant.server.replies import send


def _action(act: str) -> type[Action]:
    class RailwayAction(Action):
        """Carries out one act, and sends its reply."""

        def name(self) -> str:
            return act

        async def run(self, dispatcher: CollectingDispatcher, tracker: Tracker, domain: Any) -> list[dict[str, Any]]:
            outcome = perform(act, tracker.slots, tracker.latest_message)
            send(dispatcher, tracker, outcome.reply)
            return [SlotSet(name, value) for name, value in outcome.slots.items()]

    return RailwayAction


class StartOver(Action):
    """Forgets the whole trip, and asks for a new question."""

    def name(self) -> str:
        return "action_start_over"

    async def run(self, dispatcher: CollectingDispatcher, tracker: Tracker, domain: Any) -> list[dict[str, Any]]:
        send(dispatcher, tracker, perform("action_request_question", {}, {}).reply)
        return [AllSlotsReset()]


# rasa-sdk registers every subclass of Action that is still alive.
ACTIONS = [_action(act) for act in ACTS]
