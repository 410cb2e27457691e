"""The console's routes on the inbox, and on the conversation around a case."""

import asyncio

from sanic import Blueprint, Request
from sanic.response import HTTPResponse

from adjutant.datafiles import read_yaml
from adjutant.server.console.audiences import Audiences
from adjutant.server.console.forms import Dismissal, InboxView, TurnId
from adjutant.server.console.inbox.cases import Inbox
from adjutant.server.context import Context
from adjutant.server.http.bodies import as_json, read_body, read_query
from adjutant.server.http.guards import RefusedError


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
