"""The console's routes on the charts and on the export of conversations."""

import asyncio
from datetime import datetime

from sanic import Blueprint, Request
from sanic.response import HTTPResponse

from adjutant.server.console.forms import Period
from adjutant.server.console.spreadsheets import send_csv
from adjutant.server.console.statistics.export import conversations_csv
from adjutant.server.console.statistics.figures import statistics
from adjutant.server.context import Context
from adjutant.server.conversations.transcript import transcript
from adjutant.server.http.bodies import as_json, read_query


def add(routes: Blueprint, context: Context) -> None:
    @routes.get("/api/statistics")
    async def figures(request: Request) -> HTTPResponse:
        period = read_query(request, Period)
        return as_json(await asyncio.to_thread(statistics, context.log, period))

    @routes.get("/api/export/conversations.csv")
    async def export(request: Request) -> None:
        period = read_query(request, Period)
        shown = await asyncio.to_thread(transcript, context.log, context.quotations, period.since)
        request.ctx.subject = f"{period.local(period.since):%Y-%m-%d} – {period.local(datetime.utcnow()):%Y-%m-%d}"
        await send_csv(request, conversations_csv(shown, period))
