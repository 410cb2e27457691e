"""One run at a time in a home, which any process there can watch and stop. The lock dies with its process."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Literal

from filelock import FileLock, Timeout
from pydantic import BaseModel

from adjutant.errors import AdjutantError
from adjutant.storage.faults import naming_storage_faults

Phase = Literal["none", "preparing", "writing", "applying", "finished", "stopped", "failed", "killed", "deleted"]
_RUNNING = ("preparing", "writing", "applying")
_SAID = {
    "none": "No run has been made in this home.",
    "preparing": "Looking for articles without a gist",
    "applying": "Indexing the library",
    "failed": "The last run failed, and what it had written is kept. {message}",
    "killed": "The last run was cut short. Run `adjutant gists` to go on.",
    "deleted": "The gists are deleted.",
}


class Status(BaseModel):
    """The run in hand, or the last one. It names no document, so an erasure need not look here."""

    phase: Phase = "none"
    total: int = 0
    written: int = 0
    needless: int = 0  # formalities, of which nobody asks
    unusable: int = 0
    seconds_left: int | None = None
    fault: str = ""  # an `endpoint.Fault`, if the endpoint was the cause
    message: str = ""

    @property
    def done(self) -> int:
        return self.written + self.needless + self.unusable

    @property
    def running(self) -> bool:
        return self.phase in _RUNNING

    def describe(self) -> str:
        if self.phase == "writing":
            left = f", about {self.seconds_left // 60 + 1} min left" if self.seconds_left else ""
            return f"Writing gists (article {self.done + 1} of {self.total}{left})"
        if self.phase not in ("finished", "stopped"):
            return _SAID[self.phase].format(message=self.message)
        counts = f"Gists written: {self.written}. Articles that need none: {self.needless}."
        if self.unusable:
            counts += f" With no usable reply: {self.unusable} (the last: {self.message})."
        return counts + (
            " Run `adjutant gists` again for the rest." if self.written + self.needless < self.total else ""
        )


class Runs:
    """The files in the home through which processes agree."""

    def __init__(self, home: Path) -> None:
        self._lock, self._status, self._stop = (home / f"gists.{name}" for name in ("lock", "json", "stop"))

    def status(self) -> Status:
        try:
            with FileLock(self._lock, blocking=False):
                status = self._read()
        except Timeout:
            return self._read()
        return status.copy(update={"phase": "killed"}) if status.running else status

    def ask_to_stop(self) -> bool:
        """Returns whether there was a run to stop."""
        if running := self.status().running:
            self._stop.touch()
        return running

    def asked_to_stop(self) -> bool:
        return self._stop.exists()

    def tell(self, status: Status) -> None:
        draft = self._status.with_suffix(".draft")
        with naming_storage_faults("The run on gists cannot go on"):
            draft.write_text(status.json(), "utf-8")
            draft.replace(self._status)

    @contextmanager
    def alone(self) -> Iterator[Status]:
        """Yields the new run's status, and tells how it ended."""
        lock, status = FileLock(self._lock), Status(phase="preparing")
        try:
            # Whoever reads the status holds the lock for a moment.
            lock.acquire(timeout=1)
        except Timeout as error:
            raise AdjutantError("Gists are already being written. `adjutant gists --stop` ends that run.") from error
        try:
            self._stop.unlink(missing_ok=True)
            self.tell(status)
            yield status
            self.tell(status)
        except AdjutantError as error:
            self.tell(
                status.copy(update={"phase": "failed", "fault": getattr(error, "fault", ""), "message": str(error)})
            )
            raise
        finally:
            lock.release()

    def _read(self) -> Status:
        try:
            return Status.parse_file(self._status)
        except (OSError, ValueError):
            return Status()
