"""The last word on a disk or a database that fails, for work that has nothing more particular to say of it."""

import errno
from collections.abc import Iterator
from contextlib import contextmanager

from adjutant.errors import AdjutantError

_OF_THE_DISK = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EROFS, errno.EIO)


@contextmanager
def naming_storage_faults(what: str = "The work could not be finished") -> Iterator[None]:
    try:
        yield
    except AdjutantError:
        raise
    except Exception as error:
        # Only now, since every command begins here and some open no database.
        from sqlalchemy.exc import OperationalError

        if not isinstance(error, OperationalError) and getattr(error, "errno", None) not in _OF_THE_DISK:
            raise
        # The lines after the first may quote a row.
        cause = str(getattr(error, "orig", error)).partition("\n")[0]
        raise AdjutantError(
            f"{what} ({cause}). Check the free disk space and that the database is running, then try again."
        ) from error
