"""What a reader hands to the recogniser."""

import re
import unicodedata
from dataclasses import dataclass
from typing import Literal

from adjutant.library.cautions import Caution


@dataclass(frozen=True, slots=True)
class Line:
    """A paragraph, or a piece of one that a margin cut. An empty line keeps its neighbours apart.

    A `row` is a table row that reads with its headers. An `entry` is an article already, cited by its `label`.
    A `form` has no text, and stands where the fields of a blank form were left out.
    """

    text: str
    kind: Literal["text", "title", "heading", "row", "entry", "form"] = "text"
    level: int = 0  # of a heading; 1 is the highest
    label: str = ""
    page: int | None = None
    width: float | None = None  # as printed, where the format knows
    topic: str = ""  # of an entry: a heading that is its alone
    questions: tuple[str, ...] = ()  # of an entry, as in Article
    notes: tuple[str, ...] = ()  # likewise
    tabled: bool = False  # of an entry: it is from a table of questions, and a note under that qualifies it
    warnings: tuple[Caution, ...] = ()  # about the table that it comes from
    size: float | None = None  # of its type, in points, where the format knows


def _radicals() -> dict[int, str]:
    """PDF fonts often map a character to the radical that looks like it. Unicode folds only the Kangxi ones."""
    kangxi = {code: unicodedata.normalize("NFKC", chr(code)) for code in range(0x2F00, 0x2FD6)}
    return kangxi | dict(zip(map(ord, "⺟⺠⻄⻆⻑⻘⻝⻣⻤⻱⼾"), "母民西角長青食骨鬼龜戶", strict=True))


_LOOK_ALIKES = _radicals() | {0xA0: " "}
# The phonetic letter is often typed for the numeral, which looks the same.
_PHONETIC_ONE = re.compile("(?<![ㄅ-ㄩ][、 ])(?<![ㄅ-ㄩ「])ㄧ(?![、 ]?[ㄅ-ㄩˊˇˋ˙])")
_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\xad\u200b\u200e\u200f\u2060\ufeff\ud800-\udfff]")


def clean(text: str) -> str:
    """The text as its reader sees it. Width and script stay as written, because answers are quotations."""
    return unicodedata.normalize("NFC", _PHONETIC_ONE.sub("一", _INVISIBLE.sub("", text).translate(_LOOK_ALIKES)))
