"""The words that a user is likely to mean: the library's own, and ordinary ones."""

import math
import random
import re
import shutil
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
import opencc

from adjutant.derived import derived, file_stamps
from adjutant.library.store import Edition
from adjutant.search.gists import Gists
from adjutant.search.snapshot import Snapshot
from adjutant.text.normalise import fold
from adjutant.text.word_list import word_list

HAN = re.compile(r"[\u4e00-\u9fff]+")
BREAK = "|"  # stands for whatever is not a Chinese character
LONGEST = 4
_FOLDER = "spelling"
# Of a larger library a sample is read, so that time and memory stop growing here.
_MOST_CHARACTERS = 1_000_000
_LEAST_COUNT = 3
# A run is only a piece of a longer word if one character stands beside it this often.
_BOUND_FROM = 0.75
_COHESION = 20  # how many times more often than by chance the parts of a word stand together
_LISTED = 2e-5  # the chance of a word of the glossary, besides what the documents give it
_ALONE = 0.05  # how often a character of the library is a word by itself
_ORDINARY = 0.3  # users ask about the library, so other words are rarer than elsewhere
_RARE = 2e-7  # the chance of a character or a word that is merely possible
# A term is this many times likelier in the library than elsewhere.
_TERM_FROM = 3


@dataclass(frozen=True)
class Vocabulary:
    """The library's own words, and ordinary ones, which are jieba's. Ask for them in the form that `fold` gives."""

    text: str  # the library's runs of Chinese characters
    folded: str
    own: dict[str, float]  # with their chances
    pairs: set[str]
    stems: set[str]  # how its own words begin
    characters: list[str]

    @classmethod
    def of(cls, texts: Iterable[str], listed: Iterable[str]) -> "Vocabulary":
        """Its own words are those of these `texts` and the `listed` ones."""
        listed = [word for word in listed if HAN.fullmatch(word)]
        text = BREAK.join([*(run for each in texts for run in HAN.findall(each)), *listed])
        folded = fold(text)
        counts, size = _recurring(folded), len(folded) or 1
        words = {*_discovered(counts, size), *(counts.keys() & _dictionary().counts.keys())}
        own = {word: counts[word] / size for word in words}
        own |= {word: counts[word] / size * _ALONE for word in counts if len(word) == 1}
        own |= {word: own.get(word, counts[word] / size) + _LISTED for word in map(fold, listed)}
        stems = {word[:length] for word in own for length in range(1, len(word) + 1)}
        return cls(text, folded, own, {run for run in counts if len(run) == 2}, stems, sorted(set(folded) - {BREAK}))

    def terms(self) -> list[str]:
        """Those that tell most of this library come first: they are frequent in it, and rare elsewhere."""

        def telling(word: str) -> float:
            elsewhere = _ordinary_chance(word) + _RARE
            return self.own[word] * math.log(self.own[word] / elsewhere)

        return sorted(sorted(filter(self.is_term, self.own)), key=telling, reverse=True)

    def is_used(self, word: str) -> bool:
        """Whether the library has this word, or often has this pair of characters."""
        return word in self.own or word in self.pairs

    def is_term(self, word: str) -> bool:
        """Whether it is a word that tells of this library, and so is worth respelling for."""
        elsewhere = _ordinary_chance(word)
        return len(word) > 1 and self.own.get(word, 0) > _TERM_FROM * elsewhere

    def is_ordinary(self, word: str) -> bool:
        return word in _dictionary().counts

    def cost(self, word: str) -> float:
        """How unlikely it is, in nats. Any single character is possible, and an unknown word is not."""
        chance = self.own.get(word, 0) + _ordinary_chance(word)
        if chance or len(word) == 1 or _is_rare(word):
            return -math.log(chance + _RARE)
        return math.inf

    def written(self, word: str) -> str:
        """As the library writes it, since one folded character may stand for several."""
        at = self.folded.find(word)
        return self.text[at : at + len(word)] if at >= 0 else _to_traditional().convert(word)


