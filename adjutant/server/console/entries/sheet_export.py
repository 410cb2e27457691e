"""Entries as a spreadsheet."""

import hashlib
from collections.abc import Iterable

from adjutant.dialogue.entries.review import Standing
from adjutant.library.entries.anchors import Successor
from adjutant.library.entries.entry import Chosen, Entry
from adjutant.server.console.entries.refusals import WORDING
from adjutant.server.console.spreadsheets import cell, csv_chunks


def exported(standings: Iterable[Standing]) -> bytes:
    """CSV that the import reads back."""
    rows = ([cell(text) for text in _cells(standing)] for standing in standings if standing.askings)
    return b"".join(csv_chunks(list(WORDING["columns"].values()), rows))


def _cells(standing: Standing) -> list[str]:
    entry = standing.entry
    cited = WORDING["between_articles"].join(map(citation, entry.articles, standing.found))
    cells = {
        "title": title_of(standing),
        "text": cited or standing.text,
        "wordings": "\n".join(wording.text for wording in entry.wordings),
        "audience": WORDING["between_statuses"].join(title for titles in entry.audience.values() for title in titles),
        "ends": entry.ends.isoformat() if entry.ends else "",
        "articles": cited,
        "code": code_of(entry),
    }
    return [cells[name] for name in WORDING["columns"]]


def title_of(standing: Standing) -> str:
    """Never a wording, which would become public when the sheet is imported."""
    entry = standing.entry
    return entry.title or entry.opening or " ".join(f"{each.document} {each.article}" for each in entry.articles)


def citation(chosen: Chosen, found: Successor | None) -> str:
    parts = [chosen.document, chosen.article]
    if found and found.intact:
        parts = [found.document.name, found.article.label, *(str(clause + 1) for clause in found.clauses)]
    return str(WORDING["within_article"].join(parts))


def code_of(entry: Entry) -> str:
    """By which an import knows the entry again. Another home's entry of the same id has another."""
    return "E" + hashlib.sha256(f"{entry.id} {entry.created}".encode()).hexdigest()[:10]
