"""Building and opening the index of an edition."""

import hashlib
import tempfile
from pathlib import Path

from filelock import FileLock

from adjutant.library.store import Edition
from adjutant.search.embedded import EmbeddedIndex
from adjutant.search.gists import Gists
from adjutant.search.index import FORMAT, Index, all_entries
from adjutant.settings import Settings


def build_index(settings: Settings, edition: Edition, gists: Gists | None = None) -> Path:
    """Index the edition, unless that is done already."""
    gists = gists or Gists.load(settings.data / "gists")
    name = hashlib.sha256(f"{FORMAT} {edition.token} {gists.version}".encode()).hexdigest()[:16]
    root = settings.home / "indexes"
    root.mkdir(exist_ok=True)
    with FileLock(root / f"{name}.lock"):
        if not (root / name).exists():
            draft = Path(tempfile.mkdtemp(dir=root))
            EmbeddedIndex.build(draft, all_entries(edition.contents(), gists))
            draft.rename(root / name)
    return root / name


def open_index(settings: Settings, edition: Edition, gists: Gists) -> Index:
    return EmbeddedIndex(build_index(settings, edition, gists))
