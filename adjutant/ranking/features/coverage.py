"""How much of a question a text covers, as shares that mean the same in any library."""

from collections.abc import Sequence

import numpy as np

from adjutant.search.index import Found, idf
from adjutant.search.query import Query
from adjutant.text.terms import spell

# A character found alone counts for this much of one found within a word.
_LONE_CHARACTER = 0.25
MEASURES = ("chars", "pairs", "words", "glossary", "focus")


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
        self._reach = np.zeros((len(probes), size), np.float32)
        for row, (text, start, end) in enumerate(probes):
            # A lone character is weak evidence, unless it is a whole number or Latin word.
            self._reach[row, start:end] = row >= size or len(text) > 1
        rarity = np.array([idf(found, text) * query.weights[text] for text in self._probes[: size + len(pairs)]])
        self._size = size
        self._subject = rarity[:size] * [i not in query.fillers for i in range(size)]
        focus = rarity[:size] * [i in query.focus for i in range(size)]
        self._telling_weights = (self._subject + focus) / max(self._subject.sum(), 1e-6)
        self._of_expansion = np.zeros((len(probes), len(query.expansions)), np.float32)
        owners = [i for i, expansion in enumerate(query.expansions) for _ in expansion.words]
        self._of_expansion[range(size + len(pairs), len(probes)), owners] = 1
        # One product gives every measure. Its rows are the probes, the characters covered and the expansions found.
        weights = np.zeros((len(probes) + size + len(query.expansions), len(MEASURES)))
        covered = slice(len(probes), len(probes) + size)
        weights[:size, 0], weights[size : len(rarity), 1] = rarity[:size], rarity[size:]
        weights[covered, 2], weights[covered.stop :, 3], weights[covered, 4] = self._subject, 1, focus
        totals = weights.sum(axis=0)
        self._shares = weights / np.where(totals > 0, totals, np.nan)
        self._rows: dict[str, bytes] = {}

    def presence(self, texts: Sequence[str]) -> np.ndarray:
        """texts × probes."""
        rows, probes = self._rows, self._probes
        for text in texts:
            if text not in rows:
                rows[text] = bytes([probe in text for probe in probes])
        return np.frombuffer(b"".join(map(rows.__getitem__, texts)), np.bool_).reshape(len(texts), len(probes))

    def covered(self, presence: np.ndarray) -> np.ndarray:
        """texts × the question's characters: 1 within a word, a quarter for the character alone."""
        return np.maximum(presence @ self._reach > 0, _LONE_CHARACTER * presence[:, : self._size])

    def measures(self, presence: np.ndarray) -> np.ndarray:
        """texts × MEASURES; NaN where the question has nothing of the kind."""
        found = np.concatenate([presence, self.covered(presence), presence @ self._of_expansion > 0], axis=1)
        return np.asarray(found @ self._shares)

    def telling(self, presence: np.ndarray) -> np.ndarray:
        """Coverage in which a word counts for more, the fewer of these texts hold it."""
        covered = self.covered(presence)
        return _share(covered, self._subject * np.log((len(covered) + 1) / (covered.sum(axis=0) + 0.5)))

    def telling_apart(self, presence: np.ndarray, bounds: Sequence[int]) -> np.ndarray:
        """Coverage in which a word's weight is divided among the texts that hold it, between each two `bounds`."""
        covered = self.covered(presence)
        holders = np.repeat(np.add.reduceat(covered, bounds[:-1]), np.diff(bounds), axis=0)
        return np.asarray((covered * (self._telling_weights / np.maximum(holders, 1))).sum(axis=1))

    def missing(self, presence: np.ndarray) -> np.ndarray:
        """For each text, how many of the subject's characters it lacks, each weighted by its relative rarity."""
        return np.asarray((1 - self.covered(presence)) @ self._subject / max(self._subject.max(initial=0), 1e-6))


def _share(found: np.ndarray, weights: np.ndarray) -> np.ndarray:
    total = weights.sum()
    return np.asarray(found @ weights / total) if total > 0 else np.full(len(found), np.nan)
