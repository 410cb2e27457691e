"""One change to the library at a time. The lock dies with its process, so a killed import leaves none behind."""

from collections.abc import Iterator
from contextlib import contextmanager

import sqlalchemy as sa
from filelock import FileLock, Timeout

from adjutant.library.options import Progress
from adjutant.settings import Settings
from adjutant.storage.database import open_database

_ADVISORY_LOCK = 0x41444B
_WAITING = "Waiting for another import to finish"


class Busy(Exception):
    """Another change has the lock, and the caller would not wait."""


@contextmanager
def import_lock(settings: Settings, progress: Progress, wait: bool = True) -> Iterator[None]:
    def taken() -> None:
        if not wait:
            raise Busy
        progress(_WAITING)

    database = open_database(settings)
    if database.dialect.name == "postgresql":
        # Other machines share this database, and not this home folder.
        with database.begin() as connection:
            if not connection.scalar(sa.select(sa.func.pg_try_advisory_xact_lock(_ADVISORY_LOCK))):
                taken()
                connection.execute(sa.select(sa.func.pg_advisory_xact_lock(_ADVISORY_LOCK)))
            yield
        return
    lock = FileLock(settings.home / "import.lock")
    try:
        lock.acquire(blocking=False)
    except Timeout:
        taken()
        lock.acquire()
    try:
        yield
    finally:
        lock.release()
