"""Sending messages, and fetching what users sent, through Telegram's Bot API."""

import asyncio
from collections.abc import Sequence
from typing import Any
from urllib.parse import quote

from aiogram.bot.api import TelegramAPIServer
from aiogram.utils import exceptions
from aiohttp import ClientSession
from rasa.core.channels.telegram import TelegramOutput

from adjutant.server.channels.calls import Endpoint, TooLargeError
from adjutant.server.channels.choices import Choice, are_distinct
from adjutant.server.channels.layout import Layout, Part
from adjutant.server.channels.lengths import split
from adjutant.server.channels.retrying import DeliveryError, TemporaryError, persistently
from adjutant.server.replies import JsonObject
from adjutant.speech.limits import MOST_BYTES

MOST_TEXT = 4096
MOST_DATA = 64
MOST_BUTTONS = 100


class Bot(TelegramOutput):
    """Rasa's output, for the custom messages that it documents. A chat may be "CHAT/TOPIC"."""

    def __init__(self, url: str, access_token: str) -> None:
        super().__init__(access_token)
        self._endpoint = Endpoint("Telegram", url)
        self._files = f"/file/bot{access_token}/"
        self.server = TelegramAPIServer.from_base(url)
        self.timeout, self.proxy = self._endpoint.timeout, self._endpoint.proxy

    def get_new_session(self) -> ClientSession:
        """aiogram's own ignores the machine's certificates, among which an inspecting proxy's would be."""
        return ClientSession()

    async def deliver(self, chat: str, layout: Layout, in_group: bool) -> None:
        markup = _markup(layout.choices, in_group)
        # Rasa's custom message has a keyboard of its own, if any.
        last = max((number for number, part in enumerate(layout.parts) if not _custom(part)), default=0)
        for number, part in enumerate(layout.parts):
            await self._send(chat, part, markup if number == last else None)

    async def push(self, chat: str, text: str) -> None:
        # Without a word on the keyboard, the options that are on offer stay.
        for piece in split(text, MOST_TEXT):
            await self.request_once("sendMessage", {"chat_id": chat, "text": piece, "disable_web_page_preview": "true"})

    @persistently
    async def content(self, file_id: str) -> bytes:
        """Not by aiogram's own download, which has no limit, follows redirects and names the token in its errors."""
        file = await self.request_once("getFile", {"file_id": file_id})
        if not isinstance(file, dict) or not file.get("file_path"):
            raise DeliveryError("Telegram: getFile named no file.")
        if (file.get("file_size") or 0) > MOST_BYTES:
            raise TooLargeError(f"Telegram: the file is over {MOST_BYTES:,} bytes.")
        response = await self._endpoint.get(self._files + quote(file["file_path"]), MOST_BYTES)
        if response.status == 200:
            return response.content
        cause = f"Telegram: the file's address gave status {response.status}."
        passing = response.status == 429 or response.status >= 500
        raise TemporaryError(cause, response.retry_after) if passing else DeliveryError(cause)

    async def _send(self, chat: str, part: Part, markup: JsonObject | None) -> None:
        if custom := _custom(part):
            await self.send_custom_json(chat, custom)
            return
        if part.image:
            try:
                await self.send_photo(chat, part.image, reply_markup=markup)
                return
            except DeliveryError as error:
                # Telegram could not fetch it, which the user perhaps can.
                if error.reason != "refused":
                    raise
        pieces = split(part.as_text, MOST_TEXT)
        for number, piece in enumerate(pieces, 1):
            shown = markup if number == len(pieces) else None
            await self.send_message(chat, piece, reply_markup=shown, disable_web_page_preview=True)

    @persistently
    async def request(self, method: str, data: JsonObject | None = None, *more: Any, **options: Any) -> Any:
        """Each part of an answer is one request, so a part that was taken is not sent again."""
        return await self.request_once(method, data, *more, **options)

    async def request_once(self, method: str, data: JsonObject | None = None, *more: Any, **options: Any) -> Any:
        data = data or {}
        chat, _, topic = str(data.get("chat_id", "")).partition("/")
        addressed = data | ({"chat_id": chat, "message_thread_id": topic} if topic else {})
        try:
            return await super().request(method, addressed, *more, **options)
        except exceptions.MigrateToChat as error:
            return await self.request_once(method, data | {"chat_id": error.migrate_to_chat_id}, *more, **options)
        except (exceptions.TelegramAPIError, asyncio.TimeoutError) as error:
            raise self._explained(error) from None

    def _explained(self, error: Exception) -> DeliveryError:
        # A network error's own words may quote the address, which holds the access token.
        if isinstance(error, exceptions.NetworkError | asyncio.TimeoutError):
            return self._endpoint.unreachable()
        if isinstance(error, exceptions.FileIsTooBig):
            return TooLargeError(f"Telegram: {error}.")
        if isinstance(error, exceptions.RetryAfter):
            return TemporaryError(f"Telegram: {error}", error.timeout)
        if isinstance(error, exceptions.Unauthorized):
            advice = "Check access_token, unless the user blocked the bot."
            return DeliveryError(f"Telegram: {error}. {advice}", "blocked" if "Forbidden" in str(error) else "token")
        refused = isinstance(error, exceptions.BadRequest | exceptions.NotFound | exceptions.ConflictError)
        return (DeliveryError if refused else TemporaryError)(f"Telegram: {error}. See docs/telegram.md.")


def _custom(part: Part) -> JsonObject | None:
    return (part.native or {}).get("custom")


def _markup(choices: Sequence[Choice], in_group: bool) -> JsonObject:
    if not choices:
        return {"remove_keyboard": True}
    distinct = are_distinct(choices)
    labels = [(choice, choice.title if distinct else choice.label) for choice in choices[:MOST_BUTTONS]]
    if in_group:
        # A keyboard would replace every member's.
        return {"inline_keyboard": [[{"text": label, "callback_data": c.data(MOST_DATA)}] for c, label in labels]}
    # Unlike an inline button, a key puts its title in the chat as the user's own message.
    return {"keyboard": [[{"text": label}] for _, label in labels], "resize_keyboard": True, "one_time_keyboard": True}
