"""A clerk's corrections, as they are stored."""

import secrets
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass, field
from datetime import datetime, timedelta
from typing import Any, Literal

import sqlalchemy as sa

from adjutant.library.corrections.anchors import Anchor
from adjutant.library.store import Library
from adjutant.storage.database import metadata

CorrectionKind = Literal["article", "answer", "glossary"]
Audience = Mapping[str, Sequence[str]]  # facet name to value titles; empty for anyone
UNDONE_DAYS = 30

_TEXTS = ("kind", "question", "document", "article", "text", "title")
_table = sa.Table(
    "corrections",
    metadata,
    sa.Column("id", sa.Integer, primary_key=True),
    *(sa.Column(name, sa.Text, nullable=False) for name in _TEXTS),
    *(sa.Column(name, sa.JSON) for name in ("audience", "anchor", "askers")),
    sa.Column("created", sa.DateTime, nullable=False),
    sa.Column("undone", sa.DateTime),
    # Drawn anew at each write, so that an edit or a restored backup shows in `version`.
    sa.Column("stamp", sa.Integer, nullable=False),
)
# Built once, since every turn asks it.
_VERSION = sa.select(sa.func.count(), sa.func.coalesce(sa.func.sum(_table.c.stamp + _table.c.id), 0))


@dataclass(frozen=True)
class Correction:
    """`article`: the question is answered by the article of `anchor`, or its clause in `text`.

    `answer`: by the unit's own `text`. `glossary`: the word in `question` also means the words in `text`.
    """

    id: int
    kind: CorrectionKind
    question: str  # often a user's own sentence, so only the clerk sees it; empty once that user is erased
    document: str
    article: str  # the label when the clerk chose it, which a new version may give to another article
    text: str
    created: datetime  # UTC
    title: str = ""  # the clerk's words, which users see
    audience: Audience = field(default_factory=dict)
    anchor: Anchor | None = None
    askers: tuple[str, ...] = ()  # the pseudonyms of the users whose words `question` is
    undone: datetime | None = None


class Corrections:
    """An undone correction keeps its id and its place for UNDONE_DAYS, so bringing it back displaces no newer one."""

    def __init__(self, database: sa.engine.Engine) -> None:
        self._database = database

    def add(
        self, kind: CorrectionKind, question: str, document: str = "", article: str = "", text: str = "", **more: Any
    ) -> int:
        """`more` holds further fields of Correction."""
        row = {"kind": kind, "question": question, "document": document, "article": article, "text": text}
        return self.add_all([row | more])[0]

    def add_all(self, rows: Iterable[Mapping[str, Any]]) -> list[int]:
        """All or none. Each row holds fields of Correction."""
        rows = [self._anchored(row) for row in rows]
        blank = dict.fromkeys(_TEXTS, "") | {"created": datetime.utcnow()}
        with self._database.begin() as connection:
            inserts = [connection.execute(_table.insert().values(_stored({**blank, **row}))) for row in rows]
        return [int(inserted.inserted_primary_key[0]) for inserted in inserts]

    def change(self, correction_id: int, **fields: Any) -> bool:
        return self._update(_table.c.id == correction_id, fields)

    def undo(self, correction_id: int) -> bool:
        return self._update((_table.c.id == correction_id) & _table.c.undone.is_(None), {"undone": datetime.utcnow()})

    def redo(self, correction_id: int) -> bool:
        return self.change(correction_id, undone=None)

    def purge(self) -> None:
        """Delete those undone more than UNDONE_DAYS ago."""
        due = _table.c.undone < datetime.utcnow() - timedelta(UNDONE_DAYS)
        with self._database.begin() as connection:
            # Looking takes no lock, and there is seldom anything to delete.
            if connection.scalar(sa.select(sa.exists().where(due))):
                connection.execute(_table.delete().where(due))

    def all(self, with_undone: bool = False) -> list[Correction]:
        """Oldest first."""
        query = _table.select() if with_undone else _table.select().where(_table.c.undone.is_(None))
        with self._database.connect() as connection:
            return [_correction(row) for row in connection.execute(query.order_by(_table.c.id)).mappings()]

    def version(self) -> tuple[int, ...]:
        """A cheap value that changes whenever the corrections do."""
        with self._database.connect() as connection:
            return tuple(connection.execute(_VERSION).one())

    def _anchored(self, row: Mapping[str, Any]) -> Mapping[str, Any]:
        """With the article as it reads now, if none is given."""
        if row["kind"] != "article" or "anchor" in row:
            return row
        edition = Library(self._database).edition()
        named = ((d, edition.articles(i)) for i, d in edition.documents.items() if d.name == row["document"])
        anchors = (Anchor.of(d, a, articles) for d, articles in named for a in articles if a.label == row["article"])
        return {**row, "anchor": next(anchors, None)}

    def _update(self, which: Any, fields: Mapping[str, Any]) -> bool:
        with self._database.begin() as connection:
            return bool(connection.execute(_table.update().where(which).values(_stored(fields))).rowcount)


def _stored(fields: Mapping[str, Any]) -> dict[str, Any]:
    anchor = {"anchor": asdict(fields["anchor"])} if fields.get("anchor") else {}
    return {**fields, **anchor, "stamp": secrets.randbits(30)}


def _correction(row: Mapping[str, Any]) -> Correction:
    return Correction(
        **{name: row[name] for name in ("id", *_TEXTS, "created", "undone")},
        audience=row["audience"] or {},
        anchor=Anchor(**row["anchor"]) if row["anchor"] else None,
        askers=tuple(row["askers"] or ()),
    )
