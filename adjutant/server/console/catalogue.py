"""The documents that answer at present, as the console shows them. All of it blocks."""

from collections.abc import Callable, Iterable
from functools import cached_property, partial
from typing import Any

import sqlalchemy as sa

from adjutant.library import clauses
from adjutant.library.document import Article, Contents, Document
from adjutant.library.entries.anchors import clause_text
from adjutant.library.entries.following import Documents, documents_of
from adjutant.library.store import Library
from adjutant.library.versions import Version, Versions
from adjutant.search.snapshot import sample_documents
from adjutant.settings import Settings

Citation = tuple[str, str]  # a document's name and an article's label


class Catalogue:
    """The library or, while that is empty, the sample handbook."""

    def __init__(self, settings: Settings, database: sa.engine.Engine) -> None:
        self._settings = settings
        self._library = Library(database)
        self._versions = Versions(settings)

    @cached_property
    def _sample(self) -> list[Contents]:
        return sample_documents(self._settings)

    def _readers(self) -> dict[str, Callable[[], Iterable[Article]]]:
        return {document.name: read for document, read in self.contents()[0]}

    def documents(self) -> dict[str, Any]:
        held, counts = self._library.edition().documents, self._library.article_counts()
        rows = [_document_json(document, counts.get(i, 0)) for i, document in held.items()]
        rows = rows or [_document_json(contents.document, len(contents.articles)) for contents in self._sample]
        return {
            "sample": not held,
            "documents": sorted(rows, key=lambda row: row["name"]),
            "versions": [_version_json(kept, counts.get(kept.document_id, 0)) for kept in self._versions.kept()],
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


def _document_json(document: Document, articles: int) -> dict[str, Any]:
    return {"name": document.name, "amended": document.amended, "url": document.url, "articles": articles}


def _version_json(version: Version, articles: int) -> dict[str, Any]:
    times = {"retired": f"{version.retired:%Y-%m-%dT%H:%M:%S}Z", "expires": f"{version.expires:%Y-%m-%dT%H:%M:%S}Z"}
    return _document_json(version.document, articles) | {"version": version.id, "reason": version.reason} | times


def _article_json(document: str, article: Article) -> dict[str, Any]:
    text = article.text
    split = [{"own": text[slice(*c.own)], "quoted": clause_text(text, c)} for c in clauses.split(text)]
    place = {"document": document, "article": article.label, "heading": article.heading}
    return place | {"text": text, "notice": article.notice, "clauses": split}
