"""The web application behind both listeners. A route is private unless it was mounted as public."""

import logging
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import sqlalchemy as sa
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from rasa.core.channels.channel import InputChannel
from sanic import Request, Sanic, response
from sanic.exceptions import MethodNotSupported, NotFound, PayloadTooLarge, SanicException
from sanic.response import HTTPResponse

from adjutant.errors import AdjutantError
from adjutant.server.channels import rest
from adjutant.server.console import routes as console
from adjutant.server.context import Context
from adjutant.server.conversations import api
from adjutant.server.http import guards
from adjutant.server.webchat import routes as webchat

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Access:
    """Who may call a group of routes, and what their requests must be."""

    public: bool = False  # also on the --public listener
    token: bool = False  # for this machine's programs, or a caller with the token
    shared: bool = False  # open to the listed origins
    json: bool = True  # a body must be JSON


@dataclass(frozen=True)
class Exposure:
    """How far the listeners can be reached, which decides the guards that a request meets."""

    private_is_loopback: bool
    public_port: int | None


def create_app(
    context: Context,
    channels: list[InputChannel],
    exposure: Exposure,
    fault: Callable[[], Awaitable[str | None]],
    shell: bool = False,
) -> Sanic:
    """`fault` says why the assistant cannot answer if it cannot."""
    app = Sanic("adjutant", configure_logging=False, env_prefix=None)
    app.config.update(REQUEST_MAX_SIZE=guards.MOST_BODY_BYTES, ACCESS_LOG=False, MOTD=False, RESPONSE_TIMEOUT=600)
    # Longer than a proxy keeps an idle connection, so that the proxy is the one to close it.
    app.config.KEEP_ALIVE_TIMEOUT = 120

    async def receive(request: Request) -> HTTPResponse:
        return await rest.receive(request, context.gate, shell)

    async def health(_request: Request) -> HTTPResponse:
        cause = await fault()
        if cause:
            return response.json({"status": "unavailable", "cause": cause}, 503)
        # Typed messages are answered without the recogniser, so its state is told and is no fault.
        listener = context.gate.listener
        return response.json({"status": "ok"} | ({"speech": listener.state()} if listener else {}))

    async def metrics(_request: Request) -> HTTPResponse:
        return response.raw(generate_latest(), content_type=CONTENT_TYPE_LATEST)

    with _mounting(app, Access()):
        app.add_route(health, "/health", methods=["GET", "HEAD"])
    with _mounting(app, Access(token=True)):
        app.add_route(metrics, "/metrics")
        app.blueprint(api.blueprint(context, channels))
    for channel in channels:
        if channel.name() == "rest":
            with _mounting(app, Access(token=True, shared=True)):
                app.add_route(receive, rest.PATH, methods=["POST"])
                app.add_route(health, "/webhooks/rest", name="rest_health")
        else:
            with _mounting(app, Access(public=True, shared=True, json=False)):
                routes = channel.blueprint(context.gate.handler(channel.name()))
                app.blueprint(routes, url_prefix=f"/webhooks/{channel.url_prefix()}")
    if not shell:
        with _mounting(app, Access(public=True, shared=True)):
            app.blueprint(webchat.blueprint(context))
        with _mounting(app, Access()):
            app.blueprint(console.blueprint(context))
    _guard(app, context, exposure)
    return app


@contextmanager
def _mounting(app: Sanic, access: Access) -> Iterator[None]:
    yield
    for route in app.router.routes:
        if not hasattr(route.ctx, "access"):
            route.ctx.access = access


def _guard(app: Sanic, context: Context, exposure: Exposure) -> None:
    settings = context.settings

    def is_public(request: Request) -> bool:
        return guards.arrived_at(request).port == exposure.public_port

    # Before the body is read, so that a refused request costs nothing.
    @app.signal("http.routing.after")
    async def admit(request: Any, route: Any, **_: Any) -> None:
        access = route.ctx.access
        request.ctx.public = is_public(request)
        if request.ctx.public and not access.public:
            raise NotFound("")
        if not request.ctx.public:
            guards.check_host(request, settings)
        request.ctx.origin = guards.check_origin(request, settings.listed_origins if access.shared else ())
        if access.token:
            guards.check_token(request, settings, exposure.private_is_loopback)
        if upload := getattr(route.ctx, "upload", None):
            request.stream.request_max_size = upload
        elif access.json and request.stream.request_body and request.headers.get("content-length") != "0":
            guards.check_json(request)

    @app.exception(Exception)
    async def explain(request: Any, error: Exception) -> HTTPResponse:
        origin = request.headers.get("origin", "").lower()
        if isinstance(error, MethodNotSupported) and request.method == "OPTIONS" and origin in settings.listed_origins:
            request.ctx.origin = origin
            return guards.preflight()
        if isinstance(error, NotFound) or (isinstance(error, MethodNotSupported) and is_public(request)):
            return response.json({"error": "There is nothing at this address."}, 404)
        if isinstance(error, PayloadTooLarge):
            limit = request.stream.request_max_size if request.route else guards.MOST_BODY_BYTES
            return response.json({"error": f"The request is too large: the limit is {limit:,} bytes."}, 413)
        if isinstance(error, SanicException) and error.status_code != 500:
            return response.json({"error": str(error)}, error.status_code, getattr(error, "headers", None))
        if isinstance(error, sa.exc.SQLAlchemyError):
            fault = context.gate.storage_failed(error)
            # The cause may name the database's host.
            words = "The database cannot be read or written." if is_public(request) else str(fault)
            return response.json({"error": words, "reason": fault.reason}, 503)
        logger.error("%s failed.", request.name, exc_info=error)
        if isinstance(error, AdjutantError) and not is_public(request):
            return response.json({"error": str(error)}, 503)
        return response.json({"error": "The server failed. Its log says why."}, 500)

    @app.on_response
    async def add_headers(request: Request, reply: HTTPResponse) -> None:
        reply.headers.setdefault("X-Content-Type-Options", "nosniff")
        reply.headers.setdefault("Cache-Control", "no-store")
        if origin := getattr(request.ctx, "origin", None):
            reply.headers["Access-Control-Allow-Origin"] = origin
            reply.headers["Vary"] = "Origin"