def library_vocabulary(home: Path, snapshot: Snapshot, listed: Sequence[str]) -> Vocabulary:
    """Worked out once for each edition, which takes a second."""
    edition, texts = snapshot.edition, edition_texts(snapshot.edition, snapshot.gists)
    if not edition.number:  # the sample handbook
        return Vocabulary.of(texts, listed)
    key = edition.token, snapshot.gists.version, listed, file_stamps([word_list(), opencc.__file__])
    fields = derived("words", key, lambda: vars(Vocabulary.of(texts, listed)), home / _FOLDER)
    # What was erased meanwhile must not be left in a file that was written after the erasure.
    if not edition.is_published():
        drop_vocabularies(home)
    return Vocabulary(**fields)


def drop_vocabularies(home: Path) -> None:
    """For when text is erased."""
    shutil.rmtree(home / _FOLDER, ignore_errors=True)


class _Dictionary(NamedTuple):
    counts: dict[str, int]  # of the common words
    per_count: float  # the chance that one count stands for
    rare: np.ndarray  # the many that are counted under ten times, in order: an array keeps them small


@cache
def _dictionary() -> _Dictionary:
    def read() -> tuple[dict[str, int], bytes]:
        text = word_list().read_text("utf-8")
        common = re.finditer(r"^(\S{1,4}) ([0-9]{2,}) ", text, re.MULTILINE)
        rare = np.array(re.findall(r"^(\S{2,4}) [0-9] ", text, re.MULTILINE), "<U4")
        return {entry[1]: int(entry[2]) for entry in common}, np.sort(rare).tobytes()

    counts, rare = derived("ordinary-words", file_stamps([word_list()]), read)
    return _Dictionary(counts, _ORDINARY / (sum(counts.values()) or 1), np.frombuffer(rare, "<U4"))


@cache
def _to_traditional() -> opencc.OpenCC:
    return opencc.OpenCC("s2tw")


def _is_rare(word: str) -> bool:
    rare = _dictionary().rare
    return bool((at := rare.searchsorted(word)) < len(rare) and rare.item(at) == word)


def _ordinary_chance(word: str) -> float:
    return _dictionary().counts.get(word, 0) * _dictionary().per_count


def _recurring(text: str) -> Counter[str]:
    """Every character, and every run of up to LONGEST that recurs, with its count."""
    counts = Counter(text)
    # Four characters fit one integer, and numpy counts those faster than Python counts strings.
    characters, codes = np.unique(np.frombuffer(text.encode("utf-32-le"), np.uint32), return_inverse=True)
    runs = codes
    for length in range(2, LONGEST + 1):
        runs = runs[:-1] * len(characters) + codes[length - 1 :]
        _, starts, times = np.unique(runs, return_index=True, return_counts=True)
        found = zip(starts[times >= _LEAST_COUNT].tolist(), times[times >= _LEAST_COUNT].tolist(), strict=True)
        counts.update({run: n for at, n in found if BREAK not in (run := text[at : at + length])})
    return counts


def _discovered(counts: Counter[str], size: int) -> Iterator[str]:
    """No dictionary has a field's own words. They are the runs that hold together, and have varied neighbours."""
    bound = {part for run, n in counts.items() for part in (run[1:], run[:-1]) if n >= _BOUND_FROM * counts[part]}
    for run, n in counts.items():
        splits = (counts[run[:cut]] * counts[run[cut:]] / size for cut in range(1, len(run)))
        if len(run) > 1 and run not in bound and n >= _COHESION * max(splits):
            yield run


def edition_texts(edition: Edition, gists: Gists) -> Iterator[str]:
    """Names, headings and articles, each with its gist."""
    read = 0
    for document_id in random.Random(0).sample(sorted(edition.documents), len(edition.documents)):
        name = edition.documents[document_id].name
        for article in edition.articles(document_id):
            gist = gists.of(name, article)
            text = "\n".join([name, article.heading, article.label, article.text, *(gist.phrases if gist else ())])
            yield text
            if (read := read + len(text)) > _MOST_CHARACTERS:
                return
