"""Rasa's Telegram connector, with a webhook that only Telegram can call."""

import asyncio
import hmac
import logging
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any

from aiogram.bot.api import TelegramAPIServer
from aiogram.utils import exceptions
from aiohttp import ClientTimeout
from pydantic import AnyHttpUrl, Field
from rasa.core.channels.telegram import TelegramOutput
from sanic import Blueprint, Request, Sanic

from adjutant.server.channels.credentials import Credentials
from adjutant.server.channels.events import Event
from adjutant.server.channels.lengths import split
from adjutant.server.channels.messenger import Messenger, OnNewMessage
from adjutant.server.channels.retrying import DeliveryError, TemporaryError, persistently
from adjutant.server.http.secrets import same_secret
from adjutant.server.replies import JsonObject

logger = logging.getLogger(__name__)
MOST_TEXT = 4096
_NOT_TEXT = {
    "sticker",
    "photo",
    "animation",
    "video",
    "video_note",
    "voice",
    "audio",
    "document",
    "location",
    "contact",
}


class TelegramCredentials(Credentials):
    """The bot's token, its user name (`verify`, as in Rasa), and where Telegram is to send updates."""

    access_token: str = Field(repr=False, regex=r"^\d+:[\w-]+$")
    verify: str
    webhook_url: AnyHttpUrl
    secret_token: str | None = Field(None, repr=False, regex=r"^[A-Za-z0-9_-]{16,256}$")
    api_url: AnyHttpUrl = Field("https://api.telegram.org")

    class Config:
        env_prefix = "ADJUTANT_TELEGRAM_"


class _Bot(TelegramOutput):
    """Rasa's output, but a text stays in one message unless it is too long for one."""

    def __init__(self, credentials: TelegramCredentials) -> None:
        super().__init__(credentials.access_token)
        self.server = TelegramAPIServer.from_base(credentials.api_url)
        self._url = credentials.api_url
        # Telegram cannot tell a repeated message from a new one, so a slow call is given long before it is repeated.
        self.timeout = ClientTimeout(total=30, connect=10)

    @persistently
    async def request(self, method: str, data: JsonObject | None = None, *more: Any, **options: Any) -> Any:
        """Each part of an answer is one request, so a part that was taken is not sent again."""
        return await self.request_once(method, data, *more, **options)

    async def request_once(self, method: str, data: JsonObject | None = None, *more: Any, **options: Any) -> Any:
        try:
            return await super().request(method, data, *more, **options)
        except exceptions.MigrateToChat as error:
            return await self.request_once(
                method, (data or {}) | {"chat_id": error.migrate_to_chat_id}, *more, **options
            )
        except (exceptions.TelegramAPIError, asyncio.TimeoutError) as error:
            raise self._explained(error) from None

    def _explained(self, error: Exception) -> DeliveryError:
        # A network error's own words may quote the address, which holds the access token.
        if isinstance(error, exceptions.NetworkError | asyncio.TimeoutError):
            return TemporaryError(f"Telegram: {self._url} cannot be reached. Check this machine's network.")
        if isinstance(error, exceptions.RetryAfter):
            return TemporaryError(f"Telegram: {error}", error.timeout)
        if isinstance(error, exceptions.Unauthorized):
            advice = "Check access_token, unless the user blocked the bot."
            return DeliveryError(f"Telegram: {error}. {advice}", "blocked" if "Forbidden" in str(error) else "token")
        refused = isinstance(error, exceptions.BadRequest | exceptions.NotFound | exceptions.ConflictError)
        return (DeliveryError if refused else TemporaryError)(f"Telegram: {error}. See docs/channels.md.")

    async def send_text_message(self, recipient_id: str, text: str, **kwargs: Any) -> None:
        await self.send_text_with_buttons(recipient_id, text, [], **kwargs)

    async def send_text_with_buttons(
        self, recipient_id: str, text: str, buttons: list[JsonObject], **kwargs: Any
    ) -> None:
        markup: JsonObject = {"remove_keyboard": True}
        if buttons and kwargs.get("in_group"):
            # A keyboard would replace every member's.
            markup = {"inline_keyboard": [[{"text": b["title"], "callback_data": b["payload"]}] for b in buttons]}
        elif buttons:
            # Unlike an inline button, a key puts its title in the chat as the user's own message.
            keys = [[{"text": button["title"]}] for button in buttons]
            markup = {"keyboard": keys, "resize_keyboard": True, "one_time_keyboard": True}
        pieces = split(text, MOST_TEXT)
        for number, piece in enumerate(pieces, 1):
            shown = markup if number == len(pieces) else None
            await self.send_message(recipient_id, piece, reply_markup=shown, disable_web_page_preview=True)


