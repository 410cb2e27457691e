"""The action server's process: rasa-sdk's executor, on a socket that only its parent holds.

rasa-sdk's own server binds every address, lets anyone in, and echoes the conversation in its errors.
"""

import asyncio
import importlib
import importlib.util
import json
import logging
import socket
import sys
from collections.abc import Callable
from typing import Any

import uvloop
from rasa_sdk.executor import ActionExecutor
from rasa_sdk.interfaces import ActionExecutionRejection, ActionNotFoundException

from adjutant.errors import AdjutantError
from adjutant.server.processes.children import LONGEST_LINE, end_loading, enter_project, join_supervisor, report
from adjutant.server.processes.logs import configure_logs
from adjutant.server.settings import ServerSettings

logger = logging.getLogger("adjutant.actions")


class Service:
    """The project's actions, and the QUERIES of its actions/service.py."""

    def __init__(self) -> None:
        self._executor = ActionExecutor()
        self._executor.register_package("actions")
        if importlib.util.find_spec("actions.service"):
            importlib.import_module("actions.service")
        self._queries: dict[str, Callable[..., Any]] = {}
        # Adjutant's own is there if the project has taken Adjutant's actions.
        for service in filter(None, map(sys.modules.get, ("adjutant.actions.service", "actions.service"))):
            if assistant := getattr(service, "assistant", None):
                # The console needs these of projects whose own service.py is older than they are.
                from adjutant.dialogue.entries.queries import QUERIES

                self._queries |= {name: _put_to(assistant, query) for name, query in QUERIES.items()}
            self._queries |= getattr(service, "QUERIES", {})
            if warm_up := getattr(service, "warm_up", None):
                warm_up()

    async def answer(self, call: bytes, writer: asyncio.StreamWriter) -> None:
        number, query, arguments = json.loads(call)
        try:
            line = json.dumps([number, *await self._run(query, arguments)])
        except Exception as error:
            logger.exception("%s failed.", query or arguments.get("next_action"))
            line = json.dumps([number, "failed", f"The action server failed with {type(error).__name__}."])
        writer.write(line.encode() + b"\n")

    async def _run(self, query: str | None, arguments: Any) -> tuple[str, Any]:
        try:
            if query is None:
                return "done", await self._executor.run(arguments)
            if query not in self._queries:
                return "unknown", f"This project's actions/service.py has no query {query}."
            return "done", await asyncio.to_thread(self._queries[query], **arguments)
        except ActionExecutionRejection as error:
            return "rejected", {"error": error.message, "action_name": error.action_name}
        except ActionNotFoundException as error:
            return "unknown", error.message
        except AdjutantError as error:
            return "failed", str(error)


def _put_to(assistant: Callable[[], Any], query: Callable[..., Any]) -> Callable[..., Any]:
    return lambda **arguments: query(assistant(), **arguments)


async def _serve(service: Service, parent: socket.socket, calls: socket.socket) -> None:
    reader, writer = await asyncio.open_unix_connection(sock=calls, limit=LONGEST_LINE)
    tasks = {asyncio.create_task(_keep_reporting(parent))}
    async for call in reader:
        task = asyncio.create_task(service.answer(call, writer))
        tasks.add(task)
        task.add_done_callback(tasks.discard)


async def _keep_reporting(parent: socket.socket) -> None:
    while True:
        report(parent, ready=True)
        await asyncio.sleep(1)


def main() -> None:
    parent, calls = join_supervisor()
    try:
        settings = ServerSettings.load()
        enter_project(settings)
        configure_logs(settings.debug)
        service = Service()
    except (AdjutantError, OSError) as error:
        report(parent, error=str(error))
    else:
        end_loading()
        uvloop.run(_serve(service, parent, calls))


if __name__ == "__main__":
    main()
