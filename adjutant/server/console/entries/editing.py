"""Making and changing entries, by the rules that the assistant applies them by. All of it blocks."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from rapidfuzz import fuzz

from adjutant.dialogue.entries.review import Reviewer, Standing
from adjutant.library.entries.anchors import Anchor, Successor, holding
from adjutant.library.entries.entry import MOST_ENTRIES, MOST_WORDINGS, Audience, Chosen, Entry, Wording
from adjutant.library.entries.following import Documents
from adjutant.library.entries.store import Entries, Overtaken
from adjutant.server.console.audiences import Audiences
from adjutant.server.console.catalogue import Catalogue
from adjutant.server.console.entries.forms import ArticleForm, Attachment, EntryForm
from adjutant.server.console.entries.refusals import WORDING, Refusal
from adjutant.server.context import Context

# An edited wording that is this like the original is still that user's words.
_LEAST_LIKENESS = 70


class Editor:
    """What the console does with entries."""

    def __init__(self, context: Context, catalogue: Catalogue) -> None:
        self.store = Entries(context.database)
        self.catalogue = catalogue
        self._audiences = Audiences(context.settings.data, context.log)
        self.reviewer = Reviewer(context.settings.data, self._audiences.facets)

    def standings(self, with_undone: bool = False) -> list[Standing]:
        return self.reviewer.review(self.store.all(with_undone), *self.catalogue.contents())

    def choices(self, wordings: list[str]) -> dict[str, Any]:
        """The statuses that an entry can be for, and those of the users who asked in these words."""
        facets = {name: list(facet.values) for name, facet in self.reviewer.facets.items()}
        return {"facets": facets, "audience": self._audience_of(wordings)}

    def save(self, form: EntryForm) -> Entry:
        old = self._standing(form.id) if form.id else None
        entry = replace(old.entry, stamp=form.stamp) if old else Entry(kind=form.kind)
        if entry.kind != form.kind:
            raise Refusal("overtaken")
        entry = replace(entry, title=form.title, text=form.text)
        if entry.kind == "answer":
            articles = [self._kept(entry, a.kept) if a.kept is not None else self.chosen(a) for a in form.articles]
            audience = self._audience_of(form.originals or form.wordings) if form.audience is None else form.audience
            wordings = self._wordings(entry, form.wordings, form.originals)
            entry = replace(entry, articles=tuple(articles), wordings=wordings, audience=audience, ends=form.ends)
            # A sheet's row whose text the clerk left alone goes on following its sheet.
            if old and entry.row and not old.entry.text and not old.entry.articles and entry.text == old.text:
                entry = replace(entry, text="")
            self.check(entry)
        return replace(entry, id=self.save_all([entry])[0])

    def attach(self, form: Attachment) -> Entry:
        entry = self._standing(form.id).entry
        texts = [*(wording.text for wording in entry.wordings), *form.wordings]
        entry = replace(entry, wordings=self._wordings(entry, texts, form.originals))
        self.check(entry)
        return replace(entry, id=self.save_all([entry])[0])

    def save_all(self, entries: Sequence[Entry]) -> list[int]:
        new = sum(entry.id <= 0 for entry in entries)
        too_many = new and new + len(self.store.all()) > MOST_ENTRIES
        if too_many or any(len(entry.wordings) > MOST_WORDINGS for entry in entries):
            raise Refusal("too_many", most=MOST_ENTRIES, wordings=MOST_WORDINGS)
        try:
            return self.store.save(entries)
        except Overtaken as error:
            raise Refusal("overtaken") from error

    def check(self, entry: Entry) -> None:
        """Refuse an entry with a status that nobody has, or a wording that could never reach it."""
        known = {(name, title) for name, facet in self.reviewer.facets.items() for title in facet.values}
        for name, title in ((name, title) for name, titles in entry.audience.items() for title in titles):
            if (name, title) not in known:
                raise self.unknown_status(title)
        for asking in self.reviewer.askings(entry):
            if asking.fault:
                raise Refusal(asking.fault, text=asking.text)

    def unknown_status(self, title: str) -> Refusal:
        titles = (title for facet in self.reviewer.facets.values() for title in facet.values)
        return Refusal("status", text=title, statuses=WORDING["between_statuses"].join(titles))

    def as_asked(self, entry: Entry, question: str) -> str:
        """The question as one of the entry's audience would put it."""
        facets, said = self.reviewer.facets, self.reviewer.said(question)
        words = [
            next(value.word for value in facets[name].values.values() if value.title in titles)
            for name, titles in entry.audience.items()
            if name not in said
        ]
        return " ".join([*words, question])

    def chosen(self, form: ArticleForm, contents: tuple[Documents, bool] | None = None) -> Chosen:
        documents, sample = contents or self.catalogue.contents()
        for document, articles in ((d, read()) for d, read in documents if d.name == form.document):
            for position, article in enumerate(articles):
                if article.label != form.article or form.whole not in ("", article.text.strip()):
                    continue
                if (clauses := holding(article, form.text)) or not form.text:
                    clause = Successor(document, article, position, True, clauses).quoted if clauses else ""
                    anchor = None if sample else Anchor.of(document, article, articles)
                    return Chosen(document.name, article.label, clause, anchor)
        raise Refusal("article", text=f"{form.document} {form.article}")

    def _standing(self, entry_id: int) -> Standing:
        slang = (Standing(entry, (), {}, (), None) for entry in self.store.all() if entry.kind == "slang")
        for standing in (*self.standings(), *slang):
            if standing.entry.id == entry_id:
                return standing
        raise Refusal("overtaken")

    def _kept(self, entry: Entry, position: int) -> Chosen:
        if position >= len(entry.articles):
            raise Refusal("overtaken")
        return entry.articles[position]

    def _wordings(self, entry: Entry, texts: Sequence[str], originals: Sequence[str]) -> tuple[Wording, ...]:
        """Each new one knows whose words it is, so that erasing those users erases it."""
        kept = {wording.text: wording for wording in entry.wordings}
        new = [text for text in texts if text not in kept]
        asking = self._audiences.asking([*new, *originals]) if new else {}
        sources = {original: {turn.conversation for turn in asking[original]} for original in originals if new}
        sources |= {text: set(wording.askers) for text, wording in kept.items() if text not in texts}
        for text in new:
            like = (users for source, users in sources.items() if fuzz.partial_ratio(source, text) >= _LEAST_LIKENESS)
            askers = {turn.conversation for turn in asking[text]} or set[str]().union(*like)
            kept[text] = Wording(text, askers=tuple(sorted(askers)))
        return tuple(kept[text] for text in dict.fromkeys(texts))

    def _audience_of(self, wordings: list[str]) -> Audience:
        audience: dict[str, set[str]] = {}
        for wording, turns in (self._audiences.asking(wordings) if wordings else {}).items():
            for name, titles in {**self._audiences.of(turns), **self.reviewer.said(wording)}.items():
                audience.setdefault(name, set()).update(titles)
        return {name: sorted(titles) for name, titles in audience.items()}
