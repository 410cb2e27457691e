"""An entry: one of the unit's own answers, with the wordings that ask for it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime, timedelta
from typing import Literal

from adjutant.library.entries.anchors import Anchor

Audience = Mapping[str, Sequence[str]]  # facet name to value titles; empty for anyone

MOST_ENTRIES = 5000
MOST_WORDINGS = 200
MOST_TITLE_CHARACTERS = 200
MOST_TEXT_CHARACTERS = 2000
_LONGEST_OPENING = 24
_TAIWAN = timedelta(hours=8)


@dataclass(frozen=True)
class Wording:
    """Another way to ask. It is often a user's own sentence, so only clerks see it."""

    text: str
    added: datetime = field(default_factory=datetime.utcnow)
    askers: tuple[str, ...] = ()  # the pseudonyms of the users whose words these are


@dataclass(frozen=True)
class Chosen:
    """An article as the clerk chose it. A new version may give its label to another, so `anchor` finds it again."""

    document: str
    article: str
    clause: str = ""  # empty for the whole article
    anchor: Anchor | None = None


@dataclass(frozen=True)
class Row:
    """A row of a question sheet that is in the library."""

    document: str
    article: str


@dataclass(frozen=True)
class Entry:
    """An `answer` is its `text`, or else its `articles`, or else what its `row` says at present.

    A `slang` entry answers nothing: the word in its `title` also means the words in its `text`.
    """

    title: str = ""  # the clerk's words, which users see
    text: str = ""
    wordings: tuple[Wording, ...] = ()
    articles: tuple[Chosen, ...] = ()
    audience: Audience = field(default_factory=dict)
    ends: date | None = None  # the last day on which it answers
    row: Row | None = None  # that it stands in place of
    kind: Literal["answer", "slang"] = "answer"
    id: int = 0  # below zero for a sheet's row that no clerk has edited
    created: datetime = field(default_factory=datetime.utcnow)
    undone: datetime | None = None
    stamp: int = 0  # drawn anew at each write

    @property
    def questions(self) -> list[str]:
        return list(dict.fromkeys(filter(None, (self.title, *(wording.text for wording in self.wordings)))))

    @property
    def name(self) -> str:
        """For clerks only, since it may be a user's wording."""
        return next(iter(self.questions), self.opening)

    @property
    def opening(self) -> str:
        """What stands for the title where there is none."""
        text = " ".join(self.text.split())
        return text if len(text) <= _LONGEST_OPENING else text[: _LONGEST_OPENING - 1] + "…"


def today() -> date:
    """In Taiwan, since a server's own clock is often set to UTC."""
    return (datetime.utcnow() + _TAIWAN).date()
