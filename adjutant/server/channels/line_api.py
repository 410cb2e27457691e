"""Sending messages through LINE's Messaging API."""

import asyncio
import uuid
from dataclasses import dataclass

import aiohttp

from adjutant.server.channels.messenger import DeliveryError
from adjutant.server.replies import Message

_PAUSES = (0, 0.5, 2)
_TIMEOUT = aiohttp.ClientTimeout(total=8)
_ADVICE = {
    401: "Issue a new channel access token, and set channel_access_token to it.",
    429: "See the month's message allowance in LINE Official Account Manager.",
}


@dataclass(frozen=True)
class _Result:
    status: int | None  # None when no response came
    cause: str
    retried: bool  # an earlier try may have been delivered all the same

    @property
    def uncertain(self) -> bool:
        return self.status is None or self.status >= 500

    def error(self) -> DeliveryError:
        advice = _ADVICE.get(self.status or 0, "See docs/channels.md.")
        return DeliveryError(f"LINE: {self.cause} (status {self.status}). {advice}")


class LineApi:
    def __init__(self, url: str, access_token: str) -> None:
        self._url = url
        self._authorization = {"Authorization": f"Bearer {access_token}"}

    async def send(self, chat: str, reply_token: str | None, calls: list[list[Message]]) -> None:
        """Reply, which is free, and push only what cannot be replied, which counts against the month's allowance."""
        async with aiohttp.ClientSession(headers=self._authorization, timeout=_TIMEOUT) as session:
            replied = bool(reply_token and calls) and await self._reply(session, reply_token, calls[0])
            for messages in calls[1:] if replied else calls:
                await self._push(session, chat, messages)

    async def _reply(self, session: aiohttp.ClientSession, token: str | None, messages: list[Message]) -> bool:
        # LINE says not to rely on a token's lifetime, so even an old one is tried.
        result = await self._post(session, "reply", {"replyToken": token, "messages": messages}, {})
        if result.status == 400 and result.cause == "Invalid reply token":
            # On a second try, it is the first that used the token up.
            return result.retried
        if result.status != 200 and not result.uncertain:
            raise result.error()
        return result.status == 200

    async def _push(self, session: aiohttp.ClientSession, chat: str, messages: list[Message]) -> None:
        once = {"X-Line-Retry-Key": str(uuid.uuid4())}
        result = await self._post(session, "push", {"to": chat, "messages": messages}, once)
        # 409 says that an earlier try with this key was accepted.
        if result.status not in (200, 409):
            raise result.error()

    async def _post(self, session: aiohttp.ClientSession, call: str, body: Message, headers: dict[str, str]) -> _Result:
        url = f"{self._url}/v2/bot/message/{call}"
        retried = False
        for pause in _PAUSES:
            await asyncio.sleep(pause)
            try:
                async with session.post(url, json=body, headers=headers, allow_redirects=False) as answer:
                    said = await answer.json() if answer.content_type == "application/json" else {}
                    result = _Result(answer.status, str(said.get("message", answer.reason)), retried)
            except aiohttp.ClientConnectorError:
                result = _Result(None, f"{self._url} cannot be reached", retried)
                continue
            except (aiohttp.ClientError, asyncio.TimeoutError):
                result = _Result(None, f"{self._url} did not respond", retried)
            if not result.uncertain:
                break
            retried = True
        return result
