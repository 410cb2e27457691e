"""What the console's page may send about the library's documents."""

import secrets
from typing import Any

from pydantic import Field, validator

from adjutant.dialogue.memory import Memory
from adjutant.library.options import Choice
from adjutant.reply import MOST_CHARACTERS
from adjutant.server.console.forms import LARGEST_ID, Form, Name, Text

_UPLOAD_ID = r"^[0-9a-f]{1,32}\Z"


class Answer(Form):
    """The clerk's answer to the `question` of an earlier refusal, if there was one."""

    question: str = Field("", max_length=64)
    answer: Choice = "refuse"


class Upload(Name, Answer):
    """The name of the file that is the request's body. Without `wait`, the response comes once the file has arrived."""

    id: str = Field(default_factory=lambda: secrets.token_hex(16), regex=_UPLOAD_ID)
    wait: bool = True


class UploadId(Form):
    """One of the clerk's own uploads."""

    id: str = Field(regex=_UPLOAD_ID)


class Removal(Name):
    """`purge` erases the document at once, with its earlier versions."""

    purge: bool = False


class Renaming(Name):
    """The library says why a name will not do."""

    new_name: str = Field(max_length=MOST_CHARACTERS)


class Superseding(Name):
    """`by` is the document that takes its place."""

    by: str = Field(min_length=1)


class OriginalOf(Form):
    """A document, or else a kept version."""

    name: str = ""
    version: int | None = Field(None, ge=1, le=LARGEST_ID)


class VersionId(Form):
    """A kept version."""

    version: int = Field(ge=1, le=LARGEST_ID)


class Restoration(VersionId, Answer):
    """A kept version to bring back."""


class Trial(Text):
    """A message to try. `memory` is what the trial before it gave, if this one goes on from there."""

    memory: dict[str, Any] | None = None

    @validator("memory")
    def _is_memory(cls, slots: dict[str, Any] | None) -> dict[str, Any] | None:
        try:
            return None if slots is None else Memory.from_slots(slots).as_slots()
        except ValueError as error:
            raise ValueError("it is not what an earlier trial gave") from error
