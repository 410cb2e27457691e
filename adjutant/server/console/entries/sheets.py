"""Entries to and from a spreadsheet. All of it blocks."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import date
from pathlib import Path
from typing import Any

from adjutant.dialogue.entries.review import Standing
from adjutant.library.clauses import split
from adjutant.library.document import Article
from adjutant.library.entries.anchors import Successor, clause_text
from adjutant.library.entries.entry import (
    MOST_ENTRIES,
    MOST_TEXT_CHARACTERS,
    MOST_TITLE_CHARACTERS,
    MOST_WORDINGS,
    Audience,
    Chosen,
    Entry,
    Wording,
)
from adjutant.library.readers import read
from adjutant.reply import MOST_CHARACTERS, MOST_PASSAGES
from adjutant.server.console.entries.editing import Editor
from adjutant.server.console.entries.forms import ArticleForm
from adjutant.server.console.entries.refusals import WORDING, Refusal
from adjutant.server.console.statistics.spreadsheet import cell, csv_chunks
from adjutant.text.terms import squeeze

MOST_SHEET_BYTES = 5 * 2**20
_FIELDS = {squeeze(header): name for name, headers in WORDING["headers"].items() for header in headers}
_DATE = re.compile(r"\D*(\d{2,4})\D+(\d{1,2})\D+(\d{1,2})(?:\D.*)?")
_REPUBLIC = 1911  # the year before its first
Key = tuple[str, frozenset[str]]


def exported(standings: Iterable[Standing]) -> bytes:
    """CSV that `imported` reads back."""
    rows = ([cell(text) for text in _cells(standing)] for standing in standings if standing.askings)
    return b"".join(csv_chunks(list(WORDING["columns"].values()), rows))


def _cells(standing: Standing) -> list[str]:
    entry = standing.entry
    cited = WORDING["between_articles"].join(map(_citation, entry.articles, standing.found))
    cells = {
        "title": _title(standing),
        "text": cited or standing.text,
        "wordings": "\n".join(wording.text for wording in entry.wordings),
        "audience": WORDING["between_statuses"].join(title for titles in entry.audience.values() for title in titles),
        "ends": entry.ends.isoformat() if entry.ends else "",
        "articles": cited,
    }
    return [cells[name] for name in WORDING["columns"]]


def _title(standing: Standing) -> str:
    """Never a wording, which would become public when the sheet is imported."""
    entry = standing.entry
    return entry.title or entry.opening or " ".join(f"{each.document} {each.article}" for each in entry.articles)


def _citation(chosen: Chosen, found: Successor | None) -> str:
    parts = [chosen.document, chosen.article]
    if found and found.intact:
        parts = [found.document.name, found.article.label, *(str(clause + 1) for clause in found.clauses)]
    return str(WORDING["within_article"].join(parts))


def imported(editor: Editor, file: Path) -> dict[str, Any]:
    """A row changes the entry with its title and audience, or else is added. One that is refused is named."""
    found = read(file)
    articles = [article for contents in found for article in contents.articles]
    if not any(article.questions for article in articles):
        raise Refusal("no_rows")
    if len(articles) > MOST_ENTRIES:
        raise Refusal("too_many", most=MOST_ENTRIES, wordings=MOST_WORDINGS)
    reading = _Reading(editor)
    entries: dict[Key, Entry] = {}
    refused = []
    for article in articles:
        try:
            key, entry = reading.entry(article)
            first = entries.setdefault(key, entry)
            if (first.text, first.articles) != (entry.text, entry.articles):
                raise Refusal("repeated")
        except Refusal as refusal:
            refused.append({"question": article.label if article.questions else article.text[:40], "why": str(refusal)})
    news = {key: reading.news(key, entry) for key, entry in entries.items()}
    editor.save_all([entries[key] for key in entries if news[key] != "unchanged"])
    counts = dict.fromkeys(("added", "changed", "unchanged"), 0) | Counter(news.values())
    return counts | {"refused": refused, "warnings": [each.chinese for c in found for each in c.warnings]}


def _key(title: str, audience: Audience) -> Key:
    return squeeze(title), frozenset(title for titles in audience.values() for title in titles)


class _Reading:
    """Makes an entry of each row, as the library's reader gives it."""

    def __init__(self, editor: Editor) -> None:
        self._editor = editor
        self._contents = editor.catalogue.contents()
        self._old = {_key(_title(standing), standing.entry.audience): standing for standing in editor.standings()}

    def news(self, key: Key, entry: Entry) -> str:
        return "added" if key not in self._old else "unchanged" if entry == self._old[key].entry else "changed"

    def entry(self, article: Article) -> tuple[Key, Entry]:
        if not article.questions:
            raise Refusal("no_question")
        (title, *similar), (text, fields) = map(_as_typed, article.questions), _parted(article)
        cited = fields["articles"].split(WORDING["between_articles"]) if fields.get("articles") else []
        sizes = [(title, MOST_TITLE_CHARACTERS), (text, MOST_TEXT_CHARACTERS), *((s, MOST_CHARACTERS) for s in similar)]
        if any(len(each) > most for each, most in [*sizes, (similar, MOST_WORDINGS), (cited, MOST_PASSAGES)]):
            raise Refusal("too_long", title=MOST_TITLE_CHARACTERS, answer=MOST_TEXT_CHARACTERS, wordings=MOST_WORDINGS)
        if not (text or cited):
            raise Refusal("no_answer")
        audience = self._audience(fields.get("audience", ""))
        key = _key(title, audience)
        entry = Entry(title, "" if cited else text, audience=audience, ends=_date(fields.get("ends", "")))
        if old := self._old.get(key):
            entry = replace(old.entry, text=entry.text, ends=entry.ends)
            same_text = not cited and not old.entry.articles and text.split() == old.text.split()
            entry = replace(entry, text=old.entry.text) if same_text else entry
        entry = replace(entry, wordings=_wordings(entry, similar), articles=self._articles(cited, old))
        self._editor.check(entry)
        return key, entry

    def _audience(self, written: str) -> Audience:
        audience: dict[str, list[str]] = {}
        facets = self._editor.reviewer.facets
        for words in filter(squeeze, re.split(r"[／/;；,，\s]+", "" if written in WORDING["anyone"] else written)):
            titled = {name: frozenset([words]) for name, facet in facets.items() if words in facet.values}
            if not (said := titled or self._editor.reviewer.said(words)):
                raise self._editor.unknown_status(words)
            for name, titles in said.items():
                audience[name] = sorted({*audience.get(name, ()), *titles})
        return audience

    def _articles(self, cited: Sequence[str], old: Standing | None) -> tuple[Chosen, ...]:
        """An article that is cited as it was exported stays as it was chosen, even if it has changed since."""
        kept = dict(zip(map(_citation, old.entry.articles, old.found), old.entry.articles, strict=True)) if old else {}
        return tuple(kept.get(citation) or self._chosen(citation) for citation in cited)

    def _chosen(self, citation: str) -> Chosen:
        name, label, number, *_ = [*map(str.strip, citation.split(WORDING["within_article"])), "", ""]
        held = (a for document, read in self._contents[0] if document.name == name for a in read())
        article = next(
            (a for a in held if squeeze(a.label) == squeeze(label) and a.label.count("-") == label.count("-")), None
        )
        clauses = split(article.text) if article else []
        if not article or (number and number not in map(str, range(1, len(clauses) + 1))):
            raise Refusal("article", text=citation)
        clause = clause_text(article.text, clauses[int(number) - 1]) if number else ""
        return self._editor.chosen(ArticleForm(document=name, article=article.label, text=clause), self._contents)


