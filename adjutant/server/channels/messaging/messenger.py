"""A messaging service's webhook, which is acknowledged at once and answered afterwards."""

from rasa.core.channels.channel import OutputChannel
from sanic import Blueprint, Request, Sanic, response
from sanic.response import HTTPResponse

from adjutant.server.channels.gathering import Gathering, OnNewMessage
from adjutant.server.channels.hosting import gate_of
from adjutant.server.channels.messaging.deliveries import Deliveries
from adjutant.server.channels.messaging.receipts import Receipts
from adjutant.server.channels.messaging.service import MessagingService
from adjutant.server.settings import ServerSettings
from adjutant.storage.database import open_database


class Messenger(MessagingService):
    """The base of the four connectors."""

    def __init__(self) -> None:
        settings = ServerSettings.load()
        self._receipts = Receipts(open_database(settings))
        self._deliveries = Deliveries(self, settings, self._receipts)

    def get_output_channel(self) -> OutputChannel:
        return Gathering(self.name(), self._deliveries.send_later)

    def blueprint(self, on_new_message: OnNewMessage) -> Blueprint:
        routes = Blueprint(f"{self.name()}_webhook")

        @routes.before_server_start
        async def attach(app: Sanic, _loop: object) -> None:
            self._deliveries.attach(app, on_new_message)

        @routes.after_server_start
        async def resume(app: Sanic, _loop: object) -> None:
            # Under plain `rasa run`, the gate opens only with the first request.
            if gate_of(app):
                self._deliveries.resume()

        @routes.get("/")
        async def health(_request: Request) -> HTTPResponse:
            return response.json({"status": "ok"})

        @routes.post("/webhook")
        async def receive(request: Request) -> HTTPResponse:
            return self._receive(request)

        return routes

    def _receive(self, request: Request) -> HTTPResponse:
        if not self.is_authentic(request):
            return response.json({"error": "The signature or secret token is missing or wrong."}, 401)
        try:
            if answer := self.handshake(body := self.read(request)):
                return answer
            events = list(self.events(body))
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
            return response.json({"error": f"The body is not a webhook of {self.name()}."}, 400)
        if (gate := gate_of(request.app)) and gate.closing:
            # What is not acknowledged is delivered again.
            return response.json({"error": "The server is stopping."}, 503)
        for event in events:
            self._deliveries.owe(event)
        # Slack takes any body for a message to show.
        return response.text("")
