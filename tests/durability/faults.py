"""Telling the story with a real fault at each moment at which a step writes. It forks, so it needs its own process."""

import logging.handlers
import multiprocessing
import os
import re
import resource
import shutil
import signal
import sqlite3
import sys
from itertools import count
from pathlib import Path

import sqlalchemy as sa

from adjutant.errors import AdjutantError
from adjutant.library.locking import Busy
from adjutant.library.readers.ocr import engine
from adjutant.library.readers.ocr.scan import Scan, ScannedLine
from adjutant.search.publishing import expire_versions
from adjutant.server.office.questions import ChangedError
from tests.durability.story import STORY, Unit, seen
from tests.library.scanning import page, saved
from tests.running import wait_for

# They only prepare the next step, or write as an earlier one did.
UNHARMED = ("a sample", "a draft")
# Two of these are rightly two things, or else the gate lets only one instance have the user's turn.
ONCE = (*UNHARMED, "an entry", "the record", "a turn, with its tracker and reminder", "its origin", "a left question")
# What has been written is put to use, so some gists without the rest are no fault.
GRADUAL = {"gists"}
_FORKS = multiprocessing.get_context("fork")


def begin(folder, env):
    """A new unit. OCR is not what is tested, and reads the same on any page."""
    os.environ.pop("ADJUTANT_DATABASE_URL", None)
    os.environ.update(env, ADJUTANT_HOME=str(folder / "home"))
    (folder / "files").mkdir(parents=True)
    texts = enumerate(["球場借用辦法", "第一條　押金八百元。", "第二條　雨天停用。"])
    lines = tuple(ScannedLine((90, 200 + 50 * at, 400, 232 + 50 * at), text) for at, text in texts)
    engine.scan_of = lambda _: Scan(1600, 2245, (2245, 0, 0, 0, 2245, 0, 0, 0, 1), 2245, lines)
    return Unit(folder / "files", saved(folder / "scan.tif", page([], (800, 8))))


def undisturbed(folder, env):
    """What is seen at the start, and after each step."""
    unit = begin(folder, env)
    views = [seen(unit)]
    for step in STORY.values():
        step(unit)
        views.append(seen(unit))
    return views


def kill():
    os.kill(os.getpid(), signal.SIGKILL)


def fill_disk():
    """From now on the system refuses every write to a file."""
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, resource.RLIM_INFINITY))


def disturbed(folder, env, views, faults, every):
    """Each step meets each fault at its first write, is tried again and meets them `every` writes later, and so on."""
    unit, complaints, blows = begin(folder, env), [], 0
    seen(unit)
    # Only a home that holds its own database can be put back, to go on with the writes that follow a change.
    whole, earlier = unit.database.dialect.name == "sqlite", folder.with_name("earlier")
    for (name, step), before, after in zip(STORY.items(), views, views[1:], strict=False):
        if whole:
            _copy(unit, folder, earlier)
        for moment, fault in ((moment, fault) for moment in count(1, every) for fault in faults):
            struck, said = Attempt(unit, step, None if name in UNHARMED else fault, moment).outcome()
            wait_for(lambda: _is_unlocked(unit), what="the database to notice the kill")
            now, blows = seen(unit), blows + struck
            half_done = {part for part in now if now[part] not in (before[part], after[part])} - GRADUAL
            if complaint := _complaint(struck, said, half_done, now == after, now == before):
                complaints.append(f"{name}, {fault.__name__} at write {moment}: {complaint}")
            if not whole and now not in (before, after):
                expire_versions(unit.settings)  # a running server finishes an erasure, which cannot be asked for again
                now = seen(unit)
            if not struck or (before != now == after and not whole):
                break
            if before != now and whole:
                _copy(unit, earlier, folder)
    return complaints, blows


def _is_unlocked(unit):
    """PostgreSQL frees a killed process's locks a moment after it has died."""
    if unit.database.dialect.name == "sqlite":
        return True
    with unit.database.connect() as connection:
        return not connection.exec_driver_sql("SELECT count(*) FROM pg_locks WHERE locktype = 'advisory'").scalar()


def _copy(unit, source, target):
    unit.database.dispose()
    shutil.rmtree(target, ignore_errors=True)
    shutil.copytree(source, target)


