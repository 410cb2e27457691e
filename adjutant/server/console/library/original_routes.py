"""The console's routes on the kept files. They may hold hidden text, so no public route offers them."""

import asyncio
from contextlib import suppress
from urllib.parse import quote

from sanic import Blueprint, Request, response
from sanic.response import HTTPResponse

from adjutant.errors import AdjutantError
from adjutant.library.listing import older_files, original_of
from adjutant.server.console.library import changes
from adjutant.server.console.library.forms import OriginalOf
from adjutant.server.console.library.upload_queue import UploadQueue
from adjutant.server.console.library.upload_states import UploadKey, UploadStates
from adjutant.server.context import Context
from adjutant.server.http.bodies import as_json, read_query

# It is followed as an upload is, but by every clerk. No clerk's name holds a line break.
_REREADING = UploadKey("\n", "older")


def add(routes: Blueprint, context: Context) -> None:
    states = UploadStates(context.database)
    queue = UploadQueue(states, changes.reread_older)
    tasks: set[asyncio.Task[None]] = set()

    async def state() -> HTTPResponse:
        return as_json({"run": next(iter(await asyncio.to_thread(states.of, _REREADING.clerk)), None)})

    async def run() -> None:
        with suppress(AdjutantError, OSError):  # its state has the cause
            await queue.run(_REREADING)

    @routes.get("/api/rereading")
    async def rereading(_request: Request) -> HTTPResponse:
        return await state()

    @routes.post("/api/rereading/start")
    async def start_rereading(request: Request) -> HTTPResponse:
        request.ctx.action = "documents/reread"
        request.ctx.unchanged = not await asyncio.to_thread(states.dismiss, _REREADING)  # one is in hand
        if not request.ctx.unchanged:
            request.ctx.subject = ", ".join(await asyncio.to_thread(older_files, context.settings))
            await asyncio.to_thread(states.begin, _REREADING, "")
            # A stopping server does not wait for it. What is left is offered again.
            tasks.add(task := asyncio.create_task(run()))
            task.add_done_callback(tasks.discard)
        return await state()

    @routes.post("/api/rereading/dismiss", ctx_reads=True)
    async def dismiss_rereading(_request: Request) -> HTTPResponse:
        await asyncio.to_thread(states.dismiss, _REREADING)
        return await state()

    @routes.get("/api/export/original")
    async def original(request: Request) -> HTTPResponse:
        form = read_query(request, OriginalOf)
        name, data = await asyncio.to_thread(original_of, context.settings, form.version or form.name)
        request.ctx.subject = name
        # It may be a web page, whose scripts must never run with the console's session.
        headers = {
            "Content-Disposition": f"attachment; filename*=UTF-8''{quote(name, safe='')}",
            "Content-Security-Policy": "sandbox; default-src 'none'",
            "X-Content-Type-Options": "nosniff",
            "Cache-Control": "no-store",
        }
        return response.raw(data, headers=headers, content_type="application/octet-stream")
