"""What every recording passes: limits on size and rate, and a short queue before the recogniser.

heard = await gate.listener.hear(conversation, audio)
"""

import asyncio
import time
from collections import Counter
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Literal

from adjutant.datafiles import read_yaml
from adjutant.server.gate.limits import RateLimit
from adjutant.server.http import metrics
from adjutant.speech.heard import Heard, NoWordsError
from adjutant.speech.limits import MOST_BYTES, MOST_SECONDS

Reason = Literal["silence", "unreadable", "too_long", "too_large", "too_fast", "busy", "failed"]
PER_MINUTE = 30
MOST_IN_HAND = 8
MOST_OF_ONE_CONVERSATION = 3
# After this a sender has given up, and hearing them would only keep the next one waiting.
_MOST_WAIT_SECONDS = 60
_WORDING = read_yaml(Path(__file__).with_name("wording.yml"))


class NotHeardError(Exception):
    """Why a recording gives no text. `message` is for the user."""

    def __init__(self, reason: Reason, per_minute: int = PER_MINUTE) -> None:
        super().__init__(reason)
        self.reason = reason
        limits = {"seconds": MOST_SECONDS, "megabytes": MOST_BYTES // 10**6, "rate": per_minute}
        self.message: str = _WORDING[reason].format(**limits)


def not_heard(reason: Reason, per_minute: int = PER_MINUTE) -> NotHeardError:
    """The error to raise, counted in the metrics."""
    metrics.RECORDINGS.labels(reason).inc()
    return NotHeardError(reason, per_minute)


class Listener:
    """Hears one recording at a time, in their order of arrival."""

    def __init__(
        self,
        recognise: Callable[[bytes], Awaitable[Heard]],
        per_minute: int = PER_MINUTE,
        state: Callable[[], str] = lambda: "ok",
    ) -> None:
        self.state = state  # for /health
        self._recognise = recognise
        self._rate = RateLimit(per_minute)
        self._turn = asyncio.Lock()
        self._in_hand: Counter[str] = Counter()
        metrics.RECORDINGS_IN_HAND.set_function(self._in_hand.total)

    async def hear(self, conversation: str, audio: bytes) -> Heard:
        """Raises NotHeardError."""
        self._admit(conversation, audio)
        heard = await self._in_turn(conversation, audio)
        metrics.RECORDINGS.labels("heard").inc()
        return heard

    def _admit(self, conversation: str, audio: bytes) -> None:
        if not self._rate.allows(conversation):
            raise not_heard("too_fast", self._rate.per_minute)
        if len(audio) > MOST_BYTES:
            raise not_heard("too_large")
        if not audio:
            raise not_heard("unreadable")
        if self._in_hand.total() >= MOST_IN_HAND or self._in_hand[conversation] >= MOST_OF_ONE_CONVERSATION:
            raise not_heard("busy")

    async def _in_turn(self, conversation: str, audio: bytes) -> Heard:
        self._in_hand[conversation] += 1
        arrived = time.monotonic()
        try:
            with metrics.HEARING_SECONDS.time():
                async with self._turn:
                    if time.monotonic() - arrived > _MOST_WAIT_SECONDS:
                        raise not_heard("busy")
                    return await self._recognise(audio)
        except NoWordsError as error:
            raise not_heard(error.reason) from None
        finally:
            self._in_hand -= Counter([conversation])
