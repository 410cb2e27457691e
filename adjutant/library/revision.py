"""Working out what an import changes: which documents are new, which replace others, and which clash."""

from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Literal

from adjutant.library.document import Contents, Document
from adjutant.library.readers.files import Fault, Unreadable
from adjutant.library.store import Edition, digest

# What to do with a document whose title another file already has.
SameTitle = Literal["refuse", "replace", "keep"]


@dataclass(frozen=True)
class Refusal:
    file: str
    cause: str
    kind: Fault


@dataclass(frozen=True)
class Report:
    """Documents by name. `outdated` ones were left alone, because the library has them from a newer export."""

    added: list[str] = field(default_factory=list)
    changed: list[str] = field(default_factory=list)
    unchanged: list[str] = field(default_factory=list)
    removed: list[str] = field(default_factory=list)
    outdated: list[str] = field(default_factory=list)
    refused: list[Refusal] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)  # files in a folder that are not documents


class Revision:
    """The next edition, as it takes shape: `kept` documents by id, and `new` ones that are still to be stored."""

    def __init__(self, edition: Edition) -> None:
        self.edition = edition
        self.report = Report()
        self.kept = {document.name: document_id for document_id, document in edition.documents.items()}
        self.new: dict[str, Contents] = {}
        self._imported: set[str] = set()

    def remove(self, name: str) -> None:
        self.kept.pop(name, None)
        self.new.pop(name, None)
        self.report.removed.append(name)

    def take(self, found: list[Contents], same_title: SameTitle) -> None:
        """One file's documents, in place of all that came from the same sources. Raises before changing anything."""
        held = {name: self.edition.documents[i] for name, i in self.kept.items()}
        held |= {name: contents.document for name, contents in self.new.items()}
        dates = {document.source: document.exported or "" for document in held.values()}
        current = [c for c in found if (c.document.exported or "") >= dates.get(c.document.source, "")]
        sources = {contents.document.source for contents in current}
        live = [self._named(contents, held, sources, same_title) for contents in current if contents.articles]
        names = {contents.document.name for contents in live}
        self.report.outdated.extend(c.document.name for c in found if c.document.source not in sources)
        for name, document in held.items():
            if document.source in sources and name not in names:
                self.remove(name)
        for contents in live:
            self._put(contents, held.get(contents.document.name))

    def _named(self, contents: Contents, held: dict[str, Document], sources: set[str], choice: SameTitle) -> Contents:
        """The document under a name that it may take."""
        document = contents.document
        other = held.get(document.name)
        qualified = f"{document.name}（{Path(document.source).name}）"
        renamed = replace(contents, document=replace(document, name=qualified))
        if qualified in held and held[qualified].source == document.source:
            return renamed
        if other is None or other.source in sources or self._same(contents):
            return contents
        if other.exported and document.exported:
            return contents  # the Ministry has given the name to a successor
        if choice == "keep" and qualified not in held:
            return renamed
        if choice == "replace" and document.name not in self._imported:
            return contents
        raise Unreadable(
            "same_title",
            f"its title, {document.name}, is that of a different document, from {other.source}. "
            "Use --same-title replace if this is its new version, or --same-title keep to have both; or retitle one.",
        )

    def _same(self, contents: Contents) -> bool:
        """Whether the document of this name says the same, wherever it came from."""
        name = contents.document.name
        if name in self.new:
            return digest(self.new[name]) == digest(contents)
        return name in self.kept and self.edition.digests[self.kept[name]] == digest(contents)

    def _put(self, contents: Contents, before: Document | None) -> None:
        name, same = contents.document.name, self._same(contents)
        if name not in self._imported:
            (self.report.unchanged if same else self.report.changed if before else self.report.added).append(name)
        elif same:
            return  # a second copy in one import: the first stays its source
        self._imported.add(name)
        # An unchanged document is stored again when its file has moved, or its export's date has.
        if not same or before != contents.document:
            self.kept.pop(name, None)
            self.new[name] = contents
