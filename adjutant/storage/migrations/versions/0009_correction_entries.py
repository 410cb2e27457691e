"""Corrections get a title, an audience and an anchor, and their wordings leave other users' conversations."""

import hashlib
import json
from collections.abc import Callable, Iterator
from functools import cache, partial
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"

IsWording = Callable[[str, str], bool]  # of an option, by its title and payload

_INSTEAD = "本單位的答覆"
_PAGE = 500
# Undone corrections left no row, and may have had higher ids than any that did.
_IDS_BEYOND = 500

_corrections = sa.table(
    "corrections",
    *map(sa.column, ("id", "kind", "question", "document", "article", "text")),
    *(sa.column(name, sa.JSON) for name in ("audience", "anchor", "askers")),
    sa.column("created", sa.DateTime),
)
_turns = sa.table("turns", *map(sa.column, ("id", "conversation", "text", "reply")), sa.column("at", sa.DateTime))
_trackers = sa.table("trackers", sa.column("conversation"), sa.column("events"))
_editions = sa.table("editions", sa.column("number"), sa.column("document_ids", sa.JSON))
_documents = sa.table("documents", sa.column("id"), sa.column("fields", sa.JSON))
_articles = sa.table("articles", *map(sa.column, ("document_id", "position", "heading", "label", "text")))


def upgrade() -> None:
    op.add_column("corrections", sa.Column("title", sa.Text, nullable=False, server_default=""))
    op.add_column("corrections", sa.Column("stamp", sa.Integer, nullable=False, server_default="0"))
    op.add_column("corrections", sa.Column("undone", sa.DateTime))
    for name in ("audience", "anchor", "askers"):
        op.add_column("corrections", sa.Column(name, sa.JSON))
    connection = op.get_bind()
    made = connection.execute(sa.select(_corrections)).all()
    answers = [row for row in made if row.kind != "glossary"]
    is_wording = cache(partial(_is_wording, {row.question for row in answers}, max((r.id for r in made), default=0)))
    asked, shown = _read_and_scrub_turns(connection, answers, is_wording)
    for row in answers:
        values = {
            "askers": sorted(asked[row.id]),
            "audience": _audience(connection, asked[row.id]),
            "anchor": _anchor(connection, row, shown.get(row.id)) if row.kind == "article" else None,
        }
        connection.execute(_corrections.update().where(_corrections.c.id == row.id).values(values))
    _scrub_trackers(connection, is_wording)


def _is_wording(wordings: set[str], last_id: int, title: str, payload: str) -> bool:
    """An option's payload is a digest of what it does, which gives away even a correction since undone."""
    if title in wordings or title.endswith("）"):  # as an article's title does
        return title in wordings
    head = json.dumps({"title": title, "does": "own", "cited": None})[:-1]
    offers = (f'{head}, "text": "{i}", "within": null}}' for i in range(1, last_id + _IDS_BEYOND))
    return any(hashlib.sha256(offer.encode()).hexdigest()[:8] == payload[1:] for offer in offers)


def _rows(connection: Any, table: Any, key: Any) -> Iterator[Any]:
    query = sa.select(table).order_by(key).limit(_PAGE)
    page = connection.execute(query).all()
    while page:
        yield from page
        page = connection.execute(query.where(key > getattr(page[-1], key.name))).all()


