"""Importing and answering at three sizes, and on OpenSearch. Each part prints its own figures.

python -m benchmarks.library [inputs] [scale] [change] [opensearch]
"""

import argparse
import os
import resource
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from statistics import median
from typing import Any

from adjutant.evaluation.figures import figures
from adjutant.evaluation.questions import read_items
from adjutant.evaluation.running import RunningAssistant
from adjutant.evaluation.trials import run_trials
from tests.running import Server, share_models
from tests.search.opensearch import running_opensearch
from tests.support import OUTSIDE, QUESTIONS, ROOT, SAMPLES

REGULATIONS = OUTSIDE / "regulations"
DEFENCE = [REGULATIONS / "defence.json"]


def imported(home: Path, paths: list[Path], **env: str) -> tuple[float, float]:
    """The seconds and the peak megabytes of one `adjutant import`."""
    share_models(home)
    started = time.perf_counter()
    usage = _run(home, ["import", *paths], env)
    return time.perf_counter() - started, usage.ru_maxrss * 1024 / 1e6


def processor_time(home: Path, *arguments: str | Path) -> float:
    usage = _run(home, arguments, {})
    return usage.ru_utime + usage.ru_stime


def _run(home: Path, arguments: Sequence[str | Path], env: dict[str, str]) -> resource.struct_rusage:
    command = [sys.executable, "-m", "adjutant", *arguments]
    process = subprocess.Popen(
        command, cwd=ROOT, env=os.environ | env | {"ADJUTANT_HOME": str(home)}, stdout=subprocess.DEVNULL
    )
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit("The command failed.")
    return usage


def scored(home: Path, questions: Path, **env: str) -> dict[str, Any]:
    """The figures of the folder's single questions, over REST."""
    singles = [item for item in read_items(questions) if item.set == "single"]
    with Server(home, env=env) as server:
        table = figures(run_trials(RunningAssistant(server.url), singles))
    return {name.removeprefix("single."): round(figure.value, 3) for name, figure in table.items()}


def inputs(folder: Path) -> None:
    imported(folder / "inputs", [SAMPLES / "files"])
    print(f"inputs: quoted {scored(folder / 'inputs', SAMPLES)['quoted']}")


def scale(folder: Path) -> None:
    rows = []
    for name, paths in (("defence.json", DEFENCE), ("whole export", sorted(REGULATIONS.glob("*.zip")))):
        seconds, megabytes = imported(folder / name, paths)
        measured = scored(folder / name, QUESTIONS)
        rows.append((seconds, measured["ms"]))
        print(f"{name}: import {seconds:.1f} s, {megabytes:.0f} MB", end="; ")
        print(f"turn {measured['ms']} ms; right {measured['right']}")
    print(f"whole export / defence.json: import {rows[1][0] / rows[0][0]:.1f}, turn {rows[1][1] / rows[0][1]:.2f}")


def change(folder: Path) -> None:
    """The median processor time of the whole command."""
    small = folder / "會客規定.txt"
    libraries = {"empty": [], "defence.json": DEFENCE, "whole export": sorted(REGULATIONS.glob("*.zip"))}
    times: dict[tuple[str, str], list[float]] = defaultdict(list)
    for name, paths in libraries.items():
        share_models(folder / name)
        if paths:
            imported(folder / name, paths)
    for day in range(1, 8):
        small.write_text(f"會客規定\n第一條　每月{day}日會客。\n第二條　應先登記。\n第三條　限二小時。", "utf-8")
        for name in libraries:
            times[name, "add"].append(processor_time(folder / name, "import", small))
            times[name, "remove"].append(processor_time(folder / name, "documents", "remove", "會客規定"))
    for (name, action), each in times.items():
        print(f"{name}: {action} {median(each):.2f} s, {median(each) / median(times['empty', action]):.2f} of empty")


def opensearch(folder: Path) -> None:
    with running_opensearch() as url:
        for name, env in (("embedded", {}), ("OpenSearch", {"ADJUTANT_SEARCH_URL": url})):
            seconds, _ = imported(folder / name, DEFENCE, **env)
            measured = scored(folder / name, QUESTIONS, **env)
            print(f"{name}: import {seconds:.1f} s; turn {measured['ms']} ms; right {measured['right']}")


def main() -> None:
    parts = {part.__name__: part for part in (inputs, scale, change, opensearch)}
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
