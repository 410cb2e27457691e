"""Changing the library in a process of its own, where parsing and indexing can neither stall nor crash the server."""

import asyncio
import json
import sys
from contextlib import closing
from dataclasses import asdict
from pathlib import Path
from typing import Any

from adjutant.errors import AdjutantError
from adjutant.search.publishing import import_documents, withdraw_documents
from adjutant.server.processes import end_with_parent, line_to_parent, start_child
from adjutant.settings import Settings


async def change_library(**order: str) -> dict[str, Any]:
    """Import a `file`, minding `same_title`, or `remove` a document. Returns the import's Report."""
    process, line = start_child(__name__, json.dumps(order))
    # Not on a thread, which a stopping server would have to wait for.
    reader, writer = await asyncio.open_connection(sock=line)
    with closing(writer):
        report = await reader.read()
    if await asyncio.to_thread(process.wait) or not report:
        raise AdjutantError(f"The import ended with status {process.returncode}. The server's log says why.")
    result: dict[str, Any] = json.loads(report)
    if "error" in result:
        raise AdjutantError(result["error"])
    return result


def _carry_out(order: dict[str, Any]) -> dict[str, Any]:
    try:
        settings = Settings.load()
        if "remove" in order:
            return asdict(withdraw_documents(settings, [order["remove"]]))
        return asdict(import_documents(settings, [Path(order["file"])], uploaded=True, same_title=order["same_title"]))
    except AdjutantError as error:
        return {"error": str(error)}


if __name__ == "__main__":
    parent = line_to_parent()
    end_with_parent(parent)
    parent.sendall(json.dumps(_carry_out(json.loads(sys.argv[1]))).encode())
