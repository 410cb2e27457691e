"""One segment of the embedded index: how often each term occurs in each entry of some documents, kept in a folder.

It holds counts and not scores, since a score depends on the whole library.
"""

import hashlib
import json
import operator
import zlib
from array import array
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from itertools import count
from pathlib import Path
from typing import NamedTuple

import numpy as np

from adjutant.derived import derived, file_stamps
from adjutant.search.index import Entry
from adjutant.search.lexical.columns import Columns
from adjutant.search.lexical.plan import Sizes, Stamp

_LISTING, _CHECKSUM = "documents.json", "checksum"
_ARRAYS = ("terms", "counts", "rows", "starts", "keys", "lengths")
_MOST_BYTES_READ, _MOST_BYTES_CHECKED = 2**20, 2**22
_FULL_BATCH = (2**16, 2**22, 2**18)  # entries, occurrences of terms, or different terms


class Damaged(Exception):
    """A damaged count would load without complaint, and answer wrongly."""


def term_codes(terms: Iterable[str]) -> np.ndarray:
    """Terms are kept as hashes, so that a segment opens without reading a vocabulary."""
    digests = (hashlib.blake2b(term.encode(errors="replace"), digest_size=8).digest() for term in terms)
    return np.frombuffer(b"".join(digests), "<u8")


@dataclass(frozen=True)
class Postings:
    """One field."""

    terms: np.ndarray  # their codes, in order
    counts: Columns  # a row for each entry, and a column for each term
    keys: np.ndarray  # of each entry, with its document's number in the segment in place of an id
    lengths: np.ndarray

    def save(self, folder: Path) -> None:
        folder.mkdir()
        arrays = self.terms, self.counts.data, self.counts.indices, self.counts.indptr, self.keys, self.lengths
        for name, values in zip(_ARRAYS, arrays, strict=True):
            np.save(folder / f"{name}.npy", values)

    @classmethod
    def load(cls, folder: Path) -> "Postings":
        # Mapped, only the words that are asked for are ever read. Each small segment would hold six files open.
        large = sum(path.stat().st_size for path in folder.iterdir()) > _MOST_BYTES_READ
        arrays = (np.asarray(np.load(folder / f"{name}.npy", "r" if large else None)) for name in _ARRAYS)
        terms, counts, rows, starts, keys, lengths = arrays
        return cls(terms, Columns(counts, rows, starts, len(keys)), keys, lengths)


@dataclass(frozen=True, eq=False)
class Segment:
    """Documents are numbered in the order of `sizes`."""

    sizes: Sizes
    fields: Mapping[str, Postings]

    @classmethod
    def of(cls, entries: Iterable[Entry], stamps: Mapping[int, Stamp]) -> "Segment":
        """`entries` come document by document."""
        sizes: Counter[Stamp] = Counter()
        fields: dict[str, _Gathering] = defaultdict(_Gathering)
        for field, key, terms in entries:
            sizes[stamps[key.document_id]] += 1
            if terms:
                fields[field].add((len(sizes) - 1, key.position, key.clause), terms)
        return cls(dict(sizes), {field: fields.pop(field).postings() for field in list(fields)})

    @classmethod
    def joined(cls, parts: Sequence[tuple["Segment", Collection[Stamp]]]) -> "Segment":
        """Of these documents of these segments, with no trace of their others."""
        sizes = {stamp: segment.sizes[stamp] for segment, kept in parts for stamp in kept}
        numbers = dict(zip(sizes, count()))
        fields: dict[str, list[_Batch]] = defaultdict(list)
        for segment, kept in parts:
            renumbered = np.array([numbers[stamp] if stamp in kept else -1 for stamp in segment.sizes], np.int32)
            for field, postings in segment.fields.items():
                if len((part := _part(postings, renumbered)).keys):
                    fields[field].append(_Batch.of(part))
        return cls(sizes, {field: _stacked(each) for field, each in fields.items()})

    def save(self, folder: Path) -> None:
        folder.mkdir()
        (folder / _LISTING).write_text(json.dumps(self.sizes))
        for field, postings in self.fields.items():
            postings.save(folder / field)
        (folder / _CHECKSUM).write_bytes(_checksum(folder))

    @classmethod
    def load(cls, folder: Path) -> "Segment":
        try:
            # Listed before they are checked, so that one that another process deletes meanwhile is missed.
            sizes, fields = sizes_in(folder), [path for path in folder.iterdir() if path.is_dir()]
            if (folder / _CHECKSUM).read_bytes() == _checksum(folder):
                return cls(sizes, {path.name: Postings.load(path) for path in fields})
        except OSError as error:
            raise Damaged(f"{folder}: {error.strerror}") from error
        raise Damaged(f"{folder} fails its checksum")


