"""The console's routes on the unit's own answers."""

import asyncio
import logging
from collections.abc import Callable
from pathlib import PureWindowsPath
from typing import Any

from sanic import Blueprint, Request, response
from sanic.response import HTTPResponse

from adjutant.dialogue.wording import Wording
from adjutant.errors import AdjutantError
from adjutant.library.changes.uploads import upload_folder
from adjutant.library.entries.entry import MOST_TEXT_CHARACTERS, MOST_TITLE_CHARACTERS, MOST_WORDINGS, Entry
from adjutant.library.entries.rows import SHEET_SUFFIXES
from adjutant.library.entries.store import UNDONE_DAYS
from adjutant.library.readers.files import Unreadable
from adjutant.reply import MOST_PASSAGES
from adjutant.server.console.catalogue import Catalogue
from adjutant.server.console.entries.editing import Editor
from adjutant.server.console.entries.forms import Attachment, EntriesView, EntryForm, EntryIds, Wordings
from adjutant.server.console.entries.listing import depending, listing
from adjutant.server.console.entries.proposals import proposals
from adjutant.server.console.entries.refusals import WORDING, Refusal
from adjutant.server.console.entries.sheet_export import exported
from adjutant.server.console.entries.sheet_import import MOST_SHEET_BYTES, imported
from adjutant.server.console.entries.training_data import (
    Example,
    Parse,
    example_text,
    examples,
    nlu_yaml,
    ranking_questions,
)
from adjutant.server.console.forms import Name, Period
from adjutant.server.console.inbox.cases import dismiss
from adjutant.server.console.receiving import receive
from adjutant.server.context import Context
from adjutant.server.http.bodies import as_json, read_body, read_query
from adjutant.server.http.guards import RefusedError
from adjutant.text.terms import squeeze

logger = logging.getLogger(__name__)

_MOST = {
    "title": MOST_TITLE_CHARACTERS,
    "text": MOST_TEXT_CHARACTERS,
    "wordings": MOST_WORDINGS,
    "articles": MOST_PASSAGES,
    "sheet": MOST_SHEET_BYTES,
    "undone_days": UNDONE_DAYS,
}


def add(routes: Blueprint, context: Context, catalogue: Catalogue) -> None:
    editor = Editor(context, catalogue)
    _add_editing(routes, context, editor)
    _add_reviewing(routes, context, editor)
    _add_exports(routes, editor)


