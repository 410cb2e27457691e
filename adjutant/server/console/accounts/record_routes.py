"""The console's routes on the record, which only administrators read."""

import asyncio
from itertools import islice
from typing import Any

from sanic import Blueprint, Request
from sanic.response import HTTPResponse

from adjutant.server.console.accounts.forms import RecordView
from adjutant.server.console.accounts.record import Record
from adjutant.server.console.accounts.refusals import WORDING
from adjutant.server.console.spreadsheets import cell, csv_chunks, send_csv
from adjutant.server.http.bodies import as_json, read_query

_SHOWN = 100


def add(routes: Blueprint, record: Record) -> None:
    def page(view: RecordView) -> dict[str, Any]:
        found = list(islice(record.lines(view.clerk, view.kind, view.words, view.after), _SHOWN + 1))
        lines = [vars(line) | {"title": line.title} for line in found[:_SHOWN]]
        return {"lines": lines, "more": len(found) > _SHOWN, "clerks": record.names()}

    @routes.get("/api/record", ctx_administrator=True)
    async def read_record(request: Request) -> HTTPResponse:
        return as_json(await asyncio.to_thread(page, read_query(request, RecordView)))

    @routes.get("/api/export/record.csv", ctx_administrator=True)
    async def export_record(request: Request) -> None:
        view = read_query(request, RecordView)
        rows = (
            [f"{view.local(line.at):%Y-%m-%d %H:%M:%S}", *map(cell, (line.clerk, line.title, line.subject))]
            for line in record.lines(view.clerk, view.kind, view.words)
        )
        await send_csv(request, csv_chunks(WORDING["columns"], rows))
