"""Taking a turn for a connector: what the user chose goes in, and the turn's messages come out together."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from typing import Any

import sqlalchemy as sa
from rasa.core.channels.channel import UserMessage

from adjutant.server.channels.choices import chosen, may_choose, numbered
from adjutant.server.channels.events import Event
from adjutant.server.channels.layout import NUMBERED
from adjutant.server.conversations import origins
from adjutant.server.conversations.log import TurnLog
from adjutant.server.gate.outcome import BufferedOutput
from adjutant.server.office.desk import Caller
from adjutant.server.replies import JsonObject

logger = logging.getLogger(__name__)
OnNewMessage = Callable[[UserMessage], Awaitable[Any]]
# Starts sending messages that answer nothing, such as a reminder's, to a sender.
Later = Callable[[str, list[JsonObject]], None]


class Gathering(BufferedOutput):
    """A connector's output channel. It keeps a turn's messages, and hands any that come outside one to `later`."""

    def __init__(self, channel: str, later: Later, caller: Caller | None = None) -> None:
        super().__init__(channel, caller)
        self._later = later
        self._in_turn = False
        self._waiting: dict[str, BufferedOutput] = {}

    async def send_response(self, recipient_id: str, message: JsonObject) -> None:
        if self._in_turn:
            await super().send_response(recipient_id, message)
            return
        if recipient_id not in self._waiting:
            self._waiting[recipient_id] = BufferedOutput(self.name())
            # Messages that are sent in one go are laid out as one turn.
            asyncio.get_running_loop().call_soon(self._flush, recipient_id)
        await self._waiting[recipient_id].send_response(recipient_id, message)

    async def send_text_message(self, recipient_id: str, text: str, **kwargs: Any) -> None:
        await self.send_response(recipient_id, {"text": text})

    def _flush(self, recipient_id: str) -> None:
        if messages := list(filter(None, self._waiting.pop(recipient_id).messages)):
            self._later(recipient_id, messages)

    async def take(
        self, event: Event, log: TurnLog, on_new_message: OnNewMessage, metadata: JsonObject | None = None
    ) -> list[JsonObject] | None:
        """The messages that answer the event, of which a pause leaves none. None for an option that is not on offer."""
        conversation = log.pseudonym(self.name(), event.sender)
        choosing = event.kind != "voice" and may_choose(event.text)
        reply = await asyncio.to_thread(_on_offer, log, conversation) if choosing else {}
        choice = chosen(event.text, numbered(reply.get("options", ())))
        if event.kind == "option" and not choice:
            return None
        text = choice.payload if choice else event.text
        self._in_turn = True
        try:
            await on_new_message(UserMessage(text, self, event.sender, input_channel=self.name(), metadata=metadata))
        finally:
            self._in_turn = False
        if self.turn_id:
            await asyncio.to_thread(self._note, event, log, conversation, self.turn_id)
        return self.messages

    def _note(self, event: Event, log: TurnLog, conversation: str, turn_id: int) -> None:
        try:
            origins.record(log, turn_id, self.name(), event.message, event.member)
        except sa.exc.SQLAlchemyError:
            logger.error("A turn's origin could not be stored, so only its own pseudonym can erase it.")
        for message in self.messages:
            if message.get("buttons") and "\n1. " in message.get("text", ""):
                message[NUMBERED] = _on_offer(log, conversation).get("kind") == "clarify"


def _on_offer(log: TurnLog, conversation: str) -> JsonObject:
    try:
        turn = log.on_offer(conversation)
    except sa.exc.SQLAlchemyError:
        # Going on lets the gate tell the user, and the log, what is wrong with the database.
        return {}
    return turn.reply if turn else {}
