"""What a connector needs of the application that it is mounted in, which may be plain Rasa's."""

from collections.abc import Coroutine
from typing import Any

from sanic import Sanic

from adjutant.server.conversations.log import TurnLog
from adjutant.server.gate.gate import Gate
from adjutant.server.settings import ServerSettings, assistant_id
from adjutant.storage.database import open_database


def gate_of(app: Sanic) -> Gate | None:
    """Only a Rasa project without Adjutant's tracker store has no gate."""
    return getattr(app.ctx, "gate", None)


def log_of(app: Sanic, settings: ServerSettings) -> TurnLog:
    gate = gate_of(app)
    return gate.log if gate else TurnLog(open_database(settings), assistant_id(settings))


def in_background(app: Sanic, work: Coroutine[Any, Any, None]) -> None:
    """Start work that a stop waits for."""
    gate = gate_of(app)
    (gate.background if gate else app.add_task)(work)
