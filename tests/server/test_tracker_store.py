import asyncio

from rasa.shared.core.domain import Domain
from rasa.shared.core.events import ActionExecuted, ActiveLoop, SlotSet, UserUttered

from adjutant.server.conversations.log import TurnLog
from adjutant.server.rasa.tracker_store import TURNS_KEPT, BoundedTrackerStore
from adjutant.storage.database import open_database


def domain(*slots):
    return Domain.from_dict({"slots": {name: {"type": "text", "mappings": [{"type": "custom"}]} for name in slots}})


def test_policies_see_the_same_recent_states_as_on_the_whole_tracker(settings):
    store = BoundedTrackerStore(TurnLog(open_database(settings), "echo"))
    store.domain = domain("early", "toggled")
    whole = store.init_tracker("user")
    for turn in range(20):
        events = [ActionExecuted("action_listen"), UserUttered(str(turn), {"name": f"i{turn}"}), ActionExecuted("act")]
        events += [SlotSet("early", "set"), ActiveLoop("form")] if turn == 0 else []
        events += [SlotSet("toggled", "set" if turn % 2 else None)]
        kept = asyncio.run(store.get_or_create_tracker("user", append_action_listen=False))
        for event in events:
            whole.update(event)
            kept.update(event)
        asyncio.run(store.save(kept))
    kept = asyncio.run(store.retrieve("user"))
    assert len(kept.events) < len(whole.events) / 3
    assert kept.past_states(store.domain)[1:] == whole.past_states(store.domain)[-2 * TURNS_KEPT :]

    store.domain = domain("early")
    assert asyncio.run(store.retrieve("user")).get_slot("early") == "set"
