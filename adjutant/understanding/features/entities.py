"""The CRF's features: those of Table 3 in Chuang and Cheng (2022), and the characters and words themselves.

They describe characters, not words, so that a label which cuts through a word is still learnt. Each begins with
the name of its group, by which an entity type chooses it.
"""

import re

from adjutant.understanding.lexicon import EntityCues, Lexicon, Words
from adjutant.understanding.sentence import Sentence

_NUMERALS = str.maketrans(dict.fromkeys("123456789〇零二两三四五六七八九十", "0"))
_ALPHANUMERIC = re.compile(r"[a-z0-9]+(?:[-.][a-z0-9]+)*")
_PUNCTUATION = re.compile(r"[^\w ]+")


def places(length: int) -> str:
    """Each character's place in a span: single, or beginning, inside and end."""
    return "S" if length == 1 else f"B{'I' * (length - 2)}E"


class EntityFeatures:
    """Describes a sentence to the CRFs, in the same way in training and in use."""

    def __init__(self, lexicon: Lexicon) -> None:
        self._cues = lexicon.entity_cues
        self._vocabulary = lexicon.vocabulary()
        self._quantities = lexicon.quantities()
        self._terms = Words((f"{kind}/suffix", cues.suffixes) for kind, cues in self._cues.items())
        self._surnames = Words((f"{kind}/surname", cues.surnames) for kind, cues in self._cues.items())

    def prefixes(self, kind: str) -> tuple[str, ...]:
        """How the features that an entity type uses begin."""
        cues = self._cues.get(kind, EntityCues())
        groups = [f"{group}/" for group in cues.features if group != "specific_term"]
        if "specific_term" in cues.features:
            groups += [f"term/{kind}/", *(["alphanumeric/"] if cues.alphanumeric else [])]
        return ("text/", *groups)

    def __call__(self, sentence: Sentence) -> list[list[str]]:
        text = sentence.cleaned.text
        padded = f"^^{text.translate(_NUMERALS)}$$"
        rows = [
            [
                f"text/0{c}",
                f"text/1{b}",
                f"text/2{d}",
                f"text/3{a}{b}",
                f"text/4{b}{c}",
                f"text/5{c}{d}",
                f"text/6{d}{e}",
            ]
            for a, b, c, d, e in zip(padded, padded[1:], padded[2:], padded[3:], padded[4:], strict=False)
        ]
        words = [("^", "^"), *sentence.words, ("$", "$")]
        start = 0
        for (before, pos_before), (word, pos), (after, pos_after) in zip(words, words[1:], words[2:], strict=False):
            end = start + len(word)
            for row, place in zip(rows[start:end], places(len(word)), strict=True):
                row += (f"text/{place}", f"text/{place}{word[:12]}", f"pos/{place}{pos}")
            rows[start] += (f"text/<{before[:12]}", f"pos/<{pos_before}")
            rows[end - 1] += (f"text/>{after[:12]}", f"pos/>{pos_after}")
            if pos[0] in "vV":
                _mark(rows, start, end, "verb")
            start = end
        for start, end, kind in self._vocabulary.find(text):
            _mark(rows, start, end, f"vocabulary/{kind}")
        for terms in (self._terms, self._surnames):
            for start, end, kind in terms.find(text):
                _mark(rows, start, end, f"term/{kind}")
        patterns = (("quantifier", self._quantities), ("alphanumeric", _ALPHANUMERIC), ("punctuation", _PUNCTUATION))
        for name, pattern in patterns:
            for match in pattern.finditer(text):
                _mark(rows, *match.span(), name)
        return rows


def _mark(rows: list[list[str]], start: int, end: int, name: str) -> None:
    """Mark a span, and the characters on either side, where an entity may end or begin."""
    for row, place in zip(rows[start:end], places(end - start), strict=True):
        row.append(f"{name}/{place}")
    if start:
        rows[start - 1].append(f"{name}/>")
    if end < len(rows):
        rows[end].append(f"{name}/<")
