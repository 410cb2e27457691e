"""The embedded index: BM25 over segments. However the documents are spread over them, the scores are the same.

In a large segment, nine tenths of a question's postings are those of a dozen common terms, which decide least. They are
counted only for a pool of the entries that its other terms favour, unless the result shows that they decided after all.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from adjutant.search.index import FIELDS, K1, B, Found, Key
from adjutant.search.lexical.columns import Columns
from adjutant.search.lexical.plan import Stamp
from adjutant.search.lexical.segment import Postings, Segment, term_codes
from adjutant.search.selection import best_rows

_LARGE = 50_000  # entries
_COMMON = 0.1  # the share of them that hold a common term
_POOL = 3000
_ANY_SCORE = float(np.finfo(np.float32).tiny)


class _Counts(NamedTuple):
    """How often a question's terms occur in the entries of one part."""

    sparse: Columns  # a column for each term, which is empty for a common one
    common: dict[int, np.ndarray]  # by the term's number, a count for every entry
    frequencies: np.ndarray  # how many entries hold each term


class _Part:
    """One field of one segment, of which only the edition's documents count."""

    def __init__(self, postings: Postings, ids: np.ndarray) -> None:
        self._postings = postings
        self._ids = ids[postings.keys[:, 0]]
        self._live = self._ids >= 0
        self.size, self.length = int(self._live.sum()), int(postings.lengths[self._live].sum())
        self._common_from = _COMMON * len(self._ids) if len(self._ids) >= _LARGE else np.inf
        self._spread: dict[int, tuple[np.ndarray, int]] = {}

    def damping(self, mean_length: float) -> np.ndarray:
        """For each entry, what BM25 adds to a count before dividing by it."""
        return np.where(self._live, K1 * (1 - B + B * self._postings.lengths / mean_length), np.inf).astype(np.float32)

    def counts(self, codes: np.ndarray) -> _Counts:
        terms, stored = self._postings.terms, self._postings.counts
        columns = terms.searchsorted(codes).clip(max=len(terms) - 1)
        starts = stored.indptr[columns]
        sizes = np.where(terms[columns] == codes, stored.indptr[columns + 1] - starts, 0)
        common = {n: self._spread_out(columns[n]) for n in np.flatnonzero(sizes >= self._common_from).tolist()}
        sizes[list(common)] = 0
        spans = [slice(0), *map(slice, starts.tolist(), (starts + sizes).tolist())]
        data, rows = (np.concatenate([*map(np.asarray(it).__getitem__, spans)]) for it in (stored.data, stored.indices))
        bounds = np.append(0, sizes.cumsum()).astype(rows.dtype)
        if self.size < len(self._ids):
            sizes -= np.diff(np.flatnonzero(~self._live.take(rows)).searchsorted(bounds))
        sizes[list(common)] = [holders for _, holders in common.values()]
        sparse = Columns(data.astype(np.float32), rows, bounds, len(self._ids))
        return _Counts(sparse, {number: each for number, (each, _) in common.items()}, sizes)

    def best(self, counts: _Counts, weights: np.ndarray, damping: np.ndarray, limit: int) -> tuple[np.ndarray, ...]:
        """Keys and scores, with all that tie for the last place. It uses `counts` up."""
        divisors = damping.take(counts.sparse.indices, mode="clip")  # quicker than checking each
        divisors += counts.sparse.data
        np.divide(counts.sparse.data, divisors, out=counts.sparse.data)
        partial = counts.sparse.times(weights)

        def scores_of(rows: np.ndarray | slice) -> np.ndarray:
            scores, added = partial[rows], damping[rows]
            for number, each in counts.common.items():
                held = each[rows].astype(np.float32)
                scores += weights[number] * (held / (held + added))
            return scores

        if counts.common and len(pool := best_rows(partial, _POOL, _ANY_SCORE)) > 2 * limit:
            top = best_rows(scores := scores_of(pool), limit)
            # If none of the best has risen from the pool's lower half, hardly any would have from below it.
            if partial[pool[top]].min() > np.median(partial[pool]):
                return self._keys(pool[top]), scores[top]
        top = best_rows(scores := scores_of(slice(None)), limit, _ANY_SCORE)
        return self._keys(top), scores[top]

    def _keys(self, rows: np.ndarray) -> np.ndarray:
        return np.column_stack([self._ids[rows], self._postings.keys[rows, 1:]])

    def _spread_out(self, column: int) -> tuple[np.ndarray, int]:
        """A common term's count for every entry, and how many of the edition's hold it. They are few, and are kept."""
        if column not in self._spread:
            stored = self._postings.counts
            span = slice(*stored.indptr[column : column + 2])
            each = np.zeros(len(self._ids), np.min_scalar_type(stored.data[span].max()))
            each[stored.indices[span]] = stored.data[span]
            self._spread[column] = each, np.count_nonzero(np.logical_and(each, self._live))
        return self._spread[column]


class _Collection:
    def __init__(self, parts: list[_Part]) -> None:
        self._parts = [part for part in parts if part.size]
        self.size = sum(part.size for part in parts)
        length = sum(part.length for part in parts)
        self._dampings = [part.damping(length / self.size) for part in self._parts]

    def search(self, codes: np.ndarray, weights: np.ndarray, limit: int) -> tuple[dict[Key, float], list[int]]:
        """The best entries by Lucene's BM25, and how many entries hold each term."""
        if not self._parts:
            return {}, [0] * len(codes)
        found = [part.counts(codes) for part in self._parts]
        frequencies = np.sum([counts.frequencies for counts in found], axis=0)
        weights = (weights * np.log1p((self.size - frequencies + 0.5) / (frequencies + 0.5))).astype(np.float32)
        parts = zip(self._parts, found, self._dampings, strict=True)
        best = [part.best(counts, weights, damping, limit) for part, counts, damping in parts]
        keys, scores = map(np.concatenate, zip(*best, strict=True))
        # Equal scores go by their keys, and not by how the library came to be.
        top = np.lexsort([*keys.T[::-1], -scores])[:limit]
        return dict(zip(map(Key._make, keys[top].tolist()), scores[top].tolist(), strict=True)), frequencies.tolist()


class EmbeddedIndex:
    """BM25 search in this process, for an installation that has no search server."""

    def __init__(self, segments: Sequence[tuple[Segment, Mapping[Stamp, int]]]) -> None:
        """Each segment comes with the ids of the documents that it is searched for."""
        self._segments = segments  # which the next edition finds still open
        numbered = [(segment, np.array([ids.get(stamp, -1) for stamp in segment.sizes])) for segment, ids in segments]
        self._collections = {
            field: _Collection([_Part(it.fields[field], ids) for it, ids in numbered if field in it.fields])
            for field in FIELDS
        }

    def search(self, weights: Mapping[str, float], limit: int) -> Found:
        query = term_codes(weights), np.array(list(weights.values()), float), limit
        found = {field: collection.search(*query) for field, collection in self._collections.items()}
        frequencies = dict(zip(weights, found["article"][1], strict=True))
        return Found(
            {field: hits for field, (hits, _) in found.items()}, frequencies, self._collections["article"].size
        )
