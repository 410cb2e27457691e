"""Calling the supervised action server."""

import asyncio
import json
import socket
from contextlib import suppress
from itertools import count
from typing import Any

from rasa.utils.endpoints import ClientResponseError, EndpointConfig

from adjutant.errors import AdjutantError
from adjutant.server.processes.children import LONGEST_LINE
from adjutant.server.processes.supervisor import Supervisor

_QUERY_SECONDS = 120
_STOPPED = "The action server stopped before it answered."


class NotOfferedError(AdjutantError):
    """The project has no action or query of that name."""


class _Calls:
    """One action server's socket. Each line is a numbered call, or its answer, which comes whenever it is ready."""

    def __init__(self, end: socket.socket) -> None:
        self.end = end
        self._numbers = count()
        self._waiting: dict[int, asyncio.Future[tuple[str, Any]]] = {}
        self._streams = asyncio.create_task(asyncio.open_unix_connection(sock=end, limit=LONGEST_LINE))
        self.listening = asyncio.create_task(self._listen())

    async def call(self, query: str | None, arguments: Any) -> tuple[str, Any]:
        _, writer = await asyncio.shield(self._streams)
        if self.listening.done() or writer.is_closing():
            return "failed", _STOPPED
        number = next(self._numbers)
        self._waiting[number] = asyncio.get_running_loop().create_future()
        try:
            writer.write(json.dumps([number, query, arguments]).encode() + b"\n")
            return await self._waiting[number]
        finally:
            del self._waiting[number]

    async def _listen(self) -> None:
        reader, writer = await self._streams
        try:
            # A server that is killed may leave half a line.
            with suppress(OSError, ValueError):
                async for line in reader:
                    self._settle(*json.loads(line))
        finally:
            writer.close()
            for number in self._waiting:
                self._settle(number, "failed", _STOPPED)

    def _settle(self, number: int, outcome: str, value: Any) -> None:
        if number in self._waiting and not self._waiting[number].done():
            self._waiting[number].set_result((outcome, value))


class ActionClient(EndpointConfig):
    """Rasa's action endpoint, without HTTP, which would take a tenth of a quick turn."""

    def __init__(self, supervisor: Supervisor) -> None:
        super().__init__("the supervised action server")
        self._supervisor = supervisor
        self._calls: _Calls | None = None

    async def request(self, **call: Any) -> Any:
        return await self._call(None, call["json"])

    async def query(self, name: str, **arguments: Any) -> Any:
        """Call one of the project's QUERIES. Raises AdjutantError, with the cause, when it gives no result."""
        try:
            return await asyncio.wait_for(self._call(name, arguments), _QUERY_SECONDS)
        except asyncio.TimeoutError:
            raise AdjutantError(f"The action server did not answer within {_QUERY_SECONDS} s.") from None

    async def close(self) -> None:
        if self._calls:
            self._calls.listening.cancel()
            await asyncio.wait([self._calls.listening])

    async def _call(self, query: str | None, arguments: Any) -> Any:
        if (end := self._supervisor.calls) is None:
            raise AdjutantError(self._supervisor.fault)
        if self._calls is None or self._calls.end is not end:
            self._calls = _Calls(end)
        outcome, value = await self._calls.call(query, arguments)
        if outcome == "rejected":
            # Rasa reads this as the action's own refusal to run, and asks its policies again.
            raise ClientResponseError(400, outcome, json.dumps(value))
        if outcome != "done":
            raise (NotOfferedError if outcome == "unknown" else AdjutantError)(value)
        return value
