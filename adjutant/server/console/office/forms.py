"""What the office's pages may send."""

from pydantic import Field

from adjutant.library.entries.entry import MOST_TEXT_CHARACTERS
from adjutant.office.details import Office
from adjutant.server.console.forms import LARGEST_ID, Form


class OfficeForm(Office, Form):
    """The office's details, with the checks of every console request."""

    class Config:
        anystr_strip_whitespace = True


class QuestionId(Form):
    """A question that was left for a person."""

    id: int = Field(ge=1, le=LARGEST_ID)


class Answer(QuestionId):
    """The clerk's reply to it."""

    text: str = Field(min_length=1, max_length=MOST_TEXT_CHARACTERS)
