"""A connector's credentials: from its entry in credentials.yml, else from the environment or settings.env."""

from typing import Any, ClassVar, TypeVar

from pydantic import AnyHttpUrl, BaseSettings, ValidationError, validator

from adjutant.errors import AdjutantError
from adjutant.server.http.guards import is_loopback
from adjutant.settings import Settings, written_settings

C = TypeVar("C", bound="Credentials")


class Credentials(BaseSettings):
    """What a connector needs to call its platform. A subclass adds the platform's own secrets."""

    KEYS: ClassVar[dict[str, str]] = {}  # for a field that Rasa's credentials.yml spells otherwise, that key

    api_url: AnyHttpUrl

    class Config:
        anystr_strip_whitespace = True
        min_anystr_length = 1
        frozen = True

    @validator("api_url", "api_data_url", check_fields=False)
    def _keeps_the_token_private(cls, url: AnyHttpUrl | None) -> str | None:
        if url is None:
            return None
        if url.scheme != "https" and not is_loopback((url.host or "").strip("[]")):
            raise ValueError("must be an https address, since the access token is sent to it")
        return url.rstrip("/")

    @classmethod
    def load(cls: type[C], channel: str, entry: dict[str, Any] | None) -> C:
        fields = {key: field for field, key in cls.KEYS.items()}
        given = {fields.get(key, key): value for key, value in (entry or {}).items() if value is not None}
        # That one is for the guard round the connector.
        given.pop("webhook_token", None)
        try:
            return cls(**written_settings(cls, Settings.load().home) | given)
        except ValidationError as error:
            named = ((str(fault["loc"][0]), fault["msg"]) for fault in error.errors())
            faults = "; ".join(f"{cls.KEYS.get(field, field)}: {cause}" for field, cause in named)
            raise AdjutantError(
                f"The credentials of {channel} are not valid ({faults}). Give each in credentials.yml, or in "
                f"settings.env as {cls.__config__.env_prefix}<NAME>. See docs/channels.md."
            ) from None
