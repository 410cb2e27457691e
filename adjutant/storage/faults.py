"""The last word on a disk or a database that fails, for work that has nothing more particular to say of it."""

import errno
from collections.abc import Iterator
from contextlib import contextmanager

from adjutant.errors import AdjutantError

_OF_THE_DISK = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EROFS, errno.EIO)


@contextmanager
def naming_storage_faults(what: str = "") -> Iterator[None]:
    """`what` tells of a block that only stores. Without it, an OSError is put down to the disk only if it says so."""
    try:
        yield
    except AdjutantError:
        raise
    except Exception as error:
        # Only now, since every command begins here and some open no database.
        from sqlalchemy.exc import OperationalError

        of_a_file = isinstance(error, OSError) and (what or error.errno in _OF_THE_DISK)
        if not (of_a_file or isinstance(error, OperationalError)):
            raise
        # The lines after the first may quote a row.
        cause = str(getattr(error, "orig", error)).partition("\n")[0]
        raise AdjutantError(
            f"{what or 'The work could not be finished'} ({cause}). "
            "Check the free disk space and that the database is running, then try again."
        ) from error
