"""What the messaging services have in common: a webhook that is acknowledged at once, and answered afterwards."""

import asyncio
import json
import logging
import sys
import uuid
from collections.abc import Coroutine, Iterable, Sequence
from dataclasses import replace
from datetime import timedelta
from functools import partial
from typing import Any
from urllib.parse import quote
from weakref import WeakValueDictionary

import sqlalchemy as sa
from rasa.core.channels.channel import InputChannel, OutputChannel
from sanic import Blueprint, Request, Sanic, response
from sanic.response import HTTPResponse

from adjutant.server.channels.choices import Choice
from adjutant.server.channels.events import Event
from adjutant.server.channels.gathering import Gathering, OnNewMessage
from adjutant.server.channels.layout import Layout, lay_out
from adjutant.server.channels.outbox import Outbox, OwedAnswer
from adjutant.server.channels.receipts import Receipts
from adjutant.server.channels.retrying import DeliveryError
from adjutant.server.channels.voice import TakenBackError, VoiceMessages
from adjutant.server.channels.wording import WORDING
from adjutant.server.conversations import origins
from adjutant.server.conversations.erasing import erase_everywhere
from adjutant.server.conversations.log import TurnLog
from adjutant.server.gate.gate import Gate
from adjutant.server.gate.limits import BusyError, Queues, RateLimit
from adjutant.server.gate.masking import mask
from adjutant.server.gate.outcome import refusal
from adjutant.server.office.desk import Caller
from adjutant.server.replies import JsonObject
from adjutant.server.settings import ServerSettings, assistant_id
from adjutant.server.speech.listener import Listener, NotHeardError
from adjutant.storage.database import open_database

logger = logging.getLogger(__name__)
# Longer than any platform says that it goes on redelivering.
REMEMBERED = timedelta(days=7)


def _gate_of(app: Sanic) -> Gate | None:
    """Only a Rasa project without Adjutant's tracker store has no gate."""
    return getattr(app.ctx, "gate", None)


def log_of(app: Sanic, settings: ServerSettings) -> TurnLog:
    gate = _gate_of(app)
    return gate.log if gate else TurnLog(open_database(settings), assistant_id(settings))


def in_background(app: Sanic, work: Coroutine[Any, Any, None]) -> None:
    """Start work that a stop waits for."""
    gate = _gate_of(app)
    (gate.background if gate else app.add_task)(work)


