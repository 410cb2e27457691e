"""The documents that answer at present, as the console shows them. All of it blocks."""

from collections.abc import Callable, Iterable
from functools import cached_property, partial
from typing import Any

import sqlalchemy as sa

from adjutant.library import clauses
from adjutant.library.changes.keeping import has_older_reading
from adjutant.library.document import Article, Contents, Document
from adjutant.library.entries.anchors import clause_text
from adjutant.library.entries.following import Documents, documents_of
from adjutant.library.originals import Originals
from adjutant.library.store import Library
from adjutant.library.versions import Version, Versions, successor_of
from adjutant.search.snapshot import sample_documents
from adjutant.settings import Settings

Citation = tuple[str, str]  # a document's name and an article's label


class Catalogue:
    """The library or, while that is empty, the sample handbook."""

    def __init__(self, settings: Settings, database: sa.engine.Engine) -> None:
        self._settings = settings
        self._library = Library(database)
        self._versions = Versions(settings)
        self._originals = Originals(database)

    @cached_property
    def _sample(self) -> list[Contents]:
        return sample_documents(self._settings)

    def _readers(self) -> dict[str, Callable[[], Iterable[Article]]]:
        return {document.name: read for document, read in self.contents()[0]}

    def documents(self) -> dict[str, Any]:
        held, kept, files = self._library.edition().documents, self._versions.kept(), self._originals.digests()
        counts = self._library.article_counts()
        rows = [_document_json(document, counts.get(i, 0), files) for i, document in held.items()]
        rows = rows or [_document_json(contents.document, len(contents.articles), files) for contents in self._sample]
        successors = [document for document in held.values() if document.supersedes]
        return {
            "sample": not held,
            "documents": sorted(rows, key=lambda row: row["name"]),
            "versions": [_version_json(each, counts.get(each.document_id, 0), files, successors) for each in kept],
            "keep_days": self._settings.keep_versions_days,
        }

    def kept_articles(self, version_id: int) -> list[dict[str, Any]]:
        contents = self._versions.contents(self._versions.find(version_id))
        return [_article_json(contents.document.name, article) for article in contents.articles]

    def articles(self, name: str) -> list[dict[str, Any]] | None:
        """How a document was split, or None if there is none of that name."""
        read = self._readers().get(name)
        return [_article_json(name, article) for article in read()] if read else None

    def find(self, citations: Iterable[Citation]) -> dict[Citation, dict[str, Any]]:
        """The cited articles that exist, in the order given."""
        readers = self._readers()
        return {
            (name, label): _article_json(name, article)
            for name, label in dict.fromkeys(citations)
            if name in readers and (article := next((a for a in readers[name]() if a.label == label), None))
        }

    def contents(self) -> tuple[Documents, bool]:
        """The documents, and whether they are the sample's."""
        if documents := documents_of(self._library.edition()):
            return documents, False
        return [(contents.document, partial(tuple, contents.articles)) for contents in self._sample], True


def _document_json(document: Document, articles: int, files: set[str]) -> dict[str, Any]:
    """`files` are the digests of those that are kept."""
    original = document.original
    return {
        "name": document.name,
        "amended": document.amended,
        "url": document.url,
        "articles": articles,
        "official": bool(document.exported),
        "original": vars(original) if original and original.digest in files else None,
        "older": has_older_reading(document),
        "supersedes": [old.name for old in document.supersedes],
    }


def _version_json(version: Version, articles: int, files: set[str], successors: list[Document]) -> dict[str, Any]:
    names = {"name": version.name, "then": version.document.name, "by": successor_of(version, successors)}
    own = {"version": version.id, "reason": version.reason, "retired": version.retired, "expires": version.expires}
    return _document_json(version.document, articles, files) | own | names


def _article_json(document: str, article: Article) -> dict[str, Any]:
    text = article.text
    split = [{"own": text[slice(*c.own)], "quoted": clause_text(text, c)} for c in clauses.split(text)]
    place = {"document": document, "article": article.label, "heading": article.heading, "page": article.page}
    return place | {"text": text, "notice": article.notice, "clauses": split}
