"""The action server's process: rasa-sdk's executor, on loopback and behind a secret that lasts one run.

rasa-sdk's own server binds every address, lets anyone in, and echoes the conversation in its errors.
"""

import asyncio
import gc
import hmac
import importlib
import importlib.util
import json
import logging
import signal
import socket
from collections.abc import Awaitable, Callable
from typing import Any

import uvloop
from aiohttp import web
from rasa_sdk.executor import ActionExecutor
from rasa_sdk.interfaces import ActionExecutionRejection, ActionNotFoundException

from adjutant.errors import AdjutantError
from adjutant.server.logs import configure_logs
from adjutant.server.processes import end_with_parent, enter_project, line_to_parent
from adjutant.server.settings import ServerSettings

logger = logging.getLogger("adjutant.actions")


def application(executor: ActionExecutor, queries: dict[str, Callable[..., Any]], secret: str) -> web.Application:
    @web.middleware
    async def guard(request: web.Request, handler: Callable[[web.Request], Awaitable[Any]]) -> web.StreamResponse:
        given = request.headers.get("Authorization", "").encode(errors="replace")
        if not hmac.compare_digest(given, f"Bearer {secret}".encode()):
            return web.json_response({"error": "The action server's secret is required."}, status=401)
        try:
            return await handler(request)
        except web.HTTPException:
            raise
        except ActionExecutionRejection as error:
            return web.json_response({"error": error.message, "action_name": error.action_name}, status=400)
        except ActionNotFoundException as error:
            return web.json_response({"error": error.message}, status=404)
        except AdjutantError as error:
            return web.json_response({"error": str(error)}, status=503)
        except Exception as error:
            logger.exception("%s failed.", request.path)
            return web.json_response({"error": f"The action server failed with {type(error).__name__}."}, status=500)

    async def run_action(request: web.Request) -> web.Response:
        return web.json_response(await executor.run(await request.json()))

    async def run_query(request: web.Request) -> web.Response:
        name = request.match_info["name"]
        if name not in queries:
            return web.json_response({"error": f"This project's actions/service.py has no query {name}."}, status=404)
        return web.json_response(await asyncio.to_thread(queries[name], **await request.json()))

    app = web.Application(middlewares=[guard], client_max_size=2**24)
    app.add_routes([web.post("/webhook", run_action), web.post("/queries/{name}", run_query)])
    return app


def _load(secret: str) -> web.Application:
    executor = ActionExecutor()
    executor.register_package("actions")
    service = importlib.import_module("actions.service") if importlib.util.find_spec("actions.service") else None
    if warm_up := getattr(service, "warm_up", None):
        warm_up()
    # What is loaded by now stays, so the collector need not walk it again in the middle of a turn.
    gc.freeze()
    return application(executor, getattr(service, "QUERIES", {}), secret)


async def _serve(app: web.Application, parent: socket.socket) -> None:
    runner = web.AppRunner(app, access_log=None)
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", 0).start()
    _report(parent, port=runner.addresses[0][1])
    while True:
        await asyncio.sleep(1)
        _report(parent)


def _report(parent: socket.socket, **news: object) -> None:
    parent.sendall(json.dumps(news).encode() + b"\n")


def main() -> None:
    # A service manager signals every process at once, but the turns in hand still need this one.
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    parent = line_to_parent()
    secret = parent.makefile().readline().strip()
    end_with_parent(parent)
    try:
        settings = ServerSettings.load()
        enter_project(settings)
        configure_logs(settings.debug)
        app = _load(secret)
    except (AdjutantError, OSError) as error:
        _report(parent, error=str(error))
    else:
        uvloop.run(_serve(app, parent))


if __name__ == "__main__":
    main()