class Messenger(InputChannel):
    """A subclass says how its platform authenticates, describes events and takes messages."""

    HEARS = False  # whether it has `voice` events, and can `fetch` them

    def __init__(self) -> None:
        self._settings = settings = ServerSettings.load()
        self._receipts = Receipts(open_database(settings))
        # How many users are served at once is for the gate to say.
        self._queues = Queues(sys.maxsize)
        self._chats: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._outbox = Outbox(settings.home, quote(f"{self.name()}-{assistant_id(settings)}", safe=""))
        self._resumed = False
        self._hints = RateLimit(settings.rate_limit)
        self._voice_messages = VoiceMessages(self.fetch)

    def is_authentic(self, request: Request) -> bool:
        raise NotImplementedError

    def read(self, request: Request) -> Any:
        return json.loads(request.body)

    def handshake(self, body: Any) -> HTTPResponse | None:
        """The response to a body by which the platform only checks the address."""
        return None

    def events(self, body: Any) -> Iterable[Event]:
        """The events of a webhook's body that call for an answer."""
        raise NotImplementedError

    async def is_news(self, event: Event) -> bool:
        """False for an event that has an id of its own, and yet repeats an earlier one."""
        return True

    async def acknowledge(self, event: Event) -> None:
        """Tell the platform that the event is in hand, whether or not an answer follows."""

    async def fetch(self, recording: str) -> bytes:
        """A voice message's audio, of MOST_BYTES at most. Raises DeliveryError, or TakenBackError."""
        raise NotImplementedError

    def lists(self, choices: Sequence[Choice]) -> bool:
        """Whether these options are also numbered in the text, since the platform's buttons alone will not do."""
        raise NotImplementedError

    def is_group(self, sender: str) -> bool:
        return " " in sender

    async def deliver(self, event: Event, layout: Layout) -> None:
        """Send all of a turn's messages, or raise DeliveryError. It is cancelled when the event is too old."""
        raise NotImplementedError

    async def push(self, chat: str, text: str, retry_key: str) -> None:
        """Try once to send a text that answers no event, or raise DeliveryError. A repeat has the same key."""
        raise NotImplementedError

    def get_output_channel(self) -> OutputChannel:
        return Gathering(self.name(), self._send_later)

    def blueprint(self, on_new_message: OnNewMessage) -> Blueprint:
        routes = Blueprint(f"{self.name()}_webhook")
        self._on_new_message = on_new_message

        @routes.before_server_start
        async def attach(app: Sanic, _loop: object) -> None:
            self._app = app

        @routes.after_server_start
        async def resume(app: Sanic, _loop: object) -> None:
            # Under plain `rasa run`, the gate opens only with the first request.
            if _gate_of(app):
                self._resume()

        @routes.get("/")
        async def health(_request: Request) -> HTTPResponse:
            return response.json({"status": "ok"})

        @routes.post("/webhook")
        async def receive(request: Request) -> HTTPResponse:
            if not self.is_authentic(request):
                return response.json({"error": "The signature or secret token is missing or wrong."}, 401)
            try:
                if answer := self.handshake(body := self.read(request)):
                    return answer
                events = list(self.events(body))
            except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
                return response.json({"error": f"The body is not a webhook of {self.name()}."}, 400)
            gate = _gate_of(request.app)
            if gate and gate.closing:
                # What is not acknowledged is delivered again.
                return response.json({"error": "The server is stopping."}, 503)
            for event in events:
                self._owe(event)
            # Slack takes any body for a message to show.
            return response.text("")

        return routes

    def _resume(self) -> None:
        if not self._resumed:
            self._resumed = True
            log = log_of(self._app, self._settings)
            for owed in self._outbox.open(log):
                in_background(self._app, self._take(owed, log))

    def _owe(self, event: Event, messages: list[JsonObject] | None = None) -> None:
        self._resume()
        log = log_of(self._app, self._settings)
        owed = self._outbox.add(event, log.pseudonym(self.name(), event.sender), messages)
        in_background(self._app, self._take(owed, log))

    def _send_later(self, sender: str, messages: list[JsonObject], chat: str = "") -> None:
        chat = chat or sender.partition(" ")[0]
        self._owe(Event(uuid.uuid4().hex, sender, chat, "text", in_group=self.is_group(sender)), messages)

    async def _take(self, owed: OwedAnswer, log: TurnLog) -> None:
        try:
            try:
                # The gate orders turns, but the work on either side of it must keep that order too.
                async with self._queues.turn(owed.event.sender):
                    if await self._is_due(owed):
                        await self._answer(owed, log)
            except BusyError:
                if owed.event.kind == "unsend":
                    await self._unsend(owed.event, log)
                elif await self._is_due(owed):
                    await self._deliver_in_time(owed.event, owed.messages or list(refusal("busy").messages))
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
        claimed = await self.claim(f"{self.name()} event {owed.event.id}", REMEMBERED) or owed.resumed
        return claimed and (bool(owed.messages) or await self.is_news(owed.event))

    async def _answer(self, owed: OwedAnswer, log: TurnLog) -> None:
        deed, notice = f"notice {log.pseudonym(self.name(), owed.event.reader)}", {"text": WORDING["notice"]}
        if not (messages := owed.messages):
            opening, messages = await self._turn(owed.event, log)
            if not messages:
                return
            # The notice goes before the answer, because buttons show only under the last message.
            messages = [*opening, *([notice] if await self.claim(deed) else []), *messages]
            self._outbox.keep(replace(owed, messages=messages))
        try:
            await self._deliver_in_time(owed.event, messages)
        except DeliveryError:
            if notice in messages:
                await asyncio.to_thread(self._receipts.release, deed)
            raise

    async def _turn(self, event: Event, log: TurnLog) -> tuple[list[JsonObject], list[JsonObject]]:
        """What the reply is to open with, and the answer."""
        if event.kind == "unsend":
            await self._unsend(event, log)
            return [], []
        if event.kind in ("text", "option"):
            await self.acknowledge(event)
            messages = await self._output_for(event).take(event, log, self._on_new_message)
            return [], await self._hint(event, WORDING["not_on_offer"]) if messages is None else messages
        if event.kind not in ("voice", "only_text"):
            return [], await self._hint(event, WORDING[event.kind])
        gate = _gate_of(self._app)
        listener = gate.listener if gate and self.HEARS else None
        if listener and event.kind == "voice":
            return await self._spoken_turn(event, log, listener)
        return [], await self._hint(event, WORDING["only_text_or_voice" if listener else "only_text"])

    async def _spoken_turn(
        self, event: Event, log: TurnLog, listener: Listener
    ) -> tuple[list[JsonObject], list[JsonObject]]:
        try:
            heard = await self._voice_messages.hear(event, listener, log.pseudonym(self.name(), event.sender))
        except NotHeardError as error:
            return [], await self._hint(event, error.message)
        except TakenBackError:
            return [], []
        output = self._output_for(event)
        messages = await output.take(replace(event, text=heard.text), log, self._on_new_message, heard.metadata)
        # Only the gate knows whether a form took these words for a personal value.
        return [{"text": WORDING["heard"].format(text=output.logged or mask(heard.text))}], messages or []

    def _output_for(self, event: Event) -> Gathering:
        return Gathering(self.name(), partial(self._send_later, chat=event.chat), Caller(event.chat, event.in_group))

    async def _hint(self, event: Event, text: str) -> list[JsonObject]:
        """The connector's own words keep to the gate's rate, and to its pause."""
        gate = _gate_of(self._app)
        if not self._hints.allows(event.sender) or (gate and await gate.is_paused(self.name(), event.sender)):
            return []
        return [{"text": text}]

    async def _unsend(self, event: Event, log: TurnLog) -> None:
        erase = partial(origins.erase_message, channel=self.name(), message=str(event.message))
        for fault in (await asyncio.to_thread(erase_everywhere, self._settings.home, log, erase)).faults:
            logger.error("%s", fault)

    async def _deliver_in_time(self, event: Event, messages: list[JsonObject]) -> None:
        # In a group, one member's answer must not fall between the parts of another's.
        async with self._chats.setdefault(event.chat, asyncio.Lock()):
            try:
                await asyncio.wait_for(self.deliver(event, lay_out(messages, self.lists)), event.seconds_left)
            except asyncio.TimeoutError:
                raise DeliveryError(f"For an hour, {self.name()} did not take it.") from None

    async def claim(self, deed: str, lasting: timedelta | None = None) -> bool:
        """True the first time, across restarts and instances."""
        try:
            return await asyncio.to_thread(self._receipts.claim, deed, lasting)
        except sa.exc.SQLAlchemyError:
            # Going on lets the gate tell the user, and the log, what is wrong with the database.
            return True
