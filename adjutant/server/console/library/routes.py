"""The console's routes on the library's documents, and on their earlier versions."""

import asyncio
from typing import Any

from sanic import Blueprint, Request
from sanic.response import HTTPResponse

from adjutant.library.versions import Versions
from adjutant.server.console.catalogue import Catalogue
from adjutant.server.console.forms import Name
from adjutant.server.console.library import changes
from adjutant.server.console.library.forms import Removal, Renaming, Restoration, Superseding, VersionId
from adjutant.server.console.library.importer import change_library, documents_touched, prepare_for_changes
from adjutant.server.console.library.upload_states import UploadStates
from adjutant.server.context import Context
from adjutant.server.http.bodies import as_json, read_body, read_query
from adjutant.server.http.guards import RefusedError


def _outcome(report: dict[str, Any]) -> HTTPResponse:
    """A refusal that asks nothing is an error, with its cause in the clerk's words."""
    for refusal in report["refused"]:
        if not refusal["question"]:
            return as_json({"error": refusal["cause"], "message": refusal["chinese"]}, 400)
    return as_json(report)


def add(routes: Blueprint, context: Context, catalogue: Catalogue) -> None:
    prepare_for_changes()
    uploads, versions = UploadStates(context.database), Versions(context.settings)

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

    @routes.post("/api/documents/remove")
    async def remove(request: Request) -> HTTPResponse:
        form = read_body(request, Removal)
        await articles_of(form.name)
        report = await change_library(changes.remove, **form.dict())
        request.ctx.subject = form.name
        if form.purge:
            request.ctx.action = "documents/erase"
            await asyncio.to_thread(uploads.forget, form.name)
        return as_json(report)

    @routes.post("/api/documents/rename")
    async def rename(request: Request) -> HTTPResponse:
        form = read_body(request, Renaming)
        report = await change_library(changes.rename, **form.dict())
        request.ctx.subject, request.ctx.unchanged = f"{form.name} → {form.new_name}", not report["changed"]
        return _outcome(report)

    @routes.post("/api/documents/supersede")
    async def supersede(request: Request) -> HTTPResponse:
        form = read_body(request, Superseding)
        request.ctx.subject = f"{form.name} → {form.by}"
        return _outcome(await change_library(changes.supersede, **form.dict()))

    @routes.post("/api/documents/reinstate")
    async def reinstate(request: Request) -> HTTPResponse:
        request.ctx.subject = name = read_body(request, Name).name
        return _outcome(await change_library(changes.reinstate, name=name))

    @routes.post("/api/documents/reread")
    async def reread(request: Request) -> HTTPResponse:
        report = await change_library(changes.reread, name=read_body(request, Name).name)
        request.ctx.subject = documents_touched(report)
        request.ctx.unchanged = not request.ctx.subject
        return as_json(report)

    @routes.get("/api/versions/articles")
    async def kept_articles(request: Request) -> HTTPResponse:
        version = read_query(request, VersionId).version
        return as_json(await asyncio.to_thread(catalogue.kept_articles, version))

    @routes.post("/api/versions/undo")
    async def undo(request: Request) -> HTTPResponse:
        report = await change_library(changes.undo, **read_body(request, Restoration).dict())
        request.ctx.subject = documents_touched(report)
        request.ctx.unchanged = not request.ctx.subject
        return _outcome(report)

    @routes.post("/api/versions/purge")
    async def purge(request: Request) -> HTTPResponse:
        version = await asyncio.to_thread(versions.find, read_body(request, VersionId).version)
        report = await change_library(changes.purge, version=version.id)
        request.ctx.subject = version.name
        await asyncio.to_thread(uploads.forget, version.document.name)
        return as_json(report)
