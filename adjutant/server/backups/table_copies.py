"""Copying every table between the database and an SQLite file."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

import sqlalchemy as sa
from rich.console import Console
from rich.progress import track

from adjutant.server.backups.clerks import KEPT, carry_over

_ROWS_AT_ONCE = 2000
_BINARY_ROWS_AT_ONCE = 16  # each may hold a megabyte of a file


def tables_of(file: sa.engine.Engine) -> list[sa.Table]:
    """Each before those that refer to it. Reflected, so that a new table needs no word here."""
    schema = sa.MetaData()
    schema.reflect(file)
    # The target keeps its own counters, so that no id given out since the backup is given out again.
    return [table for table in schema.sorted_tables if table.name not in ("alembic_version", "sqlite_sequence")]


def copy_from_postgresql(database: sa.engine.Engine, file: sa.engine.Engine) -> None:
    tables = tables_of(file)
    with database.connect() as reading, reading.begin(), file.begin() as writing:
        reading.exec_driver_sql("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
        with _without_triggers(writing):
            for table in _shown(tables, "Backing up"):
                _copy_rows(table, reading, writing)


def replace_content(database: sa.engine.Engine, file: sa.engine.Engine, first: Callable[[], None]) -> list[str]:
    """Give the database the file's rows, in one transaction. Other writers wait from before `first` until the end.

    Clerks' tables are not replaced. Returns the accounts that came from the file and may sign in, if any did.
    """
    replace = _replace_in_sqlite if database.dialect.name == "sqlite" else _replace_in_postgresql
    return replace(database, file, [table for table in tables_of(file) if table.name not in KEPT], first)


def _replace_in_sqlite(
    database: sa.engine.Engine, file: sa.engine.Engine, tables: list[sa.Table], first: Callable[[], None]
) -> list[str]:
    quote = database.dialect.identifier_preparer.quote
    with database.connect() as connection:
        # Its settings below must not reach the connection's next user.
        connection.detach()
        # Users are waiting, so SQLite copies the rows itself, and checks no key: the file has been checked.
        connection.exec_driver_sql("PRAGMA foreign_keys=OFF")
        connection.exec_driver_sql("ATTACH ? AS restored", (file.url.database,))
        connection.exec_driver_sql("BEGIN IMMEDIATE")
        first()
        with _without_triggers(connection):
            for table in _shown(tables, "Restoring"):
                name, columns = quote(table.name), ", ".join(quote(column.name) for column in table.c)
                connection.exec_driver_sql(f"DELETE FROM main.{name}")
                connection.exec_driver_sql(f"INSERT INTO main.{name} ({columns}) SELECT {columns} FROM restored.{name}")
        with file.connect() as reading:
            accounts = carry_over(reading, connection)
        connection.commit()
        # The write-ahead log is now as large as the database, and may hold copies of what was replaced.
        connection.exec_driver_sql("PRAGMA main.wal_checkpoint(TRUNCATE)")
    return accounts


def _replace_in_postgresql(
    database: sa.engine.Engine, file: sa.engine.Engine, tables: list[sa.Table], first: Callable[[], None]
) -> list[str]:
    quote = database.dialect.identifier_preparer.quote
    with file.connect() as reading, database.begin() as writing:
        # In the order in which a turn takes them.
        names = sorted(["clerks", *(table.name for table in tables)], key=lambda name: name != "turns")
        writing.exec_driver_sql(f"LOCK TABLE {', '.join(map(quote, names))} IN EXCLUSIVE MODE")
        first()
        for table in tables:
            writing.exec_driver_sql(f"ALTER TABLE {quote(table.name)} DISABLE TRIGGER USER")
        for table in reversed(tables):
            writing.execute(table.delete())
        for table in _shown(tables, "Restoring"):
            _copy_rows(table, reading, writing)
            if "id" in table.c and isinstance(table.c.id.type, sa.Integer):
                sequence = sa.func.pg_get_serial_sequence(table.name, "id")
                highest = sa.select(sa.func.max(table.c.id)).scalar_subquery()
                writing.execute(
                    sa.select(sa.func.setval(sequence, sa.func.greatest(highest, sa.func.nextval(sequence))))
                )
        for table in tables:
            writing.exec_driver_sql(f"ALTER TABLE {quote(table.name)} ENABLE TRIGGER USER")
        return carry_over(reading, writing)


@contextmanager
def _without_triggers(sqlite: sa.engine.Connection) -> Iterator[None]:
    """The tallies that they keep are copied like any other table. After a fault, the rollback brings them back."""
    triggers = sqlite.exec_driver_sql("SELECT name, sql FROM main.sqlite_master WHERE type = 'trigger'").all()
    for name, _ in triggers:
        sqlite.exec_driver_sql(f"DROP TRIGGER main.{sqlite.dialect.identifier_preparer.quote(name)}")
    yield
    for _, definition in triggers:
        sqlite.exec_driver_sql(definition)


def _copy_rows(table: sa.Table, reading: sa.engine.Connection, writing: sa.engine.Connection) -> None:
    binary = any(isinstance(column.type, sa.LargeBinary) for column in table.c)
    most = _BINARY_ROWS_AT_ONCE if binary else _ROWS_AT_ONCE
    rows = reading.execute(table.select().execution_options(stream_results=True, max_row_buffer=most)).mappings()
    for page in rows.partitions(most):
        writing.execute(table.insert(), [dict(row) for row in page])


def _shown(tables: list[sa.Table], doing: str) -> Iterable[sa.Table]:
    return track(tables, doing, console=Console(stderr=True), transient=True)
