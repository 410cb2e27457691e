"""Naming what is wrong with the database."""

from dataclasses import dataclass

import sqlalchemy as sa

from adjutant.errors import AdjutantError

_SAMPLES = 16


@dataclass(frozen=True)
class StorageFault:
    """Why the database failed, in words that hold nothing a user wrote."""

    cause: str
    conversation: str = ""  # whose turn met it, if it was a turn

    @classmethod
    def of(cls, error: sa.exc.SQLAlchemyError, conversation: str = "") -> "StorageFault":
        # The lines after the first may quote a row.
        return cls(str(getattr(error, "orig", error)).partition("\n")[0], conversation)

    @property
    def reason(self) -> str:
        """Its key in wording.yml."""
        return "disk_full" if "disk is full" in self.cause or "No space left" in self.cause else "storage"

    def __str__(self) -> str:
        return f"The database cannot be read or written: {self.cause}. Check it and the free disk space."


def check_for_damage(database: sa.engine.Engine) -> None:
    """Read a few rows from all along each table. SQLite's own check reads every page, which a start cannot wait for."""
    if database.dialect.name != "sqlite":
        return
    try:
        with database.connect() as connection:
            for table in sa.inspect(connection).get_table_names():
                last = connection.exec_driver_sql(f'SELECT max(rowid) FROM "{table}"').scalar() or 0
                for rowid in {last * step // _SAMPLES for step in range(_SAMPLES)}:
                    connection.exec_driver_sql(f'SELECT rowid FROM "{table}" WHERE rowid >= {rowid} LIMIT 1').all()
    except sa.exc.DatabaseError as error:
        raise AdjutantError(
            f"The database {database.url!r} is damaged: {StorageFault.of(error).cause}. "
            "Restore a backup with `adjutant restore`."
        ) from error
