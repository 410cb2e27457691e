"""Slack as a Rasa connector, under the credentials and the address of Rasa's own."""

import json
from collections.abc import Iterator, Sequence
from typing import Any, ClassVar

from pydantic import AnyHttpUrl, Field
from sanic import Request, response
from sanic.response import HTTPResponse
from slack_sdk.signature import SignatureVerifier

from adjutant.server.channels.choices import Choice
from adjutant.server.channels.events import Event
from adjutant.server.channels.layout import Layout
from adjutant.server.channels.messaging.credentials import Credentials
from adjutant.server.channels.messaging.messenger import Messenger
from adjutant.server.channels.slack.api import WebApi, lists
from adjutant.server.channels.slack.reading import Granularity, Reader, is_direct

# Rasa's way of not answering twice, which drops a retry even when the first delivery never came.
_UNNEEDED = ("slack_retry_reason_header", "slack_retry_number_header", "errors_ignore_retry")


class SlackCredentials(Credentials):
    """The bot's token, the secret that verifies Slack's requests, and Rasa's options."""

    KEYS: ClassVar[dict[str, str]] = {name: f"slack_{name}" for name in ("token", "signing_secret", "channel")}

    token: str = Field(repr=False, regex=r"^[!-~]+$")
    signing_secret: str = Field(repr=False)
    channel: str | None = None
    use_threads: bool = False
    conversation_granularity: Granularity | None = None
    proxy: str | None = Field(None, repr=False)
    api_url: AnyHttpUrl = Field("https://slack.com")

    class Config:
        env_prefix = "ADJUTANT_SLACK_"


class SlackInput(Messenger):
    """The connector that credentials.yml names to answer in a Slack workspace."""

    def __init__(self, credentials: SlackCredentials) -> None:
        super().__init__()
        self._verifier = SignatureVerifier(credentials.signing_secret)
        self._reader = Reader(credentials.channel, credentials.use_threads, credentials.conversation_granularity)
        self._api = WebApi(credentials.api_url, credentials.token, credentials.proxy)

    @classmethod
    def name(cls) -> str:
        return "slack"

    @classmethod
    def from_credentials(cls, credentials: dict[str, Any] | None) -> "SlackInput":
        # Rasa's examples leave an option out by giving it as "".
        given = {key: value for key, value in (credentials or {}).items() if key not in _UNNEEDED and value != ""}
        return cls(SlackCredentials.load(cls.name(), given))

    def is_authentic(self, request: Request) -> bool:
        """The signature covers the time, which must be within five minutes of this machine's."""
        return self._verifier.is_valid_request(request.body, request.headers)

    def read(self, request: Request) -> Any:
        """Events come as JSON, and taps as a form. Slack's check of the certificate is a form with no payload."""
        is_form = request.content_type.startswith("application/x-www-form-urlencoded")
        return json.loads(request.form.get("payload", "{}") if is_form else request.body)

    def handshake(self, body: Any) -> HTTPResponse | None:
        return response.json({"challenge": body["challenge"]}) if body.get("type") == "url_verification" else None

    def events(self, body: Any) -> Iterator[Event]:
        return filter(None, [self._reader.read(body)])

    def lists(self, choices: Sequence[Choice]) -> bool:
        return lists(choices)

    def is_group(self, sender: str) -> bool:
        return not is_direct(sender)

    async def deliver(self, event: Event, layout: Layout) -> None:
        await self._api.deliver(event.chat, layout)

    async def push(self, chat: str, text: str, retry_key: str) -> None:
        await self._api.push(chat, text)
