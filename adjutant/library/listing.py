"""Looking at what the library holds."""

from difflib import get_close_matches

from adjutant.library.document import Contents, Document
from adjutant.library.store import Edition, Library
from adjutant.library.versions import NotInLibrary
from adjutant.settings import Settings
from adjutant.storage.database import open_database


def list_documents(settings: Settings) -> list[tuple[Document, int]]:
    """The documents that answer, by name, each with its number of articles."""
    library = Library(open_database(settings))
    documents, counts = library.edition().documents, library.article_counts()
    return sorted(((document, counts[i]) for i, document in documents.items()), key=lambda row: row[0].name)


def stored_contents(settings: Settings, name: str) -> Contents:
    edition = Library(open_database(settings)).edition()
    document_id = find_document(edition, name)
    return Contents(edition.documents[document_id], edition.articles(document_id))


def find_document(edition: Edition, name: str) -> int:
    ids = {document.name: document_id for document_id, document in edition.documents.items()}
    if name not in ids:
        near = get_close_matches(name, ids)
        hint = f"Did you mean {' or '.join(near)}?" if near else "`adjutant documents list` gives the names."
        raise NotInLibrary(f"The library has no document named {name}. {hint}")
    return ids[name]
