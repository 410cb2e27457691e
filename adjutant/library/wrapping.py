"""Joining lines that were broken only because they reached the margin."""

import re
import unicodedata
from collections.abc import Sequence

DRAWN = re.compile("[─-╿]")
_FINISHED = re.compile(r"[。：︰:！？!?][」』）)]?$")


def columns(text: str) -> int:
    """The width in a fixed-pitch Chinese font."""
    return sum(1 if unicodedata.east_asian_width(c) in ("Na", "H", "N") else 2 for c in text)


def is_finished(text: str) -> bool:
    return bool(_FINISHED.search(text[-2:]))


def join(pieces: Sequence[str]) -> str:
    """Chinese runs on; words in Latin letters need their space back."""
    joined: list[str] = []
    for piece in filter(None, map(str.strip, pieces)):
        last = joined[-1][-1] if joined else "。"
        latin = last.isascii() and last not in "-/" and piece[0].isascii() and piece[0].isalnum()
        joined.append(" " + piece if latin else piece)
    return "".join(joined)


def indent(line: str) -> int:
    return columns(line[: len(line) - len(line.lstrip())])
