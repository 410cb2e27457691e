"""What a clerk has chosen of the Ministry's export, and which regulations came in by that or were taken out by hand."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import asdict, dataclass

import sqlalchemy as sa

from adjutant.library.changes.revision import Revision
from adjutant.library.updates.state import read_state, write_state
from adjutant.storage.database import metadata

SEPARATOR = "＞"
BY_SUBSCRIPTION = ("update", "choice")  # the occasions on which nothing is removed by hand

_regulations = sa.Table(
    "ministry_regulations",
    metadata,
    sa.Column("source", sa.Text, primary_key=True),
    sa.Column("category", sa.Text),  # the one that brought it in; null for one that was taken out by hand
)


@dataclass(frozen=True)
class Subscription:
    """A category is named exactly. With the separator at its end, it also covers those under it, now and later."""

    categories: tuple[str, ...] = ()
    attachments: bool = False

    def covers(self, category: str) -> bool:
        steps = category.split(SEPARATOR)
        branches = (SEPARATOR.join(steps[:depth]) + SEPARATOR for depth in range(1, len(steps) + 1))
        return category in self.categories or any(branch in self.categories for branch in branches)


@dataclass(frozen=True)
class Following:
    """By source. A regulation that was imported some other way is neither `brought` nor `declined`."""

    subscription: Subscription
    brought: Mapping[str, str]  # with the category that each came in by
    declined: Collection[str]

    @classmethod
    def read(cls, database: sa.engine.Engine) -> "Following":
        with database.connect() as connection:
            rows = connection.execute(_regulations.select()).all()
            return cls(
                read_subscription(connection),
                {source: category for source, category in rows if category is not None},
                {source for source, category in rows if category is None},
            )

    def write(self, connection: sa.engine.Connection) -> None:
        write_state(connection, "subscription", asdict(self.subscription))
        connection.execute(_regulations.delete())
        _insert(connection, dict.fromkeys(self.declined) | dict(self.brought))


def read_subscription(connection: sa.engine.Connection) -> Subscription:
    stored = read_state(connection, "subscription")
    return Subscription(tuple(stored["categories"]), stored["attachments"]) if stored else Subscription()


def note_changes_by_hand(revision: Revision) -> None:
    """So that an update does not bring back a regulation that someone took out, until someone puts it back."""
    back = {contents.document.source for contents in revision.new.values() if contents.document.exported}
    # Where another regulation has taken one's name, the Ministry has done that.
    names = {name for name, contents in revision.new.items() if contents.document.exported}
    gone = (old for _, old, reason, _ in revision.departures() if old.exported and reason != "repealed")
    out = {old.source for old in gone if old.name not in names} - back

    def write(connection: sa.engine.Connection) -> None:
        declined = connection.scalars(sa.select(_regulations.c.source).where(_regulations.c.category.is_(None)))
        _delete(connection, out | back.intersection(declined))
        _insert(connection, dict.fromkeys(out))

    if back or out:
        revision.writes.append(write)


def _delete(connection: sa.engine.Connection, sources: Iterable[str]) -> None:
    if rows := [{"gone": source} for source in sources]:
        connection.execute(_regulations.delete().where(_regulations.c.source == sa.bindparam("gone")), rows)


def _insert(connection: sa.engine.Connection, categories: Mapping[str, str | None]) -> None:
    if rows := [{"source": source, "category": category} for source, category in categories.items()]:
        connection.execute(_regulations.insert(), rows)