def sizes_in(folder: Path) -> Sizes:
    """Without opening the segment. One that cannot be read holds nothing."""
    try:
        return dict(json.loads((folder / _LISTING).read_bytes()))
    except (OSError, ValueError, TypeError):
        return {}


class _Gathering:
    """Counts a batch of entries at a time. Uncounted, a large library's terms would take three times its index."""

    def __init__(self) -> None:
        self._batches: list[_Batch] = []
        self._begin()

    def _begin(self) -> None:
        self._columns: dict[str, int] = defaultdict(count().__next__)
        self._occurrences, self._keys, self._lengths = array("i"), array("i"), array("i")

    def add(self, key: tuple[int, int, int], terms: list[str]) -> None:
        sizes = len(self._lengths), len(self._occurrences), len(self._columns)
        if any(map(operator.ge, sizes, _FULL_BATCH)):
            self._count()
        self._occurrences.extend(map(self._columns.__getitem__, terms))
        self._keys.extend(key)
        self._lengths.append(len(terms))

    def postings(self) -> Postings:
        self._count()
        return _stacked(self._batches)

    def _count(self) -> None:
        terms, columns = np.unique(term_codes(self._columns), return_inverse=True)
        occurrences, lengths = columns.astype(np.int32)[np.asarray(self._occurrences)], np.asarray(self._lengths)
        by_entry = Columns(np.ones(len(occurrences), np.float32), occurrences, np.r_[0, lengths.cumsum()], len(terms))
        counts = by_entry.matrix().T.tocsc()
        counts.sum_duplicates()
        keys = np.asarray(self._keys).reshape(-1, 3)
        self._batches.append(_Batch.of(Postings(terms, Columns.of(counts), keys, lengths)))
        self._begin()


class _Batch(NamedTuple):
    """Postings in the narrowest numbers that hold them."""

    terms: np.ndarray
    starts: np.ndarray
    rows: np.ndarray
    counts: np.ndarray
    keys: np.ndarray
    lengths: np.ndarray

    @classmethod
    def of(cls, it: Postings) -> "_Batch":
        narrow = (each.astype(np.min_scalar_type(int(each.max()))) for each in (it.counts.indices, it.counts.data))
        return cls(it.terms, it.counts.indptr, next(narrow), next(narrow), it.keys, it.lengths)


def _part(postings: Postings, renumbered: np.ndarray) -> Postings:
    documents = renumbered[postings.keys[:, 0]]
    rows = np.flatnonzero(documents >= 0)
    counts = postings.counts.matrix()[rows]
    used = np.flatnonzero(np.diff(counts.indptr))
    keys = np.column_stack([documents, postings.keys[:, 1:]])
    return Postings(postings.terms[used], Columns.of(counts[:, used]), keys[rows], postings.lengths[rows])


def _stacked(batches: list[_Batch]) -> Postings:
    """One under another. It empties the list as it goes."""
    terms = np.unique(np.concatenate([batch.terms for batch in batches]))
    keys, lengths = np.vstack([b.keys for b in batches]), np.concatenate([b.lengths for b in batches])
    ends = np.zeros(len(terms), np.int64)
    for batch in batches:
        ends[terms.searchsorted(batch.terms)] += np.diff(batch.starts)
    starts = np.r_[0, ends.cumsum(out=ends)]
    narrowest = np.result_type(*{batch.counts.dtype for batch in batches})
    rows, counts, top = np.empty(starts[-1], np.int32), np.empty(starts[-1], narrowest), len(keys)
    # From the last, each just above those before it in every column.
    while batches:
        batch = batches.pop()
        columns, sizes = terms.searchsorted(batch.terms), np.diff(batch.starts)
        top -= len(batch.keys)
        ends[columns] -= sizes
        places = (ends[columns] - batch.starts[:-1]).repeat(sizes)
        places += np.arange(len(places))
        rows[places], counts[places] = batch.rows.astype(np.int32) + top, batch.counts
    return Postings(terms, Columns(counts, rows, starts.astype(np.int32), len(keys)), keys, lengths)


def _checksum(folder: Path) -> bytes:
    """A large segment is read again only when it has been written to, and once a day."""
    paths = [folder / _LISTING, *sorted(folder.glob("*/*"))]
    if (size := sum(path.stat().st_size for path in paths)) <= _MOST_BYTES_CHECKED:
        return _crc(paths)
    # Few values of one name are kept, and few segments are of like size.
    return derived(f"segment-{size.bit_length()}", (file_stamps(paths), date.today()), lambda: _crc(paths))


def _crc(paths: list[Path]) -> bytes:
    value = 0
    for path in paths:
        with path.open("rb") as file:
            while chunk := file.read(2**20):
                value = zlib.crc32(chunk, value)
    return b"%08x" % value
