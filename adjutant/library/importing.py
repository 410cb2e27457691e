"""Changing the library. A change is published whole, after `prepare` has indexed it, or not at all."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from difflib import get_close_matches
from pathlib import Path

import sqlalchemy as sa

from adjutant.errors import AdjutantError
from adjutant.library.document import Contents, Document
from adjutant.library.locking import import_lock
from adjutant.library.readers import is_document, read
from adjutant.library.readers.files import Unreadable
from adjutant.library.revision import Refusal, Report, Revision, SameTitle
from adjutant.library.store import Edition, Library
from adjutant.settings import Settings
from adjutant.storage.database import open_database
from adjutant.text.normalise import fold

Progress = Callable[[str], None]
Prepare = Callable[[Edition, Edition, Progress], None]  # the draft, and the published edition that it is to follow


def quietly(_step: str) -> None:
    """Progress that nobody watches."""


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
    with _revising(settings, prepare, progress) as revision:
        report = revision.report
        for path, found in read_files(paths, categories, report, progress):
            try:
                revision.take([_as_upload(path, contents) for contents in found] if uploaded else found, same_title)
            except Unreadable as error:
                report.refused.append(Refusal(str(path), error.cause, error.kind))
        if together and report.refused:
            raise AdjutantError(f"Nothing changed. {Path(report.refused[0].file).name}: {report.refused[0].cause}")
    return report


def remove_documents(
    settings: Settings, names: Iterable[str], prepare: Prepare, progress: Progress = quietly
) -> Report:
    with _revising(settings, prepare, progress) as revision:
        for name in dict.fromkeys(names):
            find_document(revision.edition, name)
            revision.remove(name)
    return revision.report


def find_document(edition: Edition, name: str) -> int:
    ids = {document.name: document_id for document_id, document in edition.documents.items()}
    if name not in ids:
        near = get_close_matches(name, ids)
        hint = f"Did you mean {' or '.join(near)}?" if near else "`adjutant documents list` gives the names."
        raise AdjutantError(f"The library has no document named {name}. {hint}")
    return ids[name]


def read_files(
    paths: Iterable[Path], categories: Sequence[str], report: Report, progress: Progress = quietly
) -> Iterator[tuple[Path, list[Contents]]]:
    """Each readable file with its documents. The others are noted in `report`."""
    files = list(dict.fromkeys(file for path in paths for file in _files(path, report)))
    unmatched, exports = set(categories), False
    for number, path in enumerate(files, 1):
        progress(f"Reading {path.name} ({number} of {len(files)})")
        try:
            found = read(path)
        except Unreadable as error:
            report.refused.append(Refusal(str(path), error.cause, error.kind))
            continue
        report.warnings.extend(f"{path}: {contents.warning}" for contents in found if contents.warning)
        exports = exports or any(contents.document.exported for contents in found)
        unmatched -= {c for c in unmatched if any(_filed_under(contents, c) for contents in found)}
        # A repeal counts whatever the filter: the Ministry files repealed regulations under other categories.
        yield path, [c for c in found if not categories or c.repealed or _wanted(c, categories)]
    if unmatched and (exports or not report.refused):
        raise AdjutantError(
            f"No regulation in force is filed under {', '.join(sorted(unmatched))}, so nothing changed. "
            "--category takes part of a LawCategory in the Ministry's export, such as 勞動部; other files have none."
        )
    if not files:
        raise AdjutantError("No documents were found there. docs/documents.md lists the kinds of file that are read.")


def _filed_under(contents: Contents, category: str) -> bool:
    return not contents.repealed and fold(category) in fold(contents.document.category)


def _wanted(contents: Contents, categories: Sequence[str]) -> bool:
    return not contents.document.exported or any(_filed_under(contents, category) for category in categories)


def _files(path: Path, report: Report) -> Iterator[Path]:
    if not path.is_dir():
        yield path
        return
    try:
        children = sorted(path.iterdir())
    except OSError as error:
        cause = f"it cannot be opened ({error.strerror}). Check its permissions."
        report.refused.append(Refusal(str(path), cause, "unopenable"))
        return
    for child in children:
        # Word and Excel leave ~$ files beside what is open.
        if child.name.startswith((".", "~$", "__MACOSX")):
            continue
        if (child.is_dir() and not child.is_symlink()) or (is_document(child) and not child.is_dir()):
            yield from _files(child, report)
        else:
            report.skipped.append(str(child))


def _as_upload(path: Path, contents: Contents) -> Contents:
    document = contents.document
    if document.exported:
        return contents
    return replace(contents, document=replace(document, source=f"upload:{document.name}/{path.name}"))


@contextmanager
def _revising(settings: Settings, prepare: Prepare, progress: Progress) -> Iterator[Revision]:
    library = Library(open_database(settings))
    try:
        with import_lock(settings, progress):
            # Here and not after publishing: this also clears up after a killed import, and cannot fail a finished one.
            library.purge()
            revision = Revision(library.edition())
            yield revision
            if revision.new or revision.report.removed:
                ids = list(revision.kept.values())
                for number, contents in enumerate(revision.new.values(), 1):
                    progress(f"Storing documents ({number} of {len(revision.new)})")
                    ids.append(library.store(contents))
                revision.new.clear()
                draft = library.draft(revision.edition, ids)
                prepare(draft, revision.edition, progress)
                library.publish(draft)
    except (OSError, sa.exc.OperationalError) as error:
        cause = error.orig if isinstance(error, sa.exc.OperationalError) else error
        raise AdjutantError(
            f"The library could not be written ({cause}), and is as it was. "
            f"Check the free disk space in {settings.home} and that the database is running, then try again."
        ) from error


def list_documents(settings: Settings) -> list[tuple[Document, int]]:
    """The documents that answer, by name, each with its number of articles."""
    library = Library(open_database(settings))
    documents, counts = library.edition().documents, library.article_counts()
    return sorted(((document, counts[i]) for i, document in documents.items()), key=lambda row: row[0].name)


def stored_contents(settings: Settings, name: str) -> Contents:
    edition = Library(open_database(settings)).edition()
    document_id = find_document(edition, name)
    return Contents(edition.documents[document_id], edition.articles(document_id))
