"""Following a correction's article through the library's changes."""

from collections.abc import Callable, Sequence
from functools import partial

import sqlalchemy as sa

from adjutant.library.corrections.anchors import Anchor, Successor, by_clause, follow
from adjutant.library.corrections.store import Correction, Corrections
from adjutant.library.document import Article, Document
from adjutant.library.store import Edition, Library
from adjutant.text.terms import squeeze

# Each document, with a way to read its articles.
Documents = Sequence[tuple[Document, Callable[[], Sequence[Article]]]]


def documents_of(edition: Edition) -> Documents:
    return [(document, partial(edition.articles, i)) for i, document in edition.documents.items()]


def locate(correction: Correction, documents: Documents, sample: bool = False) -> Successor | None:
    """In the document of the same name or, if that has changed, of the same source."""
    name, source = squeeze(correction.document), correction.anchor and correction.anchor.source
    held = [pair for pair in documents if pair[0].name == correction.document]
    held = held or [pair for pair in documents if pair[0].source == source or squeeze(pair[0].name) == name]
    finds = filter(None, (_found_in(correction, document, read(), sample) for document, read in held))
    return max(finds, key=lambda found: found.intact, default=None)


def _found_in(
    correction: Correction, document: Document, articles: Sequence[Article], sample: bool
) -> Successor | None:
    if correction.anchor:
        return follow(correction.anchor, correction.text, document, articles)
    if holder := by_clause(correction.article, correction.text, articles):
        return follow(Anchor.of(document, holder), correction.text, document, articles)
    # A label alone proves nothing, except in the sample handbook, which has no versions.
    labelled = ((i, article) for i, article in enumerate(articles) if article.label == correction.article)
    return next((Successor(document, article, i, sample) for i, article in labelled), None)


def forget_erased_text(database: sa.engine.Engine) -> None:
    """Take the wording of erased versions out of the corrections that were made on them."""
    corrections, library = Corrections(database), Library(database)
    documents = documents_of(library.edition())
    for correction in corrections.all(with_undone=True):
        anchor = correction.anchor
        if anchor is None or not anchor.text or library.stores(anchor.text):
            continue
        found = locate(correction, documents)
        if found and found.intact:
            articles = next(read() for document, read in documents if document == found.document)
            corrections.change(correction.id, anchor=Anchor.of(found.document, found.article, articles))
        else:
            corrections.change(correction.id, anchor=anchor.without_text(), text="")
