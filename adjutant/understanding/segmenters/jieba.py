"""The embedded segmenter: jieba's word list, cut by jieba's rule. It cuts folded text, since the list is in Simplified.

The package itself is not imported. It loads a model of unknown words that is not used here, and builds its table whole
before the first word is cut. With the same words, and its own cache, that would add 0.2 s and 25 MB to every start.
"""

import marshal
import math
import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache

import opencc

from adjutant.derived import derived, file_stamps
from adjutant.text.normalise import fold
from adjutant.text.word_list import word_list
from adjutant.understanding.lexicon import Words

# Entries counted ten times or more. The rest are two thirds of the list and of its memory, and mostly names.
_COMMON = re.compile(r"^\S+ [0-9]{2,} \S+$", re.MULTILINE)
# Enough for a dictionary word to outweigh any two common words that spell it.
_DICTIONARY_COUNT = 5000
# A run that may hold words, or else one character that stands alone.
_RUN = re.compile(r"([\u4e00-\u9fd5a-zA-Z0-9+#&._%-]+)|\r\n|.", re.DOTALL)

Entries = dict[str, tuple[int, str]]  # by word, its count and its part of speech


@cache
def _common_words() -> tuple[int, dict[str, bytes]]:
    """The sum of their counts; and by first character their entries, packed until a text has that character."""
    listed = word_list()
    return derived("jieba", file_stamps([listed, opencc.__file__]), lambda: _packed(listed.read_text("utf-8")))


def _packed(listed: str) -> tuple[int, dict[str, bytes]]:
    by_first: dict[str, Entries] = defaultdict(dict)
    for word, count, tag in map(str.split, _COMMON.findall(listed)):
        entries = by_first[(word := fold(word))[:1]]
        if int(count) > entries.get(word, (0, ""))[0]:
            entries[word] = int(count), tag
    total = sum(count for entries in by_first.values() for count, _ in entries.values())
    return total, {first: marshal.dumps(entries) for first, entries in by_first.items()}


class JiebaSegmenter:
    """Of all the ways to cut a text, takes the one whose words are likeliest, as `jieba.cut(text, HMM=False)` does."""

    identity = "jieba"

    def __init__(self, vocabulary: Words) -> None:
        total, self._packed = _common_words()
        self._unpacked: dict[str, tuple[Entries, set[int]]] = {}
        for word in vocabulary.kinds:
            entries, lengths = self._unpacked[word[0]] = self._beginning(word[0])
            count, tag = entries.get(word, (0, ""))
            entries[word] = max(count, _DICTIONARY_COUNT), tag
            lengths.add(len(word))
            total += entries[word][0] - count
        self._log_total = math.log(total)

    def cut(self, text: str) -> list[tuple[str, str]]:
        words = (word for run in _RUN.finditer(text) for word in (self._words(run[1]) if run[1] else [run[0]]))
        return [(word, self._beginning(word[0])[0].get(word, (0, ""))[1] or _guess_tag(word)) for word in words]

    def _beginning(self, first: str) -> tuple[Entries, set[int]]:
        """The words that begin with this character, and their lengths."""
        if first not in self._unpacked and first in self._packed:
            entries = marshal.loads(self._packed[first])
            self._unpacked[first] = entries, set(map(len, entries))
        return self._unpacked.get(first) or ({}, set())

    def _words(self, run: str) -> Iterator[str]:
        ends = self._likeliest_ends(run)
        start, latin = 0, 0  # letters and digits that are no word of their own stay together, from `latin` on
        while start < len(run):
            word = run[start : ends[start]]
            if not (len(word) == 1 and word.isascii() and word.isalnum()):
                yield from filter(None, (run[latin:start], word))
                latin = ends[start]
            start = ends[start]
        if run[latin:]:
            yield run[latin:]

    def _likeliest_ends(self, run: str) -> list[int]:
        """For each place, where the word that starts there ends in the likeliest cut of the rest."""
        best = [(0.0, 0)] * (len(run) + 1)
        for start in reversed(range(len(run))):
            entries, lengths = self._beginning(run[start])
            words = (run[start : start + length] for length in lengths)
            counts = {start + len(word): entries[word][0] for word in words if word in entries} or {start + 1: 1}
            best[start] = max((math.log(n) - self._log_total + best[end][0], end) for end, n in counts.items())
        return [end for _, end in best]


def _guess_tag(word: str) -> str:
    if word.isdigit():
        return "m"
    if not word[0].isalnum():
        return "x"
    return "eng" if word.isascii() else "nz"
