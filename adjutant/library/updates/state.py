"""Named values that every instance shares: the subscription, the export's listing, and how the last task went."""

from typing import Any

import sqlalchemy as sa
from sqlalchemy.dialects import postgresql, sqlite

from adjutant.storage.database import metadata

_state = sa.Table(
    "ministry_state",
    metadata,
    sa.Column("name", sa.Text, primary_key=True),
    sa.Column("value", sa.JSON, nullable=False),
)


def read_state(connection: sa.engine.Connection, name: str) -> Any:
    return connection.scalar(sa.select(_state.c.value).where(_state.c.name == name))


def write_state(connection: sa.engine.Connection, name: str, value: object) -> None:
    insert = {"sqlite": sqlite.insert, "postgresql": postgresql.insert}[connection.dialect.name](_state)
    connection.execute(
        insert.values(name=name, value=value).on_conflict_do_update(index_elements=["name"], set_={"value": value})
    )
