"""What the console's page may send."""

from datetime import datetime, timedelta
from typing import Any, Literal

from pydantic import BaseModel, Field, validator

from adjutant.reply import MOST_CHARACTERS

LARGEST_ID = 2**31 - 1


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

    turn: int = Field(ge=1, le=LARGEST_ID)


class Dismissal(Form):
    """Closes the cases of these turns, or puts them back."""

    turns: list[int] = Field(ge=1, le=LARGEST_ID, max_items=20_000)
    dismissed: bool


class Text(Form):
    """A question to try, or to search the library with."""

    text: str = Field(min_length=1, max_length=MOST_CHARACTERS)


class Name(Form):
    """The document or the uploaded file that a request is about."""

    name: str = Field(min_length=1)
