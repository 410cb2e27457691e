"""The console's routes on corrections: making, editing, undoing and exporting them."""

import asyncio
from collections.abc import Callable
from typing import Any

from sanic import Blueprint, Request, response
from sanic.response import HTTPResponse

from adjutant.library.corrections.store import Correction
from adjutant.server.console.catalogue import Catalogue
from adjutant.server.console.entries.correcting import Correcting, InapplicableError
from adjutant.server.console.entries.forms import (
    ChangedCorrection,
    CorrectionIds,
    CorrectionsView,
    NewCorrections,
    Wordings,
)
from adjutant.server.console.entries.training_data import Parse, example_text, nlu_yaml, ranking_questions
from adjutant.server.context import Context
from adjutant.server.http.bodies import as_json, read_body, read_query
from adjutant.server.http.guards import RefusedError


def add(routes: Blueprint, context: Context, catalogue: Catalogue) -> None:
    correcting = Correcting(context, catalogue)

    async def saved(save: Callable[[], Any]) -> HTTPResponse:
        try:
            return as_json(await asyncio.to_thread(save) or {})
        except InapplicableError as error:
            return as_json({"error": str(error), "reason": error.reason}, 400)

    async def parsed(request: Request) -> tuple[list[Correction], dict[int, Parse]]:
        current = await asyncio.to_thread(correcting.in_force)
        parses = {}
        for correction in current:
            parses[correction.id] = await request.app.ctx.agent.parse_message(example_text(correction.question))
            await asyncio.sleep(0)  # Rasa parses on the event loop, where users' turns are waiting
        return current, parses

    @routes.get("/api/corrections")
    async def listing(request: Request) -> HTTPResponse:
        return as_json(await asyncio.to_thread(correcting.listing, read_query(request, CorrectionsView).show == "all"))

    @routes.post("/api/corrections/audience")
    async def audience(request: Request) -> HTTPResponse:
        return as_json(await asyncio.to_thread(correcting.choices, read_body(request, Wordings).questions))

    @routes.post("/api/corrections/add")
    async def correct(request: Request) -> HTTPResponse:
        form = read_body(request, NewCorrections)
        return await saved(lambda: {"ids": (ids := correcting.add(form)), "trial": correcting.trial(ids[0])})

    @routes.post("/api/corrections/change")
    async def change(request: Request) -> HTTPResponse:
        form = read_body(request, ChangedCorrection)
        return await saved(lambda: correcting.change(form))

    @routes.post("/api/corrections/undo")
    async def undo(request: Request) -> HTTPResponse:
        for correction_id in read_body(request, CorrectionIds).ids:
            await asyncio.to_thread(correcting.store.undo, correction_id)
        return as_json({})

    @routes.post("/api/corrections/redo")
    async def redo(request: Request) -> HTTPResponse:
        for correction_id in read_body(request, CorrectionIds).ids:
            if not await asyncio.to_thread(correcting.store.redo, correction_id):
                raise RefusedError(404, "There is no such correction. An undone one is kept only for a time.")
        return as_json({})

    @routes.get("/api/export/corrections.yml")
    async def nlu(request: Request) -> HTTPResponse:
        return response.text(nlu_yaml(*await parsed(request)), content_type="application/yaml; charset=utf-8")

    @routes.get("/api/export/single.jsonl")
    async def questions(request: Request) -> HTTPResponse:
        return response.text(ranking_questions(*await parsed(request)), content_type="application/jsonl; charset=utf-8")
