"""Working out what an import changes: which documents are new, which replace others, and which clash."""

from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path

from adjutant.library.cautions import Caution
from adjutant.library.document import Contents, Document
from adjutant.library.options import SameTitle
from adjutant.library.readers import read
from adjutant.library.readers.files import Fault, Unreadable
from adjutant.library.store import Library, digest


@dataclass(frozen=True)
class Refusal:
    """A file that changed nothing. The other fields are those of `Unreadable`."""

    file: str
    cause: str
    kind: Fault
    chinese: str = ""


@dataclass(frozen=True)
class FileWarning:
    """A file that went in, though not all of it, or not with certainty."""

    file: str
    caution: Caution


@dataclass(frozen=True)
class Report:
    """Documents by name. `outdated` ones were left alone, because the library has a newer export's word on them."""

    added: list[str] = field(default_factory=list)
    changed: list[str] = field(default_factory=list)
    unchanged: list[str] = field(default_factory=list)
    removed: list[str] = field(default_factory=list)
    outdated: list[str] = field(default_factory=list)
    refused: list[Refusal] = field(default_factory=list)
    warnings: list[FileWarning] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)  # files in a folder that are not documents


class Revision:
    """The next edition, as it takes shape: `kept` documents by id, and `new` ones that are still to be stored."""

    def __init__(self, library: Library) -> None:
        self.edition = library.edition()
        self.report = Report()
        self.kept = {document.name: document_id for document_id, document in self.edition.documents.items()}
        self.new: dict[str, Contents] = {}
        self.repeals = library.repeals(self.edition)
        self._repeals_before = dict(self.repeals)
        self._imported: set[str] = set()
        self._names_in = cache(_names_in)

    @property
    def changes(self) -> bool:
        return bool(self.new or self.report.removed) or self.repeals != self._repeals_before

    def remove(self, name: str) -> None:
        self.kept.pop(name, None)
        self.new.pop(name, None)
        self.report.removed.append(name)

    def take(self, found: list[Contents], same_title: SameTitle) -> None:
        """One file's documents, in place of all that came from the same sources. Raises before changing anything."""
        held = {name: self.edition.documents[i] for name, i in self.kept.items()}
        held |= {name: contents.document for name, contents in self.new.items()}
        dates = self.repeals | {document.source: document.exported or "" for document in held.values()}
        current = [c for c in found if not _outdated(c, dates, held.get(c.document.name))]
        sources = {contents.document.source for contents in current}
        live: dict[str, Contents] = {}
        for contents in filter(lambda contents: contents.articles, current):
            named = self._named(contents, held, sources, same_title)
            if live.get(named.document.name, named).document.source != named.document.source:
                named = _qualified(contents)
            live[named.document.name] = named
        self.report.outdated.extend(c.document.name for c in found if c.articles and c.document.source not in sources)
        self.repeals |= {c.document.source: c.document.exported or "" for c in current if c.repealed}
        for name, document in held.items():
            if document.source in sources and name not in live:
                self.remove(name)
        for name, contents in live.items():
            self._put(contents, held.get(name))

    def _named(self, contents: Contents, held: dict[str, Document], sources: set[str], choice: SameTitle) -> Contents:
        """The document under a name that it may take."""
        document, renamed = contents.document, _qualified(contents)
        other, qualified = held.get(document.name), renamed.document.name
        if qualified in held and held[qualified].source == document.source:
            return renamed
        if other is None or other.source in sources or self._same(contents):
            return contents
        if other.exported and document.exported:
            # Either both are in force, or the Ministry has given the name to a successor.
            return renamed if other.exported == document.exported else contents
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
        elif name in self.report.unchanged:  # as a copy of its old version made it seem
            self.report.unchanged.remove(name)
            self.report.changed.append(name)
        self._imported.add(name)
        if same and before and before.source != contents.document.source and name in self._names_in(before.source):
            return  # a copy and not a move, since the original is still there
        # An unchanged document is stored again when its file has moved, or its export's date has.
        if not same or before != contents.document:
            self.kept.pop(name, None)
            self.new[name] = contents


def _outdated(contents: Contents, dates: dict[str, str], namesake: Document | None) -> bool:
    """Whether a newer export has spoken of this regulation, or has given its name to another."""
    exported = contents.document.exported
    taken = namesake.exported if namesake and contents.articles else None
    return exported is not None and exported < max(dates.get(contents.document.source, ""), taken or "")


def _qualified(contents: Contents) -> Contents:
    """Named also by its file, or by the Ministry's code."""
    document = contents.document
    origin = Path(document.source.removeprefix("moj:")).name
    return replace(contents, document=replace(document, name=f"{document.name}（{origin}）"))


def _names_in(source: str) -> set[str]:
    try:
        return {contents.document.name for contents in read(Path(source))}
    except Unreadable:
        return set()
