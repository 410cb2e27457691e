"""The folders in which uploaded files wait for their import."""

import fcntl
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

_PREFIX = "upload-"


@contextmanager
def upload_folder(home: Path) -> Iterator[Path]:
    with TemporaryDirectory(prefix=_PREFIX, dir=home) as folder, _locked(Path(folder)):
        yield Path(folder)


def clear_abandoned(home: Path) -> None:
    """A killed server leaves its upload behind, but not its lock on it."""
    for folder in home.glob(f"{_PREFIX}*"):
        with suppress(BlockingIOError, FileNotFoundError), _locked(folder):
            shutil.rmtree(folder, ignore_errors=True)


@contextmanager
def _locked(folder: Path) -> Iterator[None]:
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        yield
    finally:
        os.close(descriptor)
