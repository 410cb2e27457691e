"""Whether this home folder has been cleared since text was last erased, perhaps by an instance on another machine."""

import secrets
from pathlib import Path

import sqlalchemy as sa

from adjutant.settings import Settings
from adjutant.storage.database import metadata, open_database

_last_erasure = sa.Table("last_erasure", metadata, sa.Column("token", sa.Text, primary_key=True))


def announce_erasure(settings: Settings) -> None:
    with open_database(settings).begin() as connection:
        connection.execute(_last_erasure.delete())
        connection.execute(_last_erasure.insert().values(token=secrets.token_hex(16)))


def is_cleared(settings: Settings) -> bool:
    return (token := _token(settings)) is None or _mark(settings, token).exists()


def note_cleared(settings: Settings) -> None:
    """Call it while holding the import lock, so that no erasure comes between the clearing and this."""
    for old in settings.home.glob("cleared-*"):
        old.unlink()
    if token := _token(settings):
        _mark(settings, token).touch()


def _token(settings: Settings) -> str | None:
    with open_database(settings).connect() as connection:
        return connection.scalar(sa.select(_last_erasure.c.token))


def _mark(settings: Settings, token: str) -> Path:
    return settings.home / f"cleared-{token}"
