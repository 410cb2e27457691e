"""The accounts. Once there are any, one of them is always an administrator who can sign in. All of it blocks."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field, replace
from datetime import datetime

import sqlalchemy as sa

from adjutant.server.console.accounts import passwords
from adjutant.server.console.accounts.refusals import AccountError
from adjutant.server.console.accounts.tables import changing_accounts, clerks, sessions

LONGEST_NAME = 40
_NAME = re.compile(rf"\w[\w .@·‧・-]{{0,{LONGEST_NAME - 1}}}")
# Each is also the name of a route, and of an action in the record.
CHANGES = {
    "disable": {"disabled": True},
    "enable": {"disabled": False},
    "promote": {"administrator": True},
    "demote": {"administrator": False},
}


@dataclass(frozen=True)
class Clerk:
    """One account."""

    key: str
    name: str
    password: str = field(repr=False)  # its hash
    administrator: bool
    disabled: bool = False
    temporary: bool = False  # someone else has seen the password, so it serves only to choose another
    signed_in: datetime | None = None


def _tidy(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).split())


def key_of(name: str) -> str:
    """Neither case nor width tells two names apart."""
    return _tidy(name).casefold()


def find_in(connection: sa.engine.Connection, name: str) -> Clerk | None:
    row = connection.execute(clerks.select().where(clerks.c.key == key_of(name))).first()
    return Clerk(**row._mapping) if row else None


def any_in(connection: sa.engine.Connection) -> bool:
    return connection.scalar(sa.select(clerks.c.key).limit(1)) is not None


class Clerks:
    """Reads and changes accounts, and ends the sessions that a change must end."""

    def __init__(self, database: sa.engine.Engine) -> None:
        self._database = database

    def all(self) -> list[Clerk]:
        with self._database.connect() as connection:
            return [Clerk(**row._mapping) for row in connection.execute(clerks.select().order_by(clerks.c.key))]

    def find(self, name: str) -> Clerk | None:
        with self._database.connect() as connection:
            return find_in(connection, name)

    def exist(self) -> bool:
        with self._database.connect() as connection:
            return any_in(connection)

    def add_first(self, name: str, password: str) -> Clerk:
        """The first administrator, with a password of their own choosing."""
        clerk = _new(name, password, administrator=True, temporary=False)
        with changing_accounts(self._database) as connection:
            if any_in(connection):
                raise AccountError(409, "not_first", "There is an administrator already. Sign in with an account.")
            _insert(connection, clerk)
        return clerk

    def add(self, name: str, administrator: bool) -> tuple[Clerk, str]:
        """The account, and its temporary password."""
        clerk = _new(name, password := passwords.temporary(), administrator, temporary=True)
        with changing_accounts(self._database) as connection:
            if not (administrator or any_in(connection)):
                raise AccountError(409, "no_account", "The first account must be an administrator's. Give --admin.")
            if other := find_in(connection, name):
                english = f"There is an account named {other.name} already. Choose another name."
                raise AccountError(409, "name_taken", english, name=other.name)
            _insert(connection, clerk)
        return clerk, password

    def reset(self, name: str) -> tuple[Clerk, str]:
        """The account, and its new temporary password."""
        stored = passwords.hashed(password := passwords.temporary())
        with self._changing(name) as (connection, clerk):
            _update(connection, clerk, {"password": stored, "temporary": True})
        return clerk, password

    def set_password(self, checked: Clerk, password: str) -> Clerk:
        """`checked` is the account as it was when its owner gave the old password."""
        stored = passwords.hashed(password)
        with self._changing(checked.name) as (connection, clerk):
            if clerk.disabled or clerk.password != checked.password:
                raise AccountError(401, "signed_out", "The account has just been changed. Sign in again.")
            _update(connection, clerk, {"password": stored, "temporary": False})
        return replace(clerk, password=stored, temporary=False)

    def change(self, name: str, how: str) -> Clerk:
        """`how` is one of CHANGES."""
        with self._changing(name) as (connection, clerk):
            _update(connection, clerk, dict(CHANGES[how]))
        return clerk

    def remove(self, name: str) -> Clerk:
        with self._changing(name) as (connection, clerk):
            connection.execute(clerks.delete().where(clerks.c.key == clerk.key))
        return clerk

    @contextmanager
    def _changing(self, name: str) -> Iterator[tuple[sa.engine.Connection, Clerk]]:
        with changing_accounts(self._database) as connection:
            if not (clerk := find_in(connection, name)):
                raise AccountError(404, "unknown", f"No account is named {name}. `adjutant clerks list` names them.")
            yield connection, clerk
            if not connection.execute(clerks.select().where(clerks.c.administrator, ~clerks.c.disabled)).first():
                english = f"{clerk.name} is the last administrator. Make another first."
                raise AccountError(409, "last_administrator", english, name=clerk.name)


def _new(name: str, password: str, administrator: bool, temporary: bool) -> Clerk:
    if not _NAME.fullmatch(_tidy(name)):
        english = f"{name!r} cannot be a name. Use up to {LONGEST_NAME} letters, digits, spaces and . _ - @ signs."
        raise AccountError(400, "bad_name", english, longest=LONGEST_NAME)
    return Clerk(key_of(name), _tidy(name), passwords.hashed(password), administrator, temporary=temporary)


def _insert(connection: sa.engine.Connection, clerk: Clerk) -> None:
    connection.execute(clerks.insert(), asdict(clerk))
    # From the first account on, nobody acts without a name.
    connection.execute(sessions.delete().where(sessions.c.clerk.is_(None)))


def _update(connection: sa.engine.Connection, clerk: Clerk, values: dict[str, object]) -> None:
    connection.execute(clerks.update().where(clerks.c.key == clerk.key).values(values))
    if "password" in values or values.get("disabled"):
        connection.execute(sessions.delete().where(sessions.c.clerk == clerk.key))
