"""Calling a service over HTTP: through the environment's proxy, within a time limit, and following no redirect."""

import asyncio
import json
import warnings
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import urlsplit

import aiohttp
from requests.utils import get_environ_proxies

from adjutant.server.channels.retrying import DeliveryError, TemporaryError
from adjutant.server.replies import JsonObject

# A service that cannot tell a repeated message from a new one is given long before a call is repeated.
PATIENT = aiohttp.ClientTimeout(total=30, connect=10)
# This version of aiohttp says so of every proxy, though it is true only of one that is itself reached by https.
warnings.filterwarnings("ignore", "An HTTPS request is being sent through an HTTPS proxy", RuntimeWarning)


def _proxy_for(url: str) -> str | None:
    """As `requests` reads HTTPS_PROXY and NO_PROXY, so that one setting holds for every connector.

    aiohttp's own `trust_env` would also put a login from ~/.netrc in the place of the access token. An http address is
    on this machine or its network, and a proxy would read its token.
    """
    return get_environ_proxies(url).get("https") if urlsplit(url).scheme == "https" else None


@dataclass(frozen=True)
class Response:
    """`body` is empty unless a JSON object came, which a gateway's error page is not."""

    status: int
    body: JsonObject = field(default_factory=dict)
    retry_after: float = 0
    content: bytes = field(default=b"", repr=False)


class TooLargeError(DeliveryError):
    """What was asked for is more than the caller would take."""


class NoResponseError(TemporaryError):
    """`sent` is False when the request cannot have reached the service."""

    def __init__(self, cause: str, sent: bool) -> None:
        super().__init__(cause)
        self.sent = sent


class Endpoint:
    """One service's address. An error never quotes the library's own words, which may hold a token.

    `proxy` is the environment's unless it is given, and "" is none.
    """

    def __init__(
        self, service: str, url: str, timeout: aiohttp.ClientTimeout = PATIENT, proxy: str | None = None
    ) -> None:
        self.url = url
        self.timeout = timeout
        proxy = _proxy_for(url) if proxy is None else proxy
        self.proxy = (proxy if "://" in proxy else f"http://{proxy}") if proxy else None
        self._service = service

    def unreachable(self) -> NoResponseError:
        origin = _origin(self.url)
        if self.proxy:
            cause = (
                f"{origin} cannot be reached through the proxy {_origin(self.proxy)}. Check HTTPS_PROXY and NO_PROXY."
            )
        else:
            cause = f"{origin} cannot be reached. Check this machine's network, or set HTTPS_PROXY."
        return NoResponseError(f"{self._service}: {cause}", sent=False)

    async def post(self, path: str, body: JsonObject, headers: Mapping[str, str] | None = None) -> Response:
        sent = {"Content-Type": "application/json; charset=utf-8", **(headers or {})}
        async with self._call("POST", path, json=body, headers=sent) as got:
            return _response(got, await got.read())

    async def get(self, path: str, most_bytes: int, headers: Mapping[str, str] | None = None) -> Response:
        """Raises TooLargeError as soon as the content is known to be over `most_bytes`."""
        content = bytearray()
        async with self._call("GET", path, headers=headers) as got:
            while max(got.content_length or 0, len(content)) <= most_bytes:
                if not (piece := await got.content.readany()):
                    return _response(got, bytes(content))
                content += piece
        raise TooLargeError(f"{self._service}: the content is over {most_bytes:,} bytes.")

    @asynccontextmanager
    async def _call(self, method: str, path: str, **options: Any) -> AsyncIterator[aiohttp.ClientResponse]:
        try:
            async with (
                aiohttp.ClientSession(timeout=self.timeout) as session,
                session.request(method, self.url + path, proxy=self.proxy, allow_redirects=False, **options) as got,
            ):
                yield got
        except (aiohttp.ClientConnectorError, aiohttp.ClientHttpProxyError, ValueError):
            raise self.unreachable() from None
        except (aiohttp.ClientError, asyncio.TimeoutError):
            raise NoResponseError(f"{self._service}: {_origin(self.url)} did not respond.", sent=True) from None


def _response(got: aiohttp.ClientResponse, content: bytes) -> Response:
    pause = got.headers.get("Retry-After", "")
    return Response(got.status, _object(content), int(pause) if pause.isdecimal() else 0, content)


def _origin(url: str) -> str:
    """Without a login, path or query."""
    parts = urlsplit(url)
    return f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}"


def _object(content: bytes) -> JsonObject:
    try:
        value = json.loads(content)
    except (ValueError, RecursionError):
        return {}
    return value if isinstance(value, dict) else {}
