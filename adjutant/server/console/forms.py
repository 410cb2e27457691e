"""What the console's page may send."""

from datetime import datetime, timedelta
from typing import Any, Literal

from pydantic import BaseModel, Field, validator

from adjutant.library.corrections.store import CorrectionKind
from adjutant.reply import MOST_CHARACTERS
from adjutant.text.terms import squeeze

MOST_ANSWER_CHARACTERS = 2000
MOST_TITLE_CHARACTERS = 40
_LARGEST_ID = 2**31 - 1


class Form(BaseModel):
    """The base of every console request: its text is trimmed, and refused if no database could store it."""

    class Config:
        anystr_strip_whitespace = True

    @validator("*", pre=True)
    def _storable(cls, value: Any) -> Any:
        """JSON allows NULs and halves of surrogate pairs, which databases refuse."""
        if any(c == "\0" or "\ud800" <= c <= "\udfff" for text in _texts(value) for c in text):
            raise ValueError("it holds a character that cannot be stored")
        return value


def _texts(value: Any) -> list[str]:
    return [item for item in (value if isinstance(value, list) else [value]) if isinstance(item, str)]


class SignIn(Form):
    """What a clerk gives in exchange for a session."""

    secret: str


class Period(Form):
    """The last so many days, counted in the clerk's time zone."""

    days: int = Field(30, ge=1, le=3660)
    offset: int = Field(480, ge=-840, le=840)  # the clerk's time zone, in minutes east of UTC

    def local(self, moment: datetime) -> datetime:
        return moment + timedelta(minutes=self.offset)

    @property
    def since(self) -> datetime:
        """The clerk's midnight that begins the period, in UTC. Today is its last day."""
        midnight = self.local(datetime.utcnow()).replace(hour=0, minute=0, second=0, microsecond=0)
        return midnight - timedelta(days=self.days - 1, minutes=self.offset)


class InboxView(Period):
    """Which cases to list: a period's open ones, or those that the clerk has closed."""

    show: Literal["open", "dismissed"] = "open"


class TurnId(Form):
    """A logged turn whose conversation the clerk wants to read."""

    turn: int = Field(ge=1, le=_LARGEST_ID)


class Dismissal(Form):
    """Closes the cases of these turns, or puts them back."""

    turns: list[int] = Field(ge=1, le=_LARGEST_ID, max_items=20_000)
    dismissed: bool


class Text(Form):
    """A question to try, or to search the library with."""

    text: str = Field(min_length=1, max_length=MOST_CHARACTERS)


class Name(Form):
    """The document or the uploaded file that a request is about."""

    name: str = Field(min_length=1)


class Wordings(Form):
    """Questions as users put them."""

    questions: list[str] = Field(max_items=200, min_length=1, max_length=MOST_CHARACTERS)


class CorrectionForm(Form):
    """What a correction answers with, and for whom."""

    kind: CorrectionKind
    document: str = ""
    article: str = ""
    whole: str = ""  # the article as the clerk saw it, since an import may have given its label to another
    text: str = ""
    title: str = Field("", max_length=MOST_TITLE_CHARACTERS)
    audience: dict[str, list[str]] | None = None  # left out, it is that of the users who asked

    @validator("question", "questions", each_item=True, check_fields=False)
    def _says_something(cls, question: str, values: dict[str, Any]) -> str:
        # A glossary entry applies wherever its word occurs, and one character occurs in too many other words.
        least = 2 if values.get("kind") == "glossary" else 1
        if len(squeeze(question)) < least:
            raise ValueError(f"each needs at least {least} letters or digits")
        return question

    @validator("text", always=True)
    def _given(cls, text: str, values: dict[str, Any]) -> str:
        if values.get("kind") != "article" and not 0 < len(text) <= MOST_ANSWER_CHARACTERS:
            raise ValueError(f"it needs 1 to {MOST_ANSWER_CHARACTERS} characters")
        if values.get("kind") == "glossary" and not squeeze(text):
            raise ValueError("it needs a word")
        return text

    @validator("title")
    def _on_one_line(cls, title: str) -> str:
        return " ".join(title.split())

    @validator("audience")
    def _of_some(cls, audience: dict[str, list[str]] | None) -> dict[str, list[str]] | None:
        return audience and {name: sorted(set(titles)) for name, titles in audience.items() if titles}


class NewCorrections(CorrectionForm):
    """One correction for each of `questions`, which for the glossary are everyday words."""

    questions: list[str] = Field(min_items=1, max_items=200, min_length=1, max_length=MOST_CHARACTERS)
    # The users' wordings that the clerk edited to make these.
    originals: list[str] = Field([], max_items=200, min_length=1, max_length=MOST_CHARACTERS)


class ChangedCorrection(CorrectionForm):
    """A correction as the clerk has edited it."""

    id: int = Field(ge=1, le=_LARGEST_ID)
    question: str = Field(min_length=1, max_length=MOST_CHARACTERS)


class CorrectionIds(Form):
    """The corrections to undo, or to bring back."""

    ids: list[int] = Field(ge=1, le=_LARGEST_ID, max_items=200)


class CorrectionsView(Form):
    """`all` takes in the undone ones."""

    show: Literal["current", "all"] = "current"
