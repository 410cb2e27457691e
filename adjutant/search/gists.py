"""Gists: what an article settles, in everyday words. They are searched and name options, but never answer."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TypeVar

from adjutant.datafiles import read_jsonl
from adjutant.errors import AdjutantError
from adjutant.library.document import Article
from adjutant.library.store import Edition
from adjutant.library.written_gists import WrittenGists, wording_digest
from adjutant.settings import Settings
from adjutant.storage.database import open_database
from adjutant.text.terms import squeeze

T = TypeVar("T")


@dataclass(frozen=True)
class Gist:
    """A title for an article, and questions that it answers."""

    title: str
    questions: tuple[str, ...]

    @property
    def phrases(self) -> tuple[str, ...]:
        return (self.title, *self.questions)


@dataclass(frozen=True)
class Gists:
    """A gist with a digest is tied to its article's wording: it follows a renumbering, and lapses on an amendment."""

    by_document: Mapping[str, Mapping[str, Gist]] = field(default_factory=dict)
    aliases: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    version: str = ""  # of the project's files; the written ones change only with the edition
    written: Mapping[str, Mapping[str, Gist]] = field(default_factory=dict)

    @classmethod
    def load(cls, folder: Path) -> "Gists":
        by_document: dict[str, dict[str, Gist]] = {}
        aliases: dict[str, tuple[str, ...]] = {}
        version = hashlib.sha256()
        for path in sorted(folder.glob("*.jsonl")):
            version.update(path.read_bytes())
            for row in read_jsonl(path):
                try:
                    if "aliases" in row:
                        aliases[row["document"]] = tuple(row["aliases"])
                    else:
                        key = row.get("digest") or squeeze(row["article"])
                        by_document.setdefault(row["document"], {})[key] = Gist(row["title"], tuple(row["questions"]))
                except KeyError as error:
                    raise AdjutantError(f"{path}: {row} lacks the field {error}. See docs/gists.md.") from error
        return cls(by_document, aliases, version.hexdigest())

    def with_written(self, settings: Settings, edition: Edition) -> "Gists":
        """These, which follow a renaming, and for other articles the ones that `adjutant gists` wrote."""
        written: dict[str, dict[str, Gist]] = {}
        for row in WrittenGists(open_database(settings)).of_edition(edition.number, edition.documents):
            written.setdefault(row.document, {})[row.digest] = Gist(row.title, tuple(row.questions))

        def following(own: Mapping[str, T]) -> dict[str, T]:
            return {**{new: own[old] for old, new in edition.renamed.items() if old in own}, **own}

        return replace(self, by_document=following(self.by_document), aliases=following(self.aliases), written=written)

    def any_in(self, document: str) -> bool:
        return document in self.by_document or document in self.written

    def agree(self, other: "Gists", document: str) -> bool:
        """Whether both have the same for this document."""
        pairs = (self.by_document, other.by_document), (self.aliases, other.aliases), (self.written, other.written)
        return all(own.get(document) == theirs.get(document) for own, theirs in pairs)

    def of(self, document: str, article: Article) -> Gist | None:
        if not self.any_in(document):
            return None
        own, written = self.by_document.get(document, {}), self.written.get(document, {})
        digest = wording_digest(article)
        return own.get(digest) or own.get(squeeze(article.label)) or written.get(digest)
