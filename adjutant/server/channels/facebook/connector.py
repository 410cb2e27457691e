"""Facebook Messenger as a Rasa connector, under the credentials and the address of Rasa's own."""

import hmac
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, ClassVar

from pydantic import AnyHttpUrl, Field
from sanic import Blueprint, Request, response
from sanic.response import HTTPResponse

from adjutant.server.channels.choices import Choice, is_key
from adjutant.server.channels.events import Event
from adjutant.server.channels.facebook.api import MOST_TITLE, SendApi
from adjutant.server.channels.gathering import OnNewMessage
from adjutant.server.channels.layout import Layout
from adjutant.server.channels.lengths import units
from adjutant.server.channels.messaging.credentials import Credentials
from adjutant.server.channels.messaging.messenger import Messenger
from adjutant.server.http.secrets import same_secret
from adjutant.server.replies import JsonObject


class FacebookCredentials(Credentials):
    """The word that Meta repeats to verify the address, the app's secret, and the page's token."""

    KEYS: ClassVar[dict[str, str]] = {"page_access_token": "page-access-token"}

    verify: str = Field(repr=False)
    secret: str = Field(repr=False)
    page_access_token: str = Field(repr=False, regex=r"^[!-~]+$")
    api_url: AnyHttpUrl = Field("https://graph.facebook.com")

    class Config:
        env_prefix = "ADJUTANT_FACEBOOK_"


class FacebookInput(Messenger):
    """The connector that credentials.yml names to answer for a Facebook page."""

    def __init__(self, credentials: FacebookCredentials) -> None:
        super().__init__()
        self._credentials = credentials
        self._api = SendApi(credentials.api_url, credentials.page_access_token, credentials.secret)

    @classmethod
    def name(cls) -> str:
        return "facebook"

    @classmethod
    def from_credentials(cls, credentials: dict[str, Any] | None) -> "FacebookInput":
        return cls(FacebookCredentials.load(cls.name(), credentials))

    def blueprint(self, on_new_message: OnNewMessage) -> Blueprint:
        routes = super().blueprint(on_new_message)

        @routes.get("/webhook")
        async def verify(request: Request) -> HTTPResponse:
            if not same_secret(request.args.get("hub.verify_token", ""), self._credentials.verify):
                return response.json({"error": "hub.verify_token is not this connector's `verify`."}, 403)
            return response.text(request.args.get("hub.challenge", ""))

        return routes

    def is_authentic(self, request: Request) -> bool:
        signature = request.headers.get("x-hub-signature-256")
        # Meta signs twice. Rasa's connector reads the older header, so a relay may pass on that one alone.
        method, signature = ("sha256", signature) if signature else ("sha1", request.headers.get("x-hub-signature", ""))
        digest = hmac.new(self._credentials.secret.encode(), request.body, method).hexdigest()
        return same_secret(signature, f"{method}={digest}")

    def events(self, body: Any) -> Iterator[Event]:
        # What comes under `standby` instead is for a person in the page's inbox, or for another app.
        given = [each for entry in body["entry"] for each in entry.get("messaging", ())]
        return filter(None, map(_read, sorted(given, key=lambda each: each.get("timestamp", 0))))

    def lists(self, choices: Sequence[Choice]) -> bool:
        """A title may be cut, and quick replies are gone as soon as the user types."""
        return len(choices) > 1 or units(choices[0].title) > MOST_TITLE

    async def deliver(self, event: Event, layout: Layout) -> None:
        await self._api.deliver(event.chat, layout, answers=event.message is not None)

    async def push(self, chat: str, text: str, retry_key: str) -> None:
        await self._api.push(chat, text)


def _read(given: JsonObject) -> Event | None:
    message = given.get("message") or given.get("postback")
    # An echo is what the page itself sent. The chat plug-in's visitors have no id until they write.
    if not message or message.get("is_echo") or "id" not in given["sender"]:
        return None
    user = str(given["sender"]["id"])
    name = f"{user} message {message.get('mid') or given['timestamp']}"
    event = Event(name, user, user, "text", message=name)
    if message.get("is_deleted"):
        return replace(event, id=f"{name} deleted", kind="unsend")
    if payload := message.get("quick_reply", message).get("payload"):
        if "postback" in given and payload.lower().lstrip("/") == "get_started":
            return replace(event, kind="welcome")
        return replace(event, kind="option" if is_key(payload) else "text", text=payload)
    return replace(event, text=message["text"]) if "text" in message else replace(event, kind="only_text")
