"""A change to the library is published whole, after `prepare` has indexed it, or not at all."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

import sqlalchemy as sa

from adjutant.errors import AdjutantError
from adjutant.library.changes.revision import Revision
from adjutant.library.locking import import_lock
from adjutant.library.options import Progress
from adjutant.library.store import Edition, Library
from adjutant.settings import Settings
from adjutant.storage.database import open_database

Prepare = Callable[[Edition, Edition, Progress], None]  # the draft, and the published edition that it is to follow


@contextmanager
def revising(settings: Settings, prepare: Prepare, progress: Progress) -> Iterator[Revision]:
    library = Library(open_database(settings))
    try:
        with import_lock(settings, progress):
            # Here and not after publishing: this also clears up after a killed import, and cannot fail a finished one.
            library.sweep()
            revision = Revision(library)
            yield revision
            if revision.changes:
                retirements = list(revision.retirements())
                ids = list(revision.kept.values())
                for number, contents in enumerate(revision.new.values(), 1):
                    progress(f"Storing documents ({number} of {len(revision.new)})")
                    ids.append(library.store(contents))
                revision.new.clear()
                draft = library.draft(revision.edition, ids)
                prepare(draft, revision.edition, progress)
                revision.report.versions.extend(
                    library.publish(draft, revision.repeals, retirements, revision.restored)
                )
    except (OSError, sa.exc.OperationalError) as error:
        cause = error.orig if isinstance(error, sa.exc.OperationalError) else error
        raise AdjutantError(
            f"The library could not be written ({cause}), and is as it was. "
            f"Check the free disk space in {settings.home} and that the database is running, then try again."
        ) from error
