"""Changing the library together with its index. The command line, the console and the server's upkeep come here."""

import logging
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from adjutant.errors import AdjutantError
from adjutant.library import importing
from adjutant.library.changes.erasing import any_unused_file, erase, erase_unused_files, naming_erasure_faults
from adjutant.library.changes.last_erasure import is_cleared, note_cleared
from adjutant.library.changes.report import Report
from adjutant.library.changes.transaction import Prepare, revising
from adjutant.library.changes.uploads import clear_abandoned
from adjutant.library.curation import renaming, superseding
from adjutant.library.curation.rereading import reread
from adjutant.library.locking import Busy, import_lock
from adjutant.library.options import Attachments, Choice, Choices, Progress, quietly
from adjutant.library.store import Edition, Library
from adjutant.library.versions import Version, Versions
from adjutant.search.centrality import load_centrality
from adjutant.search.indexes import build_index, drop_other_indexes
from adjutant.search.spelling.vocabulary import drop_vocabularies
from adjutant.search.vectors import drop_other_vectors
from adjutant.settings import Settings
from adjutant.storage.database import open_database

logger = logging.getLogger(__name__)


def import_documents(
    settings: Settings,
    paths: Iterable[Path],
    *,
    categories: Sequence[str] = (),
    choices: Choices | None = None,
    attachments: Attachments | None = None,
    uploaded: bool = False,
    together: bool = False,
    progress: Progress = quietly,
) -> Report:
    with changing(settings) as prepare:
        return importing.import_files(
            settings,
            paths,
            prepare,
            categories=categories,
            choices=choices,
            attachments=attachments,
            uploaded=uploaded,
            together=together,
            progress=progress,
        )


def withdraw_documents(
    settings: Settings, names: Sequence[str], progress: Progress = quietly, purge: bool = False
) -> Report:
    """`purge` erases them at once, with their earlier versions."""
    with changing(settings) as prepare:
        report = importing.remove_documents(settings, names, prepare, progress)
        if purge:
            purge_versions(settings, [v.id for v in Versions(settings).unerased() if v.name in names], progress)
            report.versions.clear()
    return report


def read_again(settings: Settings, names: Iterable[str], progress: Progress = quietly) -> Report:
    """Read these documents' kept files with today's readers. The report's `skipped` have no kept file."""
    with changing(settings) as prepare, revising(settings, prepare, progress) as revision:
        reread(settings, revision, names, progress)
    return revision.report


def rename_document(settings: Settings, name: str, new_name: str, progress: Progress = quietly) -> Report:
    with changing(settings) as prepare, revising(settings, prepare, progress) as revision:
        renaming.rename(revision, Versions(settings), name, new_name)
    return revision.report


def supersede_document(settings: Settings, name: str, by: str, progress: Progress = quietly) -> Report:
    with changing(settings) as prepare, revising(settings, prepare, progress) as revision:
        superseding.supersede(revision, name, by)
    return revision.report


def reinstate_document(settings: Settings, name: str, progress: Progress = quietly) -> Report:
    """Take back a superseding. The document answers at once if its version is still kept, or else once imported."""
    if kept := [v.id for v in Versions(settings).kept() if v.name == name and v.reason == "superseded"]:
        return undo_change(settings, kept[0], newer="keep", progress=progress)
    with changing(settings) as prepare, revising(settings, prepare, progress) as revision:
        superseding.reinstate(revision, name)
    return revision.report


def undo_change(
    settings: Settings,
    which: str | int,
    choices: Choices | None = None,
    newer: Choice = "refuse",
    progress: Progress = quietly,
) -> Report:
    with changing(settings) as prepare:
        return importing.restore_version(settings, which, prepare, choices or Choices(), newer, progress)


def purge_versions(settings: Settings, ids: Iterable[int], progress: Progress = quietly) -> list[Version]:
    """Erase these versions and the expired ones. Returns those of `ids` that were not erased already."""
    wanted = set(ids)
    with import_lock(settings, progress):
        found = [version for version in Versions(settings).unerased() if version.id in wanted]
        progress("Erasing earlier versions")
        erase(settings, [version.id for version in found])
        _clear_home(settings)
    return found


def expire_versions(settings: Settings) -> None:
    """Erase the expired versions and unused files. An import in hand is not waited for: it does this when it ends."""
    try:
        if Versions(settings).any_due():
            with suppress(Busy), import_lock(settings, quietly, wait=False):
                erase(settings)
        if not is_cleared(settings):
            with suppress(Busy), import_lock(settings, quietly, wait=False):
                _clear_home(settings)
        if any_unused_file(database := open_database(settings)):
            with suppress(Busy), import_lock(settings, quietly, wait=False):
                erase_unused_files(database)
    except (AdjutantError, OSError) as error:
        logger.warning("%s", error)


@contextmanager
def changing(settings: Settings) -> Iterator[Prepare]:
    def prepare(draft: Edition, published: Edition, progress: Progress) -> None:
        build_index(settings, draft, published, progress)
        progress("Counting citations")
        load_centrality(settings.home, draft)

    yield prepare
    expire_versions(settings)


def _clear_home(settings: Settings) -> None:
    """The part of an erasure that each instance does in its own home folder, while holding the import lock."""
    with naming_erasure_faults():
        published = Library(open_database(settings)).edition()
        clear_abandoned(settings.home)
        drop_other_indexes(settings, published)
        drop_other_vectors(settings, published)
        drop_vocabularies(settings.home)
        note_cleared(settings)
