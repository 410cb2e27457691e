"""The embedded segmenter. It cuts folded text, since jieba's word list is in Simplified characters."""

import re
import sys
import warnings
from functools import cache
from importlib.resources import files

from adjutant.text.normalise import fold
from adjutant.understanding.lexicon import Words

with warnings.catch_warnings():
    warnings.simplefilter("ignore")  # jieba imports pkg_resources, which announces its own end
    import jieba

# Entries counted ten times or more. The rest are two thirds of the list and of its memory, and mostly names.
_COMMON = re.compile(r"^\S+ [0-9]{2,} \S+$", re.MULTILINE)
# Enough for a dictionary word to outweigh any two common words that spell it.
_DICTIONARY_COUNT = 5000


@cache
def _common_words() -> tuple[dict[str, int], dict[str, str]]:
    entries = _COMMON.findall((files("jieba") / "dict.txt").read_text("utf-8"))
    counts: dict[str, int] = {}
    tags: dict[str, str] = {}
    for entry in entries:
        word, count, tag = entry.split()
        word = fold(word)
        if int(count) > counts.get(word, 0):
            counts[word], tags[word] = int(count), sys.intern(tag)
    return counts, tags


class JiebaSegmenter:
    """Fills jieba's table itself: jieba's own loading is slower, and keeps a cache in the shared temporary folder."""

    identity = "jieba"

    def __init__(self, vocabulary: Words) -> None:
        common, tags = _common_words()
        counts = common | {word: max(common.get(word, 0), _DICTIONARY_COUNT) for word in vocabulary.kinds}
        for word in [word for word in counts if len(word) > 2 or word[0] not in counts]:
            for length in range(1, len(word)):
                counts.setdefault(word[:length], 0)
        self._tags = tags
        self._jieba = jieba.Tokenizer()
        self._jieba.FREQ, self._jieba.total, self._jieba.initialized = counts, sum(counts.values()), True

    def cut(self, text: str) -> list[tuple[str, str]]:
        return [(word, self._tags.get(word) or _guess_tag(word)) for word in self._jieba.cut(text, HMM=False)]


def _guess_tag(word: str) -> str:
    if word.isdigit():
        return "m"
    if not word[0].isalnum():
        return "x"
    return "eng" if word.isascii() else "nz"