def _add_editing(routes: Blueprint, context: Context, editor: Editor) -> None:
    noting = asyncio.Lock()

    async def note_answers() -> None:
        """What the documents say to a new entry must be known before the next import changes it."""
        try:
            async with noting:
                while not context.gate.closing and (await context.query("check_entries"))["pending"]:
                    pass
        except AdjutantError as error:
            logger.warning("New entries are checked when the console is next opened, since it failed now: %s", error)

    async def saved(save: Callable[[], Any]) -> HTTPResponse:
        try:
            result = await asyncio.to_thread(save)
        except Refusal as refusal:
            fault = {"error": f"Nothing was saved ({refusal.reason}).", "reason": refusal.reason}
            return as_json(fault | {"message": str(refusal)}, 409 if refusal.reason == "overtaken" else 400)
        except Unreadable as error:
            return as_json({"error": error.cause, "message": error.chinese or WORDING["refused"]["unreadable"]}, 400)
        context.gate.background(note_answers())
        return as_json(result)

    def receipt(request: Request, entry: Entry, question: str) -> dict[str, Any]:
        # The record is never erased, so it does not get a title that holds a user's words.
        theirs = any(wording.askers and squeeze(wording.text) in squeeze(entry.title) for wording in entry.wordings)
        request.ctx.subject = f"#{entry.id} {'' if theirs else entry.title}".strip()
        return {"id": entry.id, "trial": editor.as_asked(entry, question)}

    @routes.get("/api/entries")
    async def entries(request: Request) -> HTTPResponse:
        rows = await asyncio.to_thread(listing, editor, read_query(request, EntriesView).show == "all")
        return as_json({"entries": rows, "most": _MOST, "suffixes": SHEET_SUFFIXES})

    @routes.post("/api/entries/choices", ctx_reads=True)
    async def choices(request: Request) -> HTTPResponse:
        found = await asyncio.to_thread(editor.choices, read_body(request, Wordings).wordings)
        return as_json(found | {"most": _MOST})

    @routes.post("/api/entries/save")
    async def save(request: Request) -> HTTPResponse:
        form = read_body(request, EntryForm)
        return await saved(lambda: receipt(request, editor.save(form), [*form.wordings, form.title][0]))

    @routes.post("/api/entries/attach")
    async def attach(request: Request) -> HTTPResponse:
        form = read_body(request, Attachment)
        if not form.wordings:
            raise RefusedError(400, "`wordings` needs at least one.")

        def attaching() -> dict[str, Any]:
            entry = editor.attach(form)
            dismiss(context.log, form.turns, True)
            return receipt(request, entry, form.wordings[0])

        return await saved(attaching)

    @routes.post("/api/entries/undo")
    async def undo(request: Request) -> HTTPResponse:
        for entry_id in _ids(request):
            await asyncio.to_thread(editor.store.undo, entry_id)
        return as_json({})

    @routes.post("/api/entries/redo")
    async def redo(request: Request) -> HTTPResponse:
        for entry_id in _ids(request):
            if not await asyncio.to_thread(editor.store.redo, entry_id):
                raise RefusedError(404, "There is no such entry. An undone one is kept only for a time.")
        return as_json({})

    @routes.post("/api/entries/import", stream=True, ctx_upload=MOST_SHEET_BYTES)
    async def import_sheet(request: Request) -> HTTPResponse:
        name = PureWindowsPath(read_query(request, Name).name)
        request.ctx.subject, known = name.name, name.suffix.lower() in SHEET_SUFFIXES

        def importing() -> dict[str, Any]:
            if not known:
                raise Refusal("suffix")
            return imported(editor, file)

        with upload_folder(context.settings.home) as folder:
            await receive(request, file := folder / f"sheet{name.suffix if known else ''}")
            return await saved(importing)


def _add_reviewing(routes: Blueprint, context: Context, editor: Editor) -> None:
    say = Wording(context.settings.data)

    @routes.get("/api/entries/depending")
    async def dependents(request: Request) -> HTTPResponse:
        return as_json(await asyncio.to_thread(depending, editor, read_query(request, Name).name))

    @routes.get("/api/entries/changed")
    async def changed(_request: Request) -> HTTPResponse:
        return as_json(await context.query("check_entries"))

    @routes.post("/api/entries/approve")
    async def approve(request: Request) -> HTTPResponse:
        return as_json(await context.query("check_entries", approved=_ids(request)))

    @routes.get("/api/entries/proposals")
    async def proposed(request: Request) -> HTTPResponse:
        since = read_query(request, Period).since
        return as_json(await asyncio.to_thread(lambda: proposals(context.log, editor.standings(), say, since)))


def _add_exports(routes: Blueprint, editor: Editor) -> None:
    async def parsed(request: Request) -> list[tuple[Example, Parse]]:
        found = []
        for example in await asyncio.to_thread(examples, editor):
            found.append((example, await request.app.ctx.agent.parse_message(example_text(example.question))))
            await asyncio.sleep(0)  # Rasa parses on the event loop, where users' turns are waiting
        return found

    @routes.get("/api/export/entries.csv")
    async def sheet(_request: Request) -> HTTPResponse:
        content = await asyncio.to_thread(lambda: exported(editor.standings()))
        return response.raw(content, content_type="text/csv; charset=utf-8")

    @routes.get("/api/export/corrections.yml")
    async def nlu(request: Request) -> HTTPResponse:
        slang = [entry for entry in await asyncio.to_thread(editor.store.all) if entry.kind == "slang"]
        return response.text(nlu_yaml(await parsed(request), slang), content_type="application/yaml; charset=utf-8")

    @routes.get("/api/export/single.jsonl")
    async def questions(request: Request) -> HTTPResponse:
        return response.text(ranking_questions(await parsed(request)), content_type="application/jsonl; charset=utf-8")


def _ids(request: Request) -> list[int]:
    ids = read_body(request, EntryIds).ids
    request.ctx.subject = " ".join(f"#{entry_id}" for entry_id in ids[:20])
    return ids
