"""Seeing each acknowledged event through to its user: once, in order, and across a restart."""

import asyncio
import logging
import sys
import uuid
from dataclasses import replace
from urllib.parse import quote
from weakref import WeakValueDictionary

from sanic import Sanic

from adjutant.server.channels.events import Event
from adjutant.server.channels.gathering import OnNewMessage
from adjutant.server.channels.hosting import in_background, log_of
from adjutant.server.channels.layout import lay_out
from adjutant.server.channels.messaging.answers import Answers
from adjutant.server.channels.messaging.outbox import Outbox, OwedAnswer
from adjutant.server.channels.messaging.receipts import REMEMBERED, Receipts
from adjutant.server.channels.messaging.service import MessagingService
from adjutant.server.channels.retrying import DeliveryError
from adjutant.server.channels.wording import WORDING
from adjutant.server.conversations.log import TurnLog
from adjutant.server.gate.limits import BusyError, Queues
from adjutant.server.gate.outcome import refusal
from adjutant.server.replies import JsonObject
from adjutant.server.settings import ServerSettings, assistant_id

logger = logging.getLogger(__name__)


class Deliveries:
    """One connector's."""

    def __init__(self, service: MessagingService, settings: ServerSettings, receipts: Receipts) -> None:
        self._service = service
        self._name = service.name()
        self._settings = settings
        self._receipts = receipts
        # How many users are served at once is for the gate to say.
        self._queues = Queues(sys.maxsize)
        self._chats: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._outbox = Outbox(settings.home, quote(f"{self._name}-{assistant_id(settings)}", safe=""))
        self._resumed = False

    def attach(self, app: Sanic, on_new_message: OnNewMessage) -> None:
        """Before any event."""
        self._app = app
        self._answers = Answers(self._service, self._settings, app, on_new_message, self.send_later)

    def resume(self) -> None:
        """Go on with what ended processes still owed."""
        if not self._resumed:
            self._resumed = True
            log = log_of(self._app, self._settings)
            for owed in self._outbox.open(log):
                in_background(self._app, self._see_through(owed, log))

    def owe(self, event: Event, messages: list[JsonObject] | None = None) -> None:
        self.resume()
        log = log_of(self._app, self._settings)
        owed = self._outbox.add(event, log.pseudonym(self._name, event.sender), messages)
        in_background(self._app, self._see_through(owed, log))

    def send_later(self, sender: str, messages: list[JsonObject], chat: str = "") -> None:
        """Messages that answer nothing, such as a reminder's."""
        chat = chat or sender.partition(" ")[0]
        self.owe(Event(uuid.uuid4().hex, sender, chat, "text", in_group=self._service.is_group(sender)), messages)

    async def _see_through(self, owed: OwedAnswer, log: TurnLog) -> None:
        try:
            await self._in_order(owed, log)
        except DeliveryError as error:
            logger.error("An answer did not reach its user. %s", error)
        except Exception:
            logger.exception("An event of %s could not be answered.", self._name)
        # Not when the task is cancelled, since the next process is then to go on with it.
        self._outbox.remove(owed)

    async def _in_order(self, owed: OwedAnswer, log: TurnLog) -> None:
        """The gate orders turns, but the work on either side of it must keep that order too."""
        try:
            async with self._queues.turn(owed.event.sender):
                if await self._is_due(owed):
                    await self._answer(owed, log)
        except BusyError:
            if owed.event.kind == "unsend":
                await self._answers.erase(owed.event, log)
            elif await self._is_due(owed):
                await self._deliver(owed.event, owed.messages or list(refusal("busy").messages))

    async def _is_due(self, owed: OwedAnswer) -> bool:
        # It is never too late to erase what was taken back.
        if owed.event.seconds_left <= 0 and owed.event.kind != "unsend":
            raise DeliveryError("Its question is over an hour old.")
        # The process that ended may have claimed it.
        claimed = await self._receipts.is_first(f"{self._name} event {owed.event.id}", REMEMBERED) or owed.resumed
        return claimed and (bool(owed.messages) or await self._service.is_news(owed.event))

    async def _answer(self, owed: OwedAnswer, log: TurnLog) -> None:
        deed, notice = f"notice {log.pseudonym(self._name, owed.event.reader)}", {"text": WORDING["notice"]}
        if not (messages := owed.messages):
            if not (answer := await self._answers.to(owed.event, log)).messages:
                return
            # The notice goes before the answer, because buttons show only under the last message.
            messages = [*answer.opening, *([notice] if await self._receipts.is_first(deed) else []), *answer.messages]
            self._outbox.keep(replace(owed, messages=messages))
        try:
            await self._deliver(owed.event, messages)
        except DeliveryError:
            if notice in messages:
                await asyncio.to_thread(self._receipts.release, deed)
            raise

    async def _deliver(self, event: Event, messages: list[JsonObject]) -> None:
        layout = lay_out(messages, self._service.lists)
        # In a group, one member's answer must not fall between the parts of another's.
        async with self._chats.setdefault(event.chat, asyncio.Lock()):
            try:
                await asyncio.wait_for(self._service.deliver(event, layout), event.seconds_left)
            except asyncio.TimeoutError:
                raise DeliveryError(f"For an hour, {self._name} did not take it.") from None
