"""Telegram as a Rasa connector, with a webhook that only Telegram can call."""

import asyncio
import hmac
import json
import logging
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

from pydantic import AnyHttpUrl, Field
from sanic import Blueprint, Request, Sanic

from adjutant.server.channels.choices import Choice
from adjutant.server.channels.events import Event
from adjutant.server.channels.gathering import OnNewMessage
from adjutant.server.channels.layout import Layout
from adjutant.server.channels.messaging.credentials import Credentials
from adjutant.server.channels.messaging.messenger import Messenger
from adjutant.server.channels.messaging.receipts import REMEMBERED
from adjutant.server.channels.retrying import DeliveryError
from adjutant.server.channels.telegram.api import MOST_BUTTONS, Bot
from adjutant.server.channels.telegram.updates import ASK, read_update
from adjutant.server.channels.wording import WORDING
from adjutant.server.http.secrets import same_secret

logger = logging.getLogger(__name__)


class TelegramCredentials(Credentials):
    """The bot's token, its user name (`verify`, as in Rasa), and where Telegram is to send updates."""

    access_token: str = Field(repr=False, regex=r"^\d+:[\w-]+$")
    verify: str
    webhook_url: AnyHttpUrl
    secret_token: str | None = Field(None, repr=False, regex=r"^[A-Za-z0-9_-]{16,256}$")
    api_url: AnyHttpUrl = Field("https://api.telegram.org")

    class Config:
        env_prefix = "ADJUTANT_TELEGRAM_"


class TelegramInput(Messenger):
    """The connector that credentials.yml names to answer on Telegram."""

    HEARS = True

    def __init__(self, credentials: TelegramCredentials) -> None:
        super().__init__()
        self._credentials = credentials
        self._bot = Bot(credentials.api_url, credentials.access_token)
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
        return filter(None, [read_update(body, self._bot.id, self._credentials.verify.lstrip("@"))])

    async def is_news(self, event: Event) -> bool:
        """A reaction can come as an edit, so an edit counts only if the message is known to have had other words."""
        if not event.message:
            return True
        message = f"telegram {self._bot.id} {event.message}"
        # Keyed, so that the stored receipt cannot confirm a guess at the words.
        words = hmac.new(self._secret.encode(), event.text.encode(errors="replace"), "sha256").hexdigest()
        unknown = await self._receipts.is_first(message, REMEMBERED)
        other_words = await self._receipts.is_first(f"{message} {words}", REMEMBERED)
        return not event.edited or (other_words and not unknown)

    async def acknowledge(self, event: Event) -> None:
        if event.token:
            # This only stops the button's spinner, which is no reason to hold the answer back for long.
            with suppress(DeliveryError, asyncio.TimeoutError):
                tap = {"callback_query_id": event.token}
                await asyncio.wait_for(self._bot.request_once("answerCallbackQuery", tap), 5)

    async def fetch(self, recording: str) -> bytes:
        return await self._bot.content(recording)

    def lists(self, choices: Sequence[Choice]) -> bool:
        return len(choices) > MOST_BUTTONS

    def is_group(self, sender: str) -> bool:
        return sender.startswith("-")

    async def deliver(self, event: Event, layout: Layout) -> None:
        await self._bot.deliver(event.chat, layout, event.in_group)

    async def push(self, chat: str, text: str, retry_key: str) -> None:
        await self._bot.push(chat, text)

    async def _register(self) -> None:
        """Tell Telegram the webhook and its secret. The other channels do not wait for that."""
        webhook = {"url": str(self._credentials.webhook_url), "secret_token": self._secret}
        while True:
            try:
                await self._bot.request_once("setWebhook", webhook)
                break
            except DeliveryError as error:
                logger.error("The webhook is not set; the next try is in a minute. %s", error)
                await asyncio.sleep(60)
        try:
            await self._offer_command()
        except DeliveryError as error:
            logger.warning("/%s is not in the groups' menu of commands, though it can be typed. %s", ASK, error)

    async def _offer_command(self) -> None:
        """In privacy mode, a command is the one way to begin in a group. Those set in BotFather stay beside it."""
        groups = {"scope": json.dumps({"type": "all_group_chats"})}
        found = await self._bot.request_once("getMyCommands", groups) or await self._bot.request_once("getMyCommands")
        commands = found if isinstance(found, list) else []
        if not any(command["command"] == ASK for command in commands):
            commands.append({"command": ASK, "description": WORDING["ask_command"]})
            await self._bot.request_once("setMyCommands", groups | {"commands": json.dumps(commands)})
