"""What LINE and Telegram have in common: a webhook that is acknowledged at once, and answered afterwards."""

import asyncio
import json
import logging
import sys
from collections.abc import Awaitable, Callable, Coroutine, Iterable
from dataclasses import dataclass
from datetime import timedelta
from pathlib import Path
from typing import Any, Literal

import sqlalchemy as sa
from rasa.core.channels.channel import InputChannel, UserMessage
from sanic import Blueprint, Request, response
from sanic.response import HTTPResponse

from adjutant.datafiles import read_yaml
from adjutant.server.channels.receipts import Receipts
from adjutant.server.gate import Gate, Withheld, refusal
from adjutant.server.limits import BusyError, Queues, RateLimit
from adjutant.server.replies import Message
from adjutant.server.settings import ServerSettings, assistant_id
from adjutant.server.turns import TurnLog
from adjutant.storage.database import open_database

logger = logging.getLogger(__name__)
OnNewMessage = Callable[[UserMessage], Awaitable[Any]]
WORDING = read_yaml(Path(__file__).with_name("wording.yml"))
# Neither platform says how long it goes on redelivering.
REMEMBERED = timedelta(days=7)


@dataclass(frozen=True)
class Event:
    id: str  # the same when the platform delivers it again
    sender: str  # whose conversation it is: in a group, each member has their own
    chat: str  # where the answer goes
    kind: Literal["text", "welcome", "only_text"]  # the last two are keys of wording.yml
    text: str = ""
    in_group: bool = False
    token: str | None = None  # what the platform wants back with the answer


class DeliveryError(Exception):
    """The platform did not take a message. The text names the cause, and holds no token or message."""


def _gate_of(request: Request) -> Gate | None:
    """Only a Rasa project without Adjutant's tracker store has no gate."""
    return getattr(request.app.ctx, "gate", None)


def in_background(request: Request, work: Coroutine[Any, Any, None]) -> None:
    """Start work that a stop waits for."""
    gate = _gate_of(request)
    (gate.background if gate else request.app.add_task)(work)


class Messenger(InputChannel):
    """A subclass says how its platform authenticates, describes events and takes messages."""

    def __init__(self) -> None:
        self._settings = settings = ServerSettings.load()
        self._receipts = Receipts(open_database(settings))
        # How many users are served at once is for the gate to say.
        self._queues = Queues(sys.maxsize)
        self._hints = RateLimit(settings.rate_limit)

    def is_authentic(self, request: Request) -> bool:
        raise NotImplementedError

    def events(self, body: Any) -> Iterable[Event]:
        """The events of a webhook's body that call for an answer."""
        raise NotImplementedError

    async def deliver(self, event: Event, messages: list[Message]) -> None:
        """Send all of a turn's messages, or raise DeliveryError."""
        raise NotImplementedError

    def blueprint(self, on_new_message: OnNewMessage) -> Blueprint:
        routes = Blueprint(f"{self.name()}_webhook")

        @routes.get("/")
        async def health(_request: Request) -> HTTPResponse:
            return response.json({"status": "ok"})

        @routes.post("/webhook")
        async def receive(request: Request) -> HTTPResponse:
            if not self.is_authentic(request):
                return response.json({"error": "The signature or secret token is missing or wrong."}, 401)
            try:
                events = list(self.events(json.loads(request.body)))
            except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
                return response.json({"error": f"The body is not a webhook of {self.name()}."}, 400)
            gate = _gate_of(request)
            if gate and gate.closing:
                # What is not acknowledged is delivered again.
                return response.json({"error": "The server is stopping."}, 503)
            log = gate.log if gate else TurnLog(open_database(self._settings), assistant_id(self._settings))
            for event in events:
                in_background(request, self._take(event, log, on_new_message))
            return response.json({"status": "ok"})

        return routes

    async def _take(self, event: Event, log: TurnLog, on_new_message: OnNewMessage) -> None:
        deed = f"{self.name()} event {event.id}"
        try:
            try:
                # The gate orders turns, but the work on either side of it must keep that order too.
                async with self._queues.turn(event.sender):
                    if await self._claim(deed, REMEMBERED):
                        await self._answer(event, log, on_new_message)
            except BusyError:
                if await self._claim(deed, REMEMBERED):
                    await self.deliver(event, list(refusal("busy").messages))
        except DeliveryError as error:
            logger.error("An answer did not reach its user. %s", error)
        except Exception:
            logger.exception("An event of %s could not be answered.", self.name())

    async def _answer(self, event: Event, log: TurnLog, on_new_message: OnNewMessage) -> None:
        conversation = log.pseudonym(self.name(), event.sender)
        output = Withheld(self.name())
        if event.kind == "text":
            text = await asyncio.to_thread(self._as_payload, log, conversation, event.text)
            await on_new_message(UserMessage(text, output, event.sender, input_channel=self.name()))
        elif self._hints.allows(conversation):
            output.messages.append({"text": WORDING[event.kind]})
        else:
            return
        deed = f"notice {conversation}"
        # The notice goes first, because buttons show only under the last message.
        notice = [{"text": WORDING["notice"]}] if await self._claim(deed) else []
        try:
            await self.deliver(event, notice + output.messages)
        except DeliveryError:
            if notice:
                await asyncio.to_thread(self._receipts.release, deed)
            raise

    def _as_payload(self, log: TurnLog, conversation: str, text: str) -> str:
        """Telegram's keyboard sends an option's title, and another project's actions may know only its payload."""
        try:
            latest = log.history(conversation, 1)
        except sa.exc.SQLAlchemyError:
            return text
        options = [option for turn in latest for option in turn.reply.get("options", ())]
        payloads = {option["payload"] for option in options if option["title"].split() == text.split()}
        return payloads.pop() if len(payloads) == 1 else text

    async def _claim(self, deed: str, lasting: timedelta | None = None) -> bool:
        try:
            return await asyncio.to_thread(self._receipts.claim, deed, lasting)
        except sa.exc.SQLAlchemyError:
            # Going on lets the gate tell the user, and the log, what is wrong with the database.
            return True
