"""The library in the database.

Stored documents never change. An edition lists the documents that answer, so an import stores its documents, has
the new edition indexed, and publishes it with one insert: readers see all of it or none, wherever it is killed.
"""

import hashlib
import secrets
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from datetime import datetime
from functools import cached_property, lru_cache
from typing import Any

import sqlalchemy as sa

from adjutant.errors import AdjutantError
from adjutant.library.document import Article, Contents, Document, Original, Superseded
from adjutant.library.originals import Originals
from adjutant.library.written_gists import inherit_gists
from adjutant.reply import Link
from adjutant.storage.database import metadata

_documents = sa.Table(
    "documents",
    metadata,
    sa.Column("id", sa.Integer, primary_key=True),
    sa.Column("digest", sa.Text, nullable=False),
    sa.Column("fields", sa.JSON, nullable=False),
    sa.Column("original", sa.Text),  # its digest, which is needed without the fields
)
_articles = sa.Table(
    "articles",
    metadata,
    sa.Column("document_id", sa.Integer, sa.ForeignKey("documents.id", ondelete="CASCADE"), primary_key=True),
    sa.Column("position", sa.Integer, primary_key=True),
    *(sa.Column(name, sa.Text, nullable=False) for name in ("label", "text", "heading")),
    sa.Column("notice", sa.Text),
    sa.Column("questions", sa.JSON(none_as_null=True)),
    sa.Column("page", sa.Integer),
    sa.Column("ocr", sa.Boolean, nullable=False),
    sa.Column("attachment", sa.Text),
)
_editions = sa.Table(
    "editions",
    metadata,
    sa.Column("number", sa.Integer, primary_key=True, autoincrement=False),
    sa.Column("token", sa.Text, nullable=False),
    sa.Column("document_ids", sa.JSON, nullable=False),
    sa.Column("repeals", sa.JSON),
)
versions = sa.Table(
    "versions",
    metadata,
    sa.Column("id", sa.Integer, primary_key=True),
    sa.Column("document_id", sa.Integer, sa.ForeignKey("documents.id", ondelete="SET NULL")),
    sa.Column("reason", sa.Text, nullable=False),
    sa.Column("successor", sa.Text),
    sa.Column("retired", sa.DateTime, nullable=False),
    sa.Column("name", sa.Text),  # of its document, if that has been renamed since
)
_MOST_LISTED = 500  # ids in one query
# Built once, since every turn asks it.
_LATEST = sa.select(_editions.c.number, _editions.c.token).order_by(_editions.c.number.desc()).limit(1)


def digest(contents: Contents) -> str:
    """Equal for equal contents, whichever file or export they came from."""
    document = replace(contents.document, source="", exported=None)
    questions = [article.questions for article in contents.articles if article.questions]
    origins = [(a.page, a.ocr, a.attachment) for a in contents.articles if a.page or a.ocr or a.attachment]
    return hashlib.sha256(repr((document, contents.articles, *questions, *origins)).encode()).hexdigest()


@dataclass(frozen=True)
class Retirement:
    """A document that an edition leaves out, and that is kept as a `Version`."""

    document_id: int
    reason: str
    successor: str | None


def read_documents(database: sa.engine.Engine, ids: Iterable[int]) -> dict[int, Document]:
    """By id, whether or not they answer. One that has been erased is left out."""
    return {row.id: _document(row.fields) for row in _document_rows(database, sorted(set(ids)))}


def read_articles(database: sa.engine.Engine, document_id: int) -> tuple[Article, ...]:
    query = _articles.select().where(_articles.c.document_id == document_id).order_by(_articles.c.position)
    with database.connect() as connection:
        return tuple(map(_article, connection.execute(query)))


