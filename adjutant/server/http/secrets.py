"""Secrets that every instance on one database shares, and comparing a secret safely."""

import hmac
import secrets
from contextlib import suppress

import sqlalchemy as sa

from adjutant.storage.database import metadata

_table = sa.Table(
    "secrets", metadata, sa.Column("name", sa.Text, primary_key=True), sa.Column("value", sa.Text, nullable=False)
)


def shared_secret(database: sa.engine.Engine, name: str) -> str:
    """The secret of this name, which the first call generates."""
    query = sa.select(_table.c.value).where(_table.c.name == name)
    with database.connect() as connection:
        if value := connection.scalar(query):
            return str(value)
    # Of two instances that start together, the first to insert decides.
    with suppress(sa.exc.IntegrityError), database.begin() as connection:
        connection.execute(_table.insert().values(name=name, value=secrets.token_urlsafe(24)))
    with database.connect() as connection:
        return str(connection.scalar(query))


def same_secret(given: str, expected: str) -> bool:
    return hmac.compare_digest(given.encode(errors="replace"), expected.encode())
