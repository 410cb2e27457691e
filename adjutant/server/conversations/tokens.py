"""Conversation tokens: random, and signed so that only the server can have issued one."""

import hmac
import secrets


class Tokens:
    """Issues and checks the tokens that name conversations, so that nobody can choose or guess one."""

    def __init__(self, key: str) -> None:
        self._key = key.encode()

    def issue(self) -> str:
        return self._signed(secrets.token_urlsafe(18))

    def issued(self, token: str) -> bool:
        return token.isascii() and hmac.compare_digest(token, self._signed(token.partition(".")[0]))

    def _signed(self, name: str) -> str:
        return f"{name}.{hmac.new(self._key, name.encode(), 'sha256').hexdigest()[:32]}"
