"""Opening the one SQL database, brought up to this version's schema."""

import atexit
import sqlite3
from functools import cache
from pathlib import Path

import sqlalchemy as sa

from adjutant.errors import AdjutantError
from adjutant.locks import file_lock
from adjutant.settings import Settings

metadata = sa.MetaData()
_MIGRATIONS = Path(__file__).with_name("migrations")
_MIGRATION_LOCK = 0x41444A


def database_url(settings: Settings) -> str:
    return settings.database_url or f"sqlite:///{settings.home / 'adjutant.db'}"


def open_database(settings: Settings) -> sa.engine.Engine:
    """The process's engine for these settings."""
    return _open(database_url(settings), settings.home)


def memory_database(*tables: str) -> sa.engine.Engine:
    """A database of these tables that lasts as long as the process, for the sample handbook."""
    engine = sa.create_engine(
        "sqlite://", future=True, poolclass=sa.pool.StaticPool, connect_args={"check_same_thread": False}
    )
    metadata.create_all(engine, [metadata.tables[name] for name in tables])
    return engine


def latest_revision() -> str:
    """Each revision's file begins with its number, so the schema is known to be current without importing Alembic."""
    return max(path.name.partition("_")[0] for path in (_MIGRATIONS / "versions").glob("[0-9]*.py"))


@cache
def _open(url: str, home: Path) -> sa.engine.Engine:
    engine = _engine(url)
    try:
        if not _is_current(engine):
            with file_lock(home / "migration.lock"):
                _migrate(engine)
    except sa.exc.DBAPIError as error:
        raise AdjutantError(
            f"The database {engine.url!r} cannot be opened: {error.orig}. "
            "Check ADJUTANT_DATABASE_URL and the free disk space, or restore a backup with `adjutant restore`."
        ) from error
    # Closing the last connection moves SQLite's log into the database's own file.
    atexit.register(engine.dispose)
    return engine


def _engine(url: str) -> sa.engine.Engine:
    # Statements' parameters hold users' messages, which must stay out of logs.
    common = {"future": True, "hide_parameters": True}
    try:
        if not url.startswith("sqlite"):
            return sa.create_engine(url, pool_pre_ping=True, connect_args={"connect_timeout": 5}, **common)
        engine = sa.create_engine(
            url, poolclass=sa.pool.QueuePool, connect_args={"check_same_thread": False, "timeout": 15}, **common
        )
    except (sa.exc.ArgumentError, ValueError, ImportError):
        # The cause may quote the password.
        raise AdjutantError(
            "ADJUTANT_DATABASE_URL is not a database URL that Adjutant can use. Give it as "
            "postgresql://USER:PASSWORD@HOST:PORT/NAME or sqlite:///PATH, with any @ in the password written as %40."
        ) from None
    sa.event.listen(engine, "connect", _configure_sqlite)
    return engine


def _configure_sqlite(connection: sqlite3.Connection, _record: object) -> None:
    # WAL lets an import write while conversations read; secure_delete makes an erased message really go.
    # FULL costs a millisecond a turn, and keeps what a user was told through a power cut.
    for pragma in ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON", "secure_delete=ON"):
        connection.execute(f"PRAGMA {pragma}")


def _is_current(engine: sa.engine.Engine) -> bool:
    # The first connection to a new file sets its journal mode, which two processes cannot do at once.
    file = Path(engine.url.database or "")
    if engine.dialect.name == "sqlite" and not (file.is_file() and file.stat().st_size):
        return False
    with engine.connect() as connection:
        if not sa.inspect(connection).has_table("alembic_version"):
            return False
        return connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalar() == latest_revision()


def _migrate(engine: sa.engine.Engine) -> None:
    from alembic import command
    from alembic.config import Config
    from alembic.util import CommandError

    config = Config()
    config.set_main_option("script_location", str(_MIGRATIONS).replace("%", "%%"))
    with engine.begin() as connection:
        if engine.dialect.name == "sqlite":
            # Python's driver opens no transaction for DDL, and a killed migration must leave nothing behind.
            connection.exec_driver_sql("BEGIN")
        else:
            connection.execute(sa.select(sa.func.pg_advisory_xact_lock(_MIGRATION_LOCK)))
        config.attributes["connection"] = connection
        try:
            command.upgrade(config, "head")
        except CommandError as error:
            raise AdjutantError(
                f"The database is from a newer Adjutant ({error}). Upgrade Adjutant to open it."
            ) from error
