"""Adding, updating and removing documents."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from adjutant.errors import AdjutantError
from adjutant.library.document import Contents
from adjutant.library.gathering import read_files
from adjutant.library.listing import find_document
from adjutant.library.options import Progress, SameTitle, quietly
from adjutant.library.readers.files import Unreadable
from adjutant.library.revision import Refusal, Report, Revision
from adjutant.library.store import Library
from adjutant.library.transaction import Prepare, revising
from adjutant.settings import Settings
from adjutant.storage.database import open_database


def import_files(
    settings: Settings,
    paths: Iterable[Path],
    prepare: Prepare,
    *,
    categories: Sequence[str] = (),
    same_title: SameTitle = "refuse",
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
        _take_files(revision, paths, categories, same_title, progress, uploaded)
        if together and report.refused:
            raise AdjutantError(f"Nothing changed. {Path(report.refused[0].file).name}: {report.refused[0].cause}")
    return report


def preview_files(
    settings: Settings, paths: Iterable[Path], categories: Sequence[str], same_title: SameTitle, progress: Progress
) -> tuple[Report, list[Contents]]:
    """What `import_files` would report, and the documents as they were read. Changes nothing."""
    revision = Revision(Library(open_database(settings)))
    return revision.report, _take_files(revision, paths, categories, same_title, progress)


def remove_documents(
    settings: Settings, names: Iterable[str], prepare: Prepare, progress: Progress = quietly
) -> Report:
    with revising(settings, prepare, progress) as revision:
        for name in dict.fromkeys(names):
            find_document(revision.edition, name)
            revision.remove(name)
    return revision.report


def _take_files(
    revision: Revision,
    paths: Iterable[Path],
    categories: Sequence[str],
    same_title: SameTitle,
    progress: Progress,
    uploaded: bool = False,
) -> list[Contents]:
    held = {document.source for document in revision.edition.documents.values()}
    read: list[Contents] = []
    for path, found in read_files(paths, categories, held, revision.report, progress):
        read += [contents for contents in found if contents.articles]
        try:
            revision.take([_as_upload(path, contents) for contents in found] if uploaded else found, same_title)
        except Unreadable as error:
            revision.report.refused.append(Refusal(str(path), error.cause, error.kind))
    return read


def _as_upload(path: Path, contents: Contents) -> Contents:
    document = contents.document
    if document.exported:
        return contents
    return replace(contents, document=replace(document, source=f"upload:{document.name}/{path.name}"))
