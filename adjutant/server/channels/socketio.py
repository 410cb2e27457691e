"""Rasa's Socket.IO connector, with session ids that the server issues and no other client can use."""

import asyncio
import json
from functools import partial
from typing import Any

from rasa.core.channels import socketio as stock
from rasa.core.channels.channel import OutputChannel, UserMessage
from sanic import Blueprint

from adjutant.server.channels.gathering import OnNewMessage
from adjutant.server.channels.hosting import in_background
from adjutant.server.channels.rest import check_metadata
from adjutant.server.conversations.tokens import Tokens
from adjutant.server.gate.addresses import AddressLimit
from adjutant.server.gate.outcome import link_lines, refusal
from adjutant.server.http.guards import RefusedError
from adjutant.server.http.secrets import shared_secret
from adjutant.server.replies import JsonObject
from adjutant.server.settings import ServerSettings
from adjutant.storage.database import open_database


class SocketIOInput(stock.SocketIOInput):
    """Stands in for Rasa's class of this name, so that no client can speak in another's conversation."""

    def blueprint(self, on_new_message: OnNewMessage) -> Blueprint:
        routes = super().blueprint(on_new_message)
        Connections(self, on_new_message).take_over()
        return routes


class _Connection(stock.SocketIOOutput):
    """Sends to the connection that asked. Rasa sends to a room, which any client that names it can join."""

    def __init__(self, channel: stock.SocketIOInput, sid: str) -> None:
        super().__init__(channel.sio, channel.bot_message_evt)
        self._address = {"to": sid, "namespace": channel.namespace}

    async def emit(self, event: str, data: Any) -> None:
        await self.sio.emit(event, data, **self._address)

    async def _send_message(self, socket_id: str, response: Any) -> None:
        await self.emit(self.bot_message_evt, response)

    async def send_text_with_buttons(
        self, recipient_id: str, text: str, buttons: list[JsonObject], **kwargs: Any
    ) -> None:
        """A link's button has no payload, which Rasa's would fail for."""
        offered = [button for button in buttons if button.get("payload")]
        await super().send_text_with_buttons(recipient_id, "\n".join([text, *link_lines(buttons)]), offered, **kwargs)

    async def send_custom_json(self, recipient_id: str, json_message: JsonObject, **kwargs: Any) -> None:
        await self.emit(self.bot_message_evt, json_message.get("data", json_message))


class _Sessions(OutputChannel):
    """Sends a message that answers nothing, such as a reminder, to whichever connection holds its session."""

    def __init__(self, channel: stock.SocketIOInput, holders: dict[str, str]) -> None:
        self._channel = channel
        self._holders = holders

    async def send_response(self, recipient_id: str, message: JsonObject) -> None:
        if sid := self._holders.get(recipient_id):
            await _Connection(self._channel, sid).send_response(recipient_id, message)


class Connections:
    """Which conversation each connection speaks for. What a message says of its own session is never believed."""

    def __init__(self, channel: stock.SocketIOInput, on_new_message: OnNewMessage) -> None:
        self._channel = channel
        self._on_new_message = on_new_message
        settings = ServerSettings.load()
        self._tokens = Tokens(shared_secret(open_database(settings), "socketio"))
        self._rate = AddressLimit(settings)
        self._sessions: dict[str, str] = {}
        self._held: dict[str, str] = {}

    def take_over(self) -> None:
        """Replace all of Rasa's handlers but `connect`, which checks a JWT if credentials.yml asks for one."""
        handlers = {
            "session_request": self._confirm,
            self._channel.user_message_evt: self._receive,
            "disconnect": self._release,
        }
        for event, handler in handlers.items():
            self._channel.sio.on(event, handler, self._channel.namespace)
        self._channel.get_output_channel = partial(_Sessions, self._channel, self._held)

    def _open(self, sid: str, wanted: object) -> str:
        """Resume a session that was issued here and that no other connection holds, or else issue one."""
        self._release(sid)
        session = wanted if isinstance(wanted, str) and self._channel.session_persistence else ""
        if session in self._held or not self._tokens.issued(session):
            session = self._tokens.issue()
        # A handler may run after its client has gone, and nothing would then release the session.
        if self._channel.sio.manager.is_connected(sid, self._channel.namespace or "/"):
            self._sessions[sid] = session
            self._held[session] = sid
        return session

    def _release(self, sid: str) -> None:
        self._held.pop(self._sessions.pop(sid, ""), None)

    async def _confirm(self, sid: str, data: Any = None) -> None:
        session = self._open(sid, data.get("session_id") if isinstance(data, dict) else None)
        await _Connection(self._channel, sid).emit("session_confirm", session)

    async def _receive(self, sid: str, data: Any = None) -> None:
        connection = _Connection(self._channel, sid)
        try:
            text, metadata = self._read(data)
        except RefusedError as error:
            await connection.emit(self._channel.bot_message_evt, {"text": str(error), "error": True})
            return
        session = self._sessions.get(sid) or self._open(sid, data.get("session_id"))
        message = UserMessage(text, connection, session, input_channel=self._channel.name(), metadata=metadata)
        if not (environ := self._channel.sio.get_environ(sid, self._channel.namespace)):
            return
        if self._rate.allows(environ["sanic.request"]):
            in_background(environ["sanic.request"].app, self._answer(message))
        else:
            await connection.send_response(session, dict(refusal("too_fast", limit=self._rate.per_minute).messages[0]))

    async def _answer(self, message: UserMessage) -> None:
        await self._on_new_message(message)
        # Emitting only queues the answer, and a stop closes the connection as soon as this returns.
        await asyncio.sleep(0.1)

    def _read(self, data: Any) -> tuple[str | None, JsonObject | None]:
        if not (isinstance(data, dict) and isinstance(data.get("message"), str | None)):
            raise RefusedError(400, 'Send an object such as {"message": "你好"}.')
        metadata = data.get(self._channel.metadata_key)
        try:
            metadata = json.loads(metadata) if isinstance(metadata, str) else metadata
            check_metadata(metadata)
        except (ValueError, TypeError, RecursionError) as error:
            raise RefusedError(400, "`metadata` is not JSON.") from error
        return data.get("message"), metadata
