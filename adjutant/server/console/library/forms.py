"""What the console's page may send about the library's documents."""

from pydantic import Field

from adjutant.library.options import Choice
from adjutant.server.console.forms import Form, Name


class Answer(Form):
    """The clerk's answer to the `question` of an earlier refusal, if there was one."""

    question: str = Field("", max_length=64)
    answer: Choice = "refuse"


class Upload(Name, Answer):
    """The name of the file that is the request's body."""


class Removal(Name):
    """`purge` erases the document at once, with its earlier versions."""

    purge: bool = False


class VersionId(Form):
    """A kept version."""

    version: int = Field(ge=1)


class Restoration(VersionId, Answer):
    """A kept version to bring back."""
