"""Opening a PDF, unless it is locked or too large."""

import logging
import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path

import pdfplumber
from pdfminer.pdfdocument import PDFEncryptionError
from pdfminer.pdfpage import PDFPage
from pdfplumber.utils.exceptions import PdfminerException

from adjutant.library.readers.files import ENCRYPTED, Unreadable
from adjutant.library.readers.limits import PAGES, UNPACKED
from adjutant.library.readers.pdf.drawing.layout import Page, check_pages

_STREAM = re.compile(rb"(?<!end)stream\r?\n")

# It remarks on every quirk of a font.
logging.getLogger("pdfminer").setLevel(logging.ERROR)


@contextmanager
def opened(path: Path) -> Iterator[tuple[list[Page], str]]:
    """Its pages and its title."""
    _check_unpacked(path.read_bytes())
    # pdfplumber would list every page in order to close a file that it had opened itself.
    with path.open("rb") as file:
        try:
            pdf = pdfplumber.PDF(file, path=path)
        except PdfminerException as error:
            if isinstance(error.args[0], PDFEncryptionError):
                raise Unreadable("encrypted", ENCRYPTED) from error
            raise
        listed = list(islice(PDFPage.create_pages(pdf.doc), PAGES.most + 1))
        PAGES.check(len(listed))
        check_pages(pages := [Page(pdf, page, number) for number, page in enumerate(listed, 1)])
        yield pages, str(pdf.metadata.get("Title") or "")


def _check_unpacked(data: bytes) -> None:
    """pdfminer inflates a stream whole, however large. It leaves pictures packed."""
    left = most = UNPACKED.most * UNPACKED.unit
    view = memoryview(data)
    end = 0
    while match := _STREAM.search(data, end):
        end = data.find(b"endstream", match.end()) % (len(data) + 1)
        if b"/Image" not in data[max(0, match.start() - 400) : match.start()].rpartition(b" obj")[2]:
            try:
                left -= len(zlib.decompressobj().decompress(view[match.end() : end], left + 1))
            except zlib.error:
                continue  # not deflated
        UNPACKED.check(most - left)
