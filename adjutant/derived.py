"""Values that are slow to work out at a start, kept in the home folder for the next one.

    table = derived("words", file_stamps([dictionary]), lambda: read_table(dictionary))

A value is used again only for the same key and the same files of the engine, and only while its checksum holds. Erasing
does not reach the default folder, so whatever comes of a document needs a folder of its own, which erasing deletes.
"""

import hashlib
import marshal
import os
import sys
import zlib
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import TypeVar

from adjutant.settings import default_home

T = TypeVar("T")

_KEPT = 4  # of each name, since several projects or installations may share a home


def derived(name: str, key: object, make: Callable[[], T], folder: Path | None = None) -> T:
    """`make` gives built-in types only, and the `repr` of `key` tells apart whatever it reads besides the engine."""
    digest = hashlib.sha256(repr((_engine(), key)).encode(errors="replace")).hexdigest()[:24]
    path = (folder or default_home() / "derived") / f"{name}.{digest}"
    with suppress(OSError):
        stored = memoryview(path.read_bytes())
        if stored[4:] and stored[:4] == _checksum(stored[4:]):
            return marshal.loads(stored[4:])
    value = make()
    # Without the file a start is only slower, so a full disk stops nothing.
    with suppress(OSError):
        _keep(path, marshal.dumps(value))  # type: ignore[arg-type]
    return value


def file_stamps(paths: Iterable[str | Path]) -> list[tuple[int, ...]]:
    """They differ once any of the files is written to or replaced: no program can set a file's `st_ctime` back."""
    return [(s.st_ino, s.st_size, s.st_mtime_ns, s.st_ctime_ns) for s in map(os.stat, paths)]


@cache
def _engine() -> str:
    folders = os.walk(Path(__file__).parent)
    sources = sorted(f"{folder}/{name}" for folder, _, names in folders for name in names if name.endswith(".py"))
    return hashlib.sha256(repr((sys.version, sources, file_stamps(sources))).encode(errors="replace")).hexdigest()


def _checksum(data: bytes | memoryview) -> bytes:
    return zlib.crc32(data).to_bytes(4, "big")


def _keep(path: Path, data: bytes) -> None:
    path.parent.mkdir(exist_ok=True)
    # Whoever reads half of it finds the checksum wrong, and works the value out.
    path.write_bytes(_checksum(data) + data)
    for old in sorted(path.parent.glob(f"{path.stem}.*"), key=lambda file: -file.stat().st_mtime_ns)[_KEPT:]:
        old.unlink()