class Edition:
    """The library at one moment. `documents` and `digests` are keyed by document id."""

    def __init__(
        self, database: sa.engine.Engine, number: int, token: str, ids: Iterable[int], after: "Edition | None" = None
    ) -> None:
        """What it shares with `after` is not read again."""
        self._database = database
        self.number = number
        self.token = token
        self.lineage = token[:8]  # shared by one library's editions, which tells its indexes from another's
        documents, digests = (dict(after.documents), dict(after.digests)) if after else ({}, {})
        wanted = sorted(set(ids))
        for document_id, its_digest, fields in _document_rows(database, [i for i in wanted if i not in documents]):
            documents[document_id], digests[document_id] = _document(fields), its_digest
        self.documents: Mapping[int, Document] = {i: documents[i] for i in wanted if i in documents}
        self.digests: Mapping[int, str] = {i: digests[i] for i in self.documents}
        self.articles = lru_cache(maxsize=512)(self._read_articles)

    @cached_property
    def renamed(self) -> Mapping[str, str]:
        """From each former name to the present one, unless another document has taken it."""
        present = {document.name for document in self.documents.values()}
        return {old: d.name for d in self.documents.values() for old in d.former if old not in present}

    @cached_property
    def superseded(self) -> Mapping[str, str]:
        """Likewise, from the names of superseded documents to their successors'."""
        present = {document.name for document in self.documents.values()}
        records = ((old, document.name) for document in self.documents.values() for old in document.supersedes)
        return {name: new for old, new in records for name in (old.name, *old.former) if name not in present}

    def is_published(self) -> bool:
        """Whether it is the one that answers now."""
        with self._database.connect() as connection:
            return tuple(connection.execute(_LATEST).first() or ()) == (self.number, self.token)

    def _read_articles(self, document_id: int) -> tuple[Article, ...]:
        return read_articles(self._database, document_id)

    def contents(self) -> Iterator[tuple[int, Contents]]:
        for document_id, document in self.documents.items():
            yield document_id, Contents(document, self._read_articles(document_id))


