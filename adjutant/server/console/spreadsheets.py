"""CSV that Excel opens rightly, and in which every cell stays text."""

import asyncio
import csv
import io
import re
import unicodedata
from collections.abc import Iterable, Iterator
from itertools import islice

from sanic import Request

# Excel's limit is 32,767 UTF-16 units, and a longer cell spills into the next row.
_MOST_CELL_CHARACTERS = 16_000
_ROWS_A_CHUNK = 500
_FORMULA = re.compile(r"[\W_]*?[=+\-@]")
# What Excel would turn into a date, a time or another number: 3/4, 16-1, 007, 1e5, 10月1日.
_CONVERTED = re.compile(r"(?![1-9]\d{0,10}$)[($]?\.?\d[\d\s/:.,%()e年月日時分秒-]*$", re.IGNORECASE)


def cell(text: str) -> str:
    """An apostrophe first keeps a spreadsheet from reading it as anything but text."""
    # Excel in Chinese takes full-width signs for the ordinary ones.
    plain = unicodedata.normalize("NFKC", text)
    return ("'" if _FORMULA.match(plain) or _CONVERTED.match(plain) else "") + text[:_MOST_CELL_CHARACTERS]


def csv_chunks(columns: list[str], rows: Iterator[list[str]]) -> Iterator[bytes]:
    # Without the byte-order mark, Excel in Taiwan reads the file as Big5.
    yield _lines([columns]).encode("utf-8-sig")
    while chunk := _lines(islice(rows, _ROWS_A_CHUNK)):
        yield chunk.encode()


async def send_csv(request: Request, chunks: Iterator[bytes]) -> None:
    """A piece at a time. Each is made in a thread, since making one reads the database."""
    stream = await request.respond(content_type="text/csv; charset=utf-8")
    while chunk := await asyncio.to_thread(next, chunks, b""):
        await stream.send(chunk)
    await stream.eof()


def _lines(rows: Iterable[list[str]]) -> str:
    text = io.StringIO()
    csv.writer(text, quoting=csv.QUOTE_ALL).writerows(rows)
    return text.getvalue()
