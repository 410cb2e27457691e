"""What a change did to one document, and how that is shown."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from typing import Any, Literal

from adjutant.library.clauses import Span
from adjutant.library.document import Article
from adjutant.library.history.marking import marks
from adjutant.library.history.matching import ArticleChange

Fate = Literal["changed", "repealed", "superseded", "removed", "added"]


@dataclass(frozen=True)
class Counts:
    """Of articles. Those of a removed document count as `repealed`."""

    added: int = 0
    changed: int = 0
    repealed: int = 0
    renumbered: int = 0

    @classmethod
    def of(cls, changes: Iterable[ArticleChange]) -> "Counts":
        return cls(**Counter(str(change.how) for change in changes))

    @classmethod
    def total(cls, parts: Iterable["Counts"]) -> "Counts":
        return cls(*map(sum, zip(*(vars(part).values() for part in parts), strict=True)))

    def __bool__(self) -> bool:
        return any(vars(self).values())


@dataclass(frozen=True)
class DocumentChange:
    """It holds no text of the document: `old` and `new` are digests, by which that is found while it is kept."""

    name: str
    how: Fate
    counts: Counts
    old: str | None = None
    new: str | None = None
    formerly: str | None = None  # its name before, if that was another

    def as_json(self) -> dict[str, Any]:
        return {"name": self.name, "how": self.how, "formerly": self.formerly, "counts": asdict(self.counts)}


@dataclass(frozen=True)
class Comparison:
    """A document's change with its articles, which are None where either version is no longer kept."""

    document: DocumentChange
    articles: list[ArticleChange] | None


def side_by_side(change: ArticleChange) -> dict[str, Any]:
    """As JSON, with the changed words marked."""
    old, new = change.old, change.new
    lost, gained = marks(old.text, new.text) if old and new and change.how == "changed" else ([], [])
    return {"how": change.how, "old": _side(old, lost), "new": _side(new, gained)}


def _side(article: Article | None, spans: list[Span]) -> dict[str, Any] | None:
    return {"label": article.label, "text": article.text, "marks": spans} if article else None
