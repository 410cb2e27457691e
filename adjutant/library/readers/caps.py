"""Stopping a reader that takes too much memory or time, for the shapes of file that no limit foresees.

The caps hold for a whole process, so they are not set by a server's threads. Only Linux enforces them.
"""

import mmap
import resource
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path

from adjutant.library.readers.files import MEGABYTE
from adjutant.library.readers.limits import MINUTES
from adjutant.library.readers.memory import MOST_MEGABYTES

_AGAIN = 10  # seconds, in case a parser has swallowed the refusal
_USUAL: ContextVar[tuple[int, int] | None] = ContextVar("limits outside the cap", default=None)


@contextmanager
def capped() -> Iterator[None]:
    """A MemoryError once the process has grown by `MOST_MEGABYTES`, and a refusal after `MINUTES` of its work."""
    if sys.platform != "linux" or threading.current_thread() is not threading.main_thread():
        yield
        return
    usual = resource.getrlimit(resource.RLIMIT_DATA)
    before, handler = _USUAL.set(usual), signal.signal(signal.SIGVTALRM, _refuse)
    try:
        _cap(MOST_MEGABYTES * MEGABYTE, MINUTES.most * 60, usual)
        yield
    finally:
        _lift(usual)
        signal.signal(signal.SIGVTALRM, handler)
        _USUAL.reset(before)


@contextmanager
def uncapped() -> Iterator[None]:
    """For OCR, whose need its pages and pixels bound. Its libraries reserve far more memory than they use."""
    if not (usual := _USUAL.get()):
        yield
        return
    growth = resource.getrlimit(resource.RLIMIT_DATA)[0] - _size()
    seconds = _lift(usual)
    try:
        yield
    finally:
        _cap(growth, seconds, usual)


def _cap(growth: int, seconds: float, usual: tuple[int, int]) -> None:
    most, (soft, hard) = _size() + growth, usual
    resource.setrlimit(resource.RLIMIT_DATA, (most if soft == resource.RLIM_INFINITY else min(most, soft), hard))
    # It counts processor time, so a busy machine refuses no more than an idle one.
    signal.setitimer(signal.ITIMER_VIRTUAL, seconds, _AGAIN)


def _lift(usual: tuple[int, int]) -> float:
    """Returns the seconds that were left."""
    resource.setrlimit(resource.RLIMIT_DATA, usual)
    return signal.setitimer(signal.ITIMER_VIRTUAL, 0)[0]


def _refuse(*_: object) -> None:
    raise MINUTES.refusal()


def _size() -> int:
    """What counts towards the cap."""
    return int(Path("/proc/self/statm").read_text().split()[5]) * mmap.PAGESIZE
