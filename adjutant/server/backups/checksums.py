"""The checksums that a backup carries, one for each table, so that a changed row is noticed before it is restored."""

import hashlib
import sqlite3

TABLE = "backup_checksums"
# The last schema whose backups had no checksums.
_LAST_WITHOUT = "0006"


def are_present(connection: sqlite3.Connection) -> bool:
    return bool(connection.execute("SELECT 1 FROM sqlite_master WHERE name = ?", [TABLE]).fetchone())


def write(connection: sqlite3.Connection) -> None:
    """Record the tables as they now are. The caller commits."""
    connection.execute(f"CREATE TABLE IF NOT EXISTS {TABLE} (name TEXT PRIMARY KEY, sha256 TEXT NOT NULL)")
    connection.execute(f"DELETE FROM {TABLE}")
    connection.executemany(f"INSERT INTO {TABLE} VALUES (?, ?)", _computed(connection).items())


def mismatch(connection: sqlite3.Connection) -> str | None:
    """What differs from the recorded checksums, if anything does."""
    if not are_present(connection):
        (schema,) = connection.execute("SELECT max(version_num) FROM alembic_version").fetchone()
        return None if schema and schema <= _LAST_WITHOUT else "it has no checksums"
    recorded = connection.execute(f"SELECT name, sha256 FROM {TABLE}").fetchall()
    changed = sorted({str(name) for name, _ in set(recorded) ^ set(_computed(connection).items())})
    return f"changed since it was written: {', '.join(changed)}" if changed else None


def _computed(connection: sqlite3.Connection) -> dict[str, str]:
    tables = "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT GLOB 'sqlite_*' AND name != ?"
    return {name: _checksum(connection, name) for (name,) in connection.execute(tables, [TABLE]).fetchall()}


def _checksum(connection: sqlite3.Connection, table: str) -> str:
    columns = [_quoted(name) for (name,) in connection.execute("SELECT name FROM pragma_table_info(?)", [table])]
    # With each value's type and length, no two rows read alike. SQLite joins them several times faster than Python.
    values = " || ".join(f"typeof({c}) || ifnull(length(CAST({c} AS BLOB)) || ':' || {c}, '')" for c in columns)
    digest = hashlib.sha256(",".join(columns).encode())
    for (row,) in connection.execute(f"SELECT CAST({values} AS BLOB) FROM {_quoted(table)} NOT INDEXED"):
        digest.update(row)
    return digest.hexdigest()


def _quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'
