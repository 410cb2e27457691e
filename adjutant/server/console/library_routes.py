"""The console's routes on the library: its documents, searching them, and trying a question."""

import asyncio
import shutil
from contextlib import ExitStack
from pathlib import Path, PureWindowsPath
from tempfile import TemporaryDirectory
from typing import Any

from sanic import Blueprint, Request
from sanic.response import HTTPResponse

from adjutant.library.readers.files import MOST_BYTES
from adjutant.server.bodies import as_json, read_body, read_query
from adjutant.server.console.catalogue import Catalogue
from adjutant.server.console.forms import Name, Text, Upload
from adjutant.server.console.importer import change_library
from adjutant.server.context import Context
from adjutant.server.guards import RefusedError

_MOST_FOUND = 20
_MOST_NAME_BYTES = 255
_UPLOAD = "upload-"


def add(routes: Blueprint, context: Context, catalogue: Catalogue) -> None:
    # A killed server leaves its upload behind.
    for left in context.settings.home.glob(f"{_UPLOAD}*"):
        shutil.rmtree(left, ignore_errors=True)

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
            file = Path(folder.enter_context(TemporaryDirectory(prefix=_UPLOAD, dir=context.settings.home)), name)
            with file.open("wb") as saved:
                async for chunk in request.stream:
                    saved.write(chunk)
            work = context.gate.background(change_library(file=str(file), same_title=form.same_title))
            # The file is the import's from here on, and a clerk who hangs up does not cut that short.
            kept = folder.pop_all()
            work.add_done_callback(lambda _: kept.close())
        return as_json(await asyncio.shield(work))

    @routes.post("/api/documents/remove")
    async def remove(request: Request) -> HTTPResponse:
        name = read_body(request, Name).name
        await articles_of(name)
        return as_json(await asyncio.shield(context.gate.background(change_library(remove=name))))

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
