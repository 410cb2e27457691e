"""The console's routes on the office's contact details and on waiting questions."""

import asyncio
import json
from collections.abc import Callable
from datetime import datetime, timezone
from typing import Any

from sanic import Blueprint, Request
from sanic.response import HTTPResponse

from adjutant.dialogue.office.contact import Contact
from adjutant.dialogue.wording import Wording
from adjutant.office.details import Office, read_office, write_office
from adjutant.server.console.office.forms import Answer, OfficeForm, QuestionId
from adjutant.server.context import Context
from adjutant.server.conversations.transcript import titled, turn_json
from adjutant.server.http.bodies import as_json, read_body, read_query
from adjutant.server.http.guards import RefusedError
from adjutant.server.office.desk import Desk
from adjutant.server.office.questions import ChangedError, LeftQuestion

MOST_HANDLED = 200
_TURNS_AROUND = 20


def add(routes: Blueprint, context: Context) -> None:
    _add_details(routes, context)
    if desk := context.gate.desk:
        _add_questions(routes, context, desk)


def _add_details(routes: Blueprint, context: Context) -> None:
    contact = Contact(Wording(context.settings.data))

    def shown(office: Office) -> HTTPResponse:
        """With what a user would be told at this moment."""
        now, hours = datetime.now(timezone.utc), office.hours
        due = contact.moment(hours.due(now, office.reply_days), hours) if office.takes_questions else None
        told = {"contact": contact.details(office, now), "due": due}
        webhook = context.settings.office_webhook_url is not None
        return as_json({"office": json.loads(office.json()), "webhook": webhook} | told)

    @routes.get("/api/office")
    async def office_details(_request: Request) -> HTTPResponse:
        return shown(await asyncio.to_thread(read_office, context.database))

    @routes.post("/api/office")
    async def save_office(request: Request) -> HTTPResponse:
        office = read_body(request, OfficeForm)
        await asyncio.to_thread(write_office, context.database, office)
        return shown(office)


def _add_questions(routes: Blueprint, context: Context, desk: Desk) -> None:
    def listed() -> dict[str, Any]:
        still_open, handled = desk.questions.open(), desk.questions.handled(MOST_HANDLED)
        # One may have been delivered between the two readings.
        done = {question.id for question in handled}
        waiting = [_question_json(question, desk) for question in still_open if question.id not in done]
        waiting.sort(key=lambda each: (not each["urgent"], each["state"] != "failed", each["state"] != "waiting"))
        return {"open": waiting, "handled": [_question_json(q, desk) for q in handled]}

    def conversation_of(question_id: int) -> dict[str, Any]:
        if (question := desk.questions.get(question_id)) is None:
            raise RefusedError(404, "There is no such question. It may have been erased.")
        around = context.log.around(question.conversation, question.turn_id, _TURNS_AROUND)
        return {"left_in": question.turn_id, "turns": [turn_json(t) for t in titled(context.quotations.shown(around))]}

    async def change(request: Any, work: Callable[..., None], question_id: int, *arguments: Any) -> HTTPResponse:
        # The record is never erased, so it gets neither the user's words nor their pseudonym.
        request.ctx.subject = f"#{question_id}"
        try:
            await asyncio.to_thread(work, question_id, *arguments)
        except ChangedError:
            raise RefusedError(409, "That question was withdrawn, erased or dealt with. List them again.") from None
        return as_json({})

    @routes.get("/api/office/questions")
    async def left_questions(_request: Request) -> HTTPResponse:
        return as_json(await asyncio.to_thread(listed))

    @routes.get("/api/office/conversation")
    async def left_conversation(request: Request) -> HTTPResponse:
        return as_json(await asyncio.to_thread(conversation_of, read_query(request, QuestionId).id))

    @routes.post("/api/office/reply")
    async def reply_to_question(request: Request) -> HTTPResponse:
        form = read_body(request, Answer)
        return await change(request, desk.answer, form.id, form.text, request.ctx.clerk)

    @routes.post("/api/office/retry")
    async def retry_reply(request: Request) -> HTTPResponse:
        return await change(request, desk.retry, read_body(request, QuestionId).id)

    @routes.post("/api/office/close")
    async def close_question(request: Request) -> HTTPResponse:
        form = read_body(request, QuestionId)
        return await change(request, desk.questions.close, form.id, request.ctx.clerk)


def _question_json(question: LeftQuestion, desk: Desk) -> dict[str, Any]:
    """Never its address."""
    plain = ("id", "channel", "text", "state", "answer", "clerk", "fault", "at", "due", "handled")
    return {name: getattr(question, name) for name in plain} | {
        "user": question.conversation,
        "urgent": desk.leaving.is_urgent(question.text),
        "late": question.state == "waiting" and question.due < datetime.utcnow(),
    }
