"""A tracker store that keeps the slots and the last few turns, so that turn 300 costs what turn 10 does."""

import asyncio
import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from rasa.core.tracker_store import TrackerStore
from rasa.shared.core.events import ActionExecuted, ActiveLoop, BotUttered, Event, SlotSet, UserUttered
from rasa.shared.core.trackers import DialogueStateTracker

from adjutant.server.conversations.log import TurnLog
from adjutant.server.replies import data_of

TURNS_KEPT = 5


@dataclass
class PendingTracker:
    """What a turn in hand has saved. The gate writes it in the same transaction as the turn."""

    events: str | None = None


class BoundedTrackerStore(TrackerStore):
    """Keeps Rasa's trackers in the log's database, cut to the slots and the last few turns."""

    def __init__(self, log: TurnLog) -> None:
        super().__init__(None)
        self._log = log
        self._held: dict[str, PendingTracker] = {}

    @contextmanager
    def hold(self, conversation: str) -> Iterator[PendingTracker]:
        self._held[conversation] = PendingTracker()
        try:
            yield self._held[conversation]
        finally:
            del self._held[conversation]

    async def retrieve(self, sender_id: str) -> DialogueStateTracker | None:
        events = await asyncio.to_thread(self._log.tracker, sender_id)
        if events is None:
            return None
        # A slot may have left the domain since the tracker was stored.
        known = {slot.name for slot in self.domain.slots}
        kept = [event for event in json.loads(events) if event["event"] != "slot" or event["name"] in known]
        return DialogueStateTracker.from_dict(sender_id, kept, self.domain.slots)

    async def save(self, tracker: DialogueStateTracker) -> None:
        events = json.dumps([_as_stored(event) for event in bounded(tracker)], ensure_ascii=False)
        if held := self._held.get(tracker.sender_id):
            held.events = events
        else:
            await asyncio.to_thread(self._log.keep_tracker, tracker.sender_id, events)

    async def keys(self) -> list[str]:
        return await asyncio.to_thread(self._log.conversations)


def bounded(tracker: DialogueStateTracker) -> list[Event]:
    """The last turns of the session, after the few events that restore the state in which they began."""
    events = _without_documents(tracker.applied_events())
    said = [index for index, event in enumerate(events) if isinstance(event, UserUttered)]
    if len(said) > TURNS_KEPT:
        # A turn begins with the action_listen that awaited its message.
        cut = max((i for i in range(said[-TURNS_KEPT]) if isinstance(events[i], ActionExecuted)), default=0)
        events = _state_after(tracker, events[:cut]) + events[cut:]
    # No policy reads the earlier values of a slot that does not influence the conversation.
    last_set = {event.key: event for event in events if isinstance(event, SlotSet)}
    unfeatured = {name for name, slot in tracker.slots.items() if not slot.influence_conversation}
    return [e for e in events if not (isinstance(e, SlotSet) and e.key in unfeatured and last_set[e.key] is not e)]


def _without_documents(events: list[Event]) -> list[Event]:
    """Without each REPLY, and without the text of one that quotes. No policy reads them, and the log has them."""
    kept: list[Event] = []
    for event in events:
        if not (isinstance(event, BotUttered) and (reply := data_of(event.data))):
            kept.append(event)
        elif reply.get("passages") and kept and isinstance(said := kept[-1], BotUttered):
            kept[-1] = BotUttered("", said.data, said.metadata, said.timestamp)
    return kept


def _state_after(tracker: DialogueStateTracker, events: list[Event]) -> list[Event]:
    then = tracker.init_copy()
    for event in events:
        event.apply_to(then)
    moment = events[-1].timestamp if events else None
    changed = [slot for slot in then.slots.values() if slot.value != slot.initial_value]
    loop = [ActiveLoop(then.active_loop_name, moment)] if then.active_loop_name else []
    return [SlotSet(slot.name, slot.value, moment) for slot in changed] + loop


def _as_stored(event: Event) -> dict[str, Any]:
    return {key: value for key, value in event.as_dict().items() if value is not None or key == "name"}
