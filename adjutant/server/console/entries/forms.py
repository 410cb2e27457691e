"""What the entries tab may send."""

from datetime import date
from typing import Any, Literal

from pydantic import Field, root_validator, validator

from adjutant.library.entries.entry import MOST_TEXT_CHARACTERS, MOST_TITLE_CHARACTERS, MOST_WORDINGS
from adjutant.reply import MOST_CHARACTERS, MOST_PASSAGES
from adjutant.server.console.forms import LARGEST_ID, Form
from adjutant.text.terms import squeeze

_MOST_IDS = 5000


def _wordings() -> Any:
    return Field([], max_items=MOST_WORDINGS, min_length=1, max_length=MOST_CHARACTERS)


class Wordings(Form):
    """Questions as users put them."""

    wordings: list[str] = _wordings()

    @validator("wordings", each_item=True)
    def _says_something(cls, wording: str) -> str:
        if not squeeze(wording):
            raise ValueError("each needs a letter or a digit")
        return " ".join(wording.split())


class ArticleForm(Form):
    """An article that the clerk has picked, or else the position of one that the entry keeps."""

    kept: int | None = Field(default=None, ge=0)
    document: str = ""
    article: str = ""
    whole: str = ""  # the article as the clerk saw it, since an import may have given its label to another
    text: str = ""  # the clause that answers


class EntryForm(Wordings):
    """A new entry or, with an `id` and the `stamp` that it was read with, a changed one."""

    id: int = 0
    stamp: int = 0
    kind: Literal["answer", "slang"] = "answer"
    title: str = Field("", max_length=MOST_TITLE_CHARACTERS)
    text: str = Field("", max_length=MOST_TEXT_CHARACTERS)
    articles: list[ArticleForm] = Field([], max_items=MOST_PASSAGES)
    originals: list[str] = _wordings()  # the users' wordings that the clerk began with
    audience: dict[str, list[str]] | None = None  # left out, it is that of the users who asked
    ends: date | None = None

    @validator("title")
    def _on_one_line(cls, title: str) -> str:
        return " ".join(title.split())

    @validator("audience")
    def _of_some(cls, audience: dict[str, list[str]] | None) -> dict[str, list[str]] | None:
        return audience and {name: sorted(set(titles)) for name, titles in audience.items() if titles}

    @root_validator(skip_on_failure=True)
    def _complete(cls, values: dict[str, Any]) -> dict[str, Any]:
        title, text = squeeze(values["title"]), values["text"]
        # Slang applies wherever its word occurs, and one character occurs in too many other words.
        if values["kind"] == "slang" and (len(title) < 2 or not squeeze(text)):
            raise ValueError("slang needs a `title` of two or more characters, and its meaning as `text`")
        if not (title or values["wordings"]) or (values["title"] and not title):
            raise ValueError("an entry needs a `title` or `wordings`, with a letter or a digit")
        if bool(text) == bool(values["articles"]):
            raise ValueError("an entry needs either `text` or `articles`")
        return values


class Attachment(Wordings):
    """Users' wordings to add to an entry, with the turns that this settles."""

    id: int
    originals: list[str] = _wordings()
    turns: list[int] = Field([], ge=1, le=LARGEST_ID, max_items=20_000)


class EntryIds(Form):
    """The entries to undo, bring back or approve."""

    ids: list[int] = Field(ge=1, le=LARGEST_ID, max_items=_MOST_IDS)


class EntriesView(Form):
    """`all` takes in the undone ones."""

    show: Literal["current", "all"] = "current"
