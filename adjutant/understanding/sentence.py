"""A segmented text. Any segmenter's words are realigned to the original here."""

from bisect import bisect_left
from collections.abc import Iterable
from dataclasses import dataclass

from adjutant.text.normalise import Aligned
from adjutant.understanding.cleaning import clean_aligned
from adjutant.understanding.parse import Token


@dataclass(frozen=True)
class Sentence:
    """A text cut into words once, for both the entity model and the intent model to read."""

    original: str
    cleaned: Aligned
    words: tuple[tuple[str, str], ...]  # each with its part of speech; joined, they are the cleaned text

    @classmethod
    def of(cls, original: str, words: Iterable[tuple[str, str]]) -> "Sentence":
        """Put together again from its `words`, as when they have travelled in a Rasa message."""
        return cls(original, clean_aligned(original), tuple((word, pos) for word, pos in words))

    @property
    def tokens(self) -> list[Token]:
        tokens = []
        start = 0
        for word, pos in self.words:
            if word != " ":
                tokens.append(Token(word, *self.cleaned.span(start, start + len(word)), pos))
            start += len(word)
        return tokens

    def inside(self, start: int, end: int) -> range:
        """The places in the cleaned text of what stands at `original[start:end]`."""
        return range(bisect_left(self.cleaned.starts, start), bisect_left(self.cleaned.starts, end))
