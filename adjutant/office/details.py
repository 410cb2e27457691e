"""What the clerk has said of the office, and its one row in the database. Reading and writing block."""

from typing import Any

import sqlalchemy as sa
from pydantic import BaseModel, Field, validator

from adjutant.office.hours import Hours
from adjutant.storage.database import metadata

_office = sa.Table(
    "office", metadata, sa.Column("name", sa.Text, primary_key=True), sa.Column("details", sa.Text, nullable=False)
)
_WRITE = sa.text(
    "INSERT INTO office (name, details) VALUES ('', :details) "
    "ON CONFLICT (name) DO UPDATE SET details = excluded.details"
)


class Office(BaseModel):
    """The contact details and hours, and whether users may leave questions."""

    name: str = Field(default="", max_length=60)
    phone: str = Field(default="", max_length=100)
    email: str = Field(default="", max_length=100, regex=r"^$|^[^@\s]+@[^@\s]+$")
    address: str = Field(default="", max_length=120)
    url: str = Field(default="", max_length=300, regex=r"^$|^https?://\S+$")
    note: str = Field(default="", max_length=300)
    hours: Hours = Hours()
    takes_questions: bool = False
    reply_days: int = Field(default=2, ge=0, le=30)  # working days
    most_waiting: int = Field(default=100, ge=1, le=1000)

    class Config:
        anystr_strip_whitespace = True
        frozen = True

    @validator("takes_questions")
    def _can_say_who_and_when(cls, takes: bool, values: dict[str, Any]) -> bool:
        if takes and not (values.get("name") and values.get("hours") and values["hours"].periods):
            raise ValueError("give the office's name and hours first, so that users can be told when to expect a reply")
        return takes

    @property
    def known(self) -> bool:
        """Whether there is anything to tell a user."""
        return any((self.name, self.phone, self.email, self.address, self.url, self.note, self.hours.periods))


def read_office(database: sa.engine.Engine) -> Office:
    with database.connect() as connection:
        details = connection.scalar(sa.select(_office.c.details))
    return Office.parse_raw(details) if details else Office()


def write_office(database: sa.engine.Engine, office: Office) -> None:
    with database.begin() as connection:
        connection.execute(_WRITE, {"details": office.json(ensure_ascii=False)})


def lock_office(connection: sa.engine.Connection) -> None:
    """Make other instances wait until this transaction ends. SQLite's writers do so anyway."""
    connection.execute(sa.select(_office.c.name).with_for_update())
