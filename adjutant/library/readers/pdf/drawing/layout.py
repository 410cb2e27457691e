"""Having pdfminer carry out a page's instructions, within limits. A few bytes can draw one form millions of times."""

import re
import zlib
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cached_property
from typing import Any

import pdfplumber.page
from pdfminer.ascii85 import ascii85decode
from pdfminer.converter import PDFPageAggregator
from pdfminer.layout import LTPage
from pdfminer.pdfinterp import PDFPageInterpreter
from pdfminer.pdftypes import LITERALS_ASCII85_DECODE, LITERALS_FLATE_DECODE, PDFStream, stream_value

from adjutant.library.readers.limits import CONTENT, OBJECTS, PAGE_CONTENT, PAGE_OBJECTS

# Only strings that are shown, which others such as a marked span's /ActualText are not.
_SHOWN = re.compile(rb"(?:<([0-9A-Fa-f]+)>|\(((?:[^()\\]|\\[0-7()\\a-z]){1,4000})\))(?=\s*(?:Tj|[-\d\]<(]))")


class Page(pdfplumber.page.Page):
    """Its layout lasts until it is closed."""

    @cached_property
    def layout(self) -> LTPage:
        device = _Device(self.pdf.rsrcmgr, self.page_number)
        _Interpreter(self.pdf.rsrcmgr, device).process_page(self.page_obj)
        OBJECTS.spend(device.objects)
        return device.get_result()

    def close(self) -> None:
        super().close()
        vars(self).pop("layout", None)


def check_pages(pages: Iterable[Page]) -> None:
    """By the least that they draw. Drawing it, only to find that it is too much, would take minutes."""
    size = characters = 0
    for stream in (stream for page in pages for stream in page.page_obj.contents):
        CONTENT.check(size := size + len(data := _unpacked(stream)))
        PAGE_CONTENT.check(len(data))
        # A character takes two bytes at most, and a byte is two hexadecimal digits or an escape of up to four.
        strings = (shown.groups(b"") for shown in _SHOWN.finditer(data))
        characters += sum(len(digits) // 2 + len(raw) - 3 * raw.count(b"\\") for digits, raw in strings) // 2
        OBJECTS.check(characters)


class _Device(PDFPageAggregator):
    objects = content = 0

    def render_char(self, *arguments: Any) -> float:
        self._count()
        return super().render_char(*arguments)

    def paint_path(self, *arguments: Any) -> None:
        self._count()
        super().paint_path(*arguments)

    def begin_figure(self, *arguments: Any) -> None:
        self._count()
        super().begin_figure(*arguments)

    def _count(self) -> None:
        self.objects += 1
        if self.objects % 1000 == 1:
            PAGE_OBJECTS.check(self.objects)


class _Interpreter(PDFPageInterpreter):
    device: _Device

    def execute(self, streams: Sequence[object]) -> None:
        for stream in streams:
            self.device.content += (size := len(_unpacked(stream)))
            PAGE_CONTENT.check(self.device.content)
            CONTENT.spend(size)
        super().execute(streams)


def _unpacked(reference: object) -> bytes:
    _check_packed(stream := stream_value(reference))
    return stream.get_data()


def _check_packed(stream: PDFStream) -> None:
    """One that is enciphered or packed twice shows its size only here. pdfminer would inflate it whole."""
    if (data := stream.rawdata) is None:
        return
    if stream.decipher and stream.objid is not None and stream.genno is not None:
        data = stream.decipher(stream.objid, stream.genno, data, stream.attrs)
    with suppress(zlib.error):  # pdfminer makes what it can of it
        for kind, _ in stream.get_filters():
            if kind in LITERALS_ASCII85_DECODE:
                data = ascii85decode(data)
            elif kind in LITERALS_FLATE_DECODE:
                data = zlib.decompressobj().decompress(data, PAGE_CONTENT.most * PAGE_CONTENT.unit + 1)
                PAGE_CONTENT.check(len(data))
