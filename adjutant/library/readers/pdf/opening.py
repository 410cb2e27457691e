"""Opening a PDF, unless it is locked or too large."""

import logging
import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import pdfplumber
from pdfminer.pdfdocument import PDFEncryptionError
from pdfplumber.utils.exceptions import PdfminerException

from adjutant.library.readers.files import ENCRYPTED, MEGABYTE, MOST_UNPACKED_BYTES, Unreadable

MOST_PAGES = 1000
_STREAM = re.compile(rb"(?<!end)stream\r?\n")

# It remarks on every quirk of a font.
logging.getLogger("pdfminer").setLevel(logging.ERROR)


@contextmanager
def opened(path: Path) -> Iterator[pdfplumber.PDF]:
    _check_unpacked(path.read_bytes())
    try:
        pdf = pdfplumber.open(path)
    except PdfminerException as error:
        if isinstance(error.args[0], PDFEncryptionError):
            raise Unreadable("encrypted", ENCRYPTED) from error
        raise
    with pdf:
        if len(pdf.pages) > MOST_PAGES:
            raise Unreadable(
                "too_large",
                f"it has {len(pdf.pages)} pages, and the limit is {MOST_PAGES}. Split it.",
                chinese=f"檔案有 {len(pdf.pages)} 頁，上限是 {MOST_PAGES} 頁。請分成幾個檔案。",
            )
        yield pdf


def _check_unpacked(data: bytes) -> None:
    """pdfminer inflates a stream whole, however large. It leaves pictures packed."""
    left, view = MOST_UNPACKED_BYTES, memoryview(data)
    end = 0
    while match := _STREAM.search(data, end):
        end = data.find(b"endstream", match.end()) % (len(data) + 1)
        if b"/Image" not in data[max(0, match.start() - 400) : match.start()].rpartition(b" obj")[2]:
            try:
                left -= len(zlib.decompressobj().decompress(view[match.end() : end], left + 1))
            except zlib.error:
                continue  # not deflated
        if left < 0:
            raise Unreadable(
                "too_large", f"it unpacks to over {MOST_UNPACKED_BYTES // MEGABYTE} MB, the limit. Split it."
            )
