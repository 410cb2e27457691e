"""The files that documents were read from: in the database, and once for each content.

    Originals(database).data(document.original.digest)

Each is encrypted with a key of its own, which is stored beside it. That hides nothing from whoever has the database.
It makes erasing cheap: a database leaves copies of deleted rows in its files until their table is rewritten, and
rewriting the small table of keys makes those copies unreadable, however many gigabytes the other files take.
"""

import hashlib
import secrets
from collections.abc import Container
from typing import TYPE_CHECKING

import sqlalchemy as sa

from adjutant.storage.database import metadata

if TYPE_CHECKING:
    from cryptography.hazmat.primitives.ciphers.aead import AESGCM

_PART_BYTES = 2**20

_keys = sa.Table(
    "originals",
    metadata,
    sa.Column("digest", sa.Text, primary_key=True),
    sa.Column("token", sa.Text, nullable=False),
    sa.Column("key", sa.LargeBinary, nullable=False),
)
# With no foreign key, which would take these rows along when the keys' table is rewritten.
_parts = sa.Table(
    "original_parts",
    metadata,
    sa.Column("token", sa.Text, primary_key=True),
    sa.Column("position", sa.Integer, primary_key=True, autoincrement=False),
    sa.Column("data", sa.LargeBinary, nullable=False),
)
_DELETED = _keys.c.digest == _keys.c.token


def file_digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


class Originals:
    """The kept files, by their SHA-256. Change them only while holding the import lock."""

    def __init__(self, database: sa.engine.Engine) -> None:
        self._database = database

    def digests(self) -> set[str]:
        with self._database.connect() as connection:
            return set(connection.scalars(sa.select(_keys.c.digest).where(~_DELETED)))

    def data(self, digest: str) -> bytes | None:
        """None if it has been erased, as a file of several documents is when one of them is purged."""
        # One statement, so that an erasure meanwhile cannot leave half a file.
        query = sa.select(_keys.c.key, _parts.c.position, _parts.c.data).where(
            _keys.c.digest == digest, _keys.c.token == _parts.c.token
        )
        with self._database.connect() as connection:
            rows = connection.execute(query.order_by(_parts.c.position))
            parts = [_cipher(row.key).decrypt(_nonce(row.position), row.data, None) for row in rows]
        return b"".join(parts) if parts else None

    def keep(self, data: bytes) -> None:
        digest, token, key = file_digest(data), secrets.token_hex(16), secrets.token_bytes(32)
        with self._database.begin() as connection:
            if connection.scalar(sa.select(sa.exists().where(_keys.c.digest == digest))):
                return
            connection.execute(_keys.insert(), {"digest": digest, "token": token, "key": key})
            for position, start in enumerate(range(0, len(data), _PART_BYTES)):
                part = _cipher(key).encrypt(_nonce(position), data[start : start + _PART_BYTES], None)
                connection.execute(_parts.insert(), {"token": token, "position": position, "data": part})

    def delete_all_but(self, digests: Container[str]) -> None:
        """Each leaves an empty row until `forget_deleted`, to show that its key is still to be overwritten."""
        with self._database.begin() as connection:
            for digest, token in connection.execute(sa.select(_keys.c.digest, _keys.c.token).where(~_DELETED)).all():
                if digest not in digests:
                    connection.execute(_keys.update().where(_keys.c.digest == digest).values(digest=token, key=b""))
                    connection.execute(_parts.delete().where(_parts.c.token == token))

    def any_deleted(self) -> bool:
        with self._database.connect() as connection:
            return bool(connection.scalar(sa.select(sa.exists().where(_DELETED))))

    def forget_deleted(self) -> None:
        with self._database.begin() as connection:
            connection.execute(_keys.delete().where(_DELETED))


def _cipher(key: bytes) -> "AESGCM":
    # Whatever opens the library imports this module, and few read or keep a file.
    from cryptography.hazmat.primitives.ciphers.aead import AESGCM

    return AESGCM(key)


def _nonce(position: int) -> bytes:
    return position.to_bytes(12, "big")
