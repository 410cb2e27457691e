"""The console's routes on gists. None reads its request: only the operator's settings say where documents go."""

import asyncio
from typing import Any
from urllib.parse import urlsplit

from sanic import Blueprint, Request
from sanic.response import HTTPResponse

from adjutant.gists.applying import count_gists
from adjutant.gists.runs import Runs
from adjutant.gists.settings import GistSettings
from adjutant.library.store import Library
from adjutant.server.console.library.gist_job import start_job
from adjutant.server.context import Context
from adjutant.server.http.bodies import as_json


def add(routes: Blueprint, context: Context) -> None:
    runs, library = Runs(context.settings.home), Library(context.database)

    def read() -> dict[str, Any]:
        # Read each time, as a run does, so that the page names the host that a run would send to.
        settings, status, edition = GistSettings.load(), runs.status(), library.edition()
        endpoint = {"host": urlsplit(settings.gists_url or "").netloc, "model": settings.gists_model}
        used, waiting = count_gists(settings, edition)
        return {
            "endpoint": endpoint if settings.names_endpoint else None,
            "sample": not edition.documents,
            "used": used,
            "waiting": waiting,
            "run": status.dict() | {"running": status.running, "done": status.done},
        }

    async def state() -> HTTPResponse:
        return as_json(await asyncio.to_thread(read))

    @routes.get("/api/gists")
    async def gists(_request: Request) -> HTTPResponse:
        return await state()

    @routes.post("/api/gists/write")
    async def write_gists(_request: Request) -> HTTPResponse:
        # If another clerk was first, the page shows that run.
        if not runs.status().running:
            await start_job("write")
        return await state()

    @routes.post("/api/gists/stop")
    async def stop_gists(_request: Request) -> HTTPResponse:
        runs.ask_to_stop()
        return await state()

    @routes.post("/api/gists/delete")
    async def delete_gists(_request: Request) -> HTTPResponse:
        await start_job("delete")
        return await state()
