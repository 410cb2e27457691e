"""One change to the library at a time. A lock dies with its process, so a killed import leaves none behind."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path

import sqlalchemy as sa
from filelock import FileLock, Timeout

from adjutant.library.options import Progress
from adjutant.settings import Settings
from adjutant.storage.database import open_database

_ADVISORY_LOCKS = {"import": 0x41444B, "update": 0x414455}
_WAITING = "Waiting for another import to finish"


class Busy(Exception):
    """Another change has the lock, and the caller would not wait."""


def import_lock(settings: Settings, progress: Progress, wait: bool = True) -> AbstractContextManager[None]:
    return _lock(settings, "import", (lambda: progress(_WAITING)) if wait else _refuse)


def update_lock(settings: Settings) -> AbstractContextManager[None]:
    """Held through all the work on the Ministry's export, while other imports go on. Raises Busy."""
    return _lock(settings, "update", _refuse)


def is_updating(settings: Settings) -> bool:
    try:
        with update_lock(settings):
            return False
    except Busy:
        return True


@contextmanager
def holding_file(path: Path, before_waiting: Callable[[], None]) -> Iterator[None]:
    # The server takes it on one thread and lets it go on another.
    lock = FileLock(path, thread_local=False)
    try:
        lock.acquire(blocking=False)
    except Timeout:
        before_waiting()
        lock.acquire()
    try:
        yield
    finally:
        lock.release()


@contextmanager
def _holding_key(database: sa.engine.Engine, key: int, before_waiting: Callable[[], None]) -> Iterator[None]:
    with database.begin() as connection:
        if not connection.scalar(sa.select(sa.func.pg_try_advisory_xact_lock(key))):
            before_waiting()
            connection.execute(sa.select(sa.func.pg_advisory_xact_lock(key)))
        yield


def _lock(settings: Settings, name: str, before_waiting: Callable[[], None]) -> AbstractContextManager[None]:
    database = open_database(settings)
    if database.dialect.name == "postgresql":
        # Other machines share this database, and not this home folder.
        return _holding_key(database, _ADVISORY_LOCKS[name], before_waiting)
    return holding_file(settings.home / f"{name}.lock", before_waiting)


def _refuse() -> None:
    raise Busy
