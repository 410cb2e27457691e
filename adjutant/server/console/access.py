"""Who may use the console: its secret, and the sessions of those who have given it."""

import hashlib
import hmac
import os
import secrets
import time
from pathlib import Path

from adjutant.errors import AdjutantError
from adjutant.server.gate.limits import RateLimit
from adjutant.server.http.guards import RefusedError

SHORTEST_SECRET = 16
TRIES_A_MINUTE = 10
SESSION_SECONDS = 12 * 3600


def console_secret(file: Path) -> tuple[str, bool]:
    """The secret in this file, and whether it was generated just now."""
    try:
        if new := not file.exists():
            with open(file, "w", opener=lambda path, flags: os.open(path, flags, 0o600)) as stream:
                # Hexadecimal, so that a double click selects all of it and no letter looks like another.
                stream.write(secrets.token_hex(16) + "\n")
        secret = file.read_text("utf-8-sig").strip()
    except (OSError, UnicodeError) as error:
        raise AdjutantError(f"{file} cannot be used ({error}). Delete it to have a new secret generated.") from error
    if len(secret) < SHORTEST_SECRET:
        raise AdjutantError(
            f"The console's secret in {file} has fewer than {SHORTEST_SECRET} characters. "
            "Lengthen it, or delete the file to have a new one generated."
        )
    return secret, new


def _digest(text: str) -> bytes:
    return hashlib.sha256(text.encode(errors="replace")).digest()


class Sessions:
    """The page sends its token in a header. A cookie would go with other sites' requests, and to every other port."""

    def __init__(self, secret: str) -> None:
        self._secret = _digest(secret)
        self._tries = RateLimit(TRIES_A_MINUTE)
        self._ends: dict[bytes, float] = {}

    def open(self, secret: str, address: str) -> str:
        # Past the limit the right secret is refused too, or the refusal would tell a guesser as much as a try.
        if not self._tries.allows(address):
            raise RefusedError(429, f"At most {TRIES_A_MINUTE} tries a minute are allowed. Wait, and try again.")
        if not hmac.compare_digest(_digest(secret.strip()), self._secret):
            raise RefusedError(401, "That is not the console's secret.")
        token = secrets.token_urlsafe(32)
        self._ends = {known: end for known, end in self._ends.items() if end > time.time()}
        self._ends[_digest(token)] = time.time() + SESSION_SECONDS
        return token

    def check(self, token: str) -> None:
        if self._ends.get(_digest(token), 0) <= time.time():
            raise RefusedError(401, "Sign in with the console's secret first.")

    def close(self, token: str) -> None:
        self._ends.pop(_digest(token), None)
