"""The scans in the database, by the SHA-256 of their file.

A page that a clerk has mended is a further scan of the same spot. Which of those count is noted for each wording that
the file has given, so mends go with a document's version: undoing the version undoes them, and bringing it back
brings them back.
"""

import hashlib
import secrets
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass
from datetime import datetime
from typing import Literal

import sqlalchemy as sa

from adjutant.library.document import Article
from adjutant.library.originals import Originals
from adjutant.library.readers.ocr.scan import Scan, Spot
from adjutant.library.store import Library, read_articles, versions
from adjutant.storage.database import metadata

# `empty` leaves a clerk nothing to check: it is bare paper, or a picture with no words in a typed page.
State = Literal["empty", "doubtful", "unchecked", "checked"]
Mends = dict[str, str]  # by a spot's key, the token of its mended scan

_scans = sa.Table(
    "scans",
    metadata,
    sa.Column("token", sa.Text, primary_key=True),
    sa.Column("file", sa.Text, nullable=False, index=True),
    sa.Column("spot", sa.Text, nullable=False),
    sa.Column("engine", sa.Text),  # a digest of what read it. A mended one has none.
    sa.Column("scan", sa.JSON, nullable=False),
    sa.Column("state", sa.Text, nullable=False),
    sa.Column("kept", sa.DateTime, nullable=False),
)
_mends = sa.Table(
    "scan_mends",
    metadata,
    sa.Column("file", sa.Text, primary_key=True),
    sa.Column("wording", sa.Text, primary_key=True),
    sa.Column("tokens", sa.JSON, nullable=False),
)
_documents = metadata.tables["documents"]


@dataclass(frozen=True)
class Kept:
    """A stored scan, without its lines. It never changes, so its token tells whether a clerk has seen the latest."""

    token: str
    spot: str
    engine: str | None
    state: State


class Scans:
    """Change them only while holding the import lock."""

    def __init__(self, database: sa.engine.Engine) -> None:
        self._database = database
        self._library = Library(database)

    def files(self) -> set[str]:
        with self._database.connect() as connection:
            return set(connection.scalars(sa.select(_scans.c.file).distinct()))

    def of(self, file: str, mends: Mends) -> dict[str, Kept]:
        """By spot, from the first page on: as mended, or else as read."""
        query = sa.select(_scans.c.token, _scans.c.spot, _scans.c.engine, _scans.c.state).where(_scans.c.file == file)
        with self._database.connect() as connection:
            found = [Kept(*row) for row in connection.execute(query)]
        counting = (kept for kept in found if kept.token == mends.get(kept.spot) or kept.engine)
        return {kept.spot: kept for kept in sorted(counting, key=lambda k: (Spot.of(k.spot).order, not k.engine))}

    def scan(self, token: str) -> Scan | None:
        with self._database.connect() as connection:
            stored = connection.scalar(sa.select(_scans.c.scan).where(_scans.c.token == token))
        return Scan.of(stored) if stored else None

    def add(self, file: str, spot: Spot, scan: Scan, engine: str | None) -> str:
        """Returns its token. One that an `engine` has read takes the place of an earlier engine's."""
        token = secrets.token_hex(16)
        row = {"token": token, "file": file, "spot": spot.key, "engine": engine, "kept": datetime.utcnow()}
        earlier = (_scans.c.file == file) & (_scans.c.spot == spot.key) & _scans.c.engine.isnot(None)
        with self._database.begin() as connection:
            if engine:
                connection.execute(_scans.delete().where(earlier))
            connection.execute(_scans.insert(), row | {"scan": asdict(scan), "state": _state(spot, scan)})
        return token

    def mends(self, file: str) -> Mends:
        """Those of the file's documents that answer, or else of the one that last did."""
        if not (noted := self._noted(file)):
            return {}
        edition = self._library.edition()
        ids = [i for i, document in edition.documents.items() if document.original and document.original.digest == file]
        if not ids:
            kept = (
                sa.select(versions.c.document_id).join_from(versions, _documents).where(_documents.c.original == file)
            )
            with self._database.connect() as connection:
                ids = list(connection.scalars(kept.order_by(versions.c.id.desc()).limit(1)))
        mends: Mends = {}
        # Each document of a compendium can be undone by itself, and speaks for the pages from its first on.
        for at, articles in enumerate(sorted(map(edition.articles, ids), key=_first_page)):
            first = _first_page(articles) if at else 0
            mends = {spot: token for spot, token in mends.items() if Spot.of(spot).page < first}
            own = noted.get(_wording(articles), {})
            mends |= {spot: token for spot, token in own.items() if Spot.of(spot).page >= first}
        return mends

    def note(self, file: str, documents: Iterable[Sequence[Article]], mends: Mends) -> None:
        """That the file gave these documents with these mends."""
        with self._database.begin() as connection:
            for wording in set(map(_wording, documents)):
                connection.execute(_mends.delete().where(_mends.c.file == file, _mends.c.wording == wording))
                if mends:
                    connection.execute(_mends.insert(), {"file": file, "wording": wording, "tokens": mends})

    def forget_unused(self, before: datetime | None = None) -> None:
        """Those of files that are not kept, unless they were read since `before`, and the mends of erased versions."""
        kept = Originals(self._database).digests()
        last = sa.select(_scans.c.file, sa.func.max(_scans.c.kept)).group_by(_scans.c.file)
        with self._database.begin() as connection:
            for file, moment in connection.execute(last).all():
                if file not in kept and not (before and moment > before):
                    connection.execute(_scans.delete().where(_scans.c.file == file))
                    connection.execute(_mends.delete().where(_mends.c.file == file))
            mended = set(connection.scalars(sa.select(_scans.c.file).where(_scans.c.engine.is_(None)).distinct()))
        for file in () if before else mended:
            self._forget_mends(file)

    def _forget_mends(self, file: str) -> None:
        with self._database.connect() as connection:
            ids = list(connection.scalars(sa.select(_documents.c.id).where(_documents.c.original == file)))
        stored = {_wording(read_articles(self._database, document_id)) for document_id in ids}
        used = {token for wording, mends in self._noted(file).items() if wording in stored for token in mends.values()}
        unused = (_scans.c.file == file) & _scans.c.engine.is_(None) & _scans.c.token.notin_(used)
        with self._database.begin() as connection:
            connection.execute(_mends.delete().where(_mends.c.file == file, _mends.c.wording.notin_(stored)))
            connection.execute(_scans.delete().where(unused))

    def _noted(self, file: str) -> Mapping[str, Mends]:
        query = sa.select(_mends.c.wording, _mends.c.tokens).where(_mends.c.file == file)
        with self._database.connect() as connection:
            return dict(connection.execute(query).all())


def _state(spot: Spot, scan: Scan) -> State:
    if scan.checked:
        return "checked"
    if not scan.legible:
        return "empty" if scan.blank or spot.area else "doubtful"
    return "doubtful" if scan.doubts else "unchecked"


def _wording(articles: Sequence[Article]) -> str:
    """Of the articles alone, since a document may be renamed."""
    return hashlib.sha256(repr(tuple(articles)).encode()).hexdigest()


def _first_page(articles: Sequence[Article]) -> int:
    return min((article.page for article in articles if article.page), default=0)
