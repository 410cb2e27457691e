"""A conversation's lock across instances, on Redis."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from time import monotonic

import redis
from rasa.core.lock_store import LockStore, RedisLockStore
from rasa.utils.endpoints import EndpointConfig

from adjutant.errors import AdjutantError
from adjutant.server.gate.limits import BusyError
from adjutant.server.settings import ServerSettings

_LIFETIME = 5
_POLL = 0.02


class RenewedLockStore(LockStore):
    """Rasa's own Redis lock is not taken atomically, and a killed instance keeps it for a minute.

    This one lasts seconds, and is renewed for as long as its holder lives.
    """

    def __init__(self, client: redis.Redis, prefix: str, patience: float) -> None:
        self._client = client
        self._prefix = prefix
        self._patience = patience

    def check(self) -> None:
        _reach(self._client.ping)

    @asynccontextmanager
    async def lock(self, conversation_id: str) -> AsyncIterator[None]:
        lock = self._client.lock(self._prefix + conversation_id, _LIFETIME, blocking=False, thread_local=False)
        deadline = monotonic() + _LIFETIME + self._patience
        while not await asyncio.to_thread(_reach, lock.acquire):
            if monotonic() > deadline:
                raise BusyError
            await asyncio.sleep(_POLL)
        renewal = asyncio.create_task(_renew(lock))
        try:
            yield
        finally:
            renewal.cancel()
            # The turn is stored by now, and a lock that cannot be released runs out by itself.
            with suppress(redis.RedisError):
                await asyncio.to_thread(lock.release)


def _reach(call: Callable[[], object]) -> object:
    try:
        return call()
    except redis.RedisError as error:
        raise AdjutantError(f"Redis cannot be reached ({error}). Start it, or correct its address.") from error


async def _renew(lock: redis.lock.Lock) -> None:
    while True:
        await asyncio.sleep(_LIFETIME / 5)
        with suppress(redis.RedisError):
            await asyncio.to_thread(lock.reacquire)


def open_lock_store(settings: ServerSettings, endpoint: EndpointConfig | None) -> LockStore:
    """The store that ADJUTANT_REDIS_URL names, or else the one in endpoints.yml."""
    if settings.redis_url:
        try:
            client = redis.Redis.from_url(settings.redis_url.get_secret_value(), socket_timeout=3)
        except ValueError as error:
            raise AdjutantError("ADJUTANT_REDIS_URL is not a URL such as redis://host:6379/0.") from error
        store = RenewedLockStore(client, "adjutant:lock:", settings.turn_timeout)
    elif isinstance(configured := LockStore.create(endpoint), RedisLockStore):
        store = RenewedLockStore(configured.red, configured.key_prefix, settings.turn_timeout)
    else:
        return configured
    store.check()
    return store
