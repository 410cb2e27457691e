"""Sending a long export a piece at a time."""

import asyncio
from collections.abc import Iterator

from sanic import Request


async def send_csv(request: Request, chunks: Iterator[bytes]) -> None:
    """Each chunk is made in a thread, since making one reads the database."""
    stream = await request.respond(content_type="text/csv; charset=utf-8")
    while chunk := await asyncio.to_thread(next, chunks, b""):
        await stream.send(chunk)
    await stream.eof()
