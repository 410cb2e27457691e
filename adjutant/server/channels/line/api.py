"""Sending messages, and fetching what users sent, through LINE's Messaging API."""

import asyncio
import time
import uuid
from dataclasses import dataclass
from urllib.parse import quote

import aiohttp

from adjutant.server.channels.calls import Endpoint, NoResponseError, Response
from adjutant.server.channels.events import Event
from adjutant.server.channels.messaging.voice import TakenBackError
from adjutant.server.channels.retrying import DeliveryError, Reason, TemporaryError, persistently
from adjutant.server.replies import JsonObject
from adjutant.speech.limits import MOST_BYTES

_REPLY_PAUSES = (0, 0.5, 2)
_TIMEOUT = aiohttp.ClientTimeout(total=8)
_ADVICE = {
    401: "Issue a new channel access token, and set channel_access_token to it.",
    429: "See the month's message allowance in LINE Official Account Manager.",
}
_REASONS: dict[int, Reason] = {401: "token", 429: "quota"}


@dataclass(frozen=True)
class _Result:
    status: int | None  # None when no response came
    cause: str
    reached: bool = True  # False when the request cannot have left this machine

    @property
    def uncertain(self) -> bool:
        """It may have been delivered all the same."""
        return self.reached and (self.status is None or self.status >= 500)

    @property
    def temporary(self) -> bool:
        # LINE's rate limit passes in a moment, and its monthly limit does not.
        return self.status is None or self.status >= 500 or (self.status == 429 and "monthly" not in self.cause)

    def error(self) -> DeliveryError:
        if self.status is None:
            return TemporaryError(self.cause)
        if self.temporary:
            return TemporaryError(f"LINE: {self.cause} (status {self.status}).")
        advice = _ADVICE.get(self.status, "See docs/line.md.")
        return DeliveryError(
            f"LINE: {self.cause} (status {self.status}). {advice}", _REASONS.get(self.status, "refused")
        )


class LineApi:
    """The two calls that send messages, and the two that get a recording, which go to `data_url`."""

    def __init__(self, url: str, access_token: str, data_url: str) -> None:
        self._endpoint = Endpoint("LINE", url, _TIMEOUT)
        self._data = Endpoint("LINE", data_url)
        self._authorization = {"Authorization": f"Bearer {access_token}"}

    async def send(self, event: Event, calls: list[list[JsonObject]]) -> None:
        """Reply, which is free, and push only what cannot be replied, which counts against the month's allowance."""
        replied = bool(event.token and calls) and await self._reply(event, calls[0])
        for messages in calls[1:] if replied else calls:
            await persistently(self.push_once)(event.chat, messages, str(uuid.uuid4()))

    async def push_once(self, chat: str, messages: list[JsonObject], retry_key: str) -> None:
        result = await self._post("push", {"to": chat, "messages": messages}, {"X-Line-Retry-Key": retry_key})
        # 409 says that an earlier try with this key was accepted.
        if result.status not in (200, 409):
            raise result.error()

    @persistently
    async def content(self, message_id: str) -> bytes:
        path = f"/v2/bot/message/{quote(message_id, safe='')}/content"
        response = await self._data.get(path, MOST_BYTES, self._authorization)
        if response.status == 200:
            return response.content
        if response.status == 410:
            raise TakenBackError
        if response.status != 202:
            raise _result_of(response).error()
        preparing = await self._data.get(f"{path}/transcoding", MOST_BYTES, self._authorization)
        if preparing.body.get("status") == "failed":
            raise DeliveryError("LINE could not prepare it.")
        raise TemporaryError("LINE is still preparing a voice message.")

    @persistently
    async def _reply(self, event: Event, messages: list[JsonObject]) -> bool:
        perhaps_used = False
        # LINE says not to rely on a token's lifetime, so even an old one is tried.
        for pause in _REPLY_PAUSES:
            await asyncio.sleep(pause)
            result = await self._post("reply", {"replyToken": event.token, "messages": messages}, {})
            if result.status == 200:
                return True
            if result.status == 400 and result.cause == "Invalid reply token":
                # Only of a token too young to have expired is it known that an earlier try used it up.
                return perhaps_used and time.time() < event.token_expires
            if not (result.uncertain or (perhaps_used and result.temporary)):
                raise result.error()
            perhaps_used = True
        return False

    async def _post(self, call: str, body: JsonObject, headers: dict[str, str]) -> _Result:
        try:
            response = await self._endpoint.post(f"/v2/bot/message/{call}", body, self._authorization | headers)
        except NoResponseError as error:
            return _Result(None, str(error), error.sent)
        return _result_of(response)


def _result_of(response: Response) -> _Result:
    return _Result(response.status, str(response.body.get("message", "No cause was given")))
