"""Entries as the console's page lists them. All of it blocks."""

from dataclasses import asdict
from typing import Any

from adjutant.dialogue.entries.review import Standing
from adjutant.library.entries.anchors import Successor
from adjutant.library.entries.entry import Chosen, Entry
from adjutant.server.console.entries.editing import Editor


def listing(editor: Editor, with_undone: bool) -> list[dict[str, Any]]:
    """The newest first, and then the sheets' rows in their order."""
    rows = [_answer_json(editor, standing) for standing in editor.standings(with_undone)]
    rows += [_json(entry) for entry in editor.store.all(with_undone) if entry.kind == "slang"]
    return sorted(rows, key=lambda row: -max(row["id"], 0))


def depending(editor: Editor, document: str) -> dict[str, Any]:
    """The stored entries that cite this document, and the number of its own rows."""
    standings = (standing for standing in editor.standings() if standing.fate not in ("ended", "replaced"))
    live = [s for s in standings if any(found and found.document.name == document for found in s.found)]
    return {
        "entries": [{"id": s.entry.id, "name": s.entry.name} for s in live if s.entry.id > 0],
        "rows": sum(standing.entry.id < 0 for standing in live),
    }


def _json(entry: Entry) -> dict[str, Any]:
    return {name: getattr(entry, name) for name in ("id", "stamp", "kind", "title", "text", "audience")} | {
        "name": entry.name,
        "wordings": [wording.text for wording in entry.wordings],
        "articles": [],
        "ends": entry.ends and entry.ends.isoformat(),
        "row": entry.row and asdict(entry.row),
        "created": entry.created if entry.id > 0 else None,
        "fate": "undone" if entry.undone else None,
    }


def _answer_json(editor: Editor, standing: Standing) -> dict[str, Any]:
    # Where the clerk named nobody, the document may still do so.
    entry, named = standing.entry, editor.reviewer.named_by(standing)
    return _json(entry) | {
        "text": entry.text if entry.articles else standing.text,
        "articles": list(map(_article_json, entry.articles, standing.found)),
        "reach": sorted(title for titles in {**named, **entry.audience}.values() for title in titles),
        "fate": "undone" if entry.undone else standing.fate,
    }


def _article_json(chosen: Chosen, found: Successor | None) -> dict[str, Any]:
    """As the library has it now, or else as it was chosen."""
    if found is None:
        return {"document": chosen.document, "article": chosen.article, "text": chosen.clause, "state": "gone"}
    place = {"document": found.document.name, "article": found.article.label}
    return place | (
        {"text": found.quoted, "state": None} if found.intact else {"text": found.article.text, "state": "changed"}
    )
