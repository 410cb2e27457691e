"""Vectors on disk, kept by the digest of their text, so that nothing is encoded twice.

Each document's are kept once more in a row, so that a start need not read the articles to find them.
"""

import logging
import sqlite3
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import closing, contextmanager
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from adjutant.errors import AdjutantError
from adjutant.locks import file_lock

if TYPE_CHECKING:
    from filelock import BaseFileLock

logger = logging.getLogger(__name__)
_DAMAGE = ("not a database", "malformed")


class VectorStore:
    """One SQLite file for one encoder. It is derived from the library, and can be deleted at any time."""

    def __init__(self, path: Path) -> None:
        self._path = path

    @cached_property
    def writing(self) -> "BaseFileLock":
        """Whoever encodes holds it, so that an import and a running assistant share the work."""
        return file_lock(self._path.with_suffix(".lock"))

    def read(self, digests: Iterable[bytes]) -> dict[bytes, bytes]:
        """Those that are kept."""
        found = {}
        with self._connected() as connection:
            for digest in digests:
                if row := connection.execute("SELECT vector FROM vectors WHERE digest = ?", (digest,)).fetchone():
                    found[digest] = row[0]
        return found

    def lacking(self, digests: Collection[bytes]) -> list[bytes]:
        with self._connected() as connection:
            query = "SELECT 1 FROM vectors WHERE digest = ?"
            return [digest for digest in digests if not connection.execute(query, (digest,)).fetchone()]
        return list(digests)  # it was damaged, and has been discarded

    def write(self, vectors: Mapping[bytes, bytes]) -> None:
        with self._connected() as connection:
            connection.executemany("INSERT OR REPLACE INTO vectors VALUES (?, ?)", vectors.items())

    def read_documents(self, keys: Iterable[str]) -> dict[str, tuple[str, memoryview]]:
        """Those that are kept whole: each one's layout, and its vectors in a row."""
        # One block goes back to the system when it is freed, as thousands of small ones do not.
        block, found = bytearray(), {}
        with self._connected() as connection:
            for key in keys:
                if row := connection.execute("SELECT layout, vectors FROM documents WHERE key = ?", (key,)).fetchone():
                    found[key] = row[0], slice(len(block), len(block) + len(row[1]))
                    block += row[1]
        return {key: (layout, memoryview(block)[span]) for key, (layout, span) in found.items()}

    def write_documents(self, documents: Mapping[str, tuple[str, bytes]], kind: str, erasures: int) -> None:
        """Unless something has been erased since there were so many `erasures`. Keys of other kinds are deleted."""
        with self._connected() as connection:
            connection.execute("DELETE FROM documents WHERE key NOT LIKE ?", (f"{kind}%",))
            if connection.execute("PRAGMA user_version").fetchone()[0] == erasures:
                rows = ((key, *document) for key, document in documents.items())
                connection.executemany("INSERT OR REPLACE INTO documents VALUES (?, ?, ?)", rows)

    def erasures(self) -> int:
        """How many times `keep_only` has run."""
        with self._connected() as connection:
            return int(connection.execute("PRAGMA user_version").fetchone()[0])
        return 0  # likewise

    def keep_only(self, digests: Collection[bytes], keys: Collection[str]) -> None:
        """These pieces, and these whole documents."""
        with self.writing, self._connected() as connection:
            others = [row for row in connection.execute("SELECT digest FROM vectors") if row[0] not in digests]
            connection.executemany("DELETE FROM vectors WHERE digest = ?", others)
            others = [row for row in connection.execute("SELECT key FROM documents") if row[0] not in keys]
            connection.executemany("DELETE FROM documents WHERE key = ?", others)
            (erasures,) = connection.execute("PRAGMA user_version").fetchone()
            connection.execute(f"PRAGMA user_version = {erasures + 1}")

    @contextmanager
    def _connected(self) -> Iterator[sqlite3.Connection]:
        try:
            with closing(self._open()) as connection, connection:
                yield connection
        except (sqlite3.Error, OSError) as error:
            if not self._discard_if_damaged(error):
                raise AdjutantError(f"{self._path} cannot be used ({error}). Check the free disk space.") from error

    def _open(self, again: bool = True) -> sqlite3.Connection:
        self._path.parent.mkdir(exist_ok=True)
        connection = sqlite3.connect(self._path, timeout=60)
        try:
            connection.execute("PRAGMA secure_delete = ON")
            connection.execute("CREATE TABLE IF NOT EXISTS vectors (digest BLOB PRIMARY KEY, vector BLOB NOT NULL)")
            connection.execute("CREATE TABLE IF NOT EXISTS documents (key TEXT PRIMARY KEY, layout TEXT, vectors BLOB)")
            connection.execute("BEGIN")
        except sqlite3.Error as error:
            connection.close()
            if again and self._discard_if_damaged(error):
                return self._open(again=False)
            raise AdjutantError(f"{self._path} cannot be used ({error}). Check the free disk space.") from error
        return connection

    def _discard_if_damaged(self, error: Exception) -> bool:
        if not any(words in str(error) for words in _DAMAGE):
            return False
        logger.warning("The vectors in %s are damaged, and are being made again.", self._path)
        self._path.unlink(missing_ok=True)
        return True
