"""Each document's citations, kept in a file, so that a change reads only the documents that it can concern.

A document's citations depend on which names the library has. To tell which documents may hold a name that has come or
gone, each has a signature: a bit for every pair of characters in it (Faloutsos and Christodoulakis, 1984).
"""

import json
import zipfile
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from tempfile import NamedTemporaryFile

import numpy as np

from adjutant.library.store import Edition
from adjutant.search.centrality.citations import Citations, Names, citations_in
from adjutant.text.normalise import fold

_BITS = 13  # a signature is 2 ** 13 bits, a kilobyte
_GOLDEN = np.uint32(2654435761)  # Knuth's multiplier for hashing


def all_citations(path: Path, edition: Edition, names: Mapping[int, str]) -> dict[int, Citations]:
    """By document id. `names` are the documents' own, folded."""
    known = set(names.values())
    before, kept = _read(path)
    changed = known ^ before
    # With so many, nearly every document would hold one.
    if len(changed) > len(kept):
        kept = {}
    if kept and changed:
        signatures, digests = np.array([signature for _, signature in kept.values()]), list(kept)
        for name in changed:
            columns = np.flatnonzero(bits := _signature(name))
            for row in np.flatnonzero((signatures[:, columns] & bits[columns] == bits[columns]).all(axis=1)):
                kept.pop(digests[row], None)
    finder, now = Names(known), {}
    for document_id, digest in edition.digests.items():
        if digest in kept:
            now[digest] = kept[digest]
        else:
            articles = edition.articles(document_id)
            text = fold("\n".join(article.text for article in articles))
            now[digest] = citations_in(names[document_id], articles, finder), _signature(text)
    if changed or now.keys() != kept.keys():
        _write(path, known, now)
    return {document_id: now[digest][0] for document_id, digest in edition.digests.items()}


Rows = dict[str, tuple[Citations, np.ndarray]]  # by the document's digest, with its signature


def _signature(text: str) -> np.ndarray:
    codes = np.frombuffer(text.encode("utf-32-le", "replace"), np.uint32)
    bits = np.zeros(2**_BITS, bool)
    bits[((codes[:-1] * _GOLDEN + codes[1:]) * _GOLDEN) >> (32 - _BITS)] = True
    return np.packbits(bits)


def _read(path: Path) -> tuple[set[str], Rows]:
    """The names that the library had, and what was found with them. The zip's checksums show any damage."""
    with suppress(OSError, ValueError, KeyError, EOFError, zipfile.BadZipFile), np.load(path) as stored:
        names, rows = json.loads(stored["citations"].tobytes())
        paired = zip(rows.items(), stored["signatures"], strict=True)
        return set(names), {digest: (Citations(*row), signature) for (digest, row), signature in paired}
    return set(), {}


def _write(path: Path, names: set[str], rows: Rows) -> None:
    citations = json.dumps([sorted(names), {digest: row[0] for digest, row in rows.items()}], ensure_ascii=False)
    signatures = np.array([signature for _, signature in rows.values()])
    # Without the file it is only slower, so a full disk does not stop an answer.
    with suppress(OSError), NamedTemporaryFile(dir=path.parent) as file:
        np.savez(file, citations=np.frombuffer(citations.encode(errors="replace"), np.uint8), signatures=signatures)
        file.flush()
        Path(file.name).replace(path)
