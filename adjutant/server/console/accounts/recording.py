"""The one place where the console's requests enter the record. A new route needs no code for it.

A request is recorded if it succeeds and either is not a GET or is under /api/export/. A route that changes nothing
says `ctx_reads=True`. A handler may set these on `request.ctx`:

    subject     a short text that names what it changed: never a password, nor a user's words
    action      a name to record in place of the route's path
    unchanged   true if, though it succeeded, it changed nothing
    work        a task that goes on after the response. The line is written once that has succeeded.
"""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine
from functools import wraps
from typing import Any

from sanic import Blueprint, Request
from sanic.response import HTTPResponse

from adjutant.server.console.accounts.record import EXPORT, Record

Handler = Callable[..., Awaitable[HTTPResponse | None]]
Background = Callable[[Coroutine[Any, Any, Any]], "asyncio.Task[Any]"]


def _path(request: Any) -> str:
    """As the route declares it, so that nothing a caller wrote is in it."""
    return str(request.route.path).partition("/api/")[2]


class RecordedBlueprint(Blueprint):
    """`background` starts a task that a shutdown waits for."""

    __slots__ = ("_background", "_record")

    def __init__(self, name: str, url_prefix: str, record: Record, background: Background) -> None:
        super().__init__(name, url_prefix)
        self._record = record
        self._background = background

        # Here and not after the handler, so that a streamed export is in the record before its first byte leaves.
        @self.on_response
        async def note_export(request: Request, response: HTTPResponse) -> None:
            if response.status < 400 and _path(request).startswith(EXPORT):
                await asyncio.shield(self._note(request))

    def route(self, *arguments: Any, **options: Any) -> Any:
        register = super().route(*arguments, **options)
        return lambda handler: register(self._recorded(handler))

    def _recorded(self, handler: Handler) -> Handler:
        async def carry_out(request: Any, **parts: Any) -> HTTPResponse | None:
            response = await handler(request, **parts)
            if response is None or response.status < 400:
                if work := getattr(request.ctx, "work", None):
                    self._background(self._note_after(work, request))
                else:
                    await self._note(request)
            return response

        @wraps(handler)
        async def handle(request: Any, **parts: Any) -> HTTPResponse | None:
            reads = request.method in ("GET", "HEAD") or getattr(request.route.ctx, "reads", False)
            if reads or _path(request).startswith(EXPORT):
                return await handler(request, **parts)
            # Sanic cancels the handler of a caller who hangs up, which would leave a change made and not recorded.
            task, stream = self._background(carry_out(request, **parts)), request.stream
            try:
                return await asyncio.shield(task)
            except asyncio.CancelledError:
                if stream.request_body:  # the rest of it will never come
                    task.cancel()
                raise

        return handle

    async def _note_after(self, work: "asyncio.Task[Any]", request: Request) -> None:
        await asyncio.wait([work])
        if not (work.cancelled() or work.exception()):
            await self._note(request)

    async def _note(self, request: Request) -> None:
        noted = vars(request.ctx)
        if not noted.get("unchanged"):
            action, subject = noted.get("action") or _path(request), str(noted.get("subject") or "")
            await asyncio.to_thread(self._record.add, noted["clerk"], action, subject)
