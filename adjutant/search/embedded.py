"""The embedded index: one bm25s collection for each field, kept in a folder."""

import zlib
from array import array
from collections import defaultdict
from collections.abc import Iterable, Mapping
from itertools import count
from pathlib import Path

import bm25s
import numpy as np
from scipy.sparse import csc_matrix

from adjutant.search.index import FIELDS, K1, B, Entry, Found, Key

_CHECKSUM = "checksum"
_MOST_BYTES_READ = 2**25


class _Collection:
    def __init__(self, folder: Path) -> None:
        # A mapped file costs each new word a page fault, which is worth it only where the memory matters.
        large = sum(path.stat().st_size for path in folder.iterdir()) > _MOST_BYTES_READ
        model = bm25s.BM25.load(folder, mmap=large, show_progress=False)
        self.keys = np.load(folder / "keys.npy")
        self._vocabulary: dict[str, int] = model.vocab_dict
        self._scores = csc_matrix(tuple(model.scores[name] for name in ("data", "indices", "indptr")))

    def frequency(self, term: str) -> int:
        column = self._vocabulary.get(term)
        return 0 if column is None else int(self._scores.indptr[column + 1] - self._scores.indptr[column])

    def best(self, weights: Mapping[str, float], limit: int) -> dict[Key, float]:
        # bm25s has no weighted query, so its precomputed columns are summed here.
        known = {self._vocabulary[term]: weight for term, weight in weights.items() if term in self._vocabulary}
        scores = self._scores[:, list(known)] @ np.array(list(known.values()), dtype=np.float32)
        # Not argpartition's choice among equal scores, which would change with unrelated documents.
        least = np.partition(scores, -limit)[-limit] if len(scores) > limit else 0
        top = np.flatnonzero(scores >= max(least, np.finfo(np.float32).tiny))
        top = top[np.argsort(-scores[top], kind="stable")[:limit]]
        return dict(zip(map(Key._make, self.keys[top].tolist()), scores[top].tolist(), strict=True))


class EmbeddedIndex:
    """BM25 search in this process, for an installation that has no search server."""

    def __init__(self, folder: Path) -> None:
        self._collections = {field: _Collection(folder / field) for field in FIELDS if (folder / field).exists()}

    @staticmethod
    def build(folder: Path, entries: Iterable[Entry]) -> None:
        vocabularies: dict[str, dict[str, int]] = defaultdict(lambda: defaultdict(count().__next__))
        rows: dict[str, list[array[int]]] = defaultdict(list)
        keys: dict[str, list[Key]] = defaultdict(list)
        for field, key, terms in entries:
            if terms:
                rows[field].append(array("i", map(vocabularies[field].__getitem__, terms)))
                keys[field].append(key)
        folder.mkdir()
        for field in keys:
            model = bm25s.BM25(k1=K1, b=B, method="lucene", csc_backend="scipy")
            model.index((rows.pop(field), dict(vocabularies.pop(field))), create_empty_token=False, show_progress=False)
            model.save(folder / field, show_progress=False)
            np.save(folder / field / "keys.npy", np.array(keys[field], dtype=np.int32))
        (folder / _CHECKSUM).write_bytes(_checksum(folder))

    def search(self, weights: Mapping[str, float], limit: int) -> Found:
        hits = {f: self._collections[f].best(weights, limit) if f in self._collections else {} for f in FIELDS}
        articles = self._collections.get("article")
        if articles is None:
            return Found(hits, dict.fromkeys(weights, 0), 0)
        return Found(hits, {term: articles.frequency(term) for term in weights}, len(articles.keys))


def is_intact(folder: Path) -> bool:
    """A damaged score would load without complaint, and answer wrongly."""
    try:
        return (folder / _CHECKSUM).read_bytes() == _checksum(folder)
    except OSError:
        return False


def _checksum(folder: Path) -> bytes:
    value = 0
    for path in sorted(folder.glob("*/*")):
        with path.open("rb") as file:
            while chunk := file.read(2**20):
                value = zlib.crc32(chunk, value)
    return b"%08x" % value
