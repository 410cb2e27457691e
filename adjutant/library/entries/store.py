"""The entries in the database."""

import secrets
from collections.abc import Iterable, Mapping
from dataclasses import asdict, replace
from datetime import datetime, timedelta
from typing import Any

import sqlalchemy as sa

from adjutant.errors import AdjutantError
from adjutant.library.entries.anchors import Anchor
from adjutant.library.entries.entry import Chosen, Entry, Row, Wording
from adjutant.storage.database import metadata

UNDONE_DAYS = 30

_table = sa.Table(
    "entries",
    metadata,
    sa.Column("id", sa.Integer, primary_key=True),
    *(sa.Column(name, sa.Text, nullable=False) for name in ("kind", "title", "text")),
    *(sa.Column(name, sa.JSON) for name in ("wordings", "articles", "audience", "sheet_row")),
    sa.Column("ends", sa.Date),
    sa.Column("created", sa.DateTime, nullable=False),
    sa.Column("undone", sa.DateTime),
    sa.Column("stamp", sa.Integer, nullable=False),
)
# Built once, since every turn asks it. The stamps make an edit or a restored backup show.
_VERSION = sa.select(sa.func.count(), sa.func.coalesce(sa.func.sum(_table.c.stamp + _table.c.id), 0))
_STAMPS = sa.select(_table.c.id, _table.c.stamp).where(_table.c.undone.is_(None)).order_by(_table.c.id)
_MOST_LISTED = 500  # ids in one query


class Overtaken(AdjutantError):
    """An entry was changed by someone else after it was read."""


class Entries:
    """An undone entry keeps its id and its place for UNDONE_DAYS, so bringing it back displaces no newer one."""

    def __init__(self, database: sa.engine.Engine) -> None:
        self._database = database

    def save(self, entries: Iterable[Entry]) -> list[int]:
        """All or none. One that has been stored is changed, provided that it still has the stamp it was read with."""
        with self._database.begin() as connection:
            return [_save(connection, entry) for entry in entries]

    def undo(self, entry_id: int) -> bool:
        return self._mark((_table.c.id == entry_id) & _table.c.undone.is_(None), datetime.utcnow())

    def redo(self, entry_id: int) -> bool:
        return self._mark(_table.c.id == entry_id, None)

    def purge(self) -> None:
        """Delete those undone more than UNDONE_DAYS ago."""
        due = _table.c.undone < datetime.utcnow() - timedelta(UNDONE_DAYS)
        with self._database.begin() as connection:
            # Looking takes no lock, and there is seldom anything to delete.
            if connection.scalar(sa.select(sa.exists().where(due))):
                connection.execute(_table.delete().where(due))

    def all(self, with_undone: bool = False) -> list[Entry]:
        """Oldest first."""
        query = _table.select() if with_undone else _table.select().where(_table.c.undone.is_(None))
        with self._database.connect() as connection:
            return [_entry(row) for row in connection.execute(query.order_by(_table.c.id)).mappings()]

    def all_since(self, known: Iterable[Entry]) -> list[Entry]:
        """As `all`, but an entry that is as `known` has it is not read again."""
        held = {(entry.id, entry.stamp): entry for entry in known}
        with self._database.connect() as connection:
            stamps = [tuple(row) for row in connection.execute(_STAMPS)]
            changed = [entry_id for entry_id, stamp in stamps if (entry_id, stamp) not in held]
            query = _table.select() if len(changed) > _MOST_LISTED else _table.select().where(_table.c.id.in_(changed))
            read = {entry.id: entry for entry in map(_entry, connection.execute(query).mappings())}
        found = (held.get(key) or read.get(key[0]) for key in stamps)
        return [entry for entry in found if entry and not entry.undone]

    def version(self) -> tuple[int, ...]:
        """A cheap value that changes whenever the entries do."""
        with self._database.connect() as connection:
            return tuple(connection.execute(_VERSION).one())

    def _mark(self, which: Any, undone: datetime | None) -> bool:
        with self._database.begin() as connection:
            return bool(connection.execute(_table.update().where(which).values(undone=undone, stamp=_stamp())).rowcount)


def rename_in_entries(name: str, new_name: str, connection: sa.engine.Connection) -> None:
    """Within the transaction that renames a document, since another may later take its old name."""
    for entry in map(_entry, connection.execute(_table.select().with_for_update()).mappings().all()):
        articles = tuple(replace(a, document=new_name) if a.document == name else a for a in entry.articles)
        row = replace(entry.row, document=new_name) if entry.row and entry.row.document == name else entry.row
        if (articles, row) != (entry.articles, entry.row):
            _save(connection, replace(entry, articles=articles, row=row))


def _stamp() -> int:
    return secrets.randbits(30)


def _save(connection: sa.engine.Connection, entry: Entry) -> int:
    values = asdict(replace(entry, stamp=_stamp()))
    values["wordings"] = [wording | {"added": wording["added"].isoformat()} for wording in values["wordings"]]
    values["sheet_row"] = values.pop("row")
    if values.pop("id") <= 0:
        return int(connection.execute(_table.insert(), values | {"created": datetime.utcnow()}).inserted_primary_key[0])
    unchanged = (_table.c.id == entry.id) & (_table.c.stamp == entry.stamp)
    if not connection.execute(_table.update().where(unchanged), values).rowcount:
        raise Overtaken("Someone else has just changed that entry, so nothing was saved. Try again.")
    return entry.id


def _entry(row: Mapping[str, Any]) -> Entry:
    return Entry(
        **{name: row[name] for name in ("id", "kind", "title", "text", "ends", "created", "undone", "stamp")},
        wordings=tuple(
            Wording(w["text"], datetime.fromisoformat(w["added"]), (*w["askers"],)) for w in row["wordings"]
        ),
        articles=tuple(Chosen(**a | {"anchor": a["anchor"] and Anchor(**a["anchor"])}) for a in row["articles"]),
        audience=row["audience"],
        row=row["sheet_row"] and Row(**row["sheet_row"]),
    )
