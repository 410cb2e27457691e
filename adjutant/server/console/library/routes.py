"""The console's routes on the library: its documents, searching them, and trying a question."""

import asyncio
from collections.abc import Awaitable
from contextlib import ExitStack
from pathlib import PureWindowsPath
from typing import Any

from sanic import Blueprint, Request
from sanic.response import HTTPResponse

from adjutant.library.changes.uploads import clear_abandoned, upload_folder
from adjutant.library.readers.files import MOST_BYTES
from adjutant.library.versions import NotInLibrary
from adjutant.server.console.catalogue import Catalogue
from adjutant.server.console.forms import Name, Text
from adjutant.server.console.library.forms import Removal, Restoration, Upload, VersionId
from adjutant.server.console.library.importer import change_library
from adjutant.server.context import Context
from adjutant.server.http.bodies import as_json, read_body, read_query
from adjutant.server.http.guards import RefusedError

_MOST_FOUND = 20
_MOST_NAME_BYTES = 255


async def _as_response(work: Awaitable[Any]) -> HTTPResponse:
    try:
        return as_json(await work)
    except NotInLibrary as error:
        raise RefusedError(404, str(error)) from error


def add(routes: Blueprint, context: Context, catalogue: Catalogue) -> None:
    clear_abandoned(context.settings.home)

    async def change(action: str, **order: object) -> HTTPResponse:
        """A clerk who hangs up does not cut it short."""
        return await _as_response(asyncio.shield(context.gate.background(change_library(action, **order))))

    async def articles_of(name: str) -> list[dict[str, Any]]:
        if (found := await asyncio.to_thread(catalogue.articles, name)) is None:
            raise RefusedError(404, "The library has no document of that name.")
        return found

    @routes.get("/api/documents")
    async def documents(_request: Request) -> HTTPResponse:
        return as_json(await asyncio.to_thread(catalogue.documents))

    @routes.get("/api/articles")
    async def articles(request: Request) -> HTTPResponse:
        return as_json(await articles_of(read_query(request, Name).name))

    # Streamed, so that the session is checked before the file is read.
    @routes.post("/api/documents/upload", stream=True, ctx_upload=MOST_BYTES)
    async def upload(request: Any) -> HTTPResponse:
        request.stream.request_max_size = MOST_BYTES  # Sanic lifts the limit of a streamed route
        form = read_query(request, Upload)
        name = PureWindowsPath(form.name).name  # which takes either slash for a separator
        if not name.strip(".") or len(name.encode()) > _MOST_NAME_BYTES:
            raise RefusedError(400, f"`name` must be a file's name of at most {_MOST_NAME_BYTES} bytes.")
        with ExitStack() as folder:
            file = folder.enter_context(upload_folder(context.settings.home)) / name
            with file.open("wb") as saved:
                async for chunk in request.stream:
                    saved.write(chunk)
            work = context.gate.background(
                change_library("upload", file=str(file), question=form.question, answer=form.answer)
            )
            # The file is the import's from here on, and a clerk who hangs up does not cut that short.
            kept = folder.pop_all()
            work.add_done_callback(lambda _: kept.close())
        return as_json(await asyncio.shield(work))

    @routes.post("/api/documents/remove")
    async def remove(request: Request) -> HTTPResponse:
        form = read_body(request, Removal)
        await articles_of(form.name)
        return await change("remove", **form.dict())

    @routes.get("/api/versions/articles")
    async def kept_articles(request: Request) -> HTTPResponse:
        return await _as_response(asyncio.to_thread(catalogue.kept_articles, read_query(request, VersionId).version))

    @routes.post("/api/versions/undo")
    async def undo(request: Request) -> HTTPResponse:
        return await change("undo", **read_body(request, Restoration).dict())

    @routes.post("/api/versions/purge")
    async def purge(request: Request) -> HTTPResponse:
        return await change("purge", **read_body(request, VersionId).dict())

    @routes.post("/api/explain")
    async def explain(request: Request) -> HTTPResponse:
        return as_json(await context.query("explain", text=read_body(request, Text).text))

    @routes.post("/api/search")
    async def search(request: Request) -> HTTPResponse:
        """Whatever any stage found, the last stage's first, even where the assistant would decline."""
        explained = await context.query("explain", text=read_body(request, Text).text)
        lists = [explained["reply"]["passages"], *(stage["candidates"] for stage in reversed(explained["stages"]))]
        citations = [(found["document"], found["article"]) for ranked in lists for found in ranked]
        return as_json(list((await asyncio.to_thread(catalogue.find, citations)).values())[:_MOST_FOUND])
