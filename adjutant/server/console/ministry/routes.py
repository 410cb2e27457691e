"""The console's routes for following the Ministry's export, and seeing what each import changed.

No request names an address: only the operator's settings say where the export comes from.
"""

import asyncio
from pathlib import Path
from typing import Any

from sanic import Blueprint, Request
from sanic.response import HTTPResponse

from adjutant.datafiles import read_yaml
from adjutant.library.changes.uploads import upload_folder
from adjutant.library.locking import Busy
from adjutant.library.readers.files import MOST_BYTES
from adjutant.library.updates.runs import Runs, Task
from adjutant.server.console.ministry import history_routes
from adjutant.server.console.ministry.forms import Choice, ExportUpload, Fetch, Weekly
from adjutant.server.console.ministry.runner import Runner
from adjutant.server.console.ministry.views import Views
from adjutant.server.console.receiving import receive
from adjutant.server.context import Context
from adjutant.server.http.bodies import as_json, read_body, read_query

_WORDING = read_yaml(Path(__file__).with_name("wording.yml"))


def _conflict(reason: str, error: str) -> HTTPResponse:
    return as_json({"error": error, "reason": reason, "message": _WORDING[reason]}, 409)


def add(routes: Blueprint, context: Context) -> None:
    history_routes.add(routes, context)
    runs = Runs(context.settings)
    views = Views(context, runs)
    runner = Runner(context, runs, views.measure)

    @routes.after_server_start
    async def begin(*_: object) -> None:
        runner.open()

    @routes.before_server_stop
    async def end(*_: object) -> None:
        runner.close()

    async def status(code: int = 200) -> HTTPResponse:
        return as_json(await asyncio.to_thread(views.status), code)

    async def start(request: Request, task: Task, action: str, subject: str, **order: Any) -> HTTPResponse:
        try:
            request.ctx.work = await runner.start(task, **order)
        except Busy:
            return _conflict("busy", "Work on the Ministry's export is in hand. Try again when it has ended.")
        request.ctx.action, request.ctx.subject = action, subject
        return await status(202)

    @routes.get("/api/ministry")
    async def ministry(_request: Request) -> HTTPResponse:
        return await status()

    @routes.get("/api/ministry/categories")
    async def categories(_request: Request) -> HTTPResponse:
        return as_json(await asyncio.to_thread(views.categories))

    @routes.post("/api/ministry/preview", ctx_reads=True)
    async def preview(request: Request) -> HTTPResponse:
        return as_json(await asyncio.to_thread(views.preview, read_body(request, Choice)))

    @routes.post("/api/ministry/settings")
    async def choose(request: Request) -> HTTPResponse:
        choice = read_body(request, Choice)
        shown = await asyncio.to_thread(views.preview, choice)
        if choice.plan not in (None, shown["plan"]):
            return _conflict("changed", "The library or the export has changed since the preview. Preview it again.")
        subject = "、".join(choice.categories) or _WORDING["no_categories"]
        return await start(request, "choose", "ministry/settings", subject, **choice.dict(exclude={"plan"}))

    @routes.post("/api/ministry/weekly")
    async def weekly(request: Request) -> HTTPResponse:
        wanted = read_body(request, Weekly).weekly
        await asyncio.to_thread(runs.set_weekly, wanted)
        request.ctx.action, request.ctx.subject = "ministry/settings", _WORDING["weekly_on" if wanted else "weekly_off"]
        await runner.update_if_due()
        return await status()

    @routes.post("/api/ministry/update")
    async def update(request: Request) -> HTTPResponse:
        return await start(request, "update", "ministry/update", "", **read_body(request, Fetch).dict())

    @routes.post("/api/ministry/download")
    async def download(request: Request) -> HTTPResponse:
        order = read_body(request, Fetch).dict()
        return await start(request, "download", "ministry/update", _WORDING["downloaded"], **order)

    @routes.post("/api/ministry/upload", stream=True, ctx_upload=MOST_BYTES)
    async def upload_export(request: Request) -> HTTPResponse:
        form = read_query(request, ExportUpload)
        with upload_folder(context.settings.home) as folder:
            await receive(request, file := folder / form.name)
            subject = _WORDING["uploaded"].format(file=file.name)
            return await start(request, "receive", "ministry/update", subject, file=file, trusting=form.trusting)
