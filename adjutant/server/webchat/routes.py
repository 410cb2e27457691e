"""The web chat's routes. A conversation is named by a token in a header, so it needs no cookie."""

import asyncio
from contextlib import suppress
from pathlib import Path

from pydantic import BaseModel, StrictBool, StrictInt
from sanic import Blueprint, Request
from sanic.response import HTTPResponse

from adjutant.errors import AdjutantError
from adjutant.reply import MOST_CHARACTERS
from adjutant.server.context import Context
from adjutant.server.gate import refusal
from adjutant.server.guards import RefusedError, is_loopback
from adjutant.server.limits import RateLimit
from adjutant.server.secrets import shared_secret
from adjutant.server.webchat.bodies import as_json, bearer, read_body
from adjutant.server.webchat.messages import CHANNEL, Message, Messages, outcome_json
from adjutant.server.webchat.pages import Pages
from adjutant.server.webchat.tokens import Tokens
from adjutant.server.webchat.transcript import titled, turn_json

# Anyone can have a new token, so an address has a rate too: that of this many users, since a camp shares one address.
USERS_AN_ADDRESS = 10


class Rating(BaseModel):
    turn: StrictInt
    helpful: StrictBool


def blueprint(context: Context) -> Blueprint:
    routes = Blueprint("webchat")
    log = context.log
    pages = Pages(Path(__file__).with_name("static"), ["'self'", *context.settings.listed_origins])
    tokens = Tokens(shared_secret(context.database, "webchat"))
    messages = Messages(context)
    address_rate = RateLimit(context.settings.rate_limit * USERS_AN_ADDRESS)

    def token_of(request: Request) -> str:
        if not tokens.issued(token := bearer(request)):
            raise RefusedError(401, "This conversation was not issued here. POST /chat/session for a token.")
        return token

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
        token = bearer(request) if tokens.issued(bearer(request)) else tokens.issue()
        history = await asyncio.to_thread(log.history, log.pseudonym(CHANNEL, token))
        starters = {"title": "", "greeting": "", "questions": []}
        # A project need not have starters, and the chat must open to say that its action server is down.
        with suppress(AdjutantError):
            starters |= await context.query("starters")
        turns = [turn_json(turn) for turn in titled(history)]
        return as_json(starters | {"token": token, "turns": turns, "most_characters": MOST_CHARACTERS})

    @routes.post("/chat/messages")
    async def send(request: Request) -> HTTPResponse:
        token, message = token_of(request), read_body(request, Message)
        if address_rate.allows(_address(request)):
            turn = await messages.take(token, message)
        else:
            turn = outcome_json(refusal("too_fast", limit=address_rate.per_minute))
        return as_json(turn, 429 if turn["reply"].get("reason") == "too_fast" else 200)

    @routes.post("/chat/feedback")
    async def rate(request: Request) -> HTTPResponse:
        conversation, rating = log.pseudonym(CHANNEL, token_of(request)), read_body(request, Rating)
        if not await asyncio.to_thread(log.rate, conversation, rating.turn, rating.helpful):
            raise RefusedError(404, "This conversation has no such turn.")
        return as_json({})

    return routes


def _address(request: Request) -> str:
    """A proxy on this machine adds its caller's address last. Whatever stands before that is the caller's own word."""
    forwarded = ",".join(request.headers.getall("x-forwarded-for", ())).rpartition(",")[2].strip()
    return forwarded if forwarded and is_loopback(request.ip) else request.ip
