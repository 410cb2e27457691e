"""The commands and the console's changes to the library, each against another time of the same run.

    python -m benchmarks.commands [start] [upload] [table] [--work FOLDER] [--export]

The homes `empty`, `defence` and `export` are made in FOLDER if it lacks them, so a second run there prepares nothing.
"""

import importlib.util
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from statistics import median
from typing import Annotated

import psutil
import typer

from benchmarks.driving import assistant, working_folder
from benchmarks.library import REGULATIONS, command, processor_time
from benchmarks.rows import chosen, heading, ratio
from tests.running import Server, share_models
from tests.web.clients import Clerk

LIBRARIES = {"empty": "", "defence": "defence.json", "export": "*.zip"}
# A sure answer, and a question that is also tried respelt because the library has none.
QUESTIONS = ("替代役可以請喪假嗎", "火星上可以養貓嗎")
NAME, QUESTION = "洗衣房管理規定", "洗衣房每日幾點開放"


def seconds(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def prepared(work: Path, library: str) -> Path:
    """With everything converted, trained and indexed that a first command would otherwise be timed for."""
    home = work / library
    is_new = not (home / "adjutant.db").exists()
    share_models(home)
    if is_new and LIBRARIES[library]:
        print(f"Importing {LIBRARIES[library]}", file=sys.stderr)
        command(home, "import", *sorted(REGULATIONS.glob(LIBRARIES[library])))
    for question in QUESTIONS:
        command(home, "ask", question)
    return home


def small_file(folder: Path, hour: int) -> Path:
    """Its words are new each time, so that no run finds the vectors of the one before."""
    stamp = time.time_ns() % 10**6
    articles = f"洗衣房每日{hour}時開放。", f"使用前應登記於第{stamp}號簿冊。", f"故障時請撥分機{stamp}。"
    path = folder / f"{NAME}.txt"
    path.write_text("\n".join([NAME, *(f"第{n}條　{text}" for n, text in enumerate(articles, 1))]), "utf-8")
    return path


def compare(measure: str, ours: list[float], theirs: list[float], most: float) -> None:
    ratio(measure, f"{median(ours):.2f} s", f"{median(theirs):.2f} s", median(ours) / median(theirs), most)


def start(homes: dict[str, Path], rounds: int) -> None:
    home, starts, asks = homes["defence"], [], defaultdict(list)
    with Server(home):  # which trains Rasa's model, if that is stale
        pass
    for _ in range(rounds):
        with assistant(home) as bot:
            starts.append(bot.start_seconds)
        for question in QUESTIONS * 2:
            asks[question].append(seconds(partial(command, home, "ask", question)))
    for question, times in asks.items():
        compare(f"`ask {question}` against the start of `serve`", times, starts, 0.12)


def upload(homes: dict[str, Path], rounds: int) -> None:
    for library, home in homes.items():
        if library != "empty":
            with Server(home) as server, tempfile.TemporaryDirectory() as folder:
                _upload(library, server, Path(folder), rounds)


def _upload(library: str, server: Server, folder: Path, rounds: int) -> None:
    clerk, times = Clerk(server), defaultdict(list)

    def until_it_answers(file: Path, hour: int) -> None:
        clerk.upload(file.name, file.read_bytes()).raise_for_status()
        if f"{hour}時" not in (text := server.say(QUESTION)["text"]):
            raise SystemExit(f"The upload does not answer: {text}")

    for hour in range(1, rounds + 1):
        server.say(QUESTIONS[0])
        times["upload"].append(seconds(partial(until_it_answers, small_file(folder, hour), hour)))
        for page, query in (("documents", {}), ("articles", {"name": NAME})):
            times[page].append(seconds(lambda p=page, q=query: clerk.get(p, **q).raise_for_status()))
        times["removal"].append(seconds(lambda: clerk.post("documents/remove", {"name": NAME}).raise_for_status()))
        times["import"].append(seconds(partial(command, server.home, "import", small_file(folder, hour))))
        times["remove"].append(seconds(partial(command, server.home, "documents", "remove", NAME)))
    compare(f"{library}: an upload until it answers, against `import`", times["upload"], times["import"], 1)
    compare(f"{library}: a removal in the console, against `documents remove`", times["removal"], times["remove"], 1)
    megabytes = sum(each.memory_info().rss for each in (psutil.Process(server.process.pid), *server.children())) / 1e6
    pages = ", ".join(f"{page} {median(times[page]) * 1000:.0f} ms" for page in ("documents", "articles"))
    print(f"| {library}: the console's pages | {pages} | | | | |")
    print(f"| {library}: memory of all processes | {megabytes:.0f} MB | | | | |", flush=True)


def table(homes: dict[str, Path], _rounds: int) -> None:
    """Processor time, once each: a second of it is much the same from run to run."""
    rows: dict[str, list[str]] = defaultdict(list)
    for home in homes.values():
        with tempfile.TemporaryDirectory() as folder:
            for arguments in _every_command(Path(folder)):
                label = " ".join(word.name if isinstance(word, Path) else word for word in arguments)
                rows[label].append(f"{processor_time(home, *arguments):.2f}")
    print(f"\n| Command | {' | '.join(homes)} |\n|{'---|' * (len(homes) + 1)}")
    for label, cells in rows.items():
        print(f"| `{label}` | {' | '.join(cells)} |")


def _every_command(folder: Path) -> Iterator[tuple[str | Path, ...]]:
    """All that need no network and no long work. They leave the library as it was."""
    file, other = small_file(folder, 8), "洗衣須知"
    yield ("--help",)
    yield from (("ask", question) for question in QUESTIONS)
    yield "import", "--dry-run", file
    yield "import", file
    yield from (("documents", "list"), ("documents", "show", NAME), ("documents", "reread", NAME), ("changes",))
    yield from (("documents", "rename", NAME, other), ("documents", "remove", other), ("documents", "versions"))
    yield from (("documents", "undo", other), ("documents", "remove", "--purge", other))
    yield from (("gists", "--status"), ("clerks", "list"), ("erase", "--before", "2000-01-01"))
    yield from (("backup", folder / "FILE"), ("init", folder / "DIR"))


PARTS = {part.__name__: part for part in (start, upload, table)}


def main(
    parts: Annotated[list[str] | None, typer.Argument(help="All, unless named.")] = None,
    work: Annotated[Path | None, typer.Option(help="Where the homes are kept. By default a temporary folder.")] = None,
    export: Annotated[
        bool, typer.Option("--export", help="Also the whole export, whose import takes minutes.")
    ] = False,
    rounds: int = 3,
) -> None:
    parts = chosen(parts, PARTS)
    with working_folder(work) as folder:
        homes = {library: prepared(folder, library) for library in LIBRARIES if export or library != "export"}
        compiled = Path(importlib.util.cache_from_source(psutil.__file__)).exists()
        print("Python finds the libraries' bytecode." if compiled else "Python compiles every module at each start.")
        heading()
        for name in parts:
            PARTS[name](homes, rounds)


if __name__ == "__main__":
    typer.run(main)
