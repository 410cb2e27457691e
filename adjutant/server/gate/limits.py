"""How fast one user may send, and how many users are served at once."""

import asyncio
import time
from collections import Counter, OrderedDict
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

MOST_WAITING = 10


class RateLimit:
    """A token bucket for each key: a minute's messages may come at once, and then at the steady rate."""

    def __init__(self, per_minute: int) -> None:
        self.per_minute = per_minute
        self._buckets: OrderedDict[str, tuple[float, float]] = OrderedDict()

    def allows(self, key: str) -> bool:
        now = time.monotonic()
        # A bucket left alone for a minute is full again, which is the same as none.
        while self._buckets and next(iter(self._buckets.values()))[1] < now - 60:
            self._buckets.popitem(last=False)
        tokens, then = self._buckets.pop(key, (self.per_minute, now))
        tokens = min(self.per_minute, tokens + (now - then) * self.per_minute / 60)
        allowed = tokens >= 1
        self._buckets[key] = (tokens - allowed, now)
        return allowed


class BusyError(Exception):
    """There is no room for another message, so the gate answers in the assistant's place."""


class Queues:
    """Each conversation's messages in their order of arrival. The next starts at once, where Rasa's lock polls."""

    def __init__(self, capacity: int) -> None:
        self._capacity = capacity
        self._locks: dict[str, asyncio.Lock] = {}
        self._waiting: Counter[str] = Counter()

    def __len__(self) -> int:
        return len(self._locks)

    @asynccontextmanager
    async def turn(self, conversation: str) -> AsyncIterator[None]:
        if self._waiting[conversation] >= MOST_WAITING or (
            conversation not in self._locks and len(self) >= self._capacity
        ):
            raise BusyError
        self._waiting[conversation] += 1
        try:
            async with self._locks.setdefault(conversation, asyncio.Lock()):
                yield
        finally:
            self._waiting[conversation] -= 1
            if not self._waiting[conversation]:
                del self._waiting[conversation], self._locks[conversation]
