"""What the console's page may send."""

from datetime import datetime, timedelta
from typing import Any, Literal

from pydantic import BaseModel, Field, validator

from adjutant.library.corrections import CorrectionKind
from adjutant.reply import MOST_CHARACTERS
from adjutant.text.terms import squeeze

MOST_ANSWER_CHARACTERS = 2000
_LARGEST_ID = 2**31 - 1


class Form(BaseModel):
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
    secret: str


class Period(Form):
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
    show: Literal["open", "dismissed"] = "open"


class TurnId(Form):
    turn: int = Field(ge=1, le=_LARGEST_ID)


class Dismissal(Form):
    turns: list[int] = Field(ge=1, le=_LARGEST_ID, max_items=20_000)
    dismissed: bool


class Text(Form):
    text: str = Field(min_length=1, max_length=MOST_CHARACTERS)


class Name(Form):
    name: str = Field(min_length=1)


class NewCorrections(Form):
    """One correction for each of `questions`, which for the glossary are everyday words."""

    kind: CorrectionKind
    questions: list[str] = Field(min_items=1, max_items=200, min_length=1, max_length=MOST_CHARACTERS)
    document: str = ""
    article: str = ""
    text: str = ""

    @validator("questions", each_item=True)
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
        return text


class Undoing(Form):
    ids: list[int] = Field(ge=1, le=_LARGEST_ID, max_items=200)
