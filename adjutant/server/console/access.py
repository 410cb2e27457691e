"""Who may use the console: accounts and, until there is one, whoever has the secret."""

import asyncio
import secrets
from datetime import datetime
from pathlib import Path
from typing import Any

import sqlalchemy as sa

from adjutant.errors import AdjutantError
from adjutant.server.console.accounts import passwords
from adjutant.server.console.accounts.clerks import Clerk, Clerks, key_of
from adjutant.server.console.accounts.refusals import AccountError
from adjutant.server.console.accounts.sessions import Sessions, secret_retired
from adjutant.server.console.accounts.tries import Tries
from adjutant.server.http.guards import bearer
from adjutant.server.http.secrets import same_secret
from adjutant.storage.faults import naming_storage_faults

SHORTEST_SECRET = 16
MOST_TRIES = 10  # wrong ones: from an address in a minute, and at a name in ten


def console_secret(file: Path) -> tuple[str, bool]:
    """The secret in this file, and whether it was generated just now."""
    try:
        if new := not file.exists():
            # An empty file, left by a kill or a full disk, would stop every later start.
            draft = file.with_suffix(".draft")
            with naming_storage_faults(f"{file} cannot be written"):
                draft.touch(0o600)
                # Hexadecimal, so that a double click selects all of it and no letter looks like another.
                draft.write_text(secrets.token_hex(16) + "\n")
                draft.replace(file)
        secret = file.read_text("utf-8-sig").strip()
    except (OSError, UnicodeError) as error:
        raise AdjutantError(f"{file} cannot be used ({error}). Delete it to have a new secret generated.") from error
    if len(secret) < SHORTEST_SECRET:
        raise AdjutantError(
            f"The console's secret in {file} has fewer than {SHORTEST_SECRET} characters. "
            "Lengthen it, or delete the file to have a new one generated."
        )
    return secret, new


class Access:
    """Exchanges a password or the secret for a token, and a token for leave to call a route."""

    def __init__(self, database: sa.engine.Engine, secret_file: Path) -> None:
        self.secret, self.secret_is_new = console_secret(secret_file)
        written = datetime.utcfromtimestamp(secret_file.stat().st_mtime)
        self.sessions = Sessions(database, min(written, datetime.utcnow()))
        self.clerks = Clerks(database)
        self._by_address = Tries(MOST_TRIES, 60)
        self._by_name = Tries(MOST_TRIES, 600)
        # One hash at a time, so that a crowd at the door leaves threads and memory for users' turns.
        self._hashing = asyncio.Lock()

    async def admit(self, request: Any) -> None:
        """A route needs a session unless it is `ctx_open`. It may be `ctx_administrator`, or allow `ctx_temporary`."""
        rules = vars(request.route.ctx)
        if rules.get("open"):
            return
        session = request.ctx.session = await asyncio.to_thread(self.sessions.find, bearer(request))
        request.ctx.clerk = session.name
        if session.temporary and not rules.get("temporary"):
            raise AccountError(401, "temporary", "This account has a temporary password. Choose another first.")
        if rules.get("administrator") and not session.administrator:
            raise AccountError(403, "not_administrator", "Only an administrator may do this. Ask one.")

    async def sign_in_by_secret(self, secret: str, address: str) -> str:
        if await asyncio.to_thread(self.clerks.exist):
            raise secret_retired()
        self._by_address.take(address)
        if not same_secret(secret.strip(), self.secret):
            raise AccountError(401, "wrong_secret", "That is not the console's secret.")
        self._by_address.give_back(address)
        return await asyncio.to_thread(self.sessions.open, None)

    async def sign_in(self, name: str, password: str, address: str) -> str:
        if not (clerk := await self._checked(name, password, address)):
            raise AccountError(401, "wrong_password", "No account has that name and password.")
        return await asyncio.to_thread(self.sessions.open, clerk)

    async def add_first(self, name: str, password: str) -> str:
        """Returns the new administrator's token, since the secret's sessions end."""
        passwords.check_choice(password, [name, self.secret])
        return await asyncio.to_thread(lambda: self.sessions.open(self.clerks.add_first(name, password)))

    async def change_password(self, name: str, current: str, password: str, address: str) -> str:
        """Returns a new token, since all of the account's sessions end."""
        passwords.check_choice(password, [name, self.secret, current])
        if not (clerk := await self._checked(name, current, address)):
            raise AccountError(400, "wrong_current", "`current` is not this account's password.")
        return await asyncio.to_thread(lambda: self.sessions.open(self.clerks.set_password(clerk, password)))

    async def _checked(self, name: str, password: str, address: str) -> Clerk | None:
        """A name with no account takes the same steps, so neither the time nor the limit tells that it has none."""
        self._by_address.take(address)
        clerk = await asyncio.to_thread(self.clerks.find, name)
        stored = clerk.password if clerk else None
        # With the hash in the key, a reset lets in at once someone who had used up their tries.
        key = key_of(name), stored
        self._by_name.take(key)
        async with self._hashing:
            if not await asyncio.to_thread(passwords.matches, password, stored):
                return None
        self._by_address.give_back(address)
        self._by_name.give_back(key)
        return clerk
