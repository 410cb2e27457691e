"""How the work on the Ministry's export is going and last went, and when the weekly update is due. It all blocks."""

import json
from dataclasses import dataclass
from datetime import datetime, timedelta, timezone
from typing import Any, Literal

from pydantic import BaseModel

from adjutant.library.locking import is_updating
from adjutant.library.updates.state import read_state, write_state
from adjutant.settings import Settings
from adjutant.storage.database import open_database

Task = Literal["download", "receive", "update", "choose"]

WEEK = timedelta(days=7)
_FIRST_WAIT = timedelta(hours=1)
_LONGEST_WAIT = timedelta(days=1)


def now() -> datetime:
    return datetime.now(timezone.utc)


class Failure(BaseModel):
    """`cause` is for the operator."""

    task: Task
    kind: str
    cause: str = ""
    at: datetime


class Run(BaseModel):
    """A task is written down as having failed when it begins, so a killed server has nothing to clear up."""

    step: str | None = None  # set from a task's beginning until its end
    failure: Failure | None = None  # of the last task
    checked: datetime | None = None  # when an update last succeeded
    failed_update: Failure | None = None  # the last, if any has failed since
    failures: int = 0  # of updates, in a row
    outcome: dict[str, Any] | None = None  # of the last update or choice that succeeded

    def due(self, at: datetime) -> datetime:
        """Of the weekly update. A time in the future was read from a clock that has since been put right."""
        times = [self.checked + WEEK] if self.checked and self.checked <= at + _LONGEST_WAIT else []
        if self.failed_update and self.failed_update.at <= at + _LONGEST_WAIT:
            times.append(self.failed_update.at + min(_LONGEST_WAIT, _FIRST_WAIT * 2 ** min(self.failures - 1, 10)))
        return max(times, default=at)


@dataclass(frozen=True)
class Status:
    """The run, with whether its task is still alive."""

    run: Run
    running: bool
    weekly: bool

    @property
    def failure(self) -> Failure | None:
        """Another task's success does not hide that the weekly update is failing."""
        if self.running:
            return None
        return self.run.failure or (self.run.failed_update if self.weekly else None)


class Runs:
    """Only the holder of the update lock may change the run."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._database = open_database(settings)

    def status(self) -> Status:
        run = self._read()
        running = run.step is not None and is_updating(self._settings)
        if run.step is not None and not running:
            # It may have ended, or another may have begun, since it was read.
            running = (run := self._read()).step is not None and is_updating(self._settings)
        with self._database.connect() as connection:
            return Status(run, running, bool(read_state(connection, "weekly")))

    def is_due(self) -> bool:
        status, at = self.status(), now()
        return status.weekly and status.run.due(at) <= at

    def set_weekly(self, weekly: bool) -> None:
        with self._database.begin() as connection:
            write_state(connection, "weekly", weekly)

    def begin(self, task: Task) -> None:
        failures = self._read().failures + (task == "update")
        self._failed(Failure(task=task, kind="interrupted", at=now()), step="Starting", failures=failures)

    def tell(self, step: str) -> None:
        self._change(step=step)

    def fail(self, task: Task, kind: str, cause: str) -> None:
        self._failed(Failure(task=task, kind=kind, cause=cause, at=now()), step=None)

    def succeed(self, task: Task, outcome: dict[str, Any]) -> None:
        changes: dict[str, Any] = {"checked": now(), "failed_update": None, "failures": 0} if task == "update" else {}
        if task in ("update", "choose"):
            changes["outcome"] = outcome | {"at": now()}
        self._change(step=None, failure=None, **changes)

    def _failed(self, failure: Failure, **fields: Any) -> None:
        self._change(failure=failure, **fields, **{"failed_update": failure} if failure.task == "update" else {})

    def _read(self) -> Run:
        with self._database.connect() as connection:
            return Run.parse_obj(read_state(connection, "run") or {})

    def _change(self, **fields: Any) -> None:
        run = self._read().copy(update=fields)
        with self._database.begin() as connection:
            write_state(connection, "run", json.loads(run.json()))
