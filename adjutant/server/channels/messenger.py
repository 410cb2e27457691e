"""What LINE and Telegram have in common: a webhook that is acknowledged at once, and answered afterwards."""

import asyncio
import json
import logging
import sys
from collections.abc import Awaitable, Callable, Coroutine, Iterable
from dataclasses import replace
from datetime import timedelta
from functools import partial
from pathlib import Path
from typing import Any
from urllib.parse import quote
from weakref import WeakValueDictionary

import sqlalchemy as sa
from rasa.core.channels.channel import InputChannel, UserMessage
from sanic import Blueprint, Request, Sanic, response
from sanic.response import HTTPResponse

from adjutant.datafiles import read_yaml
from adjutant.server.channels.events import Event
from adjutant.server.channels.outbox import Outbox, OwedAnswer
from adjutant.server.channels.receipts import Receipts
from adjutant.server.channels.retrying import DeliveryError
from adjutant.server.conversations import origins
from adjutant.server.conversations.erasing import erase_everywhere
from adjutant.server.conversations.log import TurnLog
from adjutant.server.gate.gate import BufferedOutput, Gate, refusal
from adjutant.server.gate.limits import BusyError, Queues, RateLimit
from adjutant.server.office.desk import Caller
from adjutant.server.replies import JsonObject
from adjutant.server.settings import ServerSettings, assistant_id
from adjutant.storage.database import open_database

logger = logging.getLogger(__name__)
OnNewMessage = Callable[[UserMessage], Awaitable[Any]]
WORDING = read_yaml(Path(__file__).with_name("wording.yml"))
# Neither platform says how long it goes on redelivering.
REMEMBERED = timedelta(days=7)


def _gate_of(app: Sanic) -> Gate | None:
    """Only a Rasa project without Adjutant's tracker store has no gate."""
    return getattr(app.ctx, "gate", None)


def in_background(app: Sanic, work: Coroutine[Any, Any, None]) -> None:
    """Start work that a stop waits for."""
    gate = _gate_of(app)
    (gate.background if gate else app.add_task)(work)


