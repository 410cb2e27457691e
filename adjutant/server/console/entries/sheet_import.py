"""Entries from a spreadsheet. All of it blocks."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence, Sized
from dataclasses import replace
from datetime import date
from pathlib import Path
from typing import Any

from adjutant.dialogue.entries.review import Standing
from adjutant.library.clauses import split
from adjutant.library.document import Article
from adjutant.library.entries.anchors import clause_text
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
from adjutant.library.entries.rows import read_sheet
from adjutant.reply import MOST_CHARACTERS, MOST_PASSAGES
from adjutant.server.console.entries.editing import Editor
from adjutant.server.console.entries.forms import ArticleForm
from adjutant.server.console.entries.refusals import WORDING, Refusal
from adjutant.server.console.entries.sheet_export import citation, code_of, title_of
from adjutant.server.console.spreadsheets import cell
from adjutant.text.terms import squeeze

MOST_SHEET_BYTES = 5 * 2**20
_FIELDS = {squeeze(header): name for name, headers in WORDING["headers"].items() for header in headers}
_DATE = re.compile(r"\D*(\d{2,4})\D+(\d{1,2})\D+(\d{1,2})(?:\D.*)?")
_REPUBLIC = 1911  # the year before its first
Key = tuple[str, frozenset[str]]


def imported(editor: Editor, file: Path) -> dict[str, Any]:
    """A row changes the entry with its code, or with its title and audience, or else is added.

    One that is refused is named, and the others are saved.
    """
    found = read_sheet(file)
    articles = [article for contents in found for article in contents.articles]
    if not any(article.questions for article in articles):
        raise Refusal("no_rows")
    if len(articles) > MOST_ENTRIES:
        raise Refusal("too_many", most=MOST_ENTRIES, wordings=MOST_WORDINGS)
    reading, refused = _Reading(editor, articles), []
    for article in articles:
        try:
            reading.take(article)
        except Refusal as refusal:
            refused.append({"question": article.label if article.questions else article.text[:40], "why": str(refusal)})
    editor.save_all([entry for entry, news in reading.taken.values() if news != "unchanged"])
    counts = dict.fromkeys(("added", "changed", "unchanged"), 0) | Counter(news for _, news in reading.taken.values())
    return counts | {"refused": refused, "warnings": [each.chinese for c in found for each in c.warnings]}


def _key(title: str, audience: Audience) -> Key:
    return squeeze(title), frozenset(title for titles in audience.values() for title in titles)


class _Reading:
    """Makes an entry of each row, as the library's reader gives it."""

    def __init__(self, editor: Editor, articles: Sequence[Article]) -> None:
        self._editor, self._contents, standings = editor, editor.catalogue.contents(), editor.standings()
        self._by_code = {code_of(standing.entry): standing for standing in standings}
        self._by_key = {_key(s.entry.title, s.entry.audience): s for s in standings if s.entry.title}
        self._users_words = [(squeeze(w.text), w.askers) for s in standings for w in s.entry.wordings if w.askers]
        # An empty cell clears an end date, and a sheet without that column does not.
        self._dated = any(_parted(article)[1].keys() & {"ends", "code"} for article in articles)
        self.taken: dict[object, tuple[Entry, str]] = {}

    def take(self, article: Article) -> None:
        if not article.questions:
            raise Refusal("no_question")
        (title, *similar), (text, fields) = map(_as_typed, article.questions), _parted(article)
        cited = fields["articles"].split(WORDING["between_articles"]) if fields.get("articles") else []
        if not (text or cited):
            raise Refusal("no_answer")
        audience, code = self._audience(fields.get("audience", "")), fields.get("code", "")
        coded = self._by_code.get(code)
        old = coded or self._by_key.get(_key(title, audience))
        # A copied row keeps its code, and is meant as another entry.
        old = None if old and code and old.entry.id in self.taken else old
        entry = old.entry if old else Entry(title)
        if old and coded:
            entry = replace(entry, title=entry.title if title == title_of(old) else title)
        if cited or not old or old.entry.articles or text.split() != old.text.split():
            entry = replace(entry, text="" if cited else text)
        ends = _date(fields.get("ends", "")) if self._dated else entry.ends
        entry = replace(entry, audience=audience, ends=ends, articles=self._articles(cited, old))
        entry = replace(entry, wordings=self._wordings(entry, similar))
        _check_sizes(entry)
        self._editor.check(entry)
        news = "added" if not old else "unchanged" if entry == old.entry else "changed"
        first, _ = self.taken.setdefault(entry.id or (_key(title, audience), code), (entry, news))
        if (first.text, first.articles) != (entry.text, entry.articles):
            raise Refusal("repeated")

    def _wordings(self, entry: Entry, similar: Sequence[str]) -> tuple[Wording, ...]:
        """Those that the entry has stay, since a sheet from elsewhere knows nothing of what clerks have added.

        An exported wording may come back in pieces, or in another row, and is then still its users' to erase.
        """
        known, added = [squeeze(wording.text) for wording in entry.wordings], []
        for text, words in ((text, squeeze(text)) for text in similar):
            if words != squeeze(entry.title) and not any(words in each for each in known):
                askers = {asker for theirs, askers in self._users_words if words in theirs for asker in askers}
                added.append(Wording(text, askers=tuple(sorted(askers))))
        return (*entry.wordings, *added)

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
        kept = dict(zip(map(citation, old.entry.articles, old.found), old.entry.articles, strict=True)) if old else {}
        return tuple(kept.get(each) or self._chosen(each) for each in cited)

    def _chosen(self, cited: str) -> Chosen:
        name, label, number, *_ = [*map(str.strip, cited.split(WORDING["within_article"])), "", ""]
        held = (a for document, read in self._contents[0] if document.name == name for a in read())
        article = next(
            (a for a in held if squeeze(a.label) == squeeze(label) and a.label.count("-") == label.count("-")), None
        )
        clauses = split(article.text) if article else []
        if not article or (number and number not in map(str, range(1, len(clauses) + 1))):
            raise Refusal("article", text=cited)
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


def _check_sizes(entry: Entry) -> None:
    sizes: list[tuple[Sized, int]] = [(wording.text, MOST_CHARACTERS) for wording in entry.wordings]
    sizes += [(entry.title, MOST_TITLE_CHARACTERS), (entry.text, MOST_TEXT_CHARACTERS)]
    if any(
        len(each) > most for each, most in [*sizes, (entry.wordings, MOST_WORDINGS), (entry.articles, MOST_PASSAGES)]
    ):
        raise Refusal("too_long", title=MOST_TITLE_CHARACTERS, answer=MOST_TEXT_CHARACTERS, wordings=MOST_WORDINGS)
