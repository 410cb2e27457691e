"""Each document's citations, kept in a file, so that a change reads only the documents that it can concern.

A document's citations depend on which names the library has. A name that has gone concerns those that named it. To tell
which may hold a name that has come, each has a signature: a bit for every pair of characters in it (Faloutsos and
Christodoulakis, 1984).
"""

import json
import zipfile
from collections.abc import Collection, Mapping
from contextlib import suppress
from itertools import compress, pairwise
from pathlib import Path
from tempfile import NamedTemporaryFile

import numpy as np

from adjutant.library.store import Edition
from adjutant.search.centrality.citations import Citations, Names, citations_in
from adjutant.text.normalise import fold

_GOLDEN = np.uint32(2654435761)  # Knuth's multiplier for hashing


def all_citations(path: Path, edition: Edition, names: Mapping[int, str]) -> dict[int, Citations]:
    """By document id. `names` are the documents' own, folded."""
    known = set(names.values())
    before, kept = _read(path)
    come, gone = known - before, before - known
    # With so many, nearly every document would hold one.
    if len(come) > len(kept):
        kept = {}
    concerned = _may_hold(kept, come)
    kept = {digest: row for digest, row in kept.items() if digest not in concerned and gone.isdisjoint(row[0].named)}
    finder, now = Names(known), {}
    for document_id, digest in edition.digests.items():
        if digest in kept:
            now[digest] = kept[digest]
        else:
            articles = edition.articles(document_id)
            text = fold("\n".join(article.text for article in articles))
            now[digest] = citations_in(names[document_id], articles, finder), _signature(text)
    if come or gone or now.keys() != kept.keys():
        _write(path, known, now)
    return {document_id: now[digest][0] for document_id, digest in edition.digests.items()}


Rows = dict[str, tuple[Citations, np.ndarray]]  # by the document's digest, with its signature


def _pairs(text: str) -> np.ndarray:
    """A hash of 32 bits for each pair of characters, which is scaled to the length of a signature."""
    codes = np.frombuffer(text.encode("utf-32-le", "replace"), np.uint32)
    return np.unique((codes[:-1] * _GOLDEN + codes[1:]) * _GOLDEN).astype(np.int64)


def _signature(text: str) -> np.ndarray:
    """A byte for each pair. In a fixed size a long document, the slowest to read again, would seem to hold any name."""
    pairs = _pairs(text)
    bits = np.zeros(8 * (1 + len(pairs)), bool)
    bits[pairs * len(bits) >> 32] = True
    return np.packbits(bits)


def _may_hold(rows: Rows, names: Collection[str]) -> set[str]:
    """The digests of the documents that may hold any of these names."""
    if not rows or not names:
        return set()
    signatures, sizes = _joined(rows)
    starts, found = sizes.cumsum() - sizes, np.zeros(len(rows), bool)
    for name in names:
        bits = _pairs(name)[:, None] * 8 * sizes >> 32
        found |= (signatures[starts + bits // 8] & 128 >> bits % 8).all(axis=0)
    return set(compress(rows, found))


def _joined(rows: Rows) -> tuple[np.ndarray, np.ndarray]:
    """The signatures in a row, and how many bytes each has."""
    signatures = [signature for _, signature in rows.values()]
    return np.concatenate([np.empty(0, np.uint8), *signatures]), np.array(list(map(len, signatures)), np.int64)


def _read(path: Path) -> tuple[set[str], Rows]:
    """The names that the library had, and what was found with them. The zip's checksums show any damage."""
    with suppress(OSError, ValueError, KeyError, EOFError, zipfile.BadZipFile), np.load(path) as stored:
        names, rows = json.loads(stored["citations"].tobytes())
        signatures, bounds = stored["signatures"], [0, *stored["sizes"].cumsum().tolist()]
        paired = zip(rows.items(), (signatures[start:end] for start, end in pairwise(bounds)), strict=True)
        return set(names), {digest: (Citations(*row), signature) for (digest, row), signature in paired}
    return set(), {}


def _write(path: Path, names: set[str], rows: Rows) -> None:
    citations = json.dumps([sorted(names), {digest: row[0] for digest, row in rows.items()}], ensure_ascii=False)
    signatures, sizes = _joined(rows)
    # Without the file it is only slower, so a full disk does not stop an answer.
    with suppress(OSError), NamedTemporaryFile(dir=path.parent) as file:
        listed = np.frombuffer(citations.encode(errors="replace"), np.uint8)
        np.savez(file, citations=listed, signatures=signatures, sizes=sizes)
        file.flush()
        Path(file.name).replace(path)