class Messenger(InputChannel):
    """A subclass says how its platform authenticates, describes events and takes messages."""

    def __init__(self) -> None:
        self._settings = settings = ServerSettings.load()
        self._receipts = Receipts(open_database(settings))
        # How many users are served at once is for the gate to say.
        self._queues = Queues(sys.maxsize)
        self._chats: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._outbox = Outbox(settings.home, quote(f"{self.name()}-{assistant_id(settings)}", safe=""))
        self._resumed = False
        self._hints = RateLimit(settings.rate_limit)

    def is_authentic(self, request: Request) -> bool:
        raise NotImplementedError

    def events(self, body: Any) -> Iterable[Event]:
        """The events of a webhook's body that call for an answer."""
        raise NotImplementedError

    async def deliver(self, event: Event, messages: list[JsonObject]) -> None:
        """Send all of a turn's messages, or raise DeliveryError. It is cancelled when the event is too old."""
        raise NotImplementedError

    async def push(self, chat: str, text: str, retry_key: str) -> None:
        """Try once to send a text that answers no event, or raise DeliveryError. A repeat has the same key."""
        raise NotImplementedError

    def blueprint(self, on_new_message: OnNewMessage) -> Blueprint:
        routes = Blueprint(f"{self.name()}_webhook")

        @routes.after_server_start
        async def resume(app: Sanic, _loop: object) -> None:
            # Under plain `rasa run`, the gate opens only with the first request.
            if _gate_of(app):
                self._resume(app, on_new_message)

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
            gate = _gate_of(request.app)
            if gate and gate.closing:
                # What is not acknowledged is delivered again.
                return response.json({"error": "The server is stopping."}, 503)
            self._resume(request.app, on_new_message)
            log = self._log_of(request.app)
            for event in events:
                owed = self._outbox.add(event, log.pseudonym(self.name(), event.sender))
                in_background(request.app, self._take(owed, log, on_new_message))
            return response.json({"status": "ok"})

        return routes

    def _log_of(self, app: Sanic) -> TurnLog:
        gate = _gate_of(app)
        return gate.log if gate else TurnLog(open_database(self._settings), assistant_id(self._settings))

    def _resume(self, app: Sanic, on_new_message: OnNewMessage) -> None:
        if not self._resumed:
            self._resumed = True
            for owed in self._outbox.open():
                in_background(app, self._take(owed, self._log_of(app), on_new_message))

    async def _take(self, owed: OwedAnswer, log: TurnLog, on_new_message: OnNewMessage) -> None:
        try:
            try:
                # The gate orders turns, but the work on either side of it must keep that order too.
                async with self._queues.turn(owed.event.sender):
                    if await self._is_due(owed):
                        await self._answer(owed, log, on_new_message)
            except BusyError:
                if owed.event.kind == "unsend":
                    await self._unsend(owed.event, log)
                elif await self._is_due(owed):
                    await self._deliver_in_time(owed.event, list(refusal("busy").messages))
        except DeliveryError as error:
            logger.error("An answer did not reach its user. %s", error)
        except Exception:
            logger.exception("An event of %s could not be answered.", self.name())
        # Not when the task is cancelled, since the next process is then to go on with it.
        self._outbox.remove(owed)

    async def _is_due(self, owed: OwedAnswer) -> bool:
        if owed.event.seconds_left <= 0:
            raise DeliveryError("Its question is over an hour old.")
        # The process that ended may have claimed it.
        return await self._claim(f"{self.name()} event {owed.event.id}", REMEMBERED) or owed.resumed

    async def _answer(self, owed: OwedAnswer, log: TurnLog, on_new_message: OnNewMessage) -> None:
        conversation = log.pseudonym(self.name(), owed.event.sender)
        deed, notice = f"notice {conversation}", {"text": WORDING["notice"]}
        if not (messages := owed.messages):
            if not (messages := await self._turn(owed.event, log, conversation, on_new_message)):
                return
            # The notice goes first, because buttons show only under the last message.
            messages = [notice, *messages] if await self._claim(deed) else messages
            self._outbox.keep(replace(owed, messages=messages))
        try:
            await self._deliver_in_time(owed.event, messages)
        except DeliveryError:
            if notice in messages:
                await asyncio.to_thread(self._receipts.release, deed)
            raise

    async def _turn(
        self, event: Event, log: TurnLog, conversation: str, on_new_message: OnNewMessage
    ) -> list[JsonObject]:
        if event.kind == "unsend":
            await self._unsend(event, log)
            return []
        if event.kind != "text":
            return [{"text": WORDING[event.kind]}] if self._hints.allows(conversation) else []
        output = BufferedOutput(self.name(), Caller(event.chat, event.in_group))
        text = await asyncio.to_thread(self._as_payload, log, conversation, event.text)
        await on_new_message(UserMessage(text, output, event.sender, input_channel=self.name()))
        if output.turn_id:
            try:
                await asyncio.to_thread(origins.record, log, output.turn_id, self.name(), event.message, event.member)
            except sa.exc.SQLAlchemyError:
                logger.error("A turn's origin could not be stored, so only its own pseudonym can erase it.")
        return output.messages

    async def _unsend(self, event: Event, log: TurnLog) -> None:
        erase = partial(origins.erase_message, channel=self.name(), message=str(event.message))
        for fault in (await asyncio.to_thread(erase_everywhere, self._settings.home, log, erase)).faults:
            logger.error("%s", fault)

    async def _deliver_in_time(self, event: Event, messages: list[JsonObject]) -> None:
        # In a group, one member's answer must not fall between the parts of another's.
        async with self._chats.setdefault(event.chat, asyncio.Lock()):
            try:
                await asyncio.wait_for(self.deliver(event, messages), event.seconds_left)
            except asyncio.TimeoutError:
                raise DeliveryError(f"For an hour, {self.name()} did not take it.") from None

    def _as_payload(self, log: TurnLog, conversation: str, text: str) -> str:
        """Telegram's keyboard sends an option's title, and another project's actions may know only its payload."""
        try:
            latest = log.answered(conversation, 1)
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
