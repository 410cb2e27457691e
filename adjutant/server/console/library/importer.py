"""Changing the library in a process of its own, where parsing and indexing can neither stall nor crash the server."""

import asyncio
import json
import traceback
from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import asdict
from importlib import import_module
from pkgutil import resolve_name
from typing import Any

from adjutant.errors import AdjutantError
from adjutant.library.changes.keeping import readers_digest
from adjutant.library.options import Progress, quietly
from adjutant.library.readers.files import OutOfMemory, watching_memory
from adjutant.library.versions import NotInLibrary
from adjutant.server.processes.children import LONGEST_LINE, end_with_parent, line_to_parent
from adjutant.server.processes.forking import Forker, wait_to_be_forked
from adjutant.settings import Settings
from adjutant.storage.faults import naming_storage_faults

# A function at the top of a module that does not import the web server. It returns a dataclass, most often a Report.
Change = Callable[..., object]

_forker = Forker(__name__)
# What nearly every change needs. The readers of other formats are loaded by the process that reads one, and go with it.
_LOADED_AHEAD = ("adjutant.server.console.library.changes", "adjutant.library.readers.text", "scipy.sparse")


def prepare_for_changes() -> None:
    """So that not even the first change waits for its process's imports, which take far longer than a small change."""
    _forker.start()


async def change_library(change: Change, progress: Progress = quietly, /, **order: object) -> dict[str, Any]:
    """Has the process call `change(settings, progress, **order)`, and returns its result. May raise NotInLibrary."""
    # Not on a thread, which a stopping server would have to wait for.
    reader, writer = await asyncio.open_connection(sock=_forker.fork(), limit=LONGEST_LINE)
    writer.write(json.dumps([f"{change.__module__}:{change.__name__}", order]).encode() + b"\n")
    result: dict[str, Any] = {}
    # Each line is a step, and the last is the outcome. A process that is killed may leave half of one.
    with closing(writer), suppress(ValueError, ConnectionError):
        async for told in reader:
            if isinstance(news := json.loads(told), str):
                progress(news)
            else:
                result = news
    if not result or result.get("memory"):
        raise OutOfMemory(killed=not result)
    if "error" in result:
        raise (NotInLibrary if result["missing"] else AdjutantError)(result["error"])
    return result


def documents_touched(report: dict[str, Any]) -> str:
    """Their names, for the record. Empty if the change was refused."""
    return ", ".join(name for how in ("added", "changed", "removed", "unchanged") for name in report[how])


def _outcome(change: str, order: dict[str, Any], progress: Progress) -> dict[str, Any]:
    try:
        with naming_storage_faults(), watching_memory():
            return asdict(resolve_name(change)(Settings.load(), progress, **order))
    except OutOfMemory:
        return {"memory": True}
    except AdjutantError as error:
        return {"error": str(error), "missing": isinstance(error, NotInLibrary)}
    except Exception:
        # Told, so that only a process that was killed ends without a word.
        traceback.print_exc()
        return {
            "error": "The import's process ended before it had finished. The server's log says why.",
            "missing": False,
        }


def _run() -> None:
    for module in _LOADED_AHEAD:
        import_module(module)
    readers_digest()  # half a second's work after an upgrade
    wait_to_be_forked()
    parent = line_to_parent()
    with parent.makefile("rb") as orders:
        change, order = json.loads(orders.readline())
    end_with_parent(parent)

    def tell(news: object) -> None:
        parent.sendall(json.dumps(news).encode() + b"\n")

    tell(_outcome(change, order, tell))


if __name__ == "__main__":
    _run()
