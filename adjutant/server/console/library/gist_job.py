"""Writing or deleting gists in a process of its own, which ends with the server. A later run goes on from there."""

import asyncio
import json
import sys
from contextlib import closing, suppress
from typing import Any, Literal

from adjutant.errors import AdjutantError
from adjutant.gists.applying import delete_gists
from adjutant.gists.settings import GistSettings
from adjutant.gists.writing import write_gists
from adjutant.server.processes.children import end_with_parent, line_to_parent, start_child

_watchers: set["asyncio.Task[None]"] = set()


async def start_job(action: Literal["write", "delete"]) -> None:
    """Returns once the run has begun, after which `Runs` tells how it goes."""
    first_line: asyncio.Future[bytes] = asyncio.get_running_loop().create_future()
    # A task of its own, so that a clerk who hangs up does not end the run.
    _watchers.add(watcher := asyncio.create_task(_watch(action, first_line)))
    watcher.add_done_callback(_watchers.discard)
    either: list[asyncio.Future[Any]] = [first_line, watcher]
    await asyncio.wait(either, return_when=asyncio.FIRST_COMPLETED)
    if not first_line.done():
        watcher.result()
    if not first_line.result():
        raise AdjutantError("The run on gists could not begin. The server's log says why.")
    if refusal := json.loads(first_line.result()):
        raise AdjutantError(refusal)


async def _watch(action: str, first_line: "asyncio.Future[bytes]") -> None:
    process, line = start_child(__name__, action)
    reader, writer = await asyncio.open_connection(sock=line)
    with closing(writer), suppress(ConnectionError):
        first_line.set_result(await reader.readline())
        await reader.read()
    await asyncio.to_thread(process.wait)


def _run(action: str) -> None:
    parent = line_to_parent()
    end_with_parent(parent)

    def tell(refusal: str = "") -> None:
        parent.sendall(json.dumps(refusal).encode() + b"\n")

    try:
        (write_gists if action == "write" else delete_gists)(GistSettings.load(), begun=tell)
    except AdjutantError as error:
        tell(str(error))
        sys.exit(f"adjutant: {error}")


if __name__ == "__main__":
    _run(sys.argv[1])
