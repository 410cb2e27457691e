"""The console's routes on the log of turns: the inbox, the charts and the export."""

import asyncio

from sanic import Blueprint, Request
from sanic.response import HTTPResponse

from adjutant.datafiles import read_yaml
from adjutant.server.bodies import as_json, read_body, read_query
from adjutant.server.console.audiences import Audiences
from adjutant.server.console.forms import Dismissal, InboxView, Period, TurnId
from adjutant.server.console.inbox import Inbox
from adjutant.server.console.spreadsheet import conversations_csv
from adjutant.server.console.statistics import statistics
from adjutant.server.context import Context
from adjutant.server.guards import RefusedError
from adjutant.server.turns import turns


def add(routes: Blueprint, context: Context) -> None:
    fillers = context.settings.data / "lexicon" / "fillers.yml"
    audiences = Audiences(context.settings.data, context.log)
    inbox = Inbox(context.database, context.log, read_yaml(fillers)["fillers"] if fillers.exists() else (), audiences)

    @routes.get("/api/inbox")
    async def groups(request: Request) -> HTTPResponse:
        view = read_query(request, InboxView)
        return as_json(await asyncio.to_thread(inbox.groups, view.since, view.show == "dismissed"))

    @routes.post("/api/inbox/dismiss")
    async def dismiss(request: Request) -> HTTPResponse:
        form = read_body(request, Dismissal)
        await asyncio.to_thread(inbox.dismiss, form.turns, form.dismissed)
        return as_json({})

    @routes.get("/api/conversation")
    async def conversation(request: Request) -> HTTPResponse:
        if found := await asyncio.to_thread(inbox.conversation, read_query(request, TurnId).turn, context.quotations):
            return as_json(found)
        raise RefusedError(404, "There is no such turn. It may have been erased.")

    @routes.get("/api/statistics")
    async def figures(request: Request) -> HTTPResponse:
        period = read_query(request, Period)
        return as_json(await asyncio.to_thread(statistics, context.log.turns(turns.c.at >= period.since), period))

    @routes.get("/api/export/conversations.csv")
    async def export(request: Request) -> None:
        period = read_query(request, Period)
        shown = await asyncio.to_thread(context.quotations.shown, context.log.turns(turns.c.at >= period.since))
        chunks = conversations_csv(shown, period)
        stream = await request.respond(content_type="text/csv; charset=utf-8")
        while chunk := await asyncio.to_thread(next, chunks, b""):
            await stream.send(chunk)
        await stream.eof()
