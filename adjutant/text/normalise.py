"""One normalisation for documents and questions, with offsets into the original text."""

import unicodedata
from dataclasses import dataclass
from functools import lru_cache

import opencc

from adjutant.text.numerals import NUMERAL, arabic


class _Folds(dict[int, str]):
    """Each character's folded form, worked out when first met.

    Folding goes towards Simplified, one character at a time: that direction is many to one (台/臺, 裡/裏),
    so a word folds the same way whatever stands around it.
    """

    _simplify = opencc.OpenCC("t2s").convert

    def __missing__(self, code: int) -> str:
        text = chr(code)
        if unicodedata.category(text) in ("Cf", "Cs") or text in "\ufe0e\ufe0f\x00":
            text = ""
        for _ in range(3):
            text = "".join(map(self._simplify, unicodedata.normalize("NFKC", text).lower()))
        self[code] = text
        return text


# OpenCC tells these apart by the word around them, which folding does not see.
_FOLDS = _Folds(str.maketrans({"著": "着", "○": "〇"}))
_arabic = lru_cache(maxsize=4096)(arabic)


@dataclass(frozen=True)
class Aligned:
    """Converted text. Its character i came from `original[starts[i]:ends[i]]`."""

    text: str
    starts: tuple[int, ...]
    ends: tuple[int, ...]

    def span(self, start: int, end: int) -> tuple[int, int]:
        """Where a non-empty `text[start:end]` stands in the original."""
        return self.starts[start], self.ends[end - 1]


def fold(text: str) -> str:
    """Script, width and letter case made uniform. Numerals stay words, as a segmenter needs them."""
    return text.translate(_FOLDS)


def normalise(text: str) -> str:
    """`fold`, and then every numeral in Arabic digits."""
    return NUMERAL.sub(lambda match: _arabic(match[0]), fold(text))


def fold_aligned(text: str) -> Aligned:
    starts = tuple(i for i, character in enumerate(text) for _ in _FOLDS[ord(character)])
    return Aligned(fold(text), starts, tuple(i + 1 for i in starts))


def normalise_aligned(text: str) -> Aligned:
    folded = fold_aligned(text)
    pieces: list[str] = []
    starts: list[int] = []
    ends: list[int] = []
    done = 0
    for match in NUMERAL.finditer(folded.text):
        digits = _arabic(match[0])
        if digits != match[0]:
            start, end = folded.span(*match.span())
            pieces += [folded.text[done : match.start()], digits]
            starts += [*folded.starts[done : match.start()], *[start] * len(digits)]
            ends += [*folded.ends[done : match.start()], *[end] * len(digits)]
            done = match.end()
    return Aligned("".join(pieces) + folded.text[done:], (*starts, *folded.starts[done:]), (*ends, *folded.ends[done:]))
