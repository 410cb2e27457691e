"""The versions of documents that were replaced or removed. They answer nothing, and are kept until they expire."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Literal

import sqlalchemy as sa

from adjutant.errors import AdjutantError
from adjutant.library.document import Contents, Document
from adjutant.library.store import read_articles, read_documents, versions
from adjutant.settings import Settings
from adjutant.storage.database import open_database

# `undone` is what stood in the place of a version that was brought back.
Reason = Literal["replaced", "removed", "repealed", "renamed", "superseded", "undone"]
_PURGED = datetime(1, 1, 2)  # as a version's time of retirement, which no keeping time reaches back to


class NotInLibrary(AdjutantError):
    """No such document or version, perhaps because someone else has just removed it or brought it back."""


@dataclass(frozen=True)
class Version:
    """A document as it was. Times are in UTC."""

    id: int
    name: str  # its document's, which may have been renamed since
    document_id: int
    document: Document
    reason: Reason
    successor: str | None  # the digest of what took its place
    retired: datetime
    expires: datetime


class Versions:
    """The kept versions. One that has expired is never shown, even before it is erased."""

    def __init__(self, settings: Settings) -> None:
        self._database = open_database(settings)
        self._time = timedelta(days=settings.keep_versions_days)

    def kept(self) -> list[Version]:
        """The latest first."""
        return self._where(~self._due())

    def unerased(self) -> list[Version]:
        """With the expired ones, which a purge erases more thoroughly than their expiry would."""
        return self._where(versions.c.document_id.isnot(None))

    def _where(self, which: sa.sql.ClauseElement) -> list[Version]:
        with self._database.connect() as connection:
            rows = connection.execute(versions.select().where(which).order_by(versions.c.id.desc())).all()
        held = read_documents(self._database, (row.document_id for row in rows))
        return [self._version(row, held[row.document_id]) for row in rows if row.document_id in held]

    def find(self, version_id: int) -> Version:
        if not (found := next((version for version in self.kept() if version.id == version_id), None)):
            raise NotInLibrary(
                f"No version {version_id} is kept: it may have expired, been purged or been brought back. "
                "`adjutant documents versions` lists those that are."
            )
        return found

    def named(self, name: str) -> list[Version]:
        """Those of the document of this name, or else of the one that had the name."""
        kept = self.kept()
        name = name if any(version.name == name for version in kept) else _present(name, kept)
        if not (found := [version for version in kept if version.name == name]):
            raise NotInLibrary(
                f"No earlier version of {name} is kept. `adjutant documents versions` lists those that are."
            )
        return found

    def contents(self, version: Version) -> Contents:
        return Contents(version.document, read_articles(self._database, version.document_id))

    def any_due(self) -> bool:
        """Whether there is something to erase, or an erasure to finish."""
        with self._database.connect() as connection:
            return connection.execute(versions.select().where(self._due()).limit(1)).first() is not None

    def mark_purged(self, ids: Iterable[int]) -> list[int]:
        """From now on they count as expired. Returns them, with those of any purge that was cut short."""
        with self._database.begin() as connection:
            for version_id in ids:
                connection.execute(versions.update().where(versions.c.id == version_id).values(retired=_PURGED))
            return list(connection.scalars(sa.select(versions.c.id).where(versions.c.retired == _PURGED)))

    def documents_parted(self) -> tuple[list[int], list[int]]:
        """The ids of the documents that `release` would let go of, and of those that it would not."""
        with self._database.connect() as connection:
            rows = connection.execute(sa.select(versions.c.document_id, self._due())).all()
        going = [document_id for document_id, due in rows if due]
        return going, [document_id for document_id, _ in rows if document_id not in going]

    def release(self) -> None:
        """Let go of the expired versions. Their rows stay, to show that the erasure is unfinished."""
        with self._database.begin() as connection:
            connection.execute(versions.update().where(self._due()).values(document_id=None, successor=None))

    def forget_released(self) -> None:
        with self._database.begin() as connection:
            connection.execute(versions.delete().where(versions.c.document_id.is_(None)))

    def _version(self, row: sa.engine.Row, document: Document) -> Version:
        name, expires = row.name or document.name, row.retired + self._time
        return Version(row.id, name, row.document_id, document, row.reason, row.successor, row.retired, expires)

    def _due(self) -> sa.sql.ClauseElement:
        return versions.c.document_id.is_(None) | (versions.c.retired <= datetime.utcnow() - self._time)


def successor_of(version: Version, documents: Iterable[Document]) -> str | None:
    """The name of the one among these that supersedes it now."""
    own = version.document.name, version.document.source
    superseding = (d.name for d in documents if any((old.name, old.source) == own for old in d.supersedes))
    return next(superseding, None) if version.reason == "superseded" else None


def refile(document_ids: list[int], name: str, connection: sa.engine.Connection) -> None:
    connection.execute(versions.update().where(versions.c.document_id.in_(document_ids)).values(name=name))


def forget_version_of(document_id: int, connection: sa.engine.Connection) -> None:
    connection.execute(versions.delete().where(versions.c.document_id == document_id))


def _present(name: str, kept: list[Version]) -> str:
    return next((version.name for version in kept if version.document.name == name), name)