def _read_and_scrub_turns(
    connection: Any, answers: list[Any], is_wording: IsWording
) -> tuple[dict[int, dict[str, str | None]], dict[int, str]]:
    """By correction: who had asked it, with the status then applied; and what its article was first quoted as."""
    asked: dict[int, dict[str, str | None]] = {row.id: {} for row in answers}
    shown: dict[int, str] = {}
    for turn in _rows(connection, _turns, _turns.c.id):
        reply = json.loads(turn.reply)
        passages, said = reply.get("passages") or (), f"{turn.text}\n{reply.get('question') or ''}"
        quoted = {(p["document"], p["article"]): p["text"] for p in passages}
        for row in answers:
            if row.question in said and turn.at <= row.created:
                asked[row.id][turn.conversation] = reply.get("status") or asked[row.id].get(turn.conversation)
            elif quoted and row.question == reply.get("question") and (row.document, row.article) in quoted:
                shown.setdefault(row.id, quoted[row.document, row.article])
        leaks = [(p, "article") for p in passages if p.get("own")]
        # A correction was only ever the first option, of a reply that had no passage.
        for option in [] if passages else (reply.get("options") or [])[:1]:
            if is_wording(option["title"], option["payload"]):
                reply["text"] = reply["text"].replace(f"1. {option['title']}", f"1. {_INSTEAD}")
                leaks.append((option, "title"))
        for holder, key in leaks:
            holder[key] = _INSTEAD
        if leaks:
            scrubbed = json.dumps(reply, ensure_ascii=False)
            connection.execute(_turns.update().where(_turns.c.id == turn.id).values(reply=scrubbed))
    return asked, shown


def _scrub_trackers(connection: Any, is_wording: IsWording) -> None:
    for tracker in _rows(connection, _trackers, _trackers.c.conversation):
        events, leaks = json.loads(tracker.events), []
        for event in events:
            if event.get("event") == "slot" and event.get("name") == "offers":
                leaks += [offer for offer in event.get("value") or () if offer.get("does") == "own"]
            buttons = (event.get("data") or {}).get("buttons") if event.get("event") == "bot" else None
            for button in (buttons or [])[:1]:
                if is_wording(str(button.get("title")), str(button.get("payload"))):
                    event["text"] = (event.get("text") or "").replace(f"1. {button['title']}", f"1. {_INSTEAD}")
                    leaks.append(button)
        for leak in leaks:
            leak["title"] = _INSTEAD
        if leaks:
            own = _trackers.update().where(_trackers.c.conversation == tracker.conversation)
            connection.execute(own.values(events=json.dumps(events, ensure_ascii=False)))


def _audience(connection: Any, askers: dict[str, str | None]) -> dict[str, list[str]]:
    """The askers' statuses, if every one of them had stated one."""
    audience: dict[str, set[str]] = {}
    for conversation, applied in askers.items():
        events = connection.scalar(sa.select(_trackers.c.events).where(_trackers.c.conversation == conversation))
        slots = {e.get("name"): e.get("value") for e in json.loads(events or "[]") if e.get("event") == "slot"}
        stated = slots["status"] if isinstance(slots.get("status"), dict) else {}
        if applied and not any("或".join(titles) == applied for titles in stated.values()):
            stated = {next(iter(stated), "status"): applied.split("或")}
        if not stated:
            return {}
        for name, titles in stated.items():
            audience.setdefault(name, set()).update(titles)
    return {name: sorted(titles) for name, titles in audience.items()}


def _anchor(connection: Any, correction: Any, shown: str | None) -> dict[str, str] | None:
    """The article that the clerk chose. None where its label may have passed to another since."""
    editions = connection.scalars(sa.select(_editions.c.document_ids).order_by(_editions.c.number.desc())).all()
    named = sa.select(_documents).where(_documents.c.fields["name"].as_string() == correction.document)
    sources = {row.id: row.fields["source"] for row in connection.execute(named)}
    ids = [i for edition in editions for i in edition if i in sources]
    articles = connection.execute(sa.select(_articles).where(_articles.c.document_id.in_(ids))).all()
    articles.sort(key=lambda article: (ids.index(article.document_id), article.position))
    lines = (correction.text or shown or "").splitlines()
    holders = [article for article in articles if all(line.strip() in article.text for line in lines)]
    labelled = [article for article in articles if article.label == correction.article]
    if not correction.text and len({article.text for article in labelled}) > 1:
        # What was quoted after the change proves nothing: it may be the very mistake.
        chosen = labelled[-1:] if shown and labelled[-1] in holders else []
    else:
        chosen = [article for article in labelled if article in holders][:1] or (holders if lines else [])
    if len({article.text for article in chosen}) != 1:
        return None
    article = chosen[0]
    return {"source": sources[article.document_id], **{key: article[key] for key in ("heading", "label", "text")}}
