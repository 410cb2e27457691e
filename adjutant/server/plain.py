"""The gate and the guards under plain `rasa run` and `rasa shell`.

The tracker store of endpoints.yml is the one piece of a project's code that both commands load before they serve.
"""

from typing import Any

from rasa.core.channels.channel import UserMessage
from sanic import Request, Sanic, response
from sanic.response import HTTPResponse

from adjutant.server.channels import rest
from adjutant.server.channels.stock import guard_stock_channels
from adjutant.server.conversations.log import TurnLog
from adjutant.server.gate.gate import Gate
from adjutant.server.http import guards
from adjutant.server.rasa import patches
from adjutant.server.rasa.tracker_store import BoundedTrackerStore
from adjutant.server.settings import ServerSettings, assistant_id
from adjutant.storage.database import open_database


class GatedStore(BoundedTrackerStore):
    """The tracker store that endpoints.yml names. Making it puts the gate and the guards in place."""

    def __init__(self, **_endpoint: Any) -> None:
        self._settings = ServerSettings.load()
        super().__init__(TurnLog(open_database(self._settings), assistant_id(self._settings)))
        patches.speed_up()
        for app in patches.running_apps():
            app.config.REQUEST_MAX_SIZE = guards.MOST_BODY_BYTES
            app.register_middleware(self._admit, "request")
            guard_stock_channels(app, self._settings)

    async def _admit(self, request: Request) -> HTTPResponse | None:
        try:
            guards.check_host(request, self._settings)
            guards.check_origin(request, self._settings.listed_origins)
            gate = getattr(request.app.ctx, "gate", None) or self._open_gate(request.app)
            path = f"/{request.route.path}" if request.route else ""
            if path == rest.PATH or not path.startswith(("/webhooks/", "/socket.io")):
                # Rasa binds every address unless told otherwise, so each request is judged by where it arrived.
                guards.check_token(request, self._settings, bound_to_loopback=True)
            if path == rest.PATH and request.method == "POST":
                shell = any(channel.name() == "cmdline" for channel in request.app.ctx.input_channels)
                return await rest.receive(request, gate, shell)
        except guards.RefusedError as error:
            return response.json({"error": str(error)}, error.status_code)
        return None

    def _open_gate(self, app: Sanic) -> Gate:
        """Rasa makes the agent after its tracker store, so this waits for the first request."""
        gate = app.ctx.gate = Gate(self._settings, app.ctx.agent, self._log)

        async def handle_message(message: UserMessage) -> None:
            await gate.handler(message.input_channel or "unnamed")(message)

        patches.route_messages(app.ctx.agent, handle_message)
        return gate
