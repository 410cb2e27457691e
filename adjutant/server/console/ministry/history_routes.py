"""The console's routes on what each import changed."""

import asyncio
from typing import Any

from sanic import Blueprint, Request
from sanic.response import HTTPResponse

from adjutant.library.history.comparison import side_by_side
from adjutant.library.history.store import History
from adjutant.server.console.ministry.forms import Earlier, Page
from adjutant.server.context import Context
from adjutant.server.http.bodies import as_json, read_query

_PAGE = 20
_NAMED = 3  # documents in a row of the list


def _paged(rows: list[dict[str, Any]]) -> dict[str, Any]:
    """Of one row more than a page, if there are as many."""
    return {"rows": rows[:_PAGE], "more": len(rows) > _PAGE}


def add(routes: Blueprint, context: Context) -> None:
    history = History(context.settings)

    def articles_of(page: Page) -> dict[str, Any]:
        changes = history.compared(history.document(page.id, page.name)).articles
        shown = (changes or [])[page.start : page.start + _PAGE + 1]
        return _paged(list(map(side_by_side, shown))) | {"kept": changes is not None}

    @routes.get("/api/changes")
    async def imports(request: Request) -> HTTPResponse:
        found = await asyncio.to_thread(history.imports, _PAGE + 1, read_query(request, Earlier).before)
        names = await asyncio.to_thread(history.first_documents, [each.id for each in found], _NAMED)
        return as_json(_paged([each.as_json() | {"names": names[each.id]} for each in found]))

    @routes.get("/api/changes/documents")
    async def changed_documents(request: Request) -> HTTPResponse:
        page = read_query(request, Page)
        found = await asyncio.to_thread(history.documents, page.id, page.start, _PAGE + 1, page.name)
        return as_json(_paged([change.as_json() for change in found]))

    @routes.get("/api/changes/articles")
    async def changed_articles(request: Request) -> HTTPResponse:
        return as_json(await asyncio.to_thread(articles_of, read_query(request, Page)))
