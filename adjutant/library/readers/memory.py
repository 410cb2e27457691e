"""Running out of memory: telling it from other faults, and stopping a reader before the machine does."""

import errno
import mmap
import re
import resource
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path

MOST_MEGABYTES = 900
_ROOM = 32 * 2**20  # with less to spare, whatever failed most likely failed for that
# How libxml2, expat, zlib, Pillow, OpenCV, ONNX Runtime, C++, the loader of libraries and `threading` say it.
_WORDINGS = re.compile(
    r"(?i)out of memory|insufficient memory|memory allocation|(?:cannot|failed to|unable to) allocate|bad_alloc"
    r"|MemoryError|Error -4 while|failed to map segment|can't start new thread"
)
_XML_NO_MEMORY = 2
_USUAL: ContextVar[tuple[int, int] | None] = ContextVar("limits outside the cap", default=None)


def is_out_of_memory(error: BaseException | None) -> bool:
    """Libraries wrap it in errors of their own, or report only what they could then not do."""
    while error:
        is_xml = isinstance(error, SyntaxError) and "lxml" in type(error).__module__
        if isinstance(error, MemoryError) or getattr(error, "errno", None) == errno.ENOMEM:
            return True
        if (is_xml and getattr(error, "code", None) == _XML_NO_MEMORY) or says_out_of_memory(str(error)):
            return True
        error = error.__cause__ or error.__context__
    try:
        need(_ROOM)
    except MemoryError:
        return True
    return False


def says_out_of_memory(text: str) -> bool:
    return bool(_WORDINGS.search(text))


def need(size: int) -> None:
    """Raises MemoryError unless so many more bytes can be had. None of them is touched."""
    try:
        mmap.mmap(-1, max(size, 1), mmap.MAP_PRIVATE).close()
    except OSError as error:
        raise MemoryError from error


@contextmanager
def capped() -> Iterator[None]:
    """For the shapes of file that no limit foresees: a MemoryError once the process has grown by `MOST_MEGABYTES`.

    The cap holds for a whole process, so it is not set by a server's threads. Only Linux enforces it.
    """
    if sys.platform != "linux" or threading.current_thread() is not threading.main_thread():
        yield
        return
    usual = resource.getrlimit(resource.RLIMIT_DATA)
    before = _USUAL.set(usual)
    try:
        _cap(MOST_MEGABYTES * 2**20, usual)
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_DATA, usual)
        _USUAL.reset(before)


@contextmanager
def uncapped() -> Iterator[None]:
    """For OCR, whose need its pixels bound. Its libraries reserve far more than they use, which must not count."""
    if not (usual := _USUAL.get()):
        yield
        return
    left = resource.getrlimit(resource.RLIMIT_DATA)[0] - _size()
    resource.setrlimit(resource.RLIMIT_DATA, usual)
    try:
        yield
    finally:
        _cap(left, usual)


def _cap(growth: int, usual: tuple[int, int]) -> None:
    most, (soft, hard) = _size() + growth, usual
    resource.setrlimit(resource.RLIMIT_DATA, (most if soft == resource.RLIM_INFINITY else min(most, soft), hard))


def _size() -> int:
    """What counts towards the cap."""
    return int(Path("/proc/self/statm").read_text().split()[5]) * mmap.PAGESIZE
