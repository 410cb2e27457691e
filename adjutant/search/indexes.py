"""Building and opening the index of an edition: in the home folder, or on the search server of the settings."""

import hashlib
import logging
import shutil
from collections.abc import Iterator
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING

from filelock import FileLock

from adjutant.errors import AdjutantError
from adjutant.fingerprints import code_digest
from adjutant.library.options import Progress
from adjutant.library.store import Edition
from adjutant.search.embedded import EmbeddedIndex, is_intact
from adjutant.search.gists import Gists
from adjutant.search.index import Entry, Index, entries
from adjutant.settings import Settings

if TYPE_CHECKING:
    from adjutant.search.remote import RemoteIndex

logger = logging.getLogger(__name__)


def open_index(settings: Settings, edition: Edition, gists: Gists, progress: Progress = logger.debug) -> Index:
    """Built first if it is missing or damaged."""
    if not settings.search_url:
        return _embedded(settings, edition, gists, progress)
    index = _remote(settings, edition, gists, progress)
    index.ensure()
    return index


def build_index(settings: Settings, draft: Edition, published: Edition, progress: Progress) -> None:
    """Index the edition that is to follow `published`, and delete the indexes of those before it."""
    drop_other_indexes(settings, published)
    if draft.documents:
        open_index(settings, draft, Gists.load(settings.data / "gists").with_written(settings, draft), progress)


def drop_other_indexes(settings: Settings, published: Edition) -> None:
    root = settings.home / "indexes"
    # Files that an assistant has open outlive their names, so it is not disturbed.
    for folder in root.glob("*/"):
        if folder.is_dir() and not folder.name.startswith(published.token):
            with _lock(root):
                shutil.rmtree(folder, ignore_errors=True)
    if settings.search_url:
        index = _remote(settings, published, Gists.load(settings.data / "gists"), logger.debug)
        index.remove_others(published.lineage, keep=published.token)


@cache
def _format() -> str:
    """Other code may give the same library other entries, so stored indexes are then built anew."""
    return code_digest("adjutant.search.embedded")


def _name(edition: Edition, gists: Gists) -> str:
    return f"{edition.token}-{hashlib.sha256((_format() + gists.version).encode()).hexdigest()[:8]}"


def _entries(edition: Edition, gists: Gists, progress: Progress) -> Iterator[Entry]:
    for number, (document_id, contents) in enumerate(edition.contents(), 1):
        progress(f"Indexing documents ({number} of {len(edition.documents)})")
        yield from entries(document_id, contents, gists)
    progress("Finishing the index")


def _remote(settings: Settings, edition: Edition, gists: Gists, progress: Progress) -> "RemoteIndex":
    # The clients take a second to import, which an assistant without a search server need not wait for.
    from adjutant.search.connection import Connection
    from adjutant.search.remote import RemoteIndex

    source = partial(_entries, edition, gists, progress)
    return RemoteIndex(Connection(settings), settings.search_index, _name(edition, gists), source)


def _lock(root: Path) -> FileLock:
    return FileLock(root / "building.lock")


def _embedded(settings: Settings, edition: Edition, gists: Gists, progress: Progress) -> EmbeddedIndex:
    folder = settings.home / "indexes" / _name(edition, gists)
    try:
        # Without the lock, so that answering never waits for an import to finish the next edition.
        if is_intact(folder):
            return EmbeddedIndex(folder)
        folder.parent.mkdir(exist_ok=True)
        with _lock(folder.parent):
            if not is_intact(folder):
                _rebuild(folder, edition, _entries(edition, gists, progress))
            return EmbeddedIndex(folder)
    except OSError as error:
        raise AdjutantError(
            f"The search index could not be written ({error}), and the library is as it was. "
            f"Check the free disk space in {folder.parent}, then try again."
        ) from error


def _rebuild(folder: Path, edition: Edition, content: Iterator[Entry]) -> None:
    if folder.exists():
        logger.warning("The search index in %s is damaged, and is being rebuilt from the library.", folder)
    for outdated in folder.parent.glob(f"{edition.token}-*"):
        shutil.rmtree(outdated)
    draft = folder.with_suffix(".draft")
    try:
        EmbeddedIndex.build(draft, content)
        draft.rename(folder)
    finally:
        shutil.rmtree(draft, ignore_errors=True)
