"""Finding an article again by its text, in a version of its document that may number it otherwise."""

import hashlib
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from rapidfuzz import fuzz

from adjutant.library.clauses import Clause, split
from adjutant.library.document import Article, Document
from adjutant.text.list_marks import without_mark
from adjutant.text.normalise import fold
from adjutant.text.terms import spell

_NUMBER = r"[\d〇零一二三四五六七八九十百千壹贰参叁肆伍陆柒捌玖拾]+"
# In folded text, at the start of a line or of a part of a heading.
_NUMBERING = re.compile(
    rf"第 ?{_NUMBER}(?:-\d+)? ?[编章节款目条点项页段列](?:之{_NUMBER})?"
    rf"|(?:^|(?<= ))(?:q|问)?\(?{_NUMBER}(?:\.\d+)*(?:[、:) ]|\.(?!\d)|$)"
)
_LEAST_LIKENESS, _SAME = 50, 100


@dataclass(frozen=True)
class Anchor:
    """An article as it read when it was chosen."""

    source: str  # of its document, which outlasts a change of name
    heading: str
    label: str
    text: str
    digest: str = ""  # in place of the text, once that version has been erased
    rival: float = 0  # how like it the likest other article was, out of 100

    @classmethod
    def of(cls, document: Document, article: Article, articles: Iterable[Article] = ()) -> "Anchor":
        """`articles` are those of its document."""
        anchor = cls(document.source, article.heading, article.label, article.text)
        others = (_likeness(anchor, other.text) for other in articles if other != article)
        return replace(anchor, rival=max(others, default=0))

    def without_text(self) -> "Anchor":
        return replace(self, text="", digest=_digest(self.text))


@dataclass(frozen=True)
class Successor:
    """The article that has taken the chosen one's place. Only one that is `intact` still says what was chosen."""

    document: Document
    article: Article
    position: int
    intact: bool
    clauses: tuple[int, ...] = ()  # none means the whole article

    @property
    def quoted(self) -> str:
        text = self.article.text
        return clause_text(text, split(text)[self.clauses[0]]) if self.clauses else text


def follow(anchor: Anchor, clause: str, document: Document, articles: Sequence[Article]) -> Successor | None:
    """`clause` is the part of the article that was chosen, or empty for all of it."""
    # Two chapters, or two questions of a sheet, may hold the same sentence and mean different things by it.
    heading, label = _unnumbered(anchor.heading), _unnumbered(anchor.label)
    positions = [i for i, a in enumerate(articles) if _unnumbered(a.heading) == heading] or range(len(articles))
    named = [i for i in positions if _unnumbered(articles[i].label) == label]
    likeness = {i: _likeness(anchor, articles[i].text) for i in named or positions}
    position = max(likeness, key=lambda i: (likeness[i], articles[i].label == anchor.label), default=None)
    if position is None or (likeness[position] < _LEAST_LIKENESS and not (label and named)):
        return None
    article = articles[position]
    clauses = holding(article, clause)
    # A sister article may hold the same clause, and must not be taken for this one amended.
    amended = bool(clauses) and likeness[position] > (anchor.rival + _SAME) / 2
    intact = bool(named or not label) and (likeness[position] == _SAME or amended)
    return Successor(document, article, position, intact, clauses)


def holding(article: Article, quoted: str) -> tuple[int, ...]:
    """The clause of the article that reads as `quoted` with its lead-in, whatever its item number."""
    wanted = _words(quoted)
    clauses = split(article.text) if wanted else []
    return tuple(i for i, clause in enumerate(clauses) if _words(clause_text(article.text, clause)) == wanted)[:1]


def clause_text(text: str, clause: Clause) -> str:
    """A clause with what it needs, in the form in which an entry keeps it."""
    return "\n".join(text[start:end].strip() for start, end in sorted(clause.spans))


def by_clause(label: str, clause: str, articles: Iterable[Article]) -> Article | None:
    """For a choice that has no anchor: the one article that holds its clause, or that of the same label."""
    holders = [article for article in articles if holding(article, clause)]
    return holders[0] if len(holders) == 1 else next((a for a in holders if a.label == label), None)


def _likeness(anchor: Anchor, text: str) -> float:
    if anchor.digest:
        return _SAME if _digest(text) == anchor.digest else 0
    return fuzz.ratio(_words(anchor.text), _words(text))


def _digest(text: str) -> str:
    return hashlib.sha256(_words(text).encode()).hexdigest()


@lru_cache(maxsize=8192)
def _words(text: str) -> str:
    return spell("\n".join(without_mark(line.strip()) for line in text.splitlines())).replace("|", "")


@lru_cache(maxsize=8192)
def _unnumbered(label: str) -> str:
    return _words(_NUMBERING.sub("", fold(label)))
