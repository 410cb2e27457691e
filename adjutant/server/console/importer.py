"""Changing the library in a process of its own, where parsing and indexing can neither stall nor crash the server."""

import json
import subprocess
import sys
from dataclasses import asdict
from pathlib import Path
from typing import Any

from adjutant.errors import AdjutantError
from adjutant.search.publishing import import_documents, withdraw_documents
from adjutant.settings import Settings


def change_library(**order: str) -> dict[str, Any]:
    """Import a `file`, minding `same_title`, or `remove` a document. Blocks, and returns the import's Report."""
    done = subprocess.run([sys.executable, "-m", __name__], input=json.dumps(order).encode(), stdout=subprocess.PIPE)
    if done.returncode:
        raise AdjutantError(f"The import ended with status {done.returncode}. The server's log says why.")
    result: dict[str, Any] = json.loads(done.stdout.splitlines()[-1])
    if "error" in result:
        raise AdjutantError(result["error"])
    return result


def _carry_out(order: dict[str, str]) -> dict[str, Any]:
    try:
        settings = Settings.load()
        if "remove" in order:
            return asdict(withdraw_documents(settings, [order["remove"]]))
        return asdict(import_documents(settings, [Path(order["file"])], uploaded=True, same_title=order["same_title"]))
    except AdjutantError as error:
        return {"error": str(error)}


if __name__ == "__main__":
    print(json.dumps(_carry_out(json.load(sys.stdin))))
