"""A connector that was written for Rasa alone, with its users kept apart and its calls off the server's event loop."""

import asyncio
import inspect
import logging
from collections.abc import Awaitable, Callable
from contextvars import ContextVar
from functools import partial, wraps
from typing import Any

from rasa.core.channels import CmdlineInput, InputChannel, OutputChannel, RestInput, SocketIOInput, UserMessage
from sanic import Blueprint, Request, Sanic, response
from sanic.blueprint_group import BlueprintGroup

from adjutant.server.channels.events import Event
from adjutant.server.channels.gathering import Gathering, OnNewMessage
from adjutant.server.channels.hosting import in_background, log_of
from adjutant.server.channels.messaging.messenger import Messenger
from adjutant.server.channels.stock.lanes import Lanes
from adjutant.server.channels.stock.sending import as_sent, is_rasas
from adjutant.server.channels.stock.services import as_given, service_of
from adjutant.server.channels.wording import WORDING
from adjutant.server.http.guards import RefusedError
from adjutant.server.replies import JsonObject
from adjutant.server.settings import ServerSettings

logger = logging.getLogger(__name__)
CALL_SECONDS = 10
_LANES = 16
# The request whose message a connector is handing on, of which Rasa's UserMessage keeps too little.
REQUEST: ContextVar[Request | None] = ContextVar("request", default=None)


def needs_adapter(kind: type[InputChannel]) -> bool:
    """The server answers REST itself, and Socket.IO has buttons and never blocks."""
    return not issubclass(kind, Messenger | SocketIOInput) and kind not in (RestInput, CmdlineInput)


def lanes_for(kind: type[InputChannel], call_seconds: float = CALL_SECONDS) -> Lanes:
    """A developer's class gets one, since it may keep a client or a queue that belongs to one event loop."""
    return Lanes(kind.__name__, _LANES if is_rasas(kind) else 1, call_seconds)


class Adapter(InputChannel):
    """The connector's handlers and its sending run in its lanes, and the turn between them on the server's loop."""

    def __init__(self, channel: InputChannel, lanes: Lanes | None, settings: ServerSettings) -> None:
        self.channel = channel
        self.lanes = lanes
        self._service = service_of(channel)
        self._settings = settings
        self._call_seconds = lanes.call_seconds if lanes else CALL_SECONDS
        # A turn, with a few calls on either side of it.
        self._seconds = settings.turn_timeout + 3 * self._call_seconds

    def name(self) -> str:
        return self.channel.name()

    def url_prefix(self) -> str:
        return self.channel.url_prefix()

    def get_output_channel(self) -> OutputChannel | None:
        if type(self.channel).get_output_channel is InputChannel.get_output_channel:
            return None

        def later(sender: str, messages: list[JsonObject]) -> None:
            recipient = sender if self._service.read is as_given else sender.partition(" ")[0]
            self._send_later(self.channel.get_output_channel, recipient, messages)

        return Gathering(self.name(), later)

    def attach(self, app: Sanic) -> None:
        """On the server's loop, before any message."""
        self._app, self._loop = app, asyncio.get_running_loop()

    def blueprint(self, on_new_message: OnNewMessage) -> Blueprint:
        make = partial(self.channel.blueprint, partial(self.relay, on_new_message))
        routes = self.lanes.call(make) if self.lanes else make()
        blueprints = list(routes) if isinstance(routes, BlueprintGroup) else [routes]
        # A WebSocket or a streamed body belongs to the server's loop.
        if any(route.websocket or route.stream for each in blueprints for route in each._future_routes):
            self.lanes = None
        for each in blueprints:
            self._take_over(each)
        return routes

    def _take_over(self, routes: Any) -> None:
        """Sanic has no public way to wrap the handlers of a blueprint that is already written."""
        routes._future_routes = {route._replace(handler=self._route(route.handler)) for route in routes._future_routes}
        listeners = [each._replace(listener=self._listener(each.listener)) for each in routes._future_listeners]
        routes._future_listeners.clear()
        routes.before_server_start(lambda app, _loop: self.attach(app))
        routes._future_listeners += listeners

    async def handle(self, handler: Callable[..., Any], request: Request, *more: Any, **named: Any) -> Any:
        REQUEST.set(request)
        job = partial(_called, handler, request, *more, **named)
        if not self.lanes:
            return await job()
        running = asyncio.ensure_future(self.lanes.run(job, self._seconds))
        # A stop waits for the answer to be sent, and a caller that hangs up does not cut it short.
        in_background(request.app, _ended(running))
        try:
            return await asyncio.shield(running)
        except asyncio.TimeoutError:
            logger.error(
                "The connector %s took over %g s, and was given up. Check its service.", self.name(), self._seconds
            )
            return response.json({"error": "The connector did not finish in time."}, 504)

    async def relay(self, on_new_message: OnNewMessage, message: UserMessage) -> None:
        """The connector's `on_new_message`, on whichever loop it calls from."""
        request = REQUEST.get()
        said = self._service.read(self.channel, message, request) if request else as_given(self.channel, message, None)
        if not said.user:
            logger.error(
                "A message of %s names no user, so it is not answered: all such would share a conversation.",
                self.name(),
            )
            raise RefusedError(400, "The message must name its sender.")
        if said.joined:
            await self._send(lambda: message.output_channel, message.sender_id, [{"text": WORDING["welcome"]}])
            return
        event = Event("", said.sender, "", "text", said.text, member=said.user if said.place else None)

        def later(_sender: str, messages: list[JsonObject]) -> None:
            self._send_later(lambda: message.output_channel, message.sender_id, messages)

        log = log_of(self._app, self._settings)
        turn = Gathering(self.name(), later).take(event, log, on_new_message, message.metadata)
        messages = await asyncio.wrap_future(asyncio.run_coroutine_threadsafe(turn, self._loop))
        await self._send(lambda: message.output_channel, message.sender_id, messages or [])

    def _send_later(self, output: Callable[[], OutputChannel], recipient: str, messages: list[JsonObject]) -> None:
        job = partial(self._send, output, recipient, messages)
        in_background(self._app, _ended(self.lanes.run(job, self._seconds) if self.lanes else job()))

    async def _send(self, output: Callable[[], OutputChannel], recipient: str, messages: list[JsonObject]) -> None:
        try:
            # Making one may log in, so it too is done here.
            channel = output()
            for message in as_sent(messages, self._service, channel):
                await asyncio.wait_for(channel.send_response(recipient, message), self._call_seconds)
        except Exception as error:
            # The error's own words may quote an address with its token, or the message.
            logger.error(
                "An answer did not reach its user: %s failed with %s. Check that its service answers within %g s.",
                self.name(),
                type(error).__name__,
                self._call_seconds,
            )

    def _route(self, handler: Callable[..., Any]) -> Callable[..., Any]:
        @wraps(handler)
        async def handle(request: Request, *more: Any, **named: Any) -> Any:
            return await self.handle(handler, request, *more, **named)

        return handle

    def _listener(self, listener: Callable[..., Any]) -> Callable[..., Any]:
        async def listen(app: Sanic, _loop: object) -> None:
            async def job() -> None:
                await _called(listener, app, asyncio.get_running_loop())

            await (self.lanes.run(job, self._seconds) if self.lanes else job())

        return listen


async def _called(function: Callable[..., Any], *arguments: Any, **named: Any) -> Any:
    result = function(*arguments, **named)
    return await result if inspect.isawaitable(result) else result


async def _ended(work: Awaitable[Any]) -> None:
    await asyncio.gather(work, return_exceptions=True)
