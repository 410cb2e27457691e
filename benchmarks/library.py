"""Importing and answering at three sizes, and on OpenSearch. Each part prints its own figures.

python -m benchmarks.library [inputs] [scale] [opensearch]
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

from tests.running import Server, share_models
from tests.search.opensearch import running_opensearch
from tests.support import ROOT, SHARED

REGULATIONS = SHARED / "data" / "regulations"
DEFENCE = [REGULATIONS / "defence.json"]


def imported(home: Path, paths: list[Path], **env: str) -> tuple[float, float]:
    """The seconds and the peak megabytes of one `adjutant import`."""
    share_models(home)
    started = time.perf_counter()
    command = [sys.executable, "-m", "adjutant", "import", *paths]
    process = subprocess.Popen(
        command, cwd=ROOT, env=os.environ | env | {"ADJUTANT_HOME": str(home)}, stdout=sys.stderr
    )
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit("The import failed.")
    return time.perf_counter() - started, usage.ru_maxrss * 1024 / 1e6


def scored(home: Path, questions: Path, **env: str) -> dict[str, Any]:
    """score.py's figures for the folder's single questions."""
    (home / "questions").mkdir()
    (home / "questions" / "single.jsonl").symlink_to(questions / "single.jsonl")
    with Server(home, env=env) as server:
        command = [sys.executable, SHARED / "score.py", server.url, home / "questions"]
        return json.loads(subprocess.check_output(command))["single"]


def inputs(folder: Path) -> None:
    imported(folder / "inputs", [SHARED / "inputs" / "files"])
    print(f"inputs: quoted {scored(folder / 'inputs', SHARED / 'inputs')['quoted']}")


def scale(folder: Path) -> None:
    rows = []
    for name, paths in (("defence.json", DEFENCE), ("whole export", sorted(REGULATIONS.glob("*.zip")))):
        seconds, megabytes = imported(folder / name, paths)
        figures = scored(folder / name, SHARED / "data" / "questions")
        rows.append((seconds, figures["mean_ms"]))
        print(f"{name}: import {seconds:.1f} s, {megabytes:.0f} MB", end="; ")
        print(f"turn {figures['mean_ms']} ms; right {figures['right']}")
    print(f"whole export / defence.json: import {rows[1][0] / rows[0][0]:.1f}, turn {rows[1][1] / rows[0][1]:.2f}")


def opensearch(folder: Path) -> None:
    with running_opensearch() as url:
        for name, env in (("embedded", {}), ("OpenSearch", {"ADJUTANT_SEARCH_URL": url})):
            seconds, _ = imported(folder / name, DEFENCE, **env)
            figures = scored(folder / name, SHARED / "data" / "questions", **env)
            print(f"{name}: import {seconds:.1f} s; turn {figures['mean_ms']} ms; right {figures['right']}")


def main() -> None:
    parts = {part.__name__: part for part in (inputs, scale, opensearch)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help="all of them, if none is named")
    names = parser.parse_args().parts or list(parts)
    if unknown := set(names) - parts.keys():
        parser.error(f"no such part: {', '.join(unknown)}")
    os.environ["RASA_TELEMETRY_ENABLED"] = "false"
    with tempfile.TemporaryDirectory() as folder:
        for name in names:
            parts[name](Path(folder))


if __name__ == "__main__":
    main()
