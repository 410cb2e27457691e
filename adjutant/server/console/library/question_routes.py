"""The console's routes that put a question to the assistant, unlogged: the try-it box and the article search."""

import asyncio
from itertools import islice
from typing import Any

from sanic import Blueprint, Request
from sanic.response import HTTPResponse

from adjutant.server.console.catalogue import Catalogue, Citation
from adjutant.server.console.forms import Text
from adjutant.server.console.library.forms import Trial
from adjutant.server.console.library.numbered import numbered
from adjutant.server.context import Context
from adjutant.server.http.bodies import as_json, read_body

_MOST_FOUND = 20


def add(routes: Blueprint, context: Context, catalogue: Catalogue) -> None:
    def articles(text: str, ranked: list[Citation]) -> list[dict[str, Any]]:
        cited = islice(numbered(text, catalogue.contents()[0], [name for name, _ in ranked]), _MOST_FOUND)
        return list(catalogue.find([*cited, *ranked]).values())[:_MOST_FOUND]

    @routes.post("/api/explain", ctx_reads=True)
    async def explain(request: Request) -> HTTPResponse:
        form = read_body(request, Trial)
        return as_json(await context.query("explain", text=form.text if form.memory is None else form.dict()))

    @routes.post("/api/search", ctx_reads=True)
    async def search(request: Request) -> HTTPResponse:
        """The articles of a typed number, and then whatever any stage found, even where the assistant would decline."""
        text = read_body(request, Text).text
        explained = await context.query("explain", text=text)
        lists = [explained["reply"]["passages"], *(stage["candidates"] for stage in reversed(explained["stages"]))]
        ranked = [(found["document"], found["article"]) for each in lists for found in each]
        return as_json(await asyncio.to_thread(articles, text, ranked))
