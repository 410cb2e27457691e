"""The web chat's routes. A conversation is named by a token in a header, so it needs no cookie."""

import asyncio
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Any

from pydantic import BaseModel, Field, StrictBool, StrictInt, StrictStr
from sanic import Blueprint, Request
from sanic.response import HTTPResponse

from adjutant.errors import AdjutantError
from adjutant.reply import MOST_CHARACTERS
from adjutant.server.context import Context
from adjutant.server.conversations.log import LoggedTurn, turns
from adjutant.server.conversations.tokens import Tokens
from adjutant.server.conversations.transcript import titled, turn_json
from adjutant.server.gate.addresses import AddressLimit
from adjutant.server.gate.outcome import refusal
from adjutant.server.http.bodies import as_json, read_body
from adjutant.server.http.guards import RefusedError, bearer
from adjutant.server.http.pages import Pages
from adjutant.server.office.desk import Caller
from adjutant.server.webchat.recordings import Recordings
from adjutant.speech.limits import MOST_BYTES

CHANNEL = "web"
_KEY = "webchat"


class HeardWord(BaseModel):
    """A stretch of a spoken message. What the user typed or mended has confidence 1."""

    text: StrictStr
    confidence: float = Field(ge=0, le=1)


class Confidences(BaseModel):
    """All the metadata that a page may send. Other keys would let any visitor state the register's context."""

    asr_confidence: float = Field(1, ge=0, le=1)
    asr_words: list[HeardWord] = Field([], max_items=MOST_CHARACTERS)


class SentText(BaseModel):
    """What the page posts when the user sends something, with enough to answer a resend only once."""

    text: StrictStr
    after: int = 0  # the last turn that the page had seen when it first sent this
    again: bool = False  # the page cannot tell whether it arrived
    metadata: Confidences | None = None


class Rating(BaseModel):
    """A user's 👍 or 👎 on one turn's answer."""

    turn: StrictInt
    helpful: StrictBool


class Since(BaseModel):
    """A page's request for the clerks' replies and the reminders that came after its history."""

    after: int = Field(0, ge=0, lt=2**31)


def blueprint(context: Context) -> Blueprint:
    routes = Blueprint("webchat")
    log = context.log
    pages = Pages(Path(__file__).with_name("static"), ["'self'", *context.settings.listed_origins], microphone=True)
    recordings = Recordings(context)
    # Read now, since the first reading blocks.
    log.secret(_KEY)
    message_rate, other_rate, polling_rate = (AddressLimit(context.settings) for _ in range(3))

    def tokens() -> Tokens:
        """A restore may change the key."""
        return Tokens(log.secret(_KEY))

    def check_rate(request: Request, limit: AddressLimit = other_rate) -> None:
        if not limit.allows(request):
            raise RefusedError(429, f"One address may make at most {limit.per_minute} such calls a minute.")

    def token_of(request: Request) -> str:
        if not tokens().issued(token := bearer(request)):
            raise RefusedError(401, "This conversation was not issued here. POST /chat/session for a token.")
        return token

    def history_of(token: str) -> list[LoggedTurn]:
        return list(context.quotations.shown(log.history(log.pseudonym(CHANNEL, token))))

    def awaited_by(token: str) -> dict[str, Any]:
        """Read before the turns, so that a page which is told to wait no longer has the reply."""
        gate, conversation = context.gate, log.pseudonym(CHANNEL, token)
        expecting = context.settings.enable_api or gate.turns.reminders.awaited(conversation)
        return {"waiting": gate.desk.visit(conversation) if gate.desk else None, "expecting": expecting}

    def replies_to(token: str, after: int) -> list[dict[str, Any]]:
        own = turns.c.conversation == log.pseudonym(CHANNEL, token)
        unasked = list(log.turns(own, turns.c.id > after, turns.c.text == ""))
        return [turn_json(turn) for turn in context.quotations.shown(unasked)] if unasked else []

    @routes.route("/", methods=["GET", "HEAD"])
    async def page(request: Request) -> HTTPResponse:
        return pages.serve(request, "index.html")

    @routes.get("/embed.js")
    async def embed(request: Request) -> HTTPResponse:
        return pages.serve(request, "embed.js")

    @routes.get("/chat/static/<name>")
    async def static(request: Request, name: str) -> HTTPResponse:
        return pages.serve(request, name)

    @routes.post("/chat/session")
    async def session(request: Request) -> HTTPResponse:
        check_rate(request)
        token = bearer(request) if tokens().issued(bearer(request)) else tokens().issue()
        awaited = await asyncio.to_thread(awaited_by, token)
        history = await asyncio.to_thread(history_of, token)
        starters = {"title": "", "greeting": "", "questions": []}
        # A project need not have starters, and the chat must open to say that its action server is down.
        with suppress(AdjutantError):
            starters |= await context.query("starters")
        said = {"turns": [turn_json(turn) for turn in titled(history)]} | awaited
        # With the server's time, a page can tell when its options expire whatever its own clock says.
        timing = {"now": f"{datetime.utcnow():%Y-%m-%dT%H:%M:%S}Z", "memory_seconds": context.gate.memory_seconds}
        limits = {"most_characters": MOST_CHARACTERS, "speech": recordings.limits}
        return as_json(starters | timing | said | limits | {"token": token})

    @routes.post("/chat/messages")
    async def send(request: Request) -> HTTPResponse:
        token, message = token_of(request), read_body(request, SentText)
        if message_rate.allows(request):
            resent_after = message.after if message.again else None
            metadata = message.metadata.dict() if message.metadata else None
            outcome = await context.gate.respond(CHANNEL, token, message.text, metadata, resent_after, Caller())
        else:
            outcome = refusal("too_fast", limit=message_rate.per_minute)
        # The reply to a message that is sent again may come from the log.
        reply = await asyncio.to_thread(context.quotations.reply, outcome.reply) if outcome.logged else outcome.reply
        turn = {
            "id": outcome.turn_id,
            "text": outcome.text,
            "reply": reply,
            "helpful": None,
            "reminding": outcome.reminding,
        }
        return as_json(turn, 429 if outcome.reason == "too_fast" else 200)

    @routes.post("/chat/speech", stream=True, ctx_upload=MOST_BYTES)
    async def speech(request: Request) -> HTTPResponse:
        token = bearer(request)
        return await recordings.answer(request, log.pseudonym(CHANNEL, token) if tokens().issued(token) else None)

    @routes.post("/chat/replies")
    async def replies(request: Request) -> HTTPResponse:
        check_rate(request, polling_rate)
        token, since = token_of(request), read_body(request, Since)
        awaited = await asyncio.to_thread(awaited_by, token)
        return as_json(awaited | {"turns": await asyncio.to_thread(replies_to, token, since.after)})

    @routes.post("/chat/feedback")
    async def rate(request: Request) -> HTTPResponse:
        check_rate(request)
        conversation, rating = log.pseudonym(CHANNEL, token_of(request)), read_body(request, Rating)
        if not await asyncio.to_thread(log.rate, conversation, rating.turn, rating.helpful):
            raise RefusedError(404, "This conversation has no such turn.")
        return as_json({})

    return routes
