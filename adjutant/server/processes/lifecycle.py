"""The server's life: load the agent, open the listeners, and on a signal finish the turns in hand."""

import asyncio
import signal
import socket
import uuid
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

import uvloop
from rasa.core.agent import Agent
from rasa.core.channels.console import record_messages
from rasa.core.channels.rest import RestInput
from rasa.core.utils import AvailableEndpoints
from sanic import Sanic
from sanic.server import AsyncioServer

from adjutant.errors import AdjutantError
from adjutant.server.backups.working_copies import delete_abandoned
from adjutant.server.channels.loading import load_channels, messengers
from adjutant.server.context import Context
from adjutant.server.conversations.log import TurnLog
from adjutant.server.conversations.quotations import Quotations
from adjutant.server.gate.gate import Gate
from adjutant.server.gate.locks import open_lock_store
from adjutant.server.http import health
from adjutant.server.http.app import Exposure, create_app
from adjutant.server.http.guards import is_loopback
from adjutant.server.http.listeners import address_of, listen
from adjutant.server.office.desk import Desk
from adjutant.server.processes.children import end_loading
from adjutant.server.processes.supervisor import Supervisor
from adjutant.server.processes.upkeep import apply_retention, expire_documents, follow_restores, serve_office
from adjutant.server.rasa import patches
from adjutant.server.rasa.action_client import ActionClient
from adjutant.server.settings import ServerSettings, assistant_id, has_library
from adjutant.server.speech.client import RecogniserClient
from adjutant.storage.database import open_database

_THREADS = 15
_OWN_STORE = "adjutant.server.plain.GatedStore"


def run(
    settings: ServerSettings,
    model: Path,
    supervisor: Supervisor,
    listeners: list[socket.socket],
    shell: bool,
    recogniser: Supervisor | None,
) -> None:
    """The first listener is the private one, and the second, if any, the public one."""
    loop = uvloop.new_event_loop()
    asyncio.set_event_loop(loop)
    # These threads mostly wait for the database, so a clerk's long export must not leave the turns without one.
    loop.set_default_executor(ThreadPoolExecutor(_THREADS))
    loop.run_until_complete(_run(settings, model, supervisor, listeners, shell, recogniser))


async def _run(
    settings: ServerSettings,
    model: Path,
    supervisor: Supervisor,
    listeners: list[socket.socket],
    shell: bool,
    recogniser: Supervisor | None,
) -> None:
    private, *public = map(address_of, listeners)
    file = settings.project / "endpoints.yml"
    endpoints = AvailableEndpoints.read_endpoints(str(file) if file.exists() else None)
    if endpoints.event_broker or (endpoints.tracker_store and endpoints.tracker_store.type != _OWN_STORE):
        raise AdjutantError(
            f"{file} names a tracker store or an event broker, which `adjutant serve` would not use. "
            "Remove it: conversations go to the database of ADJUTANT_DATABASE_URL."
        )
    locks = open_lock_store(settings, endpoints.lock_store)
    actions = ActionClient(supervisor)
    try:
        patches.speed_up()
        agent = _load_agent(model, action_endpoint=actions, lock_store=locks, generator=endpoints.nlg)
        delete_abandoned(settings.home)
        database = open_database(settings)
        log = TurnLog(database, assistant_id(settings))
        desk = Desk(settings.data, log) if has_library(settings) and not shell else None
        gate, quotations = Gate(settings, agent, log, desk), Quotations(settings, database)
        if recogniser:
            gate.listener = RecogniserClient(recogniser).listener(settings.speech_rate_limit)
        context = Context(settings, database, gate, log, quotations, actions.query, f"http://{private}")
        channels = [RestInput()] if shell else load_channels(context)
        exposure = Exposure(is_loopback(private.host), public[0].port if public else None)
        app = create_app(context, channels, exposure, partial(health.fault, context, locks), shell)
        app.ctx.agent, app.ctx.gate = agent, context.gate
        # The first message would otherwise pay for whatever the components load lazily.
        await agent.parse_message("你好")
        supervisor.wait_until_ready()
        if recogniser:
            recogniser.wait_until_ready()
        end_loading()
        servers = await _open(app, listeners)
        upkeep = [asyncio.create_task(chore(context)) for chore in (apply_retention, expire_documents, follow_restores)]
        upkeep.append(asyncio.create_task(serve_office(context, {m.name(): m.push for m in messengers(channels)})))
        if shell:
            token = settings.rest_token.get_secret_value() if settings.rest_token else ""
            with suppress(EOFError):
                await record_messages(uuid.uuid4().hex, context.url, token, request_timeout=settings.turn_timeout + 10)
        else:
            news = [f"Adjutant is ready at {context.url}", *(f"Public listener: http://{a}" for a in public)]
            await _until_signalled("\n".join(news))
        for task in upkeep:
            task.cancel()
        await _close(servers, context)
    finally:
        await actions.close()


def _load_agent(model: Path, **parts: object) -> Agent:
    try:
        return Agent.load(model, **parts)
    except Exception as error:
        # Rasa wraps what a component raises.
        if isinstance(error.__cause__, AdjutantError):
            raise error.__cause__ from None
        cause = error.__cause__ or error
        raise AdjutantError(f"The model {model} cannot be loaded: {cause}. Delete it to train anew.") from error


async def _open(app: Sanic, listeners: list[socket.socket]) -> list[AsyncioServer]:
    servers: list[Any] = []
    for listener in listeners:
        listen(listener)
        options = {"start_serving": False}
        servers.append(
            await app.create_server(sock=listener, return_asyncio_server=True, asyncio_server_kwargs=options)
        )
    await servers[0].startup()
    await servers[0].before_start()
    for server in servers:
        await server.start_serving()
    await servers[0].after_start()
    return servers


async def _until_signalled(news: str) -> None:
    stop = asyncio.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        asyncio.get_running_loop().add_signal_handler(number, stop.set)
    print(news, flush=True)
    await stop.wait()


async def _close(servers: list[AsyncioServer], context: Context) -> None:
    context.gate.close()
    for server in servers:
        server.close()
    await servers[0].before_stop()
    with suppress(asyncio.TimeoutError):
        await asyncio.wait_for(context.gate.drain(), context.settings.turn_timeout + 10)
    # The last replies still have to be written. A long poll or a WebSocket never falls idle, and is not waited for.
    for _ in range(20):
        connections = [connection for server in servers for connection in server.connections]
        if all([connection.close_if_idle() for connection in connections]):  # noqa: C419
            break
        await asyncio.sleep(0.1)
    await servers[0].after_stop()
