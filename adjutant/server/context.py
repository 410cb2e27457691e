"""What the server hands to the web chat, the console and the connectors."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any

import sqlalchemy as sa

from adjutant.server.conversations.log import TurnLog
from adjutant.server.conversations.quotations import Quotations
from adjutant.server.gate.gate import Gate
from adjutant.server.settings import ServerSettings


@dataclass(frozen=True)
class Context:
    """One for each server."""

    settings: ServerSettings
    database: sa.engine.Engine
    gate: Gate
    log: TurnLog
    quotations: Quotations
    query: Callable[..., Awaitable[Any]]  # `await query(name, **arguments)` runs one of the project's QUERIES
    url: str  # the private listener's, without a trailing slash
