"""The console's routes for checking and mending what OCR read."""

import asyncio
from collections import Counter
from dataclasses import asdict
from typing import Any

from sanic import Blueprint, Request
from sanic.response import HTTPResponse

from adjutant.errors import AdjutantError
from adjutant.library.readers.ocr.scan import Spot
from adjutant.library.scans.store import Kept, Scans
from adjutant.library.store import Library
from adjutant.library.versions import NotInLibrary
from adjutant.server.console.library.importer import change_library, documents_touched
from adjutant.server.console.scans import work
from adjutant.server.console.scans.forms import File, Mending, Pictured, Token
from adjutant.server.context import Context
from adjutant.server.http.bodies import as_json, read_body, read_query
from adjutant.server.http.guards import RefusedError

_LONGEST_RENDERING = 60  # seconds


def add(routes: Blueprint, context: Context) -> None:
    scans, library = Scans(context.database), Library(context.database)
    # A large page takes a few hundred megabytes.
    rendering = asyncio.Semaphore(2)

    def names_by_file() -> dict[str, list[str]]:
        scanned, names = scans.files(), dict[str, list[str]]()
        for document in library.edition().documents.values():
            if document.original and document.original.digest in scanned:
                names.setdefault(document.original.digest, []).append(document.name)
        return names

    def pages_of(file: str) -> list[Kept]:
        return [kept for kept in scans.of(file, scans.mends(file)).values() if kept.state != "empty"]

    def listed() -> list[dict[str, Any]]:
        found = ((file, names, pages_of(file)) for file, names in names_by_file().items())
        return [
            {"file": file, "names": names, "states": Counter(kept.state for kept in pages)}
            for file, names, pages in found
            if pages
        ]

    @routes.get("/api/scans")
    async def files(_request: Request) -> HTTPResponse:
        return as_json(await asyncio.to_thread(listed))

    @routes.get("/api/scans/pages")
    async def pages(request: Request) -> HTTPResponse:
        file = read_query(request, File).file
        if file not in await asyncio.to_thread(names_by_file):
            raise RefusedError(404, "No document of the library was scanned from that file.")
        return as_json(list(map(_described, await asyncio.to_thread(pages_of, file))))

    @routes.get("/api/scans/lines")
    async def lines(request: Request) -> HTTPResponse:
        if not (scan := await asyncio.to_thread(scans.scan, read_query(request, Token).token)):
            raise RefusedError(404, "That page is no longer kept.")
        return as_json(asdict(scan) | {"size": scan.type_size, "is_text": scan.is_text})

    @routes.get("/api/scans/picture")
    async def picture(request: Request) -> HTTPResponse:
        form = read_query(request, Pictured)
        try:
            async with rendering:
                # The process ends as soon as nobody waits for it.
                rendered = change_library(work.picture, **form.dict())
                return as_json(await asyncio.wait_for(rendered, _LONGEST_RENDERING))
        except NotInLibrary:
            raise
        except (AdjutantError, asyncio.TimeoutError) as error:
            message = "無法顯示這一頁的圖片。請下載原始檔對照。"
            return as_json({"error": str(error) or "The page took too long to draw.", "message": message}, 422)

    @routes.post("/api/scans/mend")
    async def mend(request: Request) -> HTTPResponse:
        report = await change_library(work.save, **read_body(request, Mending).dict())
        request.ctx.subject = documents_touched(report)
        request.ctx.unchanged = not request.ctx.subject
        return as_json(report)


def _described(kept: Kept) -> dict[str, Any]:
    spot = Spot.of(kept.spot)
    place = {"spot": kept.spot, "page": spot.page, "inset": bool(spot.area)}
    return place | {"token": kept.token, "state": kept.state, "mended": not kept.engine}
