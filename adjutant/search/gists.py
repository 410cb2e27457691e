"""Gists: what an article settles, in everyday words. They are searched and name options, but never answer."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from adjutant.datafiles import read_jsonl
from adjutant.errors import AdjutantError
from adjutant.library.document import Article
from adjutant.text.terms import squeeze


@dataclass(frozen=True)
class Gist:
    title: str
    questions: tuple[str, ...]

    @property
    def phrases(self) -> tuple[str, ...]:
        return (self.title, *self.questions)


def wording_digest(article: Article) -> str:
    return hashlib.sha256(squeeze(article.text).encode()).hexdigest()[:8]


@dataclass(frozen=True)
class Gists:
    """A gist with a digest is tied to its article's wording: it follows a renumbering, and lapses on an amendment."""

    by_document: Mapping[str, Mapping[str, Gist]] = field(default_factory=dict)
    aliases: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    version: str = ""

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
                    raise AdjutantError(f"{path}: {row} lacks the field {error}. See docs/answering.md.") from error
        return cls(by_document, aliases, version.hexdigest())

    def of(self, document: str, article: Article) -> Gist | None:
        gists = self.by_document.get(document)
        return (gists.get(wording_digest(article)) or gists.get(squeeze(article.label))) if gists else None
