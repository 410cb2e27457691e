"""Serving a folder of static files under a strict content security policy."""

import hashlib
from collections.abc import Sequence
from pathlib import Path

from sanic import Request, response
from sanic.exceptions import NotFound
from sanic.response import HTTPResponse

# Not `mimetypes`, which asks the machine: a browser runs no module that is served under another type.
_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; require-trusted-types-for 'script'"
)


class Pages:
    """The files are read once, so no name in a request ever reaches the disk."""

    def __init__(self, folder: Path, framed_by: Sequence[str], microphone: bool = False) -> None:
        self._files = {path.name: path.read_bytes() for path in folder.iterdir() if path.suffix in _TYPES}
        self._policy = f"{_POLICY}; frame-ancestors {' '.join(framed_by)}"
        self._permissions = f"microphone=({'self' if microphone else ''})"

    def serve(self, request: Request, name: str) -> HTTPResponse:
        if name not in self._files:
            raise NotFound("")
        body = self._files[name]
        headers = {
            "Content-Security-Policy": self._policy,
            "Permissions-Policy": self._permissions,
            "Referrer-Policy": "same-origin",
            "Cache-Control": "no-cache",
            "ETag": f'"{hashlib.sha256(body).hexdigest()[:16]}"',
        }
        if headers["ETag"] in request.headers.get("if-none-match", ""):
            return response.empty(304, headers)
        return response.raw(body, headers=headers, content_type=f"{_TYPES[Path(name).suffix]}; charset=utf-8")
