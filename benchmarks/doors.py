"""One server with every kind of door open, and a timed turn through each."""

import queue
import time
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

import yaml

from benchmarks import driving
from tests.channels.clients import Client
from tests.channels.stand_ins import Line
from tests.support import ROOT
from tests.web.clients import Visitor

# From a message to the seconds until its reply. Each message is a new user's.
Door = Callable[[str], float]


class _TimedLine(Line):
    def __init__(self) -> None:
        super().__init__()
        self.replied: queue.Queue[float] = queue.Queue()

    def handle(self, *call: Any) -> Any:
        self.replied.put(time.perf_counter())
        return super().handle(*call)


def _web_chat(url: str, text: str) -> float:
    visitor = Visitor(url)
    started = time.perf_counter()
    turn = visitor.say(text)
    seconds = time.perf_counter() - started
    if turn["reply"]["kind"] == "error":
        raise SystemExit(f"{text} was not answered: {turn}")
    return seconds


def _socket_io(url: str, text: str) -> float:
    with Client(url) as client:
        session = client.session()
        started = time.perf_counter()
        client.say(text, session)
        return time.perf_counter() - started


def _line(line: _TimedLine, url: str, text: str) -> float:
    """Until the stand-in for LINE has the reply."""
    event = line.event(f"U{uuid.uuid4().hex}", text)
    started = time.perf_counter()
    line.post(url, event).raise_for_status()
    return line.replied.get(timeout=120) - started


@contextmanager
def every_door(home: Path) -> Iterator[tuple[driving.Bot, dict[str, Door]]]:
    """The project is the bundled one, with other credentials. REST comes first."""
    (project := home.with_name("project")).mkdir()
    for name in ("actions", "components", "data", "config.yml", "domain.yml", "endpoints.yml"):
        (project / name).symlink_to(ROOT / name)
    with _TimedLine() as line:
        to_line = {"channel_secret": line.SECRET, "channel_access_token": line.TOKEN, "api_url": line.url}
        credentials = {"rest": None, "socketio": {"session_persistence": True}, "line": to_line}
        (project / "credentials.yml").write_text(yaml.safe_dump(credentials))
        with driving.assistant(home, project) as bot:
            url = f"http://127.0.0.1:{bot.port}"
            doors: dict[str, Door] = {
                "REST": partial(driving.answered, bot),
                "Web chat": partial(_web_chat, url),
                "Socket.IO": partial(_socket_io, url),
                "LINE": partial(_line, line, url),
            }
            yield bot, doors
