"""All that differs between the messaging services, which each connector supplies."""

import json
from collections.abc import Iterable, Sequence
from typing import Any

from rasa.core.channels.channel import InputChannel
from sanic import Request
from sanic.response import HTTPResponse

from adjutant.server.channels.choices import Choice
from adjutant.server.channels.events import Event
from adjutant.server.channels.layout import Layout


class MessagingService(InputChannel):
    """How one service authenticates its webhook, describes its events and takes messages."""

    HEARS = False  # whether it has `voice` events, and can `fetch` them

    def is_authentic(self, request: Request) -> bool:
        raise NotImplementedError

    def read(self, request: Request) -> Any:
        return json.loads(request.body)

    def handshake(self, body: Any) -> HTTPResponse | None:
        """The response to a body by which the service only checks the address."""
        return None

    def events(self, body: Any) -> Iterable[Event]:
        """The events of a webhook's body that call for an answer."""
        raise NotImplementedError

    async def is_news(self, event: Event) -> bool:
        """False for an event that has an id of its own, and yet repeats an earlier one."""
        return True

    async def acknowledge(self, event: Event) -> None:
        """Tell the service that the event is in hand, whether or not an answer follows."""

    async def fetch(self, recording: str) -> bytes:
        """A voice message's audio, of MOST_BYTES at most. Raises DeliveryError, or TakenBackError."""
        raise NotImplementedError

    def lists(self, choices: Sequence[Choice]) -> bool:
        """Whether these options are also numbered in the text, since the service's buttons alone will not do."""
        raise NotImplementedError

    def is_group(self, sender: str) -> bool:
        return " " in sender

    async def deliver(self, event: Event, layout: Layout) -> None:
        """Send all of a turn's messages, or raise DeliveryError. It is cancelled when the event is too old."""
        raise NotImplementedError

    async def push(self, chat: str, text: str, retry_key: str) -> None:
        """Try once to send a text that answers no event, or raise DeliveryError. A repeat has the same key."""
        raise NotImplementedError
