"""Erasing kept versions, and the copies of their text in the log, indexes, uploads and the database's own files."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

import sqlalchemy as sa

from adjutant.errors import AdjutantError
from adjutant.library.changes.last_erasure import announce_erasure, note_cleared
from adjutant.library.changes.logged import erase_quotations
from adjutant.library.changes.naming import title_of
from adjutant.library.changes.resemblance import is_related
from adjutant.library.changes.uploads import clear_abandoned
from adjutant.library.entries.following import forget_erased_text
from adjutant.library.originals import Originals
from adjutant.library.scans.reading import forget_unused_scans
from adjutant.library.store import Edition, Library
from adjutant.library.versions import Versions
from adjutant.settings import Settings
from adjutant.storage.database import open_database

DropIndexes = Callable[[Edition], None]  # deletes the indexes of all editions but this one


def erase(settings: Settings, ids: Iterable[int], drop_indexes: DropIndexes) -> None:
    """These versions and the expired ones. Call it while holding the import lock.

    If it is cut short, `Versions.any_due` stays true, and the next call finishes the work.
    """
    database, versions = open_database(settings), Versions(settings)
    library = Library(database)
    ids = versions.mark_purged(ids)
    with _naming_faults():
        going, staying = versions.documents_parted()
        staying += library.edition().documents
        erase_quotations(database, going, staying)
        if shared := set(_files_with_purged_text(database, versions, ids, staying)):
            Originals(database).delete_all_but(Originals(database).digests() - shared)
        versions.release()
        library.sweep()
        forget_unused_scans(database)
        forget_erased_text(database)
        # Rewriting the log's table holds up conversations, so it is done only when someone asks for a purge.
        _overwrite(
            database, ["articles", "documents", "gists", "entries", "originals", "scans", *(["turns"] if ids else [])]
        )
        announce_erasure(settings)
        clear_home(settings, drop_indexes)
        Originals(database).forget_deleted()
        versions.forget_released()


def clear_home(settings: Settings, drop_indexes: DropIndexes) -> None:
    """The part of an erasure that each instance does in its own home folder, while holding the import lock."""
    clear_abandoned(settings.home)
    drop_indexes(Library(open_database(settings)).edition())
    note_cleared(settings)


def any_unused_file(database: sa.engine.Engine) -> bool:
    """As after a failed import, or when a file was saved again with the same text and so left no version."""
    originals = Originals(database)
    return originals.any_deleted() or bool(originals.digests() - Library(database).files_in_use())


def erase_unused_files(database: sa.engine.Engine) -> None:
    """Much less work than `erase`, since no text has to go. Call it while holding the import lock."""
    with _naming_faults():
        Originals(database).delete_all_but(Library(database).files_in_use())
        forget_unused_scans(database)
        _overwrite(database, ["originals", "scans"])
        Originals(database).forget_deleted()


@contextmanager
def _naming_faults() -> Iterator[None]:
    try:
        yield
    except (OSError, sa.exc.OperationalError, AdjutantError) as error:
        cause = str(getattr(error, "orig", error.__cause__ or error)).strip()
        raise AdjutantError(
            f"Earlier versions of documents are not wholly erased yet ({cause}). "
            "When that is put right, run `adjutant documents purge --expired`. A running server tries again by itself."
        ) from error


def _files_with_purged_text(
    database: sa.engine.Engine, versions: Versions, ids: list[int], staying: list[int]
) -> Iterator[str]:
    """A purged document's files go though others came from them too, unless one of those is the same text read anew."""
    purged = [version for version in versions.unerased() if version.id in ids and version.document.original]
    rest = Edition(database, 0, "", staying if purged else ())
    for version in purged:
        document, gone = version.document, version.reason in ("removed", "superseded")
        for file in (document.original.digest if document.original else "", *document.also_in):
            others = {i: d for i, d in rest.documents.items() if d.original and d.original.digest == file}
            if title_of(document) in map(title_of, others.values()):
                continue
            if gone or not is_related(
                versions.contents(version).articles, [a for i in others for a in rest.articles(i)]
            ):
                yield file


def _overwrite(database: sa.engine.Engine, tables: list[str]) -> None:
    """A deleted row stays in SQLite's write-ahead log, and in PostgreSQL's tables and statistics."""
    if database.dialect.name == "sqlite":
        for table in (table for table in tables if table in ("articles", "originals", "scans")):
            _rewrite(database, table)
    with database.connect().execution_options(isolation_level="AUTOCOMMIT") as connection:
        if database.dialect.name == "sqlite":
            if connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").scalar():
                raise AdjutantError("the database is being read, perhaps for a backup")
            return
        # Turns queue behind it while it waits for its lock, as it would for a backup.
        connection.exec_driver_sql("SET lock_timeout = '2s'")
        try:
            connection.exec_driver_sql(f"VACUUM (FULL, ANALYZE) {', '.join(tables)}")
        finally:
            connection.exec_driver_sql("RESET lock_timeout")


def _rewrite(database: sa.engine.Engine, table: str) -> None:
    """SQLite zeroes a deleted row, but not the copy that it left in a page when it once moved that row to another.

    VACUUM would also rewrite the log, which may be far larger, while every turn waits.
    """
    with database.begin() as connection:
        connection.exec_driver_sql("BEGIN IMMEDIATE")
        connection.exec_driver_sql(f"CREATE TEMP TABLE staying AS SELECT * FROM {table}")
        connection.exec_driver_sql(f"DELETE FROM {table}")
        connection.exec_driver_sql(f"INSERT INTO {table} SELECT * FROM staying")
        connection.exec_driver_sql("DROP TABLE staying")
