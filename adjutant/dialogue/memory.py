"""What is carried from turn to turn. Each field of Memory is one Rasa slot, and holds plain JSON."""

import hashlib
import json
import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal, TypeVar

from pydantic import BaseModel

from adjutant.reply import Option
from adjutant.understanding.parse import Entity

Titles = dict[str, tuple[str, ...]]  # facet name to value titles
OWN = ""  # the "document" of an answer that a clerk wrote
# Beside the facets in a status: the user's year of birth, and the facets that they would not or could not give.
BORN, UNSAID = "born", "unsaid"
PAYLOAD = re.compile(r"#[0-9a-f]{8}")
V = TypeVar("V", bound="_Value")


def payload_of(meaning: str) -> str:
    return "#" + hashlib.sha256(meaning.encode()).hexdigest()[:8]


class _Value(BaseModel):
    class Config:
        frozen = True

    def as_json(self) -> str:
        """What pydantic's `json` gives, without copying every value first."""
        return json.dumps(self, default=vars)

    def but(self: V, **changes: Any) -> V:
        return self.copy(update=changes)


class Cited(_Value):
    """Named as a citation is, so that it still means the same after an import."""

    document: str
    article: str
    clauses: tuple[int, ...] = ()  # best first; none means the whole article

    @property
    def place(self) -> tuple[str, str, int]:
        return self.document, self.article, self.clauses[0] if self.clauses else -1


class Answered(Cited):
    """The first passage of the last answer, with any that were shown beside it."""

    beside: tuple[Cited, ...] = ()

    @classmethod
    def of(cls, shown: Sequence[Cited]) -> "Answered":
        return cls(**vars(shown[0]), beside=tuple(shown[1:]))

    @property
    def every(self) -> list[Cited]:
        return [Cited(document=self.document, article=self.article, clauses=self.clauses), *self.beside]


class SavedQuestion(_Value):
    """As much of a question as must outlive its turn. The builder makes the Question of it."""

    text: str  # completed, so that it stands alone
    follows: str | None = None  # as in Question
    focus: str = ""  # the words that a follow-up brought
    earlier: tuple[str, ...] = ()  # the turns whose subject it keeps
    previous: Cited | None = None  # the answer that it follows
    given: Titles = {}  # what the user has chosen for this question when asked back
    presumed: Titles = {}  # whom it or the question before it seems to be about, which spares asking
    asked: tuple[str, ...] = ()  # the facets that we have asked for
    replied: bool = False  # whether they have replied to a question of ours about it
    within: str | None = None  # the name of a document to keep to, or the address of an attachment

    @property
    def within_named(self) -> str | None:
        """An address has no words to search by."""
        return None if "://" in (self.within or "") else self.within


class Rejection(_Value):
    """An answer that the user turned down."""

    subject: str  # of the question that it did not answer
    asks_for: str | None = None  # that question's type of answer
    cited: Cited


class Offer(_Value):
    """A button, and what choosing it does."""

    title: str
    does: Literal["open", "search", "facet", "reject", "change", "own", "heard", "misheard"]
    cited: Cited | None = None  # open
    text: str = ""  # search: the question; facet and change: the facet's name; own: the entry's id; else the message
    within: str | None = None  # search

    @property
    def option(self) -> Option:
        document = self.cited.document if self.cited and self.does == "open" else None
        return Option(self.title, payload_of(self.as_json()), document=document)


class Memory(_Value):
    """All that is known of one conversation."""

    question: SavedQuestion | None = None
    intent: str | None = None
    entities: tuple[dict[str, str], ...] = ()
    answered: Answered | None = None
    rejected: tuple[Rejection, ...] = ()
    status: Titles = {}  # what the user has said of themselves
    offers: tuple[Offer, ...] = ()
    awaiting: Literal["subject", "request", "facet", "choice", "yes"] | None = None  # only 0.2.0 stored "yes"
    proposal: str | None = None  # the question that a yes would put

    @classmethod
    def from_slots(cls, slots: Mapping[str, Any]) -> "Memory":
        return cls(**{name: slots[name] for name in cls.__fields__ if slots.get(name) is not None})

    def as_slots(self) -> dict[str, Any]:
        return {name: value or None for name, value in json.loads(self.as_json()).items()}

    @property
    def saved(self) -> SavedQuestion:
        """The question, or an empty one."""
        return self.question or SavedQuestion(text="")

    def unprompted(self) -> "Memory":
        """With nothing on view, on offer or awaited."""
        return self.but(offers=(), answered=None, awaiting=None, proposal=None)

    def with_understanding(self, intent: str, entities: Iterable[Entity]) -> "Memory":
        return self.but(intent=intent, entities=tuple({"type": each.type, "text": each.text} for each in entities))