def _complaint(struck, said, half_done, done, untouched):
    if half_done:
        return f"half of a change is seen in {half_done}"
    if said is None:
        return None if done else "it said that it was done"
    if not struck:
        return f"it cannot be done after the earlier faults: {said}"
    if said != "killed" and (said.startswith("unexplained") or not re.search("disk|Free", said)):
        return f"the cause is not named: {said}"
    return f"something changed, yet it said: {said}" if not untouched and re.search("as it was|Nothing", said) else None


class Attempt:
    """A step in a child process, which meets `fault` just before its `moment`th write."""

    def __init__(self, unit, step, fault=None, moment=0, together=None):
        self._fault, self._moment, self._together = fault, moment, together
        self._writes, self._kinds = count(1), set()
        unit.database.dispose()
        self._told, self._telling = _FORKS.Pipe(False)
        self._process = _FORKS.Process(target=self._run, args=(unit, step))
        self._process.start()

    def outcome(self):
        """Whether the fault came, and what the step failed with, if it did."""
        self._process.join(600)
        hung = self._process.is_alive()
        self._process.kill()
        assert not hung
        if self._process.exitcode == -signal.SIGKILL:
            return True, "killed"
        assert self._process.exitcode == 0
        return self._told.recv()

    def _run(self, unit, step):
        for stream in (1, 2):
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream)
        self._watch(unit)
        logging.getLogger("adjutant").addHandler(errors := logging.handlers.BufferingHandler(100))
        errors.setLevel(logging.ERROR)
        try:
            if self._together:
                self._together.wait()
            step(unit)
            said = errors.buffer[0].getMessage() if errors.buffer else None
        except (SystemExit, AdjutantError, ChangedError, Busy) as error:
            said = str(error) or "overtaken"
        except Exception as error:
            # A server's routes and its gate name the database's own fault. A command has to do that itself.
            by_server = isinstance(error, sa.exc.OperationalError) and sys.argv[0] != "adjutant"
            said = str(error.orig) if by_server else f"unexplained {error!r}"
        self._telling.send((bool(self._fault) and next(self._writes) > self._moment, said))

    def _watch(self, unit):
        sys.argv, connect, own = ["server"], sqlite3.connect, str(unit.files.parent / "home")

        def traced(*arguments, **options):
            connection = connect(*arguments, **options)
            connection.set_trace_callback(lambda sql: sql.startswith(("COMMIT", "VACUUM")) and self._write())
            return connection

        def audit(event, arguments):
            if event not in ("open", "os.rename") or not (path := str(arguments[0])).startswith(own):
                return
            if event == "os.rename":
                self._write()
                return
            # An index is many files of one kind, of which the first will do.
            writing, kind = arguments[2] & (os.O_WRONLY | os.O_RDWR), (Path(path).parent, Path(path).suffix)
            if writing and not path.endswith("lock") and kind not in self._kinds:
                self._kinds.add(kind)
                self._write(lambda: os.close(os.open(path, arguments[2], 0o600)))

        sqlite3.connect = sqlite3.dbapi2.connect = traced
        if unit.database.dialect.name != "sqlite":
            sa.event.listen(sa.engine.Engine, "commit", lambda _: self._write())
        else:
            sys.addaudithook(audit)

    def _write(self, begun=lambda: None):
        if next(self._writes) == self._moment and self._fault:
            if self._fault is kill:
                begun()  # so that the file is there, and empty
            self._fault()


def doubled(folder, env, views):
    """Two instances take each step at the same moment. On PostgreSQL each has a home of its own."""
    unit, complaints = begin(folder, env), []
    homes = [folder / "home", folder / ("other" if "ADJUTANT_DATABASE_URL" in env else "home")]
    for (name, step), after in zip(STORY.items(), views[1:], strict=True):
        together, attempts = _FORKS.Barrier(1 if name in ONCE else 2), []
        for home in homes[: together.parties]:
            os.environ["ADJUTANT_HOME"] = str(home)
            attempts.append(Attempt(unit, step, together=together))
        said = [attempt.outcome()[1] for attempt in attempts]
        if None not in said or any(words and words.startswith("unexplained") for words in said):
            complaints.append(f"{name}: {said}")
        for home in dict.fromkeys(homes):
            os.environ["ADJUTANT_HOME"] = str(home)
            expire_versions(unit.settings)  # as a running server does every minute
            if wrong := [part for part, now in seen(unit).items() if now != after[part]]:
                complaints.append(f"{name}: {home.name} sees {wrong} wrongly")
    return complaints
