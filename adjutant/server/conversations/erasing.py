"""Erasing conversations wherever the home keeps them: in the database, and in the files that restores set aside."""

import sqlite3
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

import sqlalchemy as sa

from adjutant.server.backups import checksums
from adjutant.server.backups.backups import SET_ASIDE
from adjutant.server.backups.working_copies import backup_lock
from adjutant.server.channels.messaging.outbox import erase_owed
from adjutant.server.conversations.log import TurnLog

# Returns the number of turns. It is given each log in turn, since each may have its own key for pseudonyms.
Erase = Callable[[TurnLog], int]


@dataclass(frozen=True)
class Erased:
    """How many turns went, and where some may be left."""

    turns: int
    set_aside: int
    faults: tuple[str, ...]  # a sentence for each file that could not be changed


def erase_everywhere(home: Path, log: TurnLog, erase: Erase) -> Erased:
    erase_owed(home)
    with backup_lock(home):
        turns, set_aside, faults = erase(log), 0, []
        for file in sorted(home.glob(f"{SET_ASIDE}-*.db")):
            try:
                set_aside += _erase_in(file, log.project, erase)
            except (sa.exc.DBAPIError, sqlite3.Error) as error:
                cause = getattr(error, "orig", error)
                faults.append(f"Nothing could be erased in {file} ({cause}). Delete it, since it holds conversations.")
    return Erased(turns, set_aside, tuple(faults))


def _erase_in(file: Path, project: str, erase: Erase) -> int:
    """The file keeps its own schema, and stays a backup that can be restored."""

    def connect() -> sqlite3.Connection:
        connection = sqlite3.connect(file)
        connection.executescript("PRAGMA foreign_keys=ON; PRAGMA secure_delete=ON")
        return connection

    def before_commit(pooled: sa.engine.Connection) -> None:
        connection = pooled.connection.dbapi_connection
        if connection.total_changes:
            checksums.write(connection)

    engine = sa.create_engine("sqlite://", creator=connect, future=True, poolclass=sa.pool.NullPool)
    with closing(connect()) as connection:
        # New checksums for a file that was already changed would vouch for that change.
        if checksums.are_present(connection) and not checksums.mismatch(connection):
            sa.event.listen(engine, "commit", before_commit)
    # Nobody waits for this file, and each commit would compute all its checksums.
    return erase(TurnLog(engine, project, erased_at_once=None))
