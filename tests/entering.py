"""Entries, as a clerk would have saved them."""

from adjutant.library.entries.anchors import Anchor
from adjutant.library.entries.entry import Chosen, Entry, Wording
from adjutant.library.entries.store import Entries
from adjutant.library.store import Library


def enter(database, *wordings, cites=(), askers=(), **fields):
    """Each of `cites` is a document's name and a label, and perhaps a clause. Returns the entry's id."""
    articles = tuple(_chosen(Library(database).edition(), *citation) for citation in cites)
    wordings = tuple(Wording(text, askers=tuple(askers)) for text in wordings)
    return Entries(database).save([Entry(wordings=wordings, articles=articles, **fields)])[0]


def _chosen(edition, name, label, clause=""):
    ((document, articles),) = [(d, edition.articles(i)) for i, d in edition.documents.items() if d.name == name]
    (article,) = [article for article in articles if article.label == label]
    return Chosen(name, label, clause, Anchor.of(document, article, articles))
