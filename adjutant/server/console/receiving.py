"""Taking in an uploaded file. Its route is streamed, so that the session is checked before any of it is read."""

from pathlib import Path
from typing import Any


async def receive(request: Any, file: Path) -> None:
    """Write the body to `file`. The route declares `stream=True`, and its limit in bytes as `ctx_upload`."""
    request.stream.request_max_size = request.route.ctx.upload  # Sanic lifts the limit of a streamed route
    with file.open("wb") as saved:
        async for chunk in request.stream:
            saved.write(chunk)
