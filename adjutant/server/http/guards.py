"""Who may ask the server what: the checks on a request before any route sees it."""

import ipaddress
from functools import lru_cache
from typing import Any
from urllib.parse import urlsplit

from sanic import Request, response
from sanic.exceptions import SanicException
from sanic.response import HTTPResponse

from adjutant.server.http.listeners import Address
from adjutant.server.http.secrets import same_secret
from adjutant.server.settings import ServerSettings

MOST_BODY_BYTES = 2**20
_FORWARDING = ("forwarded", "x-forwarded-for", "x-forwarded-host", "x-forwarded-proto", "x-real-ip", "via")


class RefusedError(SanicException):
    """Ends a request with this status and a message for the caller, and logs no traceback."""

    quiet = True

    def __init__(self, status: int, message: str) -> None:
        super().__init__(message, status)


@lru_cache(maxsize=16)  # each request asks this of the same few names
def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def _host_name(request: Request) -> str:
    try:
        return urlsplit("//" + request.headers.get("host", "")).hostname or ""
    except ValueError:
        return ""


def arrived_at(request: Request) -> Address:
    """The server's own end of the connection, which no header can change."""
    transport: Any = request.transport
    return Address(*transport.get_extra_info("sockname")[:2])


def check_host(request: Request, settings: ServerSettings) -> None:
    """A page on another site can point its own name at this machine, but cannot change the name that it sends."""
    name = _host_name(request)
    listed = {name, request.headers.get("host", "").lower()} & set(settings.listed_hosts)
    if not (is_loopback(name) or name == arrived_at(request).host or listed):
        raise RefusedError(403, "This Host is not in ADJUTANT_HOSTS. Point a proxy or tunnel at the --public listener.")


def check_origin(request: Request, listed: tuple[str, ...]) -> str | None:
    """Refuse another site's page unless it is listed. Returns its origin if it is."""
    origin = request.headers.get("origin", "").lower()
    # The browser's own word holds where a proxy has rewritten Host.
    own = request.headers.get("sec-fetch-site") == "same-origin"
    if not origin or own or origin.partition("://")[2] == request.headers.get("host", "").lower():
        return None
    if origin not in listed:
        raise RefusedError(403, "Requests from another origin are refused unless it is in ADJUTANT_ORIGINS.")
    return origin


def bearer(request: Request) -> str:
    return str(request.headers.get("authorization", "")).removeprefix("Bearer ")


def carries(request: Request, token: str) -> bool:
    return same_secret(bearer(request), token) or same_secret(request.args.get("token", ""), token)


def check_token(request: Request, settings: ServerSettings, bound_to_loopback: bool) -> None:
    """REST and the metrics are open only to this machine's own programs, or to a caller with the token."""
    direct = is_loopback(_host_name(request)) and not any(header in request.headers for header in _FORWARDING)
    if settings.rest_token is None:
        if not (bound_to_loopback and direct and is_loopback(arrived_at(request).host)):
            raise RefusedError(
                403, "Beyond loopback, or through a proxy, this is off until ADJUTANT_REST_TOKEN is set."
            )
        return
    if not carries(request, settings.rest_token.get_secret_value()):
        raise RefusedError(401, "Send ADJUTANT_REST_TOKEN in the header `Authorization: Bearer TOKEN`.")


def check_json(request: Request) -> None:
    """A page on another site can post a form or plain text unasked, but not JSON."""
    if request.content_type.partition(";")[0].strip().lower() != "application/json":
        raise RefusedError(415, "Send JSON, with the header `Content-Type: application/json`.")


def preflight() -> HTTPResponse:
    headers = {
        "Access-Control-Allow-Methods": "GET, POST",
        "Access-Control-Allow-Headers": "Authorization, Content-Type",
        "Access-Control-Max-Age": "600",
    }
    return response.empty(headers=headers)
