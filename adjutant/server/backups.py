"""Backups. One is an SQLite file whatever the database, so restoring it also moves an installation to PostgreSQL."""

import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import datetime
from pathlib import Path

import sqlalchemy as sa
from rich.console import Console
from rich.progress import track

from adjutant.errors import AdjutantError
from adjutant.settings import Settings
from adjutant.storage.database import database_url, open_database

_ROWS_AT_ONCE = 2000


def dated_name(prefix: str) -> str:
    return f"{prefix}-{datetime.now():%Y%m%d-%H%M%S-%f}.db"


def back_up(settings: Settings, file: Path) -> None:
    """Write the database as it is at one moment, while it goes on being used."""
    if file.exists():
        raise AdjutantError(f"{file} already exists. Choose another name, or give a folder.")
    database = open_database(settings)
    with _naming_faults(f"The backup {file} cannot be written"), tempfile.TemporaryDirectory(dir=file.parent) as folder:
        partial = Path(folder, "backup.db")
        partial.touch(0o600)
        with _opened(settings, partial) as backup:
            _copy(database, backup, "Backing up")
        # Out of write-ahead mode, it is one file that can be read from a read-only disk.
        with closing(sqlite3.connect(partial)) as connection:
            connection.execute("PRAGMA journal_mode=DELETE")
        partial.replace(file)


def restore(settings: Settings, file: Path) -> Path:
    """Replace the database's content in one transaction. Returns where the content before it was put."""
    if not file.is_file():
        raise AdjutantError(f"{file} is not a file. Give one that `adjutant backup` wrote.")
    with _naming_faults("Nothing was restored"), tempfile.TemporaryDirectory(dir=settings.home) as folder:
        # Opening brings an older backup up to today's schema, which must not change the original.
        copy = Path(shutil.copyfile(file, Path(folder, "backup.db")))
        if fault := _damage(copy):
            raise AdjutantError(f"{file} is not a whole Adjutant backup ({fault}). Nothing was restored.")
        with _opened(settings, copy) as backup:
            before = _set_aside(settings)
            _copy(backup, open_database(settings), "Restoring")
    return before


def _set_aside(settings: Settings) -> Path:
    aside = settings.home / dated_name("before-restore")
    url = sa.engine.make_url(database_url(settings))
    live = Path(url.database or "")
    if url.get_backend_name() == "sqlite" and live.exists() and _damage(live):
        for suffix in ("", "-wal", "-shm"):
            if (part := Path(f"{live}{suffix}")).exists():
                shutil.move(part, f"{aside}{suffix}")
    else:
        back_up(settings, aside)
    return aside


def _damage(file: Path) -> str | None:
    try:
        with closing(sqlite3.connect(file, timeout=15)) as connection:
            if not connection.execute("SELECT 1 FROM sqlite_master WHERE name = 'editions'").fetchone():
                return "it holds no library"
            (verdict,) = connection.execute("PRAGMA quick_check(1)").fetchone()
    except sqlite3.OperationalError:
        # Locked or out of space, which says nothing against the file.
        raise
    except sqlite3.DatabaseError as error:
        return str(error)
    return None if verdict == "ok" else str(verdict)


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


def _copy(source: sa.engine.Engine, target: sa.engine.Engine, doing: str) -> None:
    schema = sa.MetaData()
    schema.reflect(source if source.dialect.name == "sqlite" else target)
    # The target keeps its own counters, so that no id given out since the backup is given out again.
    tables = [table for table in schema.sorted_tables if table.name not in ("alembic_version", "sqlite_sequence")]
    postgres = target.dialect.name == "postgresql"
    with source.connect() as reading, reading.begin(), target.begin() as writing:
        snapshot = "BEGIN" if source.dialect.name == "sqlite" else "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ"
        reading.exec_driver_sql(snapshot)
        if postgres:
            # In the order in which a turn takes them.
            names = sorted((table.name for table in tables), key=lambda name: name != "turns")
            writing.exec_driver_sql(f"LOCK TABLE {', '.join(names)} IN EXCLUSIVE MODE")
        for table in reversed(tables):
            writing.execute(table.delete())
        for table in track(tables, doing, console=Console(stderr=True), transient=True):
            rows = reading.execute(table.select().execution_options(stream_results=True)).mappings()
            for page in rows.partitions(_ROWS_AT_ONCE):
                writing.execute(table.insert(), [dict(row) for row in page])
            if postgres and "id" in table.c:
                sequence = sa.func.pg_get_serial_sequence(table.name, "id")
                highest = sa.select(sa.func.max(table.c.id)).scalar_subquery()
                writing.execute(
                    sa.select(sa.func.setval(sequence, sa.func.greatest(highest, sa.func.nextval(sequence))))
                )
