"""What answers an event: the assistant's turn, for typed or spoken words, or else the connector's own words."""

import asyncio
import logging
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial

from sanic import Sanic

from adjutant.server.channels.events import Event
from adjutant.server.channels.gathering import Gathering, OnNewMessage
from adjutant.server.channels.hosting import gate_of
from adjutant.server.channels.messaging.service import MessagingService
from adjutant.server.channels.messaging.voice import TakenBackError, VoiceMessages
from adjutant.server.channels.wording import WORDING
from adjutant.server.conversations import origins
from adjutant.server.conversations.erasing import erase_everywhere
from adjutant.server.conversations.log import TurnLog
from adjutant.server.gate.limits import RateLimit
from adjutant.server.gate.masking import mask
from adjutant.server.office.desk import Caller
from adjutant.server.replies import JsonObject
from adjutant.server.settings import ServerSettings
from adjutant.server.speech.listener import Listener, NotHeardError

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Answer:
    """With no `messages`, nothing is sent, not even the `opening`."""

    messages: list[JsonObject] = field(default_factory=list)
    opening: list[JsonObject] = field(default_factory=list)  # what was heard of a voice message


class Answers:
    """`send_later(sender, messages, chat)` takes what a turn's output channel is given after the turn."""

    def __init__(
        self,
        service: MessagingService,
        settings: ServerSettings,
        app: Sanic,
        on_new_message: OnNewMessage,
        send_later: Callable[..., None],
    ) -> None:
        self._service = service
        self._home = settings.home
        self._app = app
        self._on_new_message = on_new_message
        self._send_later = send_later
        self._hints = RateLimit(settings.rate_limit)
        self._voice_messages = VoiceMessages(service.fetch)

    async def to(self, event: Event, log: TurnLog) -> Answer:
        gate = gate_of(self._app)
        listener = gate.listener if gate and self._service.HEARS else None
        match event.kind:
            case "unsend":
                await self.erase(event, log)
                return Answer()
            case "text" | "option":
                await self._service.acknowledge(event)
                messages = await self._output_for(event).take(event, log, self._on_new_message)
                return await self._hint(event, WORDING["not_on_offer"]) if messages is None else Answer(messages)
            case "voice" if listener:
                return await self._spoken(event, log, listener)
            case "voice" | "only_text":
                return await self._hint(event, WORDING["only_text_or_voice" if listener else "only_text"])
        return await self._hint(event, WORDING[event.kind])

    async def erase(self, unsent: Event, log: TurnLog) -> None:
        erase = partial(origins.erase_message, channel=self._service.name(), message=str(unsent.message))
        for fault in (await asyncio.to_thread(erase_everywhere, self._home, log, erase)).faults:
            logger.error("%s", fault)

    async def _spoken(self, event: Event, log: TurnLog, listener: Listener) -> Answer:
        try:
            heard = await self._voice_messages.hear(event, listener, log.pseudonym(self._service.name(), event.sender))
        except NotHeardError as error:
            return await self._hint(event, error.message)
        except TakenBackError:
            return Answer()
        output = self._output_for(event)
        messages = await output.take(replace(event, text=heard.text), log, self._on_new_message, heard.metadata)
        # Only the gate knows whether a form took these words for a personal value.
        return Answer(messages or [], [{"text": WORDING["heard"].format(text=output.logged or mask(heard.text))}])

    def _output_for(self, event: Event) -> Gathering:
        later = partial(self._send_later, chat=event.chat)
        return Gathering(self._service.name(), later, Caller(event.chat, event.in_group))

    async def _hint(self, event: Event, text: str) -> Answer:
        """The connector's own words keep to the gate's rate, and to its pause."""
        gate = gate_of(self._app)
        if not self._hints.allows(event.sender) or (gate and await gate.is_paused(self._service.name(), event.sender)):
            return Answer()
        return Answer([{"text": text}])
