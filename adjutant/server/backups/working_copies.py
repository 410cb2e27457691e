"""The copies of the database that a backup or a restore works on. The home knows of each, so a killed one is found."""

import secrets
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from adjutant.library.locking import holding_file

_NAME = "backup.db"
_WAITING = "Waiting for another backup, restore or erasure to finish."


@contextmanager
def backup_lock(home: Path) -> Iterator[None]:
    """One backup, restore or erasure at a time. Whoever has the turn first deletes what a killed one left."""
    with holding_file(home / "backup.lock", lambda: print(_WAITING, file=sys.stderr)):
        _delete_all(home)
        yield


def delete_abandoned(home: Path) -> None:
    """For a start, which must not wait: whoever holds the lock has already done this."""
    with suppress(Timeout), FileLock(home / "backup.lock", blocking=False):
        _delete_all(home)


@contextmanager
def working_copy(home: Path, beside: Path) -> Iterator[Path]:
    """An empty, private file on the same disk as the folder `beside`. Call it with `backup_lock` held."""
    entry = home / f"tmp{secrets.token_hex(4)}"
    folder = beside.resolve() / entry.name
    if beside.resolve() != home.resolve():
        entry.symlink_to(folder)
    try:
        folder.mkdir(0o700)
        (file := folder / _NAME).touch(0o600)
        yield file
    finally:
        _delete(entry)


def _delete_all(home: Path) -> None:
    for entry in home.glob("tmp????????"):
        if entry.is_symlink() or any(entry.glob(f"{_NAME}*")):
            _delete(entry)


def _delete(entry: Path) -> None:
    # On a disk that is now read-only or not mounted, the entry stays for the next try.
    with suppress(OSError):
        folder = entry.resolve()
        if folder.name != entry.name:
            return
        for file in folder.glob(f"{_NAME}*"):
            file.unlink()
        if folder.exists():
            folder.rmdir()
        if entry.is_symlink() and folder.parent.exists():
            entry.unlink()
