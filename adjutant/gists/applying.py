"""Putting written gists to use, and taking them away. As in an import, a new edition is indexed and then published."""

from collections.abc import Callable, Collection

from adjutant.errors import AdjutantError
from adjutant.gists.runs import Runs
from adjutant.library.locking import import_lock
from adjutant.library.options import Progress, quietly
from adjutant.library.store import Edition, Library
from adjutant.library.written_gists import WrittenGists
from adjutant.search.indexes import build_index
from adjutant.settings import Settings
from adjutant.storage.database import open_database
from adjutant.storage.faults import naming_storage_faults

NOT_STORED = "Gists could not be stored"


def apply_gists(settings: Settings, progress: Progress, without: Collection[str] = ()) -> None:
    """`without` names the documents whose gists are deleted. If this is cut short, the next call finishes it."""
    database = open_database(settings)
    library, written = Library(database), WrittenGists(database)
    with import_lock(settings, progress):
        edition = library.edition()
        written.end_before(edition.number + 1, without)
        if written.stage_for(edition.number + 1):
            library.sweep()
            draft = library.draft(edition, edition.documents)
            build_index(settings, draft, edition, progress)
            library.publish(draft, library.repeals(edition))
            edition = draft
        written.delete_ended(edition.number)


def count_gists(settings: Settings, edition: Edition | None = None) -> tuple[int, int]:
    """How many written gists are in use, and how many wait for a run to end."""
    database = open_database(settings)
    edition = edition or Library(database).edition()
    return WrittenGists(database).counts(edition.number, edition.documents)


def delete_gists(
    settings: Settings,
    names: Collection[str] = (),
    progress: Progress = quietly,
    begun: Callable[[], None] = lambda: None,
) -> None:
    """Those of the documents with these names, or all. The project's own files of gists are not touched."""
    runs, held = Runs(settings.home), WrittenGists(open_database(settings)).names()
    if unknown := set(names) - held:
        raise AdjutantError(f"{min(unknown)} has no written gists. `adjutant documents list` gives the names.")
    with runs.alone() as status, naming_storage_faults(NOT_STORED):
        status.phase = "applying"
        runs.tell(status)
        begun()
        apply_gists(settings, progress, without=names or held)
        status.phase = "deleted"
