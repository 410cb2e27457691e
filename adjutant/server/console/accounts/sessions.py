"""Sessions, in the database so that any instance serves them. It holds only their tokens' hashes. All of it blocks."""

import hashlib
import secrets
from dataclasses import dataclass
from datetime import datetime, timedelta

import sqlalchemy as sa

from adjutant.server.console.accounts.clerks import Clerk, any_in, find_in
from adjutant.server.console.accounts.refusals import WORDING, AccountError
from adjutant.server.console.accounts.tables import changing_accounts, clerks, sessions

LIFETIME = timedelta(hours=12)


@dataclass(frozen=True)
class Session:
    """Who is signed in, and what they may do at this moment."""

    name: str
    administrator: bool
    temporary: bool = False  # they have yet to choose a password
    named: bool = True  # false for whoever gave the secret


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def secret_retired() -> AccountError:
    english = "Accounts exist, so the secret no longer signs in. `adjutant clerks reset` replaces a lost password."
    return AccountError(401, "secret_retired", english)


class Sessions:
    """The page sends its token in a header. A cookie would go with other sites' requests, and to every other port."""

    def __init__(self, database: sa.engine.Engine, secret_since: datetime) -> None:
        self._database = database
        self._secret_since = secret_since

    def open(self, checked: Clerk | None) -> str:
        """A token for this account as it was when its password was checked or, with None, for the secret."""
        token, now = secrets.token_urlsafe(32), datetime.utcnow()
        with changing_accounts(self._database) as connection:
            if checked:
                clerk = find_in(connection, checked.name)
                if not clerk or clerk.password != checked.password:
                    raise AccountError(401, "wrong_password", "The password has just been changed. Give the new one.")
                if clerk.disabled:
                    raise AccountError(403, "disabled", "This account is disabled. An administrator can enable it.")
                connection.execute(clerks.update().where(clerks.c.key == clerk.key).values(signed_in=now))
            elif any_in(connection):
                raise secret_retired()
            connection.execute(sessions.delete().where(sessions.c.began <= now - LIFETIME))
            connection.execute(
                sessions.insert().values(digest=_digest(token), clerk=checked and checked.key, began=now)
            )
        return token

    def find(self, token: str) -> Session:
        query = (
            sa.select(sessions.c.began, clerks.c.name, clerks.c.administrator, clerks.c.temporary)
            .outerjoin_from(sessions, clerks, sessions.c.clerk == clerks.c.key)
            .where(sessions.c.digest == _digest(token), sessions.c.began > datetime.utcnow() - LIFETIME)
        )
        with self._database.connect() as connection:
            row = connection.execute(query).first()
        if row and row.name:
            return Session(row.name, row.administrator, row.temporary)
        # Changing the secret ends the sessions that the old one opened.
        if row and row.began >= self._secret_since:
            return Session(WORDING["secret"], administrator=True, named=False)
        raise AccountError(401, "signed_out", "Sign in first.")

    def close(self, token: str) -> None:
        with self._database.begin() as connection:
            connection.execute(sessions.delete().where(sessions.c.digest == _digest(token)))
