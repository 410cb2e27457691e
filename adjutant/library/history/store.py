"""The recent imports, with the documents that each changed.

No text is kept here. Versions are compared when someone asks, so what is erased or has expired is gone from here too.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from datetime import datetime
from typing import Any

import sqlalchemy as sa

from adjutant.library.document import Article
from adjutant.library.history.comparison import Comparison, Counts, DocumentChange
from adjutant.library.history.matching import compare
from adjutant.library.store import Library, read_articles
from adjutant.library.versions import NotInLibrary, Versions
from adjutant.settings import Settings
from adjutant.storage.database import metadata, open_database

MOST_IMPORTS = 200

_imports = sa.Table(
    "imports",
    metadata,
    sa.Column("id", sa.Integer, primary_key=True),
    sa.Column("at", sa.DateTime, nullable=False),
    sa.Column("occasion", sa.Text, nullable=False),
    sa.Column("documents", sa.JSON, nullable=False),
    sa.Column("articles", sa.JSON, nullable=False),
)
_changes = sa.Table(
    "import_changes",
    metadata,
    sa.Column("import_id", sa.Integer, sa.ForeignKey("imports.id", ondelete="CASCADE"), primary_key=True),
    sa.Column("position", sa.Integer, primary_key=True),
    *(sa.Column(name, sa.Text) for name in ("name", "how", "old", "new", "formerly")),
    sa.Column("counts", sa.JSON, nullable=False),
)


@dataclass(frozen=True)
class Import:
    """One published change to the library. `documents` counts them by what became of them."""

    id: int
    at: datetime  # in UTC
    occasion: str
    documents: dict[str, int]
    articles: Counts

    def as_json(self) -> dict[str, Any]:
        return asdict(self) | {"at": f"{self.at:%Y-%m-%dT%H:%M:%S}Z"}


def record(connection: sa.engine.Connection, occasion: str, changes: Sequence[DocumentChange]) -> int:
    """Returns the import's id."""
    totals = {"documents": Counter(c.how for c in changes), "articles": asdict(Counts.total(c.counts for c in changes))}
    row = _imports.insert().values(at=datetime.utcnow(), occasion=occasion, **totals)
    import_id = int(connection.execute(row).inserted_primary_key[0])
    # A document that is renamed or read again says the same under a new digest, so earlier imports can show that.
    if alike := [{"was": c.old, "now": c.new} for c in changes if c.how == "changed" and not c.counts]:
        for side in (_changes.c.old, _changes.c.new):
            repointed = _changes.update().where(side == sa.bindparam("was")).values({side: sa.bindparam("now")})
            connection.execute(repointed, alike)
    rows = [{"import_id": import_id, "position": i, **asdict(change)} for i, change in enumerate(changes)]
    connection.execute(_changes.insert(), rows)
    recent = sa.select(_imports.c.id).order_by(_imports.c.id.desc()).limit(MOST_IMPORTS)
    connection.execute(_imports.delete().where(_imports.c.id.not_in(recent)))
    return import_id


class History:
    """Reads what `record` wrote."""

    def __init__(self, settings: Settings) -> None:
        self._database = open_database(settings)
        self._versions = Versions(settings)

    def imports(self, most: int = MOST_IMPORTS, before: int | None = None) -> list[Import]:
        """The latest first."""
        query = _imports.select().order_by(_imports.c.id.desc()).limit(most)
        with self._database.connect() as connection:
            rows = connection.execute(query.where(_imports.c.id < before) if before else query)
            return [Import(r.id, r.at, r.occasion, r.documents, Counts(**r.articles)) for r in rows]

    def first_documents(self, import_ids: Sequence[int], most: int) -> dict[int, list[str]]:
        """The names of each import's first few documents."""
        query = _changes.select().where(_changes.c.import_id.in_(import_ids), _changes.c.position < most)
        names: dict[int, list[str]] = {import_id: [] for import_id in import_ids}
        with self._database.connect() as connection:
            for row in connection.execute(query.order_by(_changes.c.position)):
                names[row.import_id].append(row.name)
        return names

    def find(self, import_id: int) -> Import:
        if not (found := [each for each in self.imports() if each.id == import_id]):
            raise NotInLibrary(f"No import {import_id} is on record. `adjutant changes` lists the last {MOST_IMPORTS}.")
        return found[0]

    def documents(
        self, import_id: int, start: int = 0, most: int | None = None, containing: str = ""
    ) -> list[DocumentChange]:
        """Those whose text has changed come first."""
        named = _changes.c.name.contains(containing, autoescape=True)
        return self._read(import_id, _changes.select().where(named).offset(start).limit(most))

    def document(self, import_id: int, name: str) -> DocumentChange:
        if not (found := self._read(import_id, _changes.select().where(_changes.c.name == name))):
            raise NotInLibrary(
                f"Import {import_id} changed no document named {name}. `adjutant changes {import_id}` gives the names."
            )
        return found[0]

    def compared(self, change: DocumentChange) -> Comparison:
        if not change.counts:
            return Comparison(change, [])
        old, new = self._articles(change.old), self._articles(change.new)
        return Comparison(change, None if old is None or new is None else compare(old, new))

    def _read(self, import_id: int, query: sa.sql.Select) -> list[DocumentChange]:
        with self._database.connect() as connection:
            rows = connection.execute(query.where(_changes.c.import_id == import_id).order_by(_changes.c.position))
            return [DocumentChange(r.name, r.how, Counts(**r.counts), r.old, r.new, r.formerly) for r in rows]

    def _articles(self, digest: str | None) -> Sequence[Article] | None:
        """Of a document that answers or is kept. One that is only waiting to be erased is neither."""
        if digest is None:
            return ()
        library = Library(self._database)
        stored = library.ids_of(digest)
        ids = stored.intersection(library.published_ids()) or stored.intersection(self._versions.documents_parted()[1])
        # No articles, if it has been erased this moment.
        return (read_articles(self._database, max(ids)) or None) if ids else None
