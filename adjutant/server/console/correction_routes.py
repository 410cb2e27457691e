"""The console's routes on corrections: making, undoing and exporting them."""

import asyncio

from sanic import Blueprint, Request, response
from sanic.response import HTTPResponse

from adjutant.library.corrections import Correction, Corrections
from adjutant.server.bodies import as_json, read_body
from adjutant.server.console.catalogue import Catalogue
from adjutant.server.console.forms import NewCorrections, Undoing
from adjutant.server.console.training_data import Parse, example_text, in_force, nlu_yaml, ranking_questions
from adjutant.server.context import Context
from adjutant.server.guards import RefusedError


def add(routes: Blueprint, context: Context, catalogue: Catalogue) -> None:
    corrections = Corrections(context.database)

    def store(form: NewCorrections) -> list[int]:
        citation = (form.document, form.article) if form.kind == "article" else ("", "")
        if form.kind == "article":
            article = catalogue.find([citation]).get(citation)
            if article is None or form.text not in ("", *(clause["quoted"].strip() for clause in article["clauses"])):
                raise RefusedError(404, "The library has no such article or clause. It may have changed: search again.")
        return [
            corrections.add(form.kind, question, *citation, form.text) for question in dict.fromkeys(form.questions)
        ]

    async def parsed(request: Request) -> tuple[list[Correction], dict[int, Parse]]:
        current = in_force(await asyncio.to_thread(corrections.all))
        parses = {}
        for correction in current:
            parses[correction.id] = await request.app.ctx.agent.parse_message(example_text(correction.question))
            await asyncio.sleep(0)  # Rasa parses on the event loop, where users' turns are waiting
        return current, parses

    @routes.get("/api/corrections")
    async def listing(_request: Request) -> HTTPResponse:
        made = await asyncio.to_thread(corrections.all)
        current = {correction.id for correction in in_force(made)}
        rows = await asyncio.to_thread(catalogue.reviewed, made[::-1])
        return as_json([row if row["id"] in current else row | {"fate": "replaced"} for row in rows])

    @routes.post("/api/corrections/add")
    async def correct(request: Request) -> HTTPResponse:
        return as_json({"ids": await asyncio.to_thread(store, read_body(request, NewCorrections))})

    @routes.post("/api/corrections/undo")
    async def undo(request: Request) -> HTTPResponse:
        for correction_id in read_body(request, Undoing).ids:
            await asyncio.to_thread(corrections.undo, correction_id)
        return as_json({})

    @routes.get("/api/export/corrections.yml")
    async def nlu(request: Request) -> HTTPResponse:
        return response.text(nlu_yaml(*await parsed(request)), content_type="application/yaml; charset=utf-8")

    @routes.get("/api/export/single.jsonl")
    async def questions(request: Request) -> HTTPResponse:
        return response.text(ranking_questions(*await parsed(request)), content_type="application/jsonl; charset=utf-8")
