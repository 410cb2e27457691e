"""The tables of accounts, of sessions and of the record."""

from collections.abc import Iterator
from contextlib import contextmanager

import sqlalchemy as sa

from adjutant.storage.database import metadata

clerks = sa.Table(
    "clerks",
    metadata,
    sa.Column("key", sa.Text, primary_key=True),  # the name, in the form in which two are compared
    sa.Column("name", sa.Text),
    sa.Column("password", sa.Text),  # its hash
    sa.Column("administrator", sa.Boolean),
    sa.Column("disabled", sa.Boolean),
    sa.Column("temporary", sa.Boolean),  # whether someone else has seen the password
    sa.Column("signed_in", sa.DateTime),
)
sessions = sa.Table(
    "clerk_sessions",
    metadata,
    sa.Column("digest", sa.Text, primary_key=True),  # of the token
    sa.Column("clerk", sa.Text),  # an account's key, or null for whoever gave the secret
    sa.Column("began", sa.DateTime),
)
actions = sa.Table(
    "clerk_actions",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),  # random, so that two databases' records can be joined
    sa.Column("at", sa.DateTime),
    *(sa.Column(name, sa.Text) for name in ("clerk", "action", "subject")),
)


@contextmanager
def changing_accounts(database: sa.engine.Engine) -> Iterator[sa.engine.Connection]:
    """One such transaction at a time, or two administrators could each demote the other and leave none."""
    with database.begin() as connection:
        sqlite = database.dialect.name == "sqlite"
        connection.exec_driver_sql("BEGIN IMMEDIATE" if sqlite else "LOCK TABLE clerks IN EXCLUSIVE MODE")
        yield connection