class TelegramInput(Messenger):
    """The connector that credentials.yml names to answer on Telegram."""

    def __init__(self, credentials: TelegramCredentials) -> None:
        super().__init__()
        self._credentials = credentials
        self._bot = _Bot(credentials)
        self._mention = re.compile(rf"@{re.escape(credentials.verify.lstrip('@'))}\b", re.IGNORECASE | re.ASCII)
        # Derived, so that there is always one, and every instance has the same.
        derived = hmac.new(credentials.access_token.encode(), b"webhook", "sha256").hexdigest()
        self._secret = credentials.secret_token or derived

    @classmethod
    def name(cls) -> str:
        return "telegram"

    @classmethod
    def from_credentials(cls, credentials: dict[str, Any] | None) -> "TelegramInput":
        return cls(TelegramCredentials.load(cls.name(), credentials))

    def blueprint(self, on_new_message: OnNewMessage) -> Blueprint:
        routes = super().blueprint(on_new_message)

        @routes.after_server_start
        async def start(_app: Sanic, _loop: object) -> None:
            self._registering = asyncio.create_task(self._register())

        @routes.after_server_stop
        async def stop(_app: Sanic, _loop: object) -> None:
            self._registering.cancel()
            await self._bot.session.close()

        return routes

    def is_authentic(self, request: Request) -> bool:
        return same_secret(request.headers.get("x-telegram-bot-api-secret-token", ""), self._secret)

    def events(self, body: Any) -> Iterator[Event]:
        tap = body.get("callback_query", {})
        message = tap.get("message") or body.get("message") or body.get("edited_message")
        if not message or "from" not in message:
            return
        chat, user = str(message["chat"]["id"]), (tap or message)["from"]["id"]
        in_group = message["chat"]["type"] != "private"
        event = Event(f"{self._bot.id} {body['update_id']}", f"{chat} {user}", chat, "text", in_group=in_group)
        event = replace(event, member=f"{user} {user}" if in_group else None)
        text, mentions = self._mention.subn("", message.get("text", ""))
        replied_to = message.get("reply_to_message", {}).get("from", {}).get("id")
        if tap:
            yield replace(event, text=tap.get("data", ""), token=tap["id"])
        elif in_group and not mentions and replied_to != self._bot.id:
            return
        elif text.split()[:1] == ["/start"]:
            yield replace(event, kind="welcome")
        elif "text" in message:
            yield replace(event, text=text)
        elif "message" in body and _NOT_TEXT & message.keys():
            yield replace(event, kind="only_text")

    async def deliver(self, event: Event, messages: list[JsonObject]) -> None:
        if event.token:
            # This only stops the button's spinner, which is no reason to hold the answer back for long.
            with suppress(DeliveryError, asyncio.TimeoutError):
                tap = {"callback_query_id": event.token}
                await asyncio.wait_for(self._bot.request_once("answerCallbackQuery", tap), 5)
        for message in messages:
            await self._bot.send_response(event.chat, message | {"in_group": event.in_group})

    async def push(self, chat: str, text: str, retry_key: str) -> None:
        # Without a word on the keyboard, the options that are on offer stay.
        for piece in split(text, MOST_TEXT):
            message = {"chat_id": chat, "text": piece, "disable_web_page_preview": "true"}
            await self._bot.request_once("sendMessage", message)

    async def _register(self) -> None:
        """Tell Telegram the webhook and its secret. The other channels do not wait for that."""
        webhook = {"url": str(self._credentials.webhook_url), "secret_token": self._secret}
        while True:
            try:
                await self._bot.request_once("setWebhook", webhook)
                return
            except DeliveryError as error:
                logger.error("The webhook is not set; the next try is in a minute. %s", error)
                await asyncio.sleep(60)
