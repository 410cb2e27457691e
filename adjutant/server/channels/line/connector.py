"""The LINE Messaging API as a Rasa connector."""

import base64
import hmac
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any
from urllib.parse import urlsplit

from pydantic import AnyHttpUrl, Field
from sanic import Request

from adjutant.server.channels.choices import SPOKEN, Choice, is_key
from adjutant.server.channels.events import Event
from adjutant.server.channels.layout import Layout, lay_out
from adjutant.server.channels.line.api import LineApi
from adjutant.server.channels.line.messages import calls, lists
from adjutant.server.channels.messaging.credentials import Credentials
from adjutant.server.channels.messaging.messenger import Messenger
from adjutant.server.http.secrets import same_secret
from adjutant.server.replies import JsonObject

# A reply token is good for a minute. The rest allows for clocks that differ.
_TOKEN_SECONDS = 50


class LineCredentials(Credentials):
    """The secret that verifies LINE's webhooks, and the token that sends replies."""

    channel_secret: str = Field(repr=False)
    channel_access_token: str = Field(repr=False, regex=r"^[!-~]+$")
    api_url: AnyHttpUrl = Field("https://api.line.me")
    api_data_url: AnyHttpUrl | None = None

    class Config:
        env_prefix = "ADJUTANT_LINE_"

    @property
    def data_url(self) -> str:
        """LINE keeps users' recordings on a host of their own. What stands in for its API stands in for that too."""
        is_lines = urlsplit(self.api_url).hostname == "api.line.me"
        return self.api_data_url or ("https://api-data.line.me" if is_lines else self.api_url)


class LineInput(Messenger):
    """The connector that credentials.yml names to answer on LINE."""

    HEARS = True

    def __init__(self, credentials: LineCredentials) -> None:
        super().__init__()
        self._secret = credentials.channel_secret.encode()
        self._api = LineApi(credentials.api_url, credentials.channel_access_token, credentials.data_url)

    @classmethod
    def name(cls) -> str:
        return "line"

    @classmethod
    def from_credentials(cls, credentials: dict[str, Any] | None) -> "LineInput":
        return cls(LineCredentials.load(cls.name(), credentials))

    def is_authentic(self, request: Request) -> bool:
        signature = base64.b64encode(hmac.digest(self._secret, request.body, "sha256")).decode()
        return same_secret(request.headers.get("x-line-signature", ""), signature)

    def events(self, body: Any) -> Iterator[Event]:
        return filter(None, map(_read, body["events"]))

    async def fetch(self, recording: str) -> bytes:
        return await self._api.content(recording)

    def lists(self, choices: Sequence[Choice]) -> bool:
        return lists(choices)

    async def deliver(self, event: Event, layout: Layout) -> None:
        await self._api.send(event, calls(layout, event.in_group))

    async def push(self, chat: str, text: str, retry_key: str) -> None:
        # One call holds 25,000 characters, which no clerk's reply comes near.
        (messages,) = calls(lay_out([{"text": text}], lists))
        await self._api.push_once(chat, messages, retry_key)


def _read(given: JsonObject) -> Event | None:
    # On standby, a person or another module has the chat.
    answerable = given["type"] in ("message", "postback", "follow") and given.get("mode") != "standby"
    if not answerable and given["type"] != "unsend":
        return None
    source = given["source"]
    group = source.get("groupId") or source.get("roomId")
    message = given.get("message", {})
    event_id = given.get("webhookEventId") or given["replyToken"]
    # LINE does not name every member of a group, and those it does not must not share a conversation.
    sender = f"{group} {source.get('userId', event_id)}" if group else source["userId"]
    event = Event(event_id, sender, group or sender, "text", in_group=bool(group), token=given.get("replyToken"))
    event = replace(event, token_expires=given.get("timestamp", 0) / 1000 + _TOKEN_SECONDS)
    event = replace(event, member=source.get("userId") if group else None)
    mentions = [m for m in message.get("mention", {}).get("mentionees", ()) if m.get("isSelf")]
    if given["type"] == "unsend":
        return replace(event, kind="unsend", message=f"{event.chat} message {given['unsend']['messageId']}")
    if given["type"] == "follow":
        return replace(event, kind="welcome")
    if given["type"] == "postback":
        data = given["postback"]["data"]
        return replace(event, kind="option" if is_key(data) else "text", text=data)
    name = f"{event.chat} message {message.get('id', event_id)}"
    if group and message.get("text", "").startswith(SPOKEN):
        return replace(event, kind="option", text=message["text"], message=name)
    if group and not mentions:
        return None
    if message["type"] == "text":
        text = _without(message["text"], mentions + message.get("emojis", []))
        return replace(event, text=text, message=name)
    if message["type"] == "audio":
        # An `external` one lies at an address of its sender's choosing, which this server must not be made to call.
        recording = str(message["id"]) if message.get("contentProvider", {}).get("type", "line") == "line" else None
        seconds = (message.get("duration") or 0) / 1000
        return replace(event, kind="voice", message=name, recording=recording, seconds=seconds)
    # Photos that are sent together arrive one by one, and one hint will do.
    return replace(event, kind="only_text") if message.get("imageSet", {}).get("index", 1) == 1 else None


def _without(text: str, spans: list[JsonObject]) -> str:
    """LINE writes a mention and its own emoji into the text, and gives their places in UTF-16 code units."""
    encoded = bytearray(text.encode("utf-16-le", errors="surrogatepass"))
    for span in sorted(spans, key=lambda span: span["index"], reverse=True):
        del encoded[2 * span["index"] : 2 * (span["index"] + span["length"])]
    return encoded.decode("utf-16-le", errors="ignore")