class Library:
    """The stored documents, and the editions that say which of them answer."""

    def __init__(self, database: sa.engine.Engine) -> None:
        self._database = database
        self._edition: Edition | None = None

    def edition(self) -> Edition:
        """The published edition: one small query, and the same object until another is published."""
        with self._database.connect() as connection:
            number, token = connection.execute(_LATEST).first() or (0, "empty")
            if self._edition is not None and self._edition.token == token:
                return self._edition
            ids = connection.scalar(sa.select(_editions.c.document_ids).where(_editions.c.number == number))
            before = connection.scalar(sa.select(_editions.c.token).where(_editions.c.number == number - 1))
        # An id may be given again, so only the edition just before is sure to mean the same documents by them.
        after = self._edition if self._edition and self._edition.token == before else None
        self._edition = Edition(self._database, number, token, ids or (), after)
        return self._edition

    def published_ids(self) -> list[int]:
        """Of the documents that answer, without reading them."""
        latest = sa.select(_editions.c.document_ids).order_by(_editions.c.number.desc()).limit(1)
        with self._database.connect() as connection:
            return connection.scalar(latest) or []

    def ids_of(self, digest: str) -> set[int]:
        """Of the stored documents that have this digest."""
        with self._database.connect() as connection:
            return set(connection.scalars(sa.select(_documents.c.id).where(_documents.c.digest == digest)))

    def repeals(self, edition: Edition) -> dict[str, str]:
        """By source, the date of the latest export that gave a regulation as repealed."""
        with self._database.connect() as connection:
            return connection.scalar(sa.select(_editions.c.repeals).where(_editions.c.number == edition.number)) or {}

    def store(self, contents: Contents) -> int:
        """Keep a document, which answers nothing until an edition lists the id returned."""
        document = contents.document
        original = document.original.digest if document.original else None
        with self._database.begin() as connection:
            row = _documents.insert().values(digest=digest(contents), fields=asdict(document), original=original)
            document_id = int(connection.execute(row).inserted_primary_key[0])
            articles = [{"document_id": document_id, "position": i, **_row(a)} for i, a in enumerate(contents.articles)]
            if articles:
                connection.execute(_articles.insert(), articles)
            inherit_gists(connection, document_id, contents)
        return document_id

    def draft(self, after: Edition, document_ids: Iterable[int]) -> Edition:
        lineage = after.lineage if after.number else secrets.token_hex(4)
        return Edition(self._database, after.number + 1, lineage + secrets.token_hex(8), document_ids, after)

    def publish(
        self,
        draft: Edition,
        repeals: Mapping[str, str] | None = None,
        retirements: Iterable[Retirement] = (),
        restored: int | None = None,
        also: Callable[[sa.engine.Connection], None] | None = None,
    ) -> list[int]:
        """Returns the ids of the versions that `retirements` become. The version `restored` ceases to be one.

        `also` is called last, in the same transaction.
        """
        row = _editions.insert().values(
            number=draft.number, token=draft.token, document_ids=list(draft.documents), repeals=repeals
        )
        keep = versions.insert().values(retired=datetime.utcnow())
        try:
            with self._database.begin() as connection:
                connection.execute(row)
                connection.execute(versions.delete().where(versions.c.id == restored))
                kept = [connection.execute(keep, asdict(old)).inserted_primary_key[0] for old in retirements]
                if also:
                    also(connection)
                return kept
        except sa.exc.IntegrityError as error:
            raise AdjutantError("Another import finished first, so this one changed nothing. Run it again.") from error

    def sweep(self) -> None:
        """Delete the documents that neither answer nor are kept as versions, and their files.

        Call it while holding the import lock. A copy of what still answers stays while the edition before lists it,
        for turns in hand.
        """
        with self._database.begin() as connection:
            editions = connection.execute(_editions.select().order_by(_editions.c.number.desc()).limit(2)).all()
            if editions:
                connection.execute(_editions.delete().where(_editions.c.number < editions[-1].number))
            digests = dict(connection.execute(sa.select(_documents.c.id, _documents.c.digest)).all())
            answering = {digests[i] for edition in editions[:1] for i in edition.document_ids}
            used = {i for edition in editions for i in edition.document_ids if digests.get(i) in answering}
            kept = set(connection.scalars(sa.select(versions.c.document_id)))
            if unused := [{"unused": i} for i in digests.keys() - used - kept]:
                connection.execute(_documents.delete().where(_documents.c.id == sa.bindparam("unused")), unused)
        Originals(self._database).delete_all_but(self.files_in_use())

    def files_in_use(self) -> set[str]:
        """The digests of the files of the documents that answer, and of those kept as versions."""
        used = set(self.published_ids())
        query = sa.select(_documents.c.id, _documents.c.fields).where(_documents.c.original.isnot(None))
        with self._database.connect() as connection:
            used.update(connection.scalars(sa.select(versions.c.document_id)))
            originals = [fields["original"] for document_id, fields in connection.execute(query) if document_id in used]
        return {file for original in originals for file in (original["digest"], original.get("sheets")) if file}

    def stores(self, text: str) -> bool:
        """Whether any version of any document has an article of this text."""
        with self._database.connect() as connection:
            return connection.scalar(sa.select(sa.exists().where(_articles.c.text == text))) or False

    def article_counts(self) -> dict[int, int]:
        query = sa.select(_articles.c.document_id, sa.func.count()).group_by(_articles.c.document_id)
        with self._database.connect() as connection:
            return dict(connection.execute(query).all())


def _document_rows(database: sa.engine.Engine, ids: Sequence[int]) -> Iterator[sa.engine.Row]:
    query = sa.select(_documents.c.id, _documents.c.digest, _documents.c.fields)
    with database.connect() as connection:
        for start in range(0, len(ids), _MOST_LISTED):
            yield from connection.execute(query.where(_documents.c.id.in_(ids[start : start + _MOST_LISTED])))


def _row(article: Article) -> dict[str, Any]:
    stored = {name: value for name, value in vars(article).items() if name in _articles.c}
    return stored | {"questions": article.questions or None}


def _article(row: sa.engine.Row) -> Article:
    questions = tuple(row.questions or ())
    return Article(row.label, row.text, row.heading, row.notice, questions, (), row.page, row.ocr, row.attachment)


def _document(fields: dict[str, Any]) -> Document:
    """One that an earlier version stored lacks the later fields."""
    original = fields.get("original")
    nested: dict[str, Any] = {
        "attachments": tuple(Link(**link) for link in fields["attachments"]),
        "original": original and Original(**original),
        "former": tuple(fields.get("former", ())),
        "also_in": tuple(fields.get("also_in", ())),
        "supersedes": tuple(
            Superseded(**old | {"former": tuple(old["former"])}) for old in fields.get("supersedes", ())
        ),
    }
    return Document(**fields | nested)
