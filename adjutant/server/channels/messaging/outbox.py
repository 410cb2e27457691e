"""The answers that are owed: from before a webhook is acknowledged until the platform has taken them.

Each is a file, not a row. It must be written at once, whatever the database is waiting for, and it holds the
platform's own ids, which a backup should not. A file's name begins with that of a lock which its process holds, so the
next process can tell which ones a stop or a crash has left. Its content is sealed, since the message is not yet masked.
"""

import json
import logging
import secrets
import time
from collections.abc import Collection
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path

from filelock import FileLock, Timeout

from adjutant.server.channels.events import PATIENCE, Event
from adjutant.server.conversations.log import TurnLog
from adjutant.server.replies import JsonObject

logger = logging.getLogger(__name__)
_FOLDER = "outbox"


@dataclass(frozen=True)
class OwedAnswer:
    """An event and, once its turn is taken, the messages that answer it."""

    name: str  # the time of arrival, then the pseudonym
    event: Event
    messages: list[JsonObject] | None = None
    resumed: bool = False


class Outbox:
    """One process's part of one connector's folder. A fault of the disk costs only the chance to resume."""

    def __init__(self, home: Path, connector: str) -> None:
        self._folder = home / _FOLDER / connector
        self._owner = secrets.token_hex(8)
        self._lock = FileLock(self._folder / f"{self._owner}.lock", thread_local=False)

    def open(self, log: TurnLog) -> list[OwedAnswer]:
        """Take over what ended processes still owed, oldest first. The log has the key."""
        self._log = log
        try:
            self._folder.mkdir(0o700, parents=True, exist_ok=True)
            self._lock.acquire()
            for owner in {file.name.partition(".")[0] for file in self._folder.iterdir()} - {self._owner}:
                self._take_over(owner)
        except OSError as error:
            _warn(error)
        return list(filter(None, map(self._read, sorted(self._folder.glob(f"{self._owner}.*.json")))))

    def add(self, event: Event, conversation: str, messages: list[JsonObject] | None = None) -> OwedAnswer:
        return self.keep(OwedAnswer(f"{time.time_ns()}.{conversation}", event, messages))

    def keep(self, owed: OwedAnswer) -> OwedAnswer:
        draft = self._folder / f"{self._owner}.draft"
        try:
            draft.write_text(self._log.seal(json.dumps({"event": asdict(owed.event), "messages": owed.messages})))
            draft.replace(self._file(owed.name))
        except OSError as error:
            _warn(error)
        return owed

    def remove(self, owed: OwedAnswer) -> None:
        with suppress(OSError):
            self._file(owed.name).unlink()

    def _file(self, name: str) -> Path:
        return self._folder / f"{self._owner}.{name}.json"

    def _take_over(self, owner: str) -> None:
        with suppress(Timeout), FileLock(self._folder / f"{owner}.lock", blocking=False):
            for file in self._folder.glob(f"{owner}.*.json"):
                file.replace(self._file(file.stem.partition(".")[2]))
            for file in self._folder.glob(f"{owner}.*"):
                file.unlink()

    def _read(self, file: Path) -> OwedAnswer | None:
        try:
            content = file.read_text()
            # Earlier versions did not seal it.
            stored = json.loads(self._log.unseal(content) or content)
            return OwedAnswer(file.stem.partition(".")[2], Event(**stored["event"]), stored["messages"], resumed=True)
        except (OSError, ValueError, TypeError):
            file.unlink(missing_ok=True)
            return None


def erase_owed(home: Path, conversations: Collection[str] = ()) -> None:
    """Delete these conversations' files, and any that is too old to be answered."""
    for file in (home / _FOLDER).glob("*/*.json"):
        _, arrived, conversation = file.stem.split(".", 2)
        if conversation in conversations or int(arrived) / 1e9 + PATIENCE < time.time():
            file.unlink(missing_ok=True)


def _warn(error: OSError) -> None:
    logger.warning("The outbox cannot be written (%s), so a crash would lose the answers in hand.", error.strerror)
