"""The export that categories are chosen from. It is kept in the database, where every instance finds it."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass
from functools import partial
from pathlib import Path
from typing import NamedTuple

import sqlalchemy as sa

from adjutant.library.document import Contents
from adjutant.library.originals import file_digest
from adjutant.library.readers import ministry
from adjutant.library.readers.files import MEGABYTE, Unreadable, check_size
from adjutant.library.readers.limits import counting
from adjutant.library.readers.weighing import check_variety
from adjutant.library.updates.faults import ExportFault, Fault
from adjutant.library.updates.state import read_state, write_state
from adjutant.storage.database import metadata

_pieces = sa.Table(
    "ministry_files",
    metadata,
    sa.Column("digest", sa.Text, primary_key=True),
    sa.Column("position", sa.Integer, primary_key=True),
    sa.Column("bytes", sa.LargeBinary, nullable=False),
)
_FAULTS: dict[str, Fault] = {
    "unsupported": "not_export",
    "empty": "not_export",
    "too_large": "too_large",
    "memory": "memory",
}


class Listed(NamedTuple):
    """A regulation as the export lists it. One that is not in force has no articles."""

    source: str
    name: str
    category: str
    exported: str
    articles: int


@dataclass(frozen=True)
class ExportFile:
    """One of the export's files: the Ministry has one of laws and one of orders."""

    digest: str
    name: str
    exported: str
    in_force: int


@dataclass(frozen=True)
class Reading:
    """A file that has just been read."""

    path: Path
    found: list[Contents]

    @classmethod
    def of(cls, path: Path) -> "Reading":
        try:
            check_size(path)
            with counting():
                found = ministry.read(path)
                check_variety(found)
        except Unreadable as error:
            raise ExportFault(_FAULTS.get(error.kind, "damaged"), f"{path.name}: {error.cause}") from error
        if not found:
            raise ExportFault("not_export", f"{path.name} lists no regulations. Download it again later.")
        return cls(path, found)

    @property
    def listed(self) -> list[Listed]:
        documents = ((contents.document, len(contents.articles)) for contents in self.found)
        return [Listed(d.source, d.name, d.category, d.exported or "", articles) for d, articles in documents]


class StoredExport:
    """Only the holder of the update lock may `keep` or `unpack`."""

    def __init__(self, database: sa.engine.Engine) -> None:
        self._database = database

    def files(self) -> list[ExportFile]:
        with self._database.connect() as connection:
            return [ExportFile(**file) for file in read_state(connection, "files") or ()]

    def listings(self) -> dict[str, list[Listed]]:
        """By the digest of each file."""
        with self._database.connect() as connection:
            stored = read_state(connection, "listings") or {}
        return {digest: [Listed(*row) for row in rows] for digest, rows in stored.items()}

    def listed(self) -> list[Listed]:
        return each_once(self.listings().values())

    def keep(self, readings: Sequence[Reading], replaced: Iterable[str]) -> None:
        """In place of the files of these digests."""
        files, listings = {file.digest: file for file in self.files()}, self.listings()
        for digest in replaced:
            del files[digest], listings[digest]
        for reading in readings:
            digest, listed = file_digest(reading.path.read_bytes()), reading.listed
            self._write(digest, reading.path)
            in_force = sum(bool(regulation.articles) for regulation in listed)
            files[digest] = ExportFile(digest, reading.path.name, min(r.exported for r in listed), in_force)
            listings[digest] = listed
        with self._database.begin() as connection:
            write_state(connection, "files", [asdict(file) for file in files.values()])
            write_state(connection, "listings", listings)
        self._delete_all_but(set(files))

    def unpack(self, folder: Path) -> list[Path]:
        paths = []
        for file in self.files():
            paths.append(folder / file.digest / file.name)
            paths[-1].parent.mkdir()
            query = sa.select(_pieces.c.bytes).where(_pieces.c.digest == file.digest).order_by(_pieces.c.position)
            with self._database.connect() as connection, paths[-1].open("wb") as written:
                written.writelines(connection.scalars(query))
        return paths

    # A piece to a transaction, here and below, since on SQLite every turn waits for whoever is writing.
    def _write(self, digest: str, path: Path) -> None:
        stored = self._keys()
        with path.open("rb") as file:
            for position, piece in enumerate(iter(partial(file.read, MEGABYTE), b"")):
                if (digest, position) not in stored:
                    with self._database.begin() as connection:
                        connection.execute(_pieces.insert().values(digest=digest, position=position, bytes=piece))

    def _delete_all_but(self, digests: set[str]) -> None:
        for digest, position in self._keys():
            if digest not in digests:
                with self._database.begin() as connection:
                    connection.execute(_pieces.delete().filter_by(digest=digest, position=position))

    def _keys(self) -> set[tuple[str, int]]:
        with self._database.connect() as connection:
            return set(map(tuple, connection.execute(sa.select(_pieces.c.digest, _pieces.c.position))))


def each_once(listings: Iterable[list[Listed]]) -> list[Listed]:
    return list({regulation.source: regulation for listed in listings for regulation in listed}.values())
