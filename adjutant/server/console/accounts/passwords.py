"""What may be a password, and hashing one. Hashing takes a fifth of a second, so a handler does it in a thread."""

import hashlib
import hmac
import secrets
import unicodedata
from collections.abc import Iterable

from adjutant.server.console.accounts.refusals import AccountError

SHORTEST, LONGEST = 12, 128
_FEWEST_DIFFERENT = 5
# N, r and p: 32 MB for each hash. A hash names its own cost, so this can rise without locking anyone out.
_COST = (2**15, 8, 3)
# No letter that looks like another, since a temporary password is read out or copied by hand.
_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"


def _typed(password: str) -> str:
    """An input method may give the same keys in full width."""
    return unicodedata.normalize("NFKC", password)


def check_choice(password: str, known: Iterable[str]) -> None:
    """`known` is what others would try first, such as the clerk's name."""
    if not SHORTEST <= len(password) <= LONGEST:
        english = f"A password has {SHORTEST} to {LONGEST} characters."
        raise AccountError(400, "password_length", english, shortest=SHORTEST, longest=LONGEST)
    plain = _typed(password).casefold().strip()
    if len(set(plain)) < _FEWEST_DIFFERENT or plain in (_typed(each).casefold().strip() for each in known):
        english = "That password is too easy to guess. Do not use the name, the secret, the old one or a few letters."
        raise AccountError(400, "password_guessable", english)


def temporary() -> str:
    return "-".join("".join(secrets.choice(_LETTERS) for _ in range(4)) for _ in range(4))


def hashed(password: str) -> str:
    salt = secrets.token_bytes(16)
    return "$".join(["scrypt", *map(str, _COST), salt.hex(), _scrypt(password, salt, *_COST).hex()])


def matches(password: str, stored: str | None) -> bool:
    """With no hash, as for a name that has no account, it takes just as long to say no."""
    if stored is None:
        hashed(password)
        return False
    _, n, r, p, salt, key = stored.split("$")
    return hmac.compare_digest(_scrypt(password, bytes.fromhex(salt), int(n), int(r), int(p)), bytes.fromhex(key))


def _scrypt(password: str, salt: bytes, n: int, r: int, p: int) -> bytes:
    return hashlib.scrypt(_typed(password).encode(), salt=salt, n=n, r=r, p=p, maxmem=256 * n * r, dklen=32)
