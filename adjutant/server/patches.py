"""Every change that is made to Rasa's internals. tests/server/test_patches.py fails when a target changes."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import rasa.constants
import rasa.core.processor
import rasa.engine.runner.dask
from jsonschema.validators import validator_for
from rasa.core.actions.action import RemoteAction
from rasa.core.agent import Agent
from rasa.core.lock_store import LockStore
from rasa.core.tracker_store import TrackerStore
from rasa.shared.utils.schemas.events import EVENT_SCHEMA, SLOT_SET
from sanic import Sanic


def speed_up() -> None:
    """Take needless work out of every turn. Nothing that Rasa computes changes."""
    RemoteAction._validate_action_result = _validate_action_result
    # The processor deep-copies events and parses only to hand them to a debug log, whether or not that is on.
    rasa.core.processor.copy = SimpleNamespace(deepcopy=lambda value: value)
    rasa.engine.runner.dask.dask = SimpleNamespace(get=run_graph)


def _validator(event: dict[str, Any]) -> Any:
    schema = RemoteAction.action_response_format_spec()
    schema["properties"]["events"] = {"type": "array", "items": event}
    return validator_for(schema)(schema)


_ANY_EVENTS = _validator(EVENT_SCHEMA)
_SLOT_EVENTS = _validator(EVENT_SCHEMA | {"oneOf": [SLOT_SET]})


def _validate_action_result(_action: RemoteAction, result: dict[str, Any]) -> bool:
    """Rasa checks the schema itself on every call, and then tries each event as each of 23 kinds."""
    if not _SLOT_EVENTS.is_valid(result):
        _ANY_EVENTS.validate(result)
    return True


def run_graph(graph: dict[str, tuple[Any, ...]], targets: list[str]) -> list[Any]:
    """`dask.get` plans a schedule for each of a turn's three graphs, though their few nodes run one by one."""
    results: dict[str, Any] = {}

    def result(name: str) -> Any:
        if name not in graph:
            return name
        if name not in results:
            node, *needs = graph[name]
            results[name] = node(*map(result, needs)) if callable(node) else graph[name]
        return results[name]

    return [result(target) for target in targets]


def use_tracker_store(agent: Agent, store: TrackerStore) -> None:
    """Rasa wraps every store in one that hides a failed read or write, and carries on from memory."""
    store.domain = agent.domain
    agent.tracker_store = agent.processor.tracker_store = store


class _AlreadyLocked(LockStore):
    @asynccontextmanager
    async def lock(self, conversation_id: str) -> AsyncIterator[None]:
        yield


def take_lock_store(agent: Agent) -> LockStore:
    """Hand the agent's lock to the gate, which must hold it until the turn is written."""
    store, agent.lock_store = agent.lock_store, _AlreadyLocked()
    return store


def route_messages(agent: Agent, handle_message: Any) -> None:
    """Under plain `rasa run`, every connector calls this method of the agent."""
    agent.handle_message = handle_message


def running_apps() -> list[Sanic]:
    """The application of plain `rasa run` or `rasa shell`, which Rasa hands to no code of a project's."""
    return list(Sanic._app_registry.values())


def keep_global_settings_in(folder: Path) -> None:
    """A first training turns telemetry on in the user's own settings, for every Rasa project, even while it is off."""
    rasa.constants.GLOBAL_USER_CONFIG_PATH = str(folder / "global.yml")
