"""Adding, updating, removing and bringing back documents."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import tee
from pathlib import Path

from adjutant.errors import AdjutantError
from adjutant.library.attachments.attaching import with_attachments
from adjutant.library.changes.gathering import read_files
from adjutant.library.changes.intake import Intake
from adjutant.library.changes.keeping import KeepingReader
from adjutant.library.changes.questions import Unanswered
from adjutant.library.changes.report import Report
from adjutant.library.changes.revision import Revision
from adjutant.library.changes.transaction import Prepare, revising
from adjutant.library.changes.undoing import bring_back, last_change
from adjutant.library.changes.upload_sources import as_upload
from adjutant.library.curation.renaming import rename_back
from adjutant.library.document import Contents
from adjutant.library.history.recording import previews
from adjutant.library.listing import find_document
from adjutant.library.options import Attachments, Choice, Choices, Progress, quietly
from adjutant.library.originals import Originals
from adjutant.library.scans.reading import file_reader
from adjutant.library.store import Library
from adjutant.library.versions import Versions
from adjutant.settings import Settings
from adjutant.storage.database import open_database


def import_files(
    settings: Settings,
    paths: Iterable[Path],
    prepare: Prepare,
    *,
    categories: Sequence[str] = (),
    choices: Choices | None = None,
    attachments: Attachments | None = None,
    uploaded: bool = False,
    together: bool = False,
    progress: Progress = quietly,
) -> Report:
    """Add or update the documents of these files and folders. A refused file changes nothing, and the rest go in.

    `uploaded` files lie in a temporary folder, so they are known by name and title, not by path.
    `together` makes any refusal fail the whole import.
    """
    with revising(settings, prepare, progress) as revision:
        report = revision.report
        files = _read(settings, revision, paths, categories, attachments or Attachments(), progress, keep=True)
        _take_files(revision, files, choices or Choices(), uploaded)
        if together and report.refused:
            raise AdjutantError(f"Nothing changed. {Path(report.refused[0].file).name}: {report.refused[0].advice}")
    return report


def preview_files(
    settings: Settings,
    paths: Iterable[Path],
    categories: Sequence[str],
    choices: Choices,
    progress: Progress,
    attachments: Attachments | None = None,
) -> tuple[Report, list[Contents]]:
    """What `import_files` would report, and the documents as they were read. Changes nothing."""
    revision = Revision(Library(open_database(settings)))
    files, shown = tee(_read(settings, revision, paths, categories, attachments or Attachments(), progress, keep=False))
    _take_files(revision, files, choices)
    revision.report.previews.extend(previews(revision))
    return revision.report, [contents for _, found in shown for contents in found if contents.articles]


def remove_documents(
    settings: Settings, names: Iterable[str], prepare: Prepare, progress: Progress = quietly
) -> Report:
    with revising(settings, prepare, progress) as revision:
        for name in dict.fromkeys(names):
            find_document(revision.edition, name)
            revision.remove(name)
    return revision.report


def restore_version(
    settings: Settings, which: str | int, prepare: Prepare, choices: Choices, newer: Choice, progress: Progress
) -> Report:
    """Bring back the version of this id, or undo the last change to the document of this name."""
    versions = Versions(settings)
    with revising(settings, prepare, progress) as revision:
        version = versions.find(which) if isinstance(which, int) else last_change(versions, which)
        only_the_name = version.reason == "renamed" and version.name in revision.kept
        try:
            if only_the_name:
                rename_back(revision, versions, version)
            else:
                bring_back(revision, versions, version, choices, newer)
        except Unanswered as error:
            revision.report.refused.append(error.refusal)
    if only_the_name:
        revision.report.versions.clear()
    return revision.report


def _read(
    settings: Settings,
    revision: Revision,
    paths: Iterable[Path],
    categories: Sequence[str],
    attachments: Attachments,
    progress: Progress,
    keep: bool,
) -> Iterator[tuple[Path, list[Contents]]]:
    held = {document.source for document in revision.edition.documents.values()}
    database = open_database(settings)
    read = KeepingReader(file_reader(database, progress, keep))
    for path, found in read_files(paths, read, categories, held, revision.report, progress):
        yield path, with_attachments(settings, found, revision, attachments, progress)
        if keep:
            read.keep_last(Originals(database), revision)


def _take_files(
    revision: Revision, files: Iterable[tuple[Path, list[Contents]]], choices: Choices, uploaded: bool = False
) -> None:
    intake = Intake(revision, choices)
    for path, found in files:
        try:
            intake.take(as_upload(path.name, found, revision.held().values()) if uploaded else found, path)
        except Unanswered as error:
            revision.report.refused.append(replace(error.refusal, file=str(path)))
