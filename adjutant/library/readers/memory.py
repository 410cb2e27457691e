"""Telling a want of memory from other faults."""

import errno
import mmap
import re

MOST_MEGABYTES = 900  # for reading one file
_ROOM = 32 * 2**20  # with less to spare, whatever failed most likely failed for that
# How libxml2, expat, zlib, Pillow, OpenCV, ONNX Runtime, C++, the loader of libraries and `threading` say it.
_WORDINGS = re.compile(
    r"(?i)out of memory|insufficient memory|memory allocation|(?:cannot|failed to|unable to) allocate|bad_alloc"
    r"|MemoryError|Error -4 while|failed to map segment|can't start new thread"
)
_XML_NO_MEMORY = 2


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
