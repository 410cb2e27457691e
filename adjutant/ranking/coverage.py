"""How much of a question a text covers, as shares that mean the same in any library."""

import math
from collections.abc import Sequence

import numpy as np

from adjutant.search.index import Found
from adjutant.search.query import Query
from adjutant.text.terms import spell

MEASURES = ("chars", "pairs", "words", "glossary", "focus")


def idf(found: Found, term: str) -> float:
    """Lucene's inverse document frequency."""
    frequency = found.frequencies.get(term, 0)
    return math.log(1 + (found.articles - frequency + 0.5) / (frequency + 0.5))


class Coverage:
    """Probes are the question's characters, its bigrams and its glossary words, in that order.

    `chars` and `pairs` are idf-weighted shares of the first two. `words` counts a character once it is found in a
    bigram or through the glossary, so it ignores the bigrams that straddle two words, which no document holds.
    """

    def __init__(self, query: Query, found: Found) -> None:
        size = len(query.units)
        pairs = [(query.units[i] + query.units[i + 1], i, i + 2) for i in range(size - 1) if query.joined[i]]
        meant = [(spell(word), e.start, e.end) for e in query.expansions for word in e.words]
        probes = [*((unit, i, i + 1) for i, unit in enumerate(query.units)), *pairs, *meant]
        self._probes = [text for text, _, _ in probes]
        self._pairs = slice(size, size + len(pairs))
        self._meant = slice(size + len(pairs), None)
        self._reach = np.zeros((len(probes), size), np.float32)
        for row, (text, start, end) in enumerate(probes):
            # A lone character is weak evidence, unless it is a whole number or Latin word.
            self._reach[row, start:end] = row >= size or len(text) > 1
        rarity = np.array([idf(found, text) * query.weights[text] for text in self._probes[: self._pairs.stop]])
        self._chars, self._bigrams = rarity[:size], rarity[size:]
        self._expansions = np.array(
            [[e is other for other in query.expansions] for e in query.expansions for _ in e.words]
        )
        self._subject = self._chars * [i not in query.fillers for i in range(size)]
        self._focus = self._chars * [i in query.focus for i in range(size)]
        self._telling_weights = (self._subject + self._focus) / max(self._subject.sum(), 1e-6)

    def presence(self, texts: Sequence[str]) -> np.ndarray:
        """texts × probes."""
        found = bytes([probe in text for text in texts for probe in self._probes])
        return np.frombuffer(found, np.bool_).reshape(len(texts), len(self._probes))

    def covered(self, presence: np.ndarray) -> np.ndarray:
        """texts × the question's characters: 1 within a word, a quarter for the character alone."""
        return np.maximum(presence @ self._reach > 0, 0.25 * presence[:, : len(self._chars)])

    def measures(self, presence: np.ndarray) -> np.ndarray:
        """texts × MEASURES; NaN where the question has nothing of the kind."""
        covered = self.covered(presence)
        glossed = presence[:, self._meant] @ self._expansions if self._expansions.size else covered[:, :0]
        return np.column_stack(
            [
                _share(presence[:, : len(self._chars)], self._chars),
                _share(presence[:, self._pairs], self._bigrams),
                _share(covered, self._subject),
                _share(glossed, np.ones(glossed.shape[1])),
                _share(covered, self._focus),
            ]
        )

    def telling(self, presence: np.ndarray) -> np.ndarray:
        """Coverage in which a word counts for more, the fewer of these texts hold it."""
        covered = self.covered(presence)
        return _share(covered, self._subject * np.log((len(covered) + 1) / (covered.sum(axis=0) + 0.5)))

    def telling_apart(self, covered: np.ndarray) -> np.ndarray:
        """Coverage in which each word's weight is divided among the texts that hold it."""
        return np.asarray(covered @ (self._telling_weights / np.maximum(covered.sum(axis=0), 1)))

    def missing(self, presence: np.ndarray) -> np.ndarray:
        """For each text, how many of the subject's characters it lacks, each weighted by its relative rarity."""
        return np.asarray((1 - self.covered(presence)) @ self._subject / max(self._subject.max(initial=0), 1e-6))


def _share(found: np.ndarray, weights: np.ndarray) -> np.ndarray:
    total = weights.sum()
    return np.asarray(found @ weights / total) if total > 0 else np.full(len(found), np.nan)
