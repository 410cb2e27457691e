"""Erasing kept versions, and the copies of their text in the log, the entries and the database's own files.

The copies in a home folder are for each instance to clear, which `last_erasure` tells it to do.
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

import sqlalchemy as sa

from adjutant.errors import AdjutantError
from adjutant.library.changes.last_erasure import announce_erasure
from adjutant.library.changes.logged import erase_quotations
from adjutant.library.changes.naming import title_of
from adjutant.library.changes.resemblance import is_related
from adjutant.library.entries.following import forget_erased_text
from adjutant.library.originals import Originals
from adjutant.library.scans.reading import forget_unused_scans
from adjutant.library.store import Library, read_articles, read_documents
from adjutant.library.versions import Versions
from adjutant.settings import Settings
from adjutant.storage.database import open_database

_FILE_TABLES = ("originals", "scans")
_TEXT_TABLES = ("articles", "documents", "gists", "entries", *_FILE_TABLES)


def erase(settings: Settings, ids: Iterable[int] = ()) -> None:
    """These versions and the expired ones. Call it while holding the import lock.

    If it is cut short, `Versions.any_due` stays true, and the next call finishes the work.
    """
    database, versions = open_database(settings), Versions(settings)
    library, originals = Library(database), Originals(database)
    purged = versions.mark_purged(ids)
    with naming_erasure_faults():
        going, staying = versions.documents_parted()
        staying += library.published_ids()
        erase_quotations(database, going, staying)
        if shared := set(_files_with_purged_text(database, versions, purged, staying)):
            originals.delete_all_but(originals.digests() - shared)
        versions.release()
        library.sweep()
        forget_unused_scans(database)
        forget_erased_text(database)
        _overwrite(database, _TEXT_TABLES, with_log=bool(purged))
        announce_erasure(settings)
        originals.forget_deleted()
        versions.forget_released()


def any_unused_file(database: sa.engine.Engine) -> bool:
    """As after a failed import, or when a file was saved again with the same text and so left no version."""
    originals = Originals(database)
    return originals.any_deleted() or bool(originals.digests() - Library(database).files_in_use())


def erase_unused_files(database: sa.engine.Engine) -> None:
    """Much less work than `erase`, since no text has to go. Call it while holding the import lock."""
    with naming_erasure_faults():
        Originals(database).delete_all_but(Library(database).files_in_use())
        forget_unused_scans(database)
        _overwrite(database, _FILE_TABLES)
        Originals(database).forget_deleted()


@contextmanager
def naming_erasure_faults() -> Iterator[None]:
    try:
        yield
    except (OSError, sa.exc.OperationalError, AdjutantError) as error:
        cause = str(getattr(error, "orig", error.__cause__ or error)).strip()
        raise AdjutantError(
            f"Earlier versions of documents are not wholly erased yet ({cause}). "
            "Check the free disk space, the database and any search server, and then run "
            "`adjutant documents purge --expired`. A running server tries again by itself."
        ) from error


def _files_with_purged_text(
    database: sa.engine.Engine, versions: Versions, ids: list[int], staying: list[int]
) -> Iterator[str]:
    """A purged document's files go though others came from them too, unless one of those is the same text read anew."""
    purged = [version for version in versions.unerased() if version.id in ids and version.document.original]
    rest = read_documents(database, staying if purged else ())
    for version in purged:
        document, gone = version.document, version.reason in ("removed", "superseded")
        for file in (document.original.digest if document.original else "", *document.also_in):
            others = {i: d for i, d in rest.items() if d.original and d.original.digest == file}
            if title_of(document) in map(title_of, others.values()):
                continue
            remaining = (article for i in others for article in read_articles(database, i))
            if gone or not is_related(versions.contents(version).articles, list(remaining)):
                yield file


def _overwrite(database: sa.engine.Engine, tables: Sequence[str], with_log: bool = False) -> None:
    if database.dialect.name == "sqlite":
        _rewrite_in_sqlite(database, tables)
    else:
        # Rewriting the log's table holds up conversations, so it is done only when someone asks for a purge.
        _rewrite_in_postgresql(database, [*tables, "turns"] if with_log else tables)


def _rewrite_in_postgresql(database: sa.engine.Engine, tables: Sequence[str]) -> None:
    """A deleted row stays in its table's file, and in the table's statistics."""
    with database.connect().execution_options(isolation_level="AUTOCOMMIT") as connection:
        # Turns queue behind it while it waits for its lock, as it would for a backup.
        connection.exec_driver_sql("SET lock_timeout = '2s'")
        try:
            connection.exec_driver_sql(f"VACUUM (FULL, ANALYZE) {', '.join(tables)}")
        finally:
            connection.exec_driver_sql("RESET lock_timeout")


def _rewrite_in_sqlite(database: sa.engine.Engine, tables: Sequence[str]) -> None:
    """SQLite zeroes a deleted row, but not its copy in the write-ahead log, nor in a page that it was moved from.

    VACUUM would also rewrite the log of conversations, which may be far larger, while every turn waits.
    """
    with database.connect() as connection:
        # Or else the rows that refer to these would go with them. That must not reach the connection's next user.
        connection.detach()
        connection.exec_driver_sql("PRAGMA foreign_keys=OFF")
        for table in tables:
            connection.exec_driver_sql("BEGIN IMMEDIATE")
            connection.exec_driver_sql(f"CREATE TEMP TABLE staying AS SELECT * FROM {table}")
            connection.exec_driver_sql(f"DELETE FROM {table}")
            connection.exec_driver_sql(f"INSERT INTO {table} SELECT * FROM staying")
            connection.exec_driver_sql("DROP TABLE staying")
            connection.commit()
        if connection.exec_driver_sql("PRAGMA main.wal_checkpoint(TRUNCATE)").scalar():
            raise AdjutantError("the database is being read, perhaps for a backup")
