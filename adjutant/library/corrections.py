"""A clerk's corrections. They name documents and articles as a citation does, so they outlive re-imports."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from typing import Literal

import sqlalchemy as sa

from adjutant.storage.database import metadata
from adjutant.text.terms import squeeze

CorrectionKind = Literal["article", "answer", "glossary"]

_table = sa.Table(
    "corrections",
    metadata,
    sa.Column("id", sa.Integer, primary_key=True),
    *(sa.Column(name, sa.Text, nullable=False) for name in ("kind", "question", "document", "article", "text")),
    sa.Column("created", sa.DateTime, nullable=False),
)
# Built once, since every turn asks it.
_VERSION = sa.select(sa.func.count(), sa.func.max(_table.c.id))


@dataclass(frozen=True)
class Correction:
    """`article`: the question is answered by `document` and `article`. `answer`: by the unit's own `text`.

    `glossary`: the everyday word in `question` means the space-separated words in `text`.
    """

    id: int
    kind: CorrectionKind
    question: str
    document: str
    article: str
    text: str
    created: datetime  # UTC


class Corrections:
    def __init__(self, database: sa.engine.Engine) -> None:
        self._database = database

    def add(self, kind: CorrectionKind, question: str, document: str = "", article: str = "", text: str = "") -> int:
        row = {"kind": kind, "question": question, "document": document, "article": article, "text": text}
        with self._database.begin() as connection:
            inserted = connection.execute(_table.insert().values(**row, created=datetime.utcnow()))
        return int(inserted.inserted_primary_key[0])

    def undo(self, correction_id: int) -> bool:
        with self._database.begin() as connection:
            return bool(connection.execute(_table.delete().where(_table.c.id == correction_id)).rowcount)

    def all(self) -> list[Correction]:
        """Oldest first."""
        with self._database.connect() as connection:
            return [Correction(**row) for row in connection.execute(_table.select().order_by(_table.c.id)).mappings()]

    def made_from(self, messages: Iterable[str]) -> list[Correction]:
        """Those whose question is one of these messages, or part of one."""
        said = "\n".join(map(squeeze, messages))
        return [c for c in self.all() if c.kind != "glossary" and squeeze(c.question) in said]

    def version(self) -> tuple[int, ...]:
        """A cheap value that changes whenever the corrections do."""
        with self._database.connect() as connection:
            return tuple(connection.execute(_VERSION).one())
