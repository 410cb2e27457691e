"""From a voice message on a messaging service to the words in it. The audio is only ever in memory."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

from adjutant.server.channels.calls import TooLargeError
from adjutant.server.channels.events import Event
from adjutant.server.channels.retrying import DeliveryError
from adjutant.server.speech.listener import MOST_IN_HAND, Listener, not_heard
from adjutant.speech.heard import Heard
from adjutant.speech.limits import MOST_BYTES, MOST_SECONDS

logger = logging.getLogger(__name__)
# With its repeats. The user's later messages wait behind it.
FETCH_SECONDS = 30
WAIT_SECONDS = 120


class TakenBackError(Exception):
    """The user has unsent the recording, and so wants no answer."""


class VoiceMessages:
    """`fetch` downloads the recording that an event names, or raises DeliveryError."""

    def __init__(self, fetch: Callable[[str], Awaitable[bytes]]) -> None:
        self._fetch = fetch
        # Nobody is holding a request open, so in a rush the further ones wait, with no audio yet in memory.
        self._room = asyncio.Semaphore(MOST_IN_HAND // 2)

    async def hear(self, event: Event, listener: Listener, conversation: str) -> Heard:
        """Raises NotHeardError or TakenBackError."""
        if event.seconds > MOST_SECONDS:
            raise not_heard("too_long")
        if event.size > MOST_BYTES:
            raise not_heard("too_large")
        if not event.recording:
            raise not_heard("unreadable")
        try:
            await asyncio.wait_for(self._room.acquire(), WAIT_SECONDS)
        except asyncio.TimeoutError:
            raise not_heard("busy") from None
        try:
            return await listener.hear(conversation, await self._audio(event.recording))
        finally:
            self._room.release()

    async def _audio(self, recording: str) -> bytes:
        try:
            return await asyncio.wait_for(self._fetch(recording), FETCH_SECONDS)
        except TooLargeError:
            raise not_heard("too_large") from None
        except (DeliveryError, asyncio.TimeoutError) as error:
            logger.error("A voice message could not be fetched. %s", str(error) or f"It took over {FETCH_SECONDS} s.")
            raise not_heard("failed") from None
