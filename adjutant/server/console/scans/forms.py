"""What the proofreading page may send."""

from pydantic import Field

from adjutant.library.readers.limits import SCANNED_PAGES
from adjutant.server.console.forms import Form

_MOST_LINES = 3000
_MOST_CHARACTERS = 500
_FARTHEST = 10**6


class File(Form):
    """A kept file, by its SHA-256."""

    file: str = Field(regex=r"^[0-9a-f]{64}$")


class Token(Form):
    """One stored scan."""

    token: str = Field(regex=r"^[0-9a-f]{32}$")


class _Placed(Token):
    spot: str = Field(regex=r"^[0-9]{1,4}((-[0-9]{1,6}){4})?$")


class Pictured(File, _Placed):
    """The scan whose picture is wanted."""


class _Line(Form):
    text: str = Field(max_length=_MOST_CHARACTERS, regex=r"^[^\r\n]*$")
    line: int | None = Field(None, ge=0, le=_FARTHEST)
    x: float = Field(0, ge=0, le=_FARTHEST)
    y: float = Field(0, ge=0, le=_FARTHEST)


class _Page(_Placed):
    lines: list[_Line] = Field([], max_items=_MOST_LINES)
    checked: bool = False
    reset: bool = False


class Mending(File):
    """The pages that a clerk has changed or checked."""

    pages: list[_Page] = Field(min_items=1, max_items=SCANNED_PAGES.most)
