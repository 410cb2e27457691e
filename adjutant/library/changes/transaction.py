"""A change to the library is published whole, after `prepare` has indexed it, or not at all."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from adjutant.library.changes.naming import uploaded_as
from adjutant.library.changes.revision import Revision
from adjutant.library.history.comparison import DocumentChange
from adjutant.library.history.recording import document_changes
from adjutant.library.history.store import record
from adjutant.library.locking import import_lock
from adjutant.library.options import Progress
from adjutant.library.readers.files import watching_memory
from adjutant.library.store import Edition, Library
from adjutant.library.updates.following import BY_SUBSCRIPTION, note_changes_by_hand
from adjutant.settings import Settings
from adjutant.storage.database import open_database
from adjutant.storage.faults import naming_storage_faults

Prepare = Callable[[Edition, Edition, Progress], None]  # the draft, and the published edition that it is to follow
_NOT_WRITTEN = "The library could not be written, and is as it was"


@contextmanager
def revising(settings: Settings, prepare: Prepare, progress: Progress) -> Iterator[Revision]:
    database = open_database(settings)
    library = Library(database)
    with naming_storage_faults(_NOT_WRITTEN), watching_memory(), import_lock(settings, progress):
        # Here and not after publishing: this also clears up after a killed import, and cannot fail a finished one.
        library.sweep()
        revision = Revision(library)
        yield revision
        if revision.changes:
            _publish(library, revision, prepare, progress)
        elif revision.writes:
            with database.begin() as connection:
                revision.write(connection)


def _publish(library: Library, revision: Revision, prepare: Prepare, progress: Progress) -> None:
    report, changes = revision.report, document_changes(revision, progress)
    occasion = revision.occasion or _occasion(revision, changes)
    if changes:
        revision.writes.append(lambda connection: report.imports.append(record(connection, occasion, changes)))
    if occasion not in BY_SUBSCRIPTION:
        note_changes_by_hand(revision)
    retirements = list(revision.retirements())
    ids = list(revision.kept.values())
    for number, contents in enumerate(revision.new.values(), 1):
        progress(f"Storing documents ({number} of {len(revision.new)})")
        ids.append(library.store(contents))
    revision.new.clear()  # indexing needs the memory
    draft = library.draft(revision.edition, ids)
    prepare(draft, revision.edition, progress)
    report.versions.extend(library.publish(draft, revision.repeals, retirements, revision.restored, revision.write))


def _occasion(revision: Revision, changes: list[DocumentChange]) -> str:
    if revision.restored:
        return "undo"
    if not revision.report.added and any(change.how == "superseded" for change in changes):
        return "supersede"
    if all(change.how == "removed" for change in changes):
        return "removal"
    return "upload" if any(uploaded_as(contents.document.source) for contents in revision.new.values()) else "import"
