"""Every change that is made to Rasa's internals. tests/server/test_patches.py fails when a target changes."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

from rasa.core.actions.action import RemoteAction
from rasa.core.agent import Agent
from rasa.core.lock_store import LockStore
from rasa.core.tracker_store import TrackerStore
from sanic import Sanic


def speed_up() -> None:
    """Take work that is the same for every turn out of the turn. Nothing that Rasa computes changes."""
    _validate_with_one_validator()


def _validate_with_one_validator() -> None:
    """Rasa builds the schema of an action's reply, and checks the schema itself, on every call."""
    from jsonschema.validators import validator_for

    schema = RemoteAction.action_response_format_spec()
    validator = validator_for(schema)(schema)

    def validate(_action: RemoteAction, result: dict[str, Any]) -> bool:
        validator.validate(result)
        return True

    RemoteAction._validate_action_result = validate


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
