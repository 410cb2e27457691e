"""Backups. One is an SQLite file whatever the database, so restoring it also moves an installation to PostgreSQL."""

import os
import shutil
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

import sqlalchemy as sa

from adjutant.errors import AdjutantError
from adjutant.library.locking import import_lock
from adjutant.server.backups import checksums
from adjutant.server.backups.table_copies import copy_from_postgresql, replace_content
from adjutant.server.backups.working_copies import backup_lock, working_copy
from adjutant.server.console.accounts.record import TERMINAL, Record
from adjutant.settings import Settings
from adjutant.storage.database import database_url, open_database

SET_ASIDE = "before-restore"


@dataclass(frozen=True)
class Restored:
    """What came of a restore."""

    before: Path  # holds what was replaced
    verified: bool  # False for a backup from before they had checksums


def dated_name(prefix: str) -> str:
    return f"{prefix}-{datetime.now():%Y%m%d-%H%M%S-%f}.db"


def back_up(settings: Settings, file: Path) -> None:
    """Write the database as it is at one moment, while it goes on being used."""
    with _naming_faults(f"The backup {file} cannot be written"), backup_lock(settings.home):
        if file.exists():
            raise AdjutantError(f"{file} already exists. Choose another name, or give a folder.")
        _say("Backing up.")
        _write(settings, file)
        Record(open_database(settings)).add(TERMINAL, "export/backup", file.name)


def restore(settings: Settings, file: Path) -> Restored:
    """Replace the database's content in one transaction. A turn is stored either before it or after it."""
    if not file.is_file():
        raise AdjutantError(f"{file} is not a file. Give one that `adjutant backup` wrote.")
    home = settings.home
    with _naming_faults("Nothing was restored"), backup_lock(home), working_copy(home, home) as copy:
        _say("Checking the backup.")
        # Opening brings an older backup up to today's schema, which must not change the original.
        verified = _verify(Path(shutil.copyfile(file, copy)), file)
        before = home / dated_name(SET_ASIDE)
        with _opened(settings, copy) as backup:
            lost = _move_if_damaged(settings, before)

            def set_aside() -> None:
                if not before.exists():
                    _say("Saving what is there now. Messages wait until the restore is done.")
                    _write(settings, before)

            # An import in hand would otherwise publish an edition whose documents have just been replaced.
            with import_lock(settings, _say):
                accounts = replace_content(open_database(settings), backup, first=set_aside)
    Record(open_database(settings)).add(TERMINAL, "restore", file.name)
    if accounts:
        _say(
            f"This database had no accounts, so it took the backup's, with the passwords that they had then: "
            f"{', '.join(accounts)}. Use `adjutant clerks disable` or `reset` on any that has changed since."
        )
    elif lost:
        # Whoever knew the secret before there were accounts must not get back in by it.
        (settings.home / "console-secret").unlink(missing_ok=True)
        _say(
            "The console's accounts and record were lost with the damaged database. The next start makes a new secret."
        )
    else:
        _say("The console's accounts, passwords and sessions stay as they were, and its record loses nothing.")
    return Restored(before, verified)


def _write(settings: Settings, file: Path) -> None:
    database = open_database(settings)
    with working_copy(settings.home, file.parent) as partial:
        if database.dialect.name == "sqlite":
            with database.connect() as connection:
                connection.exec_driver_sql("VACUUM INTO ?", (str(partial),))
        else:
            with _opened(settings, partial) as backup:
                copy_from_postgresql(database, backup)
        with closing(sqlite3.connect(partial)) as written:
            # Out of write-ahead mode, it is one file that can be read from a read-only disk.
            written.execute("PRAGMA journal_mode=DELETE")
            checksums.write(written)
            written.commit()
        partial.replace(file)
    # The commit has put the content on the disk, and this puts the name there.
    folder = os.open(file.parent, os.O_RDONLY)
    try:
        os.fsync(folder)
    finally:
        os.close(folder)


def _verify(copy: Path, original: Path) -> bool:
    """Refuse a backup that is damaged or changed. Returns whether it had checksums, which the copy then loses."""
    with closing(sqlite3.connect(copy)) as connection:
        if fault := _damage(connection) or _change(connection):
            raise AdjutantError(
                f"{original} is not a whole Adjutant backup ({fault}). Nothing was restored. "
                "Give another, just as `adjutant backup` wrote it."
            )
        verified = checksums.are_present(connection)
        connection.execute(f"DROP TABLE IF EXISTS {checksums.TABLE}")
    return verified


def _move_if_damaged(settings: Settings, aside: Path) -> bool:
    url = sa.engine.make_url(database_url(settings))
    live = Path(url.database or "")
    if url.get_backend_name() != "sqlite" or not live.exists():
        return False
    with closing(sqlite3.connect(live, timeout=15)) as connection:
        if not _damage(connection):
            return False
    for suffix in ("", "-wal", "-shm"):
        if (part := Path(f"{live}{suffix}")).exists():
            shutil.move(part, f"{aside}{suffix}")
    return True


def _damage(connection: sqlite3.Connection) -> str | None:
    try:
        names = {name for (name,) in connection.execute("SELECT name FROM sqlite_master")}
        if not {"editions", "alembic_version"} <= names:
            return "it holds no library"
        (verdict,) = connection.execute("PRAGMA quick_check(1)").fetchone()
    except sqlite3.OperationalError:
        # Locked or out of space, which says nothing against the file.
        raise
    except sqlite3.DatabaseError as error:
        return str(error)
    return None if verdict == "ok" else str(verdict)


def _change(connection: sqlite3.Connection) -> str | None:
    if changed := checksums.mismatch(connection):
        return changed
    orphan = connection.execute("PRAGMA foreign_key_check").fetchone()
    return f"rows of {orphan[2]} are missing" if orphan else None


@contextmanager
def _opened(settings: Settings, file: Path) -> Iterator[sa.engine.Engine]:
    engine = open_database(settings.copy(update={"database_url": f"sqlite:///{file}"}))
    try:
        yield engine
    finally:
        engine.dispose()


@contextmanager
def _naming_faults(what: str) -> Iterator[None]:
    try:
        yield
    except (OSError, sqlite3.Error, sa.exc.DBAPIError) as error:
        cause = getattr(error, "strerror", None) or getattr(error, "orig", error)
        raise AdjutantError(f"{what}: {cause}. Check the path, the database and the free disk space.") from error


def _say(news: str) -> None:
    print(news, file=sys.stderr)
