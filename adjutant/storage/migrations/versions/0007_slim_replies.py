"""Whole articles leave the log and quotations leave the trackers, so that only the library serves a document's text."""

import hashlib
import json
from collections.abc import Iterator
from typing import Any

import sqlalchemy as sa
from alembic import op
from rich.console import Console
from rich.progress import track

revision = "0007"
down_revision = "0006"

_LONGEST_WHOLE = 2000
_ROWS_AT_ONCE = 100


def upgrade() -> None:
    connection = op.get_bind()
    documents = sa.table("documents", sa.column("fields", sa.JSON))
    names = {fields["name"] for fields in connection.scalars(sa.select(documents.c.fields))}
    with_options, quoted_to = [], set()
    for page in _pages("turns", "id", "conversation", "reply"):
        slimmed = {}
        for turn_id, conversation, stored in page:
            reply = json.loads(stored)
            if passages := reply.get("passages"):
                names.update(passage["document"] for passage in passages if not passage.get("own"))
                quoted_to.add(conversation)
                slimmed[turn_id] = _slim(reply)
            elif reply.get("options"):
                with_options.append(turn_id)
        _update("turns", "id", "reply", slimmed)
    # Only now are the names of all the documents known, the removed ones among them.
    for page in _pages("turns", "id", "reply", keys=with_options):
        _update("turns", "id", "reply", {key: _with_documents(json.loads(reply), names) for key, reply in page})
    for page in _pages("trackers", "conversation", "events", keys=sorted(quoted_to)):
        _update("trackers", "conversation", "events", {key: _without_texts(json.loads(events)) for key, events in page})


def _slim(reply: dict[str, Any]) -> dict[str, Any]:
    for passage in reply["passages"]:
        if whole := passage.get("article_text"):
            passage.update(article_text=None, article_digest=hashlib.sha256(whole.encode()).hexdigest()[:16])
            if len(whole) > _LONGEST_WHOLE and passage["text"].strip() == whole.strip():
                passage["text"] = reply["text"] = ""
    return reply


def _with_documents(reply: dict[str, Any], names: set[str]) -> dict[str, Any]:
    """An option that opens an article ends in brackets that begin with its document's name."""
    for option in reply["options"]:
        title = option["title"]
        cited = [title[start + 1 : -1] for start, mark in enumerate(title) if mark == "（" and title.endswith("）")]
        known = [words[:end] for words in cited for end in range(len(words), 0, -1) if words[:end] in names]
        if known:
            option["document"] = known[0]
    return reply


def _without_texts(events: list[dict[str, Any]]) -> list[dict[str, Any]]:
    return [event | {"text": ""} if event["event"] == "bot" else event for event in events]


def _pages(name: str, *columns: str, keys: list[Any] | None = None) -> Iterator[list[Any]]:
    table = sa.table(name, *map(sa.column, columns))
    key, connection = table.c[columns[0]], op.get_bind()
    keys = list(connection.scalars(sa.select(key))) if keys is None else keys
    starts = range(0, len(keys), _ROWS_AT_ONCE)
    for start in track(starts, "Upgrading the log", console=Console(stderr=True), transient=True) if keys else ():
        yield connection.execute(sa.select(table).where(key.in_(keys[start : start + _ROWS_AT_ONCE]))).all()


def _update(table: str, key: str, column: str, values: dict[Any, Any]) -> None:
    if rows := [{"key": each, "value": json.dumps(value, ensure_ascii=False)} for each, value in values.items()]:
        op.get_bind().execute(sa.text(f"UPDATE {table} SET {column} = :value WHERE {key} = :key"), rows)
