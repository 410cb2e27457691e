"""Locks on files, for code that seldom needs one: importing the library takes longer than most of a start's steps."""

from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from filelock import BaseFileLock


def file_lock(path: Path) -> "BaseFileLock":
    from filelock import FileLock

    return FileLock(path)
