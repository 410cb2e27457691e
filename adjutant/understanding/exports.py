"""Trained models on disk: gzipped JSON, kept in the home under a fingerprint of all that went into them."""

import gzip
import hashlib
import json
import logging
import os
import zlib
from collections.abc import Callable, Sequence
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import Any

from adjutant.fingerprints import code_digest
from adjutant.locks import file_lock
from adjutant.storage.faults import naming_storage_faults
from adjutant.understanding.examples import Example
from adjutant.understanding.lexicon import Lexicon

State = dict[str, Any]

_log = logging.getLogger(__name__)
_KEPT = 8  # of each kind, since several projects may share a home


@cache
def _code() -> str:
    libraries = [version(name) for name in ("jieba", "opencc", "python-crfsuite", "scikit-learn")]
    return code_digest("adjutant.understanding.model") + repr(libraries)


def fingerprint(lexicon: Lexicon, segmenter: str = "", examples: Sequence[Example] = ()) -> str:
    """Of these, the engine's code and the libraries that it trains with."""
    return hashlib.sha256(repr((_code(), lexicon.dict(), segmenter, examples)).encode()).hexdigest()[:24]


def write_state(path: Path, state: State) -> None:
    draft = path.with_name("draft")
    draft.write_bytes(gzip.compress(json.dumps(state).encode(), compresslevel=3, mtime=0))
    draft.replace(path)


def read_state(path: Path) -> State:
    """Gzip's checksum finds any damage before CRFsuite, which trusts its input, can read it."""
    return json.loads(gzip.decompress(path.read_bytes()))


def exported(home: Path, kind: str, key: str, train: Callable[[], State]) -> State:
    """The model with this fingerprint. If it is missing or damaged, one process trains it while the others wait."""
    path = home / "understanding" / f"{kind}-{key}.json.gz"
    if state := _kept(path):
        return state
    path.parent.mkdir(exist_ok=True)
    with file_lock(path.with_name("lock")):
        if not (state := _kept(path)):
            _log.warning("Training the model of %s, which takes some seconds.", kind)
            state = train()
            with naming_storage_faults(f"{path} cannot be written"):
                write_state(path, state)
            for old in sorted(path.parent.glob(f"{kind}-*"), key=lambda other: -other.stat().st_mtime_ns)[_KEPT:]:
                old.unlink()
    return state


def _kept(path: Path) -> State | None:
    try:
        os.utime(path)  # the least lately used are deleted first
        return read_state(path)
    except (OSError, EOFError, ValueError, zlib.error):
        return None
