"""Whole imports, and a search server against the embedded index, both without encoding.

    python -m benchmarks.library [inputs] [imports] [opensearch] [--work FOLDER]

Each home is made anew in FOLDER, and left there.
"""

import os
import resource
import shutil
import subprocess
import sys
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

from adjutant.dialogue.assistant import Assistant
from adjutant.evaluation.figures import figures
from adjutant.evaluation.questions import read_items
from adjutant.evaluation.trials import run_trials
from adjutant.settings import Settings
from benchmarks.driving import working_folder
from benchmarks.rows import chosen
from tests.running import share_models
from tests.search.opensearch import running_opensearch
from tests.support import OUTSIDE, QUESTIONS, ROOT, SAMPLES

REGULATIONS = OUTSIDE / "regulations"
DEFENCE = [REGULATIONS / "defence.json"]


def command(home: Path, *arguments: str | Path, **env: str) -> resource.struct_rusage:
    """What the whole process used."""
    env = os.environ | env | {"ADJUTANT_HOME": str(home)}
    line = [sys.executable, "-m", "adjutant", *map(str, arguments)]
    _, status, usage = os.wait4(subprocess.Popen(line, cwd=ROOT, env=env, stdout=subprocess.DEVNULL).pid, 0)
    if status:
        raise SystemExit(f"{' '.join(line)} failed.")
    return usage


def processor_time(home: Path, *arguments: str | Path) -> float:
    usage = command(home, *arguments)
    return usage.ru_utime + usage.ru_stime


def imported(home: Path, paths: Sequence[Path], **env: str) -> str:
    shutil.rmtree(home, ignore_errors=True)
    share_models(home)
    started = time.perf_counter()
    usage = command(home, "import", *paths, ADJUTANT_ENCODER="off", **env)
    seconds = (
        f"{usage.ru_utime + usage.ru_stime:.1f} s of processor time ({time.perf_counter() - started:.1f} s in all)"
    )
    return f"import {seconds}, peak {usage.ru_maxrss * 1024 / 1e6:.0f} MB"


def scored(settings: Settings, questions: Path) -> dict[str, float]:
    """The figures of the folder's single questions."""
    assistant = Assistant(settings)
    assistant.warm()
    table = figures(run_trials(assistant, [item for item in read_items(questions) if item.set == "single"]))
    return {name.removeprefix("single."): round(figure.value, 3) for name, figure in table.items()}


def inputs(work: Path) -> None:
    """With default settings: so few articles are encoded when they are first needed."""
    imported(home := work / "inputs", [SAMPLES / "files"])
    print(f"inputs: quoted {scored(Settings(home=home), SAMPLES)['quoted']}")


def imports(work: Path) -> None:
    for name, paths in (("defence", DEFENCE), ("export", sorted(REGULATIONS.glob("*.zip")))):
        print(f"{name}: {imported(work / f'imported-{name}', paths)}", flush=True)


def opensearch(work: Path) -> None:
    with running_opensearch() as url:
        for name, address in (("embedded", ""), ("opensearch", url)):
            cost = imported(work / name, DEFENCE, ADJUTANT_SEARCH_URL=address)
            measured = scored(Settings(home=work / name, search_url=address, encoder="off"), QUESTIONS)
            print(f"{name}: {cost}; turn {measured['ms']} ms; right {measured['right']}", flush=True)


PARTS = {part.__name__: part for part in (inputs, imports, opensearch)}


def main(
    parts: Annotated[list[str] | None, typer.Argument(help="All, unless named.")] = None, work: Path | None = None
) -> None:
    parts = chosen(parts, PARTS)
    with working_folder(work) as folder:
        for name in parts:
            PARTS[name](folder)


if __name__ == "__main__":
    typer.run(main)
