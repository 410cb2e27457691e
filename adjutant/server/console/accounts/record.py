"""The record of who changed or exported what. Nothing here changes or deletes a line. All of it blocks."""

import logging
import uuid
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from typing import Literal

import sqlalchemy as sa

from adjutant.server.console.accounts.refusals import WORDING
from adjutant.server.console.accounts.tables import actions
from adjutant.server.gate.storage_faults import StorageFault

logger = logging.getLogger(__name__)

EXPORT = "export/"
TERMINAL: str = WORDING["terminal"]  # who acted, when it was a command
Kind = Literal["all", "changes", "exports", "sessions"]
_LONGEST_SUBJECT = 200
_PAGE = 500
_EXPORTS, _SESSIONS = actions.c.action.startswith(EXPORT), actions.c.action.in_(["sign-in", "sign-out"])
_KINDS = {"all": sa.true(), "changes": ~_EXPORTS & ~_SESSIONS, "exports": _EXPORTS, "sessions": _SESSIONS}


@dataclass(frozen=True)
class Line:
    """One thing that was done."""

    id: str
    at: datetime  # UTC
    clerk: str
    action: str  # its route's path after /console/api/
    subject: str

    @property
    def title(self) -> str:
        fallback = WORDING["other_export" if self.action.startswith(EXPORT) else "other_action"]
        return str(WORDING["actions"].get(self.action) or fallback.format(path=self.action))


class Record:
    """It names clerks as text, so a line outlasts its account."""

    def __init__(self, database: sa.engine.Engine) -> None:
        self._database = database

    def add(self, clerk: str, action: str, subject: str = "") -> None:
        """The deed is done by now, so a line that cannot be stored goes to the log and fails nothing."""
        subject = "".join(c if c.isprintable() else " " for c in subject)
        if len(subject) > _LONGEST_SUBJECT:
            subject = subject[: _LONGEST_SUBJECT - 1] + "…"
        try:
            with self._database.begin() as connection:
                line = Line(uuid.uuid4().hex, datetime.utcnow(), clerk, action, subject)
                connection.execute(actions.insert(), vars(line))
        except sa.exc.SQLAlchemyError as error:
            lacks = "The record could not be written (%s), and lacks this line: %s, %s, %s"
            logger.error(lacks, StorageFault.of(error).cause, clerk, action, subject)

    def lines(self, clerk: str = "", kind: Kind = "all", words: str = "", after: str = "") -> Iterator[Line]:
        """Newest first, from the line that follows the one whose id is `after`."""
        query = actions.select().where(_KINDS[kind]).order_by(actions.c.at.desc(), actions.c.id.desc()).limit(_PAGE)
        if clerk:
            query = query.where(actions.c.clerk == clerk)
        if words:
            query = query.where(sa.func.lower(actions.c.subject).contains(words.lower(), autoescape=True))
        while True:
            last = actions.alias()
            at = sa.select(last.c.at).where(last.c.id == after).scalar_subquery()
            older = (actions.c.at <= at) & ((actions.c.at < at) | (actions.c.id < after))
            with self._database.connect() as connection:
                page = [Line(**row._mapping) for row in connection.execute(query.where(older) if after else query)]
            yield from page
            if len(page) < _PAGE:
                return
            after = page[-1].id

    def names(self) -> list[str]:
        """Everyone who has a line, whether or not they still have an account."""
        with self._database.connect() as connection:
            return sorted(connection.scalars(sa.select(actions.c.clerk).distinct()))
