"""The console's routes on uploads: sending a file, and how the files that were sent are going."""

import asyncio
from contextlib import ExitStack
from pathlib import Path, PureWindowsPath
from typing import Any

from sanic import Blueprint, Request
from sanic.response import HTTPResponse

from adjutant.library.changes.uploads import clear_abandoned, upload_folder
from adjutant.library.readers.files import MOST_BYTES
from adjutant.server.console.library.forms import Upload, UploadId
from adjutant.server.console.library.importer import documents_touched
from adjutant.server.console.library.upload_queue import UploadQueue
from adjutant.server.console.library.upload_states import UploadKey, UploadStates
from adjutant.server.console.receiving import receive
from adjutant.server.context import Context
from adjutant.server.http.bodies import as_json, read_body, read_query
from adjutant.server.http.guards import RefusedError

_MOST_NAME_BYTES = 255


def _file_name(given: str) -> str:
    name = PureWindowsPath(given).name  # which takes either slash for a separator
    if not name.strip(".") or len(name.encode()) > _MOST_NAME_BYTES:
        raise RefusedError(400, f"`name` must be a file's name of at most {_MOST_NAME_BYTES} bytes.")
    return name


def add(routes: Blueprint, context: Context) -> None:
    clear_abandoned(context.settings.home)
    states = UploadStates(context.database)
    queue = UploadQueue(states)

    async def take_in(request: Request, key: UploadKey, form: Upload, file: Path, folder: ExitStack) -> dict[str, Any]:
        with folder:
            report = await queue.run(key, file=str(file), question=form.question, answer=form.answer)
        names = documents_touched(report)
        request.ctx.subject, request.ctx.unchanged = f"{file.name} → {names}", not names
        return report

    @routes.post("/api/documents/upload", stream=True, ctx_upload=MOST_BYTES)
    async def upload(request: Request) -> HTTPResponse:
        form = read_query(request, Upload)
        name, key = _file_name(form.name), UploadKey(request.ctx.clerk, form.id)
        with ExitStack() as folder:
            file = folder.enter_context(upload_folder(context.settings.home)) / name
            await receive(request, file)
            await asyncio.to_thread(states.begin, key, name)
            work = take_in(request, key, form, file, folder.pop_all())  # the file is the import's from here on
        if form.wait:
            report = await work
            await asyncio.to_thread(states.dismiss, key)  # whoever waited has been told
            return as_json(report)
        request.ctx.work = context.gate.background(work)
        return as_json({"id": form.id}, 202)

    @routes.get("/api/uploads")
    async def own_uploads(request: Request) -> HTTPResponse:
        return as_json(await asyncio.to_thread(states.of, request.ctx.clerk))

    @routes.post("/api/uploads/dismiss", ctx_reads=True)
    async def dismiss_upload(request: Request) -> HTTPResponse:
        key = UploadKey(request.ctx.clerk, read_body(request, UploadId).id)
        if not await asyncio.to_thread(states.dismiss, key):
            raise RefusedError(409, "That upload is being imported, and cannot be cancelled. Undo it afterwards.")
        return as_json({})
