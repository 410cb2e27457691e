"""Telling small talk from a short question.

To a classifier 想不開 and 不用錢 look like 不是 and 不用, and a message taken for a "no" is never answered.
But small talk is a closed set of phrases, and questions are not, so whatever is unfamiliar is a question.
"""

from collections.abc import Iterable

from adjutant.understanding.cleaning import clean
from adjutant.understanding.lexicon import Words


class SmallTalk:
    """Keeps a short question from being taken for a greeting, a yes or a no."""

    def __init__(self, examples: Iterable[str], vocabulary: Words) -> None:
        self._vocabulary = vocabulary
        texts = list(map(clean, examples))
        self._pairs = {pair for text in texts for pair in _pairs(text)}
        self._subjects = {word for text in texts for word in self._named(text)}

    def admits(self, text: str) -> bool:
        """Whether most of a cleaned text is worded as the examples are, and it names no dictionary word but theirs."""
        pairs = _pairs(text)
        return 2 * sum(pair in self._pairs for pair in pairs) > len(pairs) and self._named(text) <= self._subjects

    def _named(self, text: str) -> set[str]:
        return {text[start:end] for start, end, _ in self._vocabulary.find(text)}


def _pairs(text: str) -> list[str]:
    padded = f"^{''.join(filter(str.isalnum, text))}$"
    return [padded[i : i + 2] for i in range(len(padded) - 1)]
