"""The embedded index: one bm25s collection for each field, kept in a folder."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from itertools import count
from pathlib import Path

import bm25s
import numpy as np

from adjutant.search.index import FIELDS, K1, B, Entry, Found, Key


class _Collection:
    def __init__(self, folder: Path) -> None:
        model = bm25s.BM25.load(folder, show_progress=False)
        self.vocabulary: dict[str, int] = model.vocab_dict
        self.keys = np.load(folder / "keys.npy")
        self._scores, self._rows, self._starts = (model.scores[name] for name in ("data", "indices", "indptr"))

    def postings(self, term: str) -> slice:
        column = self.vocabulary.get(term)
        return slice(0, 0) if column is None else slice(self._starts[column], self._starts[column + 1])

    def best(self, weights: Mapping[str, float], limit: int) -> dict[Key, float]:
        # bm25s has no weighted query, so its precomputed columns are summed here.
        columns = [(self.postings(term), weight) for term, weight in weights.items()]
        rows = np.concatenate([self._rows[column] for column, _ in columns])
        scores = np.bincount(rows, np.concatenate([self._scores[column] * weight for column, weight in columns]))
        top = np.argpartition(-scores, limit)[:limit] if len(scores) > limit else np.arange(len(scores))
        top = top[scores[top] > 0]
        return dict(zip(map(Key._make, self.keys[top].tolist()), scores[top].tolist(), strict=True))


class EmbeddedIndex:
    def __init__(self, folder: Path) -> None:
        self._collections = {field: _Collection(folder / field) for field in FIELDS if (folder / field).exists()}

    @staticmethod
    def build(folder: Path, entries: Iterable[Entry]) -> None:
        vocabularies: dict[str, dict[str, int]] = defaultdict(lambda: defaultdict(count().__next__))
        rows: dict[str, list[list[int]]] = defaultdict(list)
        keys: dict[str, list[Key]] = defaultdict(list)
        for field, key, terms in entries:
            rows[field].append(list(map(vocabularies[field].__getitem__, terms)))
            keys[field].append(key)
        for field in keys:
            model = bm25s.BM25(k1=K1, b=B, method="lucene")
            model.index((rows.pop(field), dict(vocabularies[field])), create_empty_token=False, show_progress=False)
            model.save(folder / field, show_progress=False)
            np.save(folder / field / "keys.npy", np.array(keys[field], dtype=np.int32))

    def search(self, weights: Mapping[str, float], limit: int) -> Found:
        articles = self._collections.get("article")
        if articles is None or not weights:
            return Found({field: {} for field in FIELDS}, dict.fromkeys(weights, 0), 0)
        hits = {f: self._collections[f].best(weights, limit) if f in self._collections else {} for f in FIELDS}
        postings = {term: articles.postings(term) for term in weights}
        return Found(hits, {term: int(p.stop - p.start) for term, p in postings.items()}, len(articles.keys))
