"""Rasa's connectors whose webhooks believe any caller about who is speaking."""

from collections.abc import Callable

from rasa.core.channels import HangoutsInput, InputChannel, SocketIOInput, TelegramInput, UserMessage
from sanic import Blueprint, Request, Sanic, response
from sanic.response import HTTPResponse

from adjutant.server.channels.messenger import OnNewMessage
from adjutant.server.channels.socketio import Connections
from adjutant.server.http import guards
from adjutant.server.settings import ServerSettings

_TRUSTING = ("callback", "mattermost", "rocketchat", "twilio", "twilio_voice")


def trusts_any_caller(channel: InputChannel) -> bool:
    if isinstance(channel, HangoutsInput):
        return not channel.project_id
    return isinstance(channel, TelegramInput) or channel.name() in _TRUSTING


def _admission(settings: ServerSettings, token: str | None) -> Callable[[Request], HTTPResponse | None]:
    def admit(request: Request) -> HTTPResponse | None:
        if token:
            wrong = {"error": "Add ?token= and this connector's webhook_token to the address."}
            return None if guards.carries(request, token) else response.json(wrong, 401)
        if not getattr(request.ctx, "public", False):
            try:
                guards.check_token(request, settings, bound_to_loopback=True)
                return None
            except guards.RefusedError:
                pass
        closed = "This connector cannot tell who calls it, so it is closed to other machines. See docs/channels.md."
        return response.json({"error": closed}, 403)

    return admit


class Guarded(InputChannel):
    """Such a connector, open to a caller with its `webhook_token` or, without one, to those that REST is open to."""

    def __init__(self, channel: InputChannel, settings: ServerSettings, token: str | None) -> None:
        self.channel = channel
        self._admit = _admission(settings, token)

    def name(self) -> str:
        return self.channel.name()

    def url_prefix(self) -> str:
        return self.channel.url_prefix()

    def blueprint(self, on_new_message: OnNewMessage) -> Blueprint:
        routes = self.channel.blueprint(on_new_message)
        routes.middleware(self._admit, "request")
        return routes


def guard_stock_channels(app: Sanic, settings: ServerSettings) -> None:
    """Plain `rasa run` has built and mounted its own connectors before any code of the project's runs."""
    channels = getattr(app.ctx, "input_channels", ())
    closed = {f"webhooks/{channel.url_prefix()}" for channel in channels if trusts_any_caller(channel)}
    admit = _admission(settings, None)

    async def on_new_message(message: UserMessage) -> None:
        await app.ctx.agent.handle_message(message)

    def admit_to_closed(request: Request) -> HTTPResponse | None:
        return admit(request) if request.route and "/".join(request.route.parts[:2]) in closed else None

    app.register_middleware(admit_to_closed, "request")
    for channel in channels:
        if type(channel) is SocketIOInput:
            Connections(channel, on_new_message).take_over()