def _parted(article: Article) -> tuple[str, dict[str, str]]:
    """The answer, and the cells that say something of the entry. A line of the answer may look like one of those."""
    lines, fields = article.text.split("\n"), {}
    for note in article.notes:
        header, _, value = note.partition("：")
        if name := _FIELDS.get(squeeze(header)):
            fields[name] = _as_typed(value.strip())
            for own in note.split("\n"):
                last = [number for number, line in enumerate(lines) if line.strip() == own.strip()][-1:]
                lines = [line for number, line in enumerate(lines) if number not in last]
    return _as_typed("\n".join(lines)), fields


def _as_typed(text: str) -> str:
    """Without the apostrophe that the export put before it."""
    return text[1:] if cell(text[1:]) == text else text


def _wordings(entry: Entry, similar: Sequence[str]) -> tuple[Wording, ...]:
    """Those that the entry has stay, since a sheet from elsewhere knows nothing of what clerks have added."""
    known = [squeeze(question) for question in entry.questions]
    return (*entry.wordings, *(Wording(text) for text in similar if not any(squeeze(text) == each for each in known)))


def _date(written: str) -> date | None:
    if not squeeze(written) or written in WORDING["endless"]:
        return None
    try:
        match = _DATE.fullmatch(unicodedata.normalize("NFKC", written))
        # Two digits might be a month or a day, and 03/04/27 is another date in each country.
        year, month, day = map(int, match.groups() if match and len(match[1]) > 2 else ())
        return date(year + _REPUBLIC if year < 1000 else year, month, day)
    except ValueError as error:
        raise Refusal("date", text=written) from error
