"""The reply contract: what every turn returns, on every channel."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Literal

Kind = Literal["answer", "clarify", "no_answer", "chat", "error"]
Referral = Literal["request", "complaint", "no_answer", "rejection"]
LeavingStep = Literal["typing", "confirming", "left", "cancelled", "refused", "listed", "withdrawn"]
MOST_OPTIONS = 4
MOST_PASSAGES = 3
MOST_CHARACTERS = 1000
OMISSION = "……（略）"  # a line of its own in a passage, wherever words of the article are left out


@dataclass(frozen=True)
class Option:
    """A button under a reply. Choosing it sends `payload` as the user's next message."""

    title: str
    payload: str
    role: Literal["reject", "whole", "person"] | None = None  # for a page that has controls of its own for these
    document: str | None = None  # the one that it opens, whose words its title may hold


@dataclass(frozen=True)
class Link:
    """An attachment of a document, by its title and address."""

    title: str
    url: str


@dataclass(frozen=True)
class Passage:
    """A quotation with its citation, and whatever the reader must be told about it."""

    document: str
    article: str
    text: str
    highlight: tuple[int, int] | None = None
    amended: str | None = None
    url: str | None = None
    notice: str | None = None
    exported: str | None = None
    article_text: str | None = None
    attachments: tuple[Link, ...] = ()
    own: bool = False  # written by the unit's clerk, not quoted from a document
    page: int | None = None  # of its file, on which the article begins


@dataclass(frozen=True)
class Reply:
    """`text` is the whole reply for a plain channel; `message` is its part that is not in `passages`."""

    kind: Kind
    text: str
    message: str = ""
    intent: str | None = None
    entities: tuple[dict[str, str], ...] = ()
    passages: tuple[Passage, ...] = ()
    options: tuple[Option, ...] = ()
    question: str | None = None  # what the reply is about, which a choice or a rejection does not repeat
    rejected: bool = False  # this turn turned down the answer before it
    status: str | None = None  # the user's stated status, while it is being applied
    confidence: float | None = None
    referral: Referral | None = None  # why the user is referred to the office
    contact: str | None = None  # the lines of `message` that give the office's details
    leaving: LeavingStep | None = None  # how far the user has got with leaving a question for a person
    clerk_reply: str | None = None  # a person's own words, in reply to the `question` that was left
    entry_taken: str | None = None  # the id of the unit's entry that the user chose from the options

    @classmethod
    def plain(cls, kind: Kind, text: str, options: tuple[Option, ...] = ()) -> "Reply":
        return cls(kind, text, message=text, options=options)

    def as_json(self) -> dict[str, Any]:
        """What `asdict` gives, without its deep copy of every value."""
        return vars(self) | {
            "entities": tuple(map(dict, self.entities)),
            "passages": tuple(vars(p) | {"attachments": _fields_of(p.attachments)} for p in self.passages),
            "options": _fields_of(self.options),
        }


def _fields_of(values: Iterable[Option | Link]) -> tuple[dict[str, Any], ...]:
    return tuple(dict(vars(value)) for value in values)
