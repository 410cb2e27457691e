"""Doing a thing once, across restarts and instances."""

import asyncio
import hashlib
from datetime import datetime, timedelta

import sqlalchemy as sa

from adjutant.storage.database import metadata

# Longer than any platform says that it goes on redelivering.
REMEMBERED = timedelta(days=7)
_receipts = sa.Table(
    "receipts", metadata, sa.Column("digest", sa.Text, primary_key=True), sa.Column("expires", sa.DateTime)
)


def _digest(deed: str) -> str:
    return hashlib.sha256(deed.encode()).hexdigest()


class Receipts:
    """Records what has been done, so that a webhook that is delivered twice is answered once."""

    def __init__(self, database: sa.engine.Engine) -> None:
        self._database = database

    async def is_first(self, deed: str, lasting: timedelta | None = None) -> bool:
        """`claim`, for the event loop."""
        try:
            return await asyncio.to_thread(self.claim, deed, lasting)
        except sa.exc.SQLAlchemyError:
            # Going on lets the gate tell the user, and the log, what is wrong with the database.
            return True

    def claim(self, deed: str, lasting: timedelta | None = None) -> bool:
        """True for the one caller that is to do it."""
        now = datetime.utcnow()
        row = {"digest": _digest(deed), "expires": None if lasting is None else now + lasting}
        try:
            with self._database.begin() as connection:
                connection.execute(_receipts.delete().where(_receipts.c.expires < now))
                connection.execute(_receipts.insert(), row)
        except sa.exc.IntegrityError:
            return False
        return True

    def release(self, deed: str) -> None:
        with self._database.begin() as connection:
            connection.execute(_receipts.delete().where(_receipts.c.digest == _digest(deed)))
