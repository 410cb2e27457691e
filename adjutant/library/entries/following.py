"""Following an entry's articles through the library's changes."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

import sqlalchemy as sa

from adjutant.library.document import Article, Document
from adjutant.library.entries.anchors import Anchor, Successor, by_clause, follow
from adjutant.library.entries.entry import Chosen
from adjutant.library.entries.store import Entries
from adjutant.library.store import Edition, Library
from adjutant.text.terms import squeeze

# Each document, with a way to read its articles.
Documents = Sequence[tuple[Document, Callable[[], Sequence[Article]]]]


def documents_of(edition: Edition) -> Documents:
    return [(document, partial(edition.articles, i)) for i, document in edition.documents.items()]


def locate(chosen: Chosen, documents: Documents, sample: bool = False) -> Successor | None:
    """In the document of the same name or, if that has changed, of the same source."""
    name, source = squeeze(chosen.document), chosen.anchor and chosen.anchor.source
    held = [pair for pair in documents if pair[0].name == chosen.document]
    held = held or [pair for pair in documents if pair[0].source == source or squeeze(pair[0].name) == name]
    finds = filter(None, (_found_in(chosen, document, read(), sample) for document, read in held))
    return max(finds, key=lambda found: found.intact, default=None)


def _found_in(chosen: Chosen, document: Document, articles: Sequence[Article], sample: bool) -> Successor | None:
    if chosen.anchor:
        return follow(chosen.anchor, chosen.clause, document, articles)
    if holder := by_clause(chosen.article, chosen.clause, articles):
        return follow(Anchor.of(document, holder), chosen.clause, document, articles)
    # A label alone proves nothing, except in the sample handbook, which has no versions.
    labelled = ((i, article) for i, article in enumerate(articles) if article.label == chosen.article)
    return next((Successor(document, article, i, sample) for i, article in labelled), None)


def forget_erased_text(database: sa.engine.Engine) -> None:
    """Take the wording of erased versions out of the entries that were made on them."""
    entries, library = Entries(database), Library(database)
    documents = documents_of(library.edition())

    def forgetting(chosen: Chosen) -> Chosen:
        if chosen.anchor is None or not chosen.anchor.text or library.stores(chosen.anchor.text):
            return chosen
        found = locate(chosen, documents)
        if found and found.intact:
            articles = next(read() for document, read in documents if document == found.document)
            return replace(chosen, anchor=Anchor.of(found.document, found.article, articles))
        return replace(chosen, anchor=chosen.anchor.without_text(), clause="")

    for entry in entries.all(with_undone=True):
        if (articles := tuple(map(forgetting, entry.articles))) != entry.articles:
            entries.save([replace(entry, articles=articles)])
