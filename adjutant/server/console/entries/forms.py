"""What the entries tab may send."""

from typing import Any, Literal

from pydantic import Field, validator

from adjutant.library.corrections.store import CorrectionKind
from adjutant.reply import MOST_CHARACTERS
from adjutant.server.console.forms import LARGEST_ID, MOST_ANSWER_CHARACTERS, MOST_TITLE_CHARACTERS, Form
from adjutant.text.terms import squeeze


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

    id: int = Field(ge=1, le=LARGEST_ID)
    question: str = Field(min_length=1, max_length=MOST_CHARACTERS)


class CorrectionIds(Form):
    """The corrections to undo, or to bring back."""

    ids: list[int] = Field(ge=1, le=LARGEST_ID, max_items=200)


class CorrectionsView(Form):
    """`all` takes in the undone ones."""

    show: Literal["current", "all"] = "current"
