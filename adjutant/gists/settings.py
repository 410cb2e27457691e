"""The settings of the endpoint that writes gists. docs/gists.md describes each."""

from pathlib import Path
from urllib.parse import urlsplit

from pydantic import PositiveFloat, SecretStr, validator

from adjutant.settings import Settings

_CHAT = "/chat/completions"


class GistSettings(Settings):
    """Nothing is sent anywhere until both `gists_url` and `gists_model` are given."""

    gists_url: str | None = None
    gists_model: str | None = None
    gists_key: SecretStr | None = None
    gists_timeout: PositiveFloat = 300
    gists_prompt: Path | None = None

    @validator("gists_url", "gists_model", "gists_key", "gists_prompt", pre=True)
    def _stripped(cls, value: object) -> object:
        return value.strip() if isinstance(value, str) else value

    @validator("gists_url")
    def _chat_address(cls, value: str | None) -> str | None:
        """Servers' manuals give the bare host, the base that ends in /v1, or the whole address."""
        if value is None:
            return None
        url = urlsplit(value)
        if url.scheme not in ("http", "https") or not url.hostname or url.port == 0:
            raise ValueError("it is not an address such as http://localhost:11434/v1")
        # The address is shown in messages and in the console.
        if "@" in url.netloc or url.query or url.fragment:
            raise ValueError("it may hold no password and no query; a key belongs in ADJUTANT_GISTS_KEY")
        return f"{url.scheme}://{url.netloc}{(url.path.rstrip('/') or '/v1').removesuffix(_CHAT)}{_CHAT}"

    @validator("gists_key")
    def _fits_a_header(cls, value: SecretStr | None) -> SecretStr | None:
        if value and not all("!" <= character <= "~" for character in value.get_secret_value()):
            raise ValueError("it holds a space, or a character that is not ASCII")
        return value

    @property
    def names_endpoint(self) -> bool:
        return bool(self.gists_url and self.gists_model)
