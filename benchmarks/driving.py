"""Starting real servers and talking to them, for the speed and soak benchmarks."""

import http.client
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
import uuid
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import psutil

from adjutant.evaluation.questions import read_items
from adjutant.search.snapshot import Snapshots
from adjutant.settings import Settings
from tests.running import Server
from tests.support import ROOT, free_port

_RASA = [sys.executable, "-m", "rasa"]


@dataclass(frozen=True)
class Bot:
    port: int
    processes: list[psutil.Process]
    start_seconds: float

    def say(self, text: str, sender: str | None = None) -> tuple[float, list[dict[str, Any]]]:
        """The seconds that one turn took, and its messages."""
        return _say(self.port, text, sender)

    def megabytes(self) -> float:
        return sum(process.memory_info().rss for process in self.processes) / 1e6

    def peak_megabytes(self) -> float:
        return sum(peak_megabytes(process.pid) for process in self.processes)

    def wait_until_idle(self) -> None:
        """For whatever goes on behind the turns, such as encoding."""
        for process in self.processes:
            while process.cpu_percent(1) > 5:
                pass


def peak_megabytes(pid: int) -> float:
    return int(Path(f"/proc/{pid}/status").read_text().partition("VmHWM:")[2].split()[0]) * 1024 / 1e6


def reply_of(messages: list[dict[str, Any]]) -> dict[str, Any]:
    return messages[-1]["custom"]["data"]


def answered(bot: Bot, text: str, sender: str | None = None) -> float:
    """A refusal is quick, and must not pass for a quick turn."""
    seconds, messages = bot.say(text, sender)
    if not messages or ("custom" in messages[-1] and reply_of(messages)["kind"] == "error"):
        raise SystemExit(f"{text} was not answered: {messages}")
    return seconds


def _say(port: int, text: str, sender: str | None = None) -> tuple[float, list[dict[str, Any]]]:
    body = json.dumps({"sender": sender or uuid.uuid4().hex, "message": text})
    started = time.perf_counter()
    # The lightest client at hand, since it shares the cores with what it measures.
    with closing(http.client.HTTPConnection("127.0.0.1", port, timeout=120)) as connection:
        connection.request("POST", "/webhooks/rest/webhook", body, {"Content-Type": "application/json"})
        messages = json.load(connection.getresponse())
    return time.perf_counter() - started, messages


def _first_answer(port: int, processes: list[Any], started: float) -> Bot:
    while all(process.poll() is None for process in processes):
        with suppress(ConnectionError):
            if _say(port, "替代役可以請喪假嗎")[1]:
                seconds = time.perf_counter() - started
                roots = [psutil.Process(process.pid) for process in processes]
                return Bot(port, roots + [child for root in roots for child in root.children(True)], seconds)
        time.sleep(0.05)
    raise SystemExit("A server ended before it answered.")


@contextmanager
def working_folder(work: Path | None) -> Iterator[Path]:
    """Where the libraries' homes are kept: the given one, or a new one that goes afterwards."""
    os.environ["RASA_TELEMETRY_ENABLED"] = "false"
    with tempfile.TemporaryDirectory() as scratch:
        yield work.resolve() if work else Path(scratch)


@contextmanager
def copy_of(settings: Settings) -> Iterator[Path]:
    """A home for one run, so that its turns are not left in the one that is kept."""
    Snapshots(settings).current()  # an index that is out of date is built once, and not in every copy
    with tempfile.TemporaryDirectory() as scratch:
        yield shutil.copytree(settings.home, Path(scratch, "home"), symlinks=True)


@contextmanager
def assistant(home: Path, project: Path = ROOT, **env: str) -> Iterator[Bot]:
    server = Server(home, project)
    server.env = {"ADJUTANT_HOME": str(home)} | env
    started = time.perf_counter()
    try:
        yield _first_answer(server.port, [server.spawn().process], started)
    finally:
        server.stop()


def prepare_stock(folder: Path) -> None:
    shutil.copytree(Path(__file__).with_name("stock"), folder)
    env = os.environ | {"HOME": str(folder), "ACTION_PORT": "0"}
    subprocess.run([*_RASA, "train"], cwd=folder, env=env, check=True, capture_output=True)


@contextmanager
def stock(folder: Path) -> Iterator[Bot]:
    port, action_port = free_port(), free_port()
    env = os.environ | {"HOME": str(folder), "ACTION_PORT": str(action_port), "SANIC_HOST": "127.0.0.1"}
    commands = (
        [*_RASA, "run", "-i", "127.0.0.1", "-p", str(port)],
        [sys.executable, "-m", "rasa_sdk", "--actions", "actions", "-p", str(action_port)],
    )
    started = time.perf_counter()
    with ExitStack() as stack:
        processes = []
        for command in commands:
            quiet = subprocess.DEVNULL
            processes.append(
                stack.enter_context(subprocess.Popen(command, cwd=folder, env=env, stdout=quiet, stderr=quiet))
            )
            stack.callback(processes[-1].kill)
        yield _first_answer(port, processes, started)


def load_questions() -> list[str]:
    """Questions on defence.json for load alone. They trained the ranker, so no accuracy is taken from them."""
    folders = sorted({file.parent for file in (ROOT / "data" / "ranking").rglob("single.jsonl")})
    return list(dict.fromkeys(item.question for f in folders for item in read_items(f) if item.set == "single"))
