"""Corrections become entries, each with its wordings, and a question sheet's rows keep their questions."""

from itertools import groupby
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0014"
down_revision = "0013"

_SHARED = ("kind", "title", "text", "document", "article", "anchor", "audience")
_corrections = sa.table(
    "corrections",
    *map(sa.column, ("id", "kind", "question", "document", "article", "text", "title", "stamp")),
    *(sa.column(name, sa.JSON) for name in ("audience", "anchor", "askers")),
    *(sa.column(name, sa.DateTime) for name in ("created", "undone")),
)


def upgrade() -> None:
    op.add_column("articles", sa.Column("questions", sa.JSON(none_as_null=True)))
    entries = op.create_table(
        "entries",
        sa.Column("id", sa.Integer, primary_key=True),
        *(sa.Column(name, sa.Text, nullable=False) for name in ("kind", "title", "text")),
        *(sa.Column(name, sa.JSON) for name in ("wordings", "articles", "audience", "sheet_row")),
        sa.Column("ends", sa.Date),
        sa.Column("created", sa.DateTime, nullable=False),
        sa.Column("undone", sa.DateTime),
        sa.Column("stamp", sa.Integer, nullable=False),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "entry_checks",
        sa.Column("entry_id", sa.Integer, sa.ForeignKey("entries.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("state", sa.JSON, nullable=False),
    )
    connection = op.get_bind()
    made = connection.execute(sa.select(_corrections).order_by(_corrections.c.id)).all()
    # Only neighbours are joined, so that of two corrections for one wording the newer still answers.
    op.bulk_insert(entries, [_entry(list(run)) for _, run in groupby(made, _answer)])
    if made and connection.dialect.name == "postgresql":
        connection.execute(sa.select(sa.func.setval(sa.func.pg_get_serial_sequence("entries", "id"), made[-1].id)))
    op.drop_table("corrections")


def _answer(row: Any) -> list[Any]:
    return [row.id] if row.kind == "glossary" else [*(getattr(row, name) for name in _SHARED), bool(row.undone)]


def _entry(run: list[Any]) -> dict[str, Any]:
    last = run[-1]
    entry = {name: getattr(last, name) for name in ("id", "title", "text", "undone", "stamp")}
    entry |= {"kind": "answer", "created": run[0].created, "audience": last.audience or {}, "articles": []}
    if last.kind == "glossary":
        return entry | {"kind": "slang", "title": last.question, "wordings": []}
    if last.kind == "article":
        chosen = {"document": last.document, "article": last.article, "clause": last.text, "anchor": last.anchor}
        entry |= {"text": "", "articles": [chosen]}
    wordings = [{"text": r.question, "added": r.created.isoformat(), "askers": r.askers or []} for r in run]
    return entry | {"wordings": [wording for wording in wordings if wording["text"]]}
