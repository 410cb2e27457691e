"""Settings, from ADJUTANT_* environment variables and from settings.env in the home folder."""

import os
from pathlib import Path
from typing import Any, Literal, TypeVar

from dotenv import dotenv_values
from pydantic import BaseSettings, Field, SecretStr, ValidationError, root_validator, validator

from adjutant.errors import AdjutantError

_PACKAGE = Path(__file__).resolve().parent
# A wheel carries the Rasa project inside the package; a checkout has it beside the package.
BUNDLED_PROJECT = _PACKAGE / "project" if (_PACKAGE / "project" / "config.yml").exists() else _PACKAGE.parent

MINISTRY_HOST = "law.moj.gov.tw"

S = TypeVar("S", bound="Settings")


def default_home() -> Path:
    return Path(os.environ.get("ADJUTANT_HOME") or "~/.adjutant").expanduser().resolve()


def _default_project() -> Path:
    here = Path.cwd()
    return here if (here / "config.yml").exists() and (here / "domain.yml").exists() else BUNDLED_PROJECT


def written_settings(model: type[BaseSettings], home: Path) -> dict[str, Any]:
    """The model's fields that settings.env gives and the environment does not.

    Not left to pydantic, which would expand the ${…} in a password.
    """
    file = home / "settings.env"
    try:
        written = dotenv_values(file, interpolate=False, encoding=Settings.Config.env_file_encoding)
    except UnicodeDecodeError as error:
        raise AdjutantError(f"{file} is not text in UTF-8. Save it again as UTF-8.") from error
    except OSError as error:
        raise AdjutantError(f"{file} cannot be read ({error.strerror}). Check its permissions.") from error
    values = {name.upper(): value for name, value in written.items() if value is not None}
    overridden = {name.upper() for name in os.environ}
    fields = {f"{model.__config__.env_prefix}{field}".upper(): field for field in model.__fields__}
    return {field: values[name] for name, field in fields.items() if name in values and name not in overridden}


class Settings(BaseSettings):
    """What the engine needs to know. docs/settings.md describes each field."""

    home: Path = Field(default_factory=default_home)
    project: Path = Field(default_factory=_default_project)
    database_url: str | None = None
    search_url: str | None = None
    search_api_key: SecretStr | None = None
    search_ca_file: Path | None = None
    search_index: str = "adjutant"
    reranker: str = "hub"
    encoder: str | None = None
    speech: bool = False
    speech_model: str = "hub"
    recipe: Literal["default", "paper", "bm25"] = "default"
    moj_url: str = f"https://{MINISTRY_HOST}/api"
    keep_versions_days: float = Field(30, ge=0, le=36500)

    class Config:
        env_prefix = "ADJUTANT_"
        # Editors on Windows put a byte-order mark first.
        env_file_encoding = "utf-8-sig"
        frozen = True

    @root_validator(pre=True)
    def _blank_is_the_default(cls, values: dict[str, Any]) -> dict[str, Any]:
        return {name: value for name, value in values.items() if not isinstance(value, str) or value.strip()}

    @validator("project", "search_ca_file", "reranker", "encoder", "speech_model", pre=True)
    def _as_a_shell_reads_paths(cls, value: object) -> object:
        # Path.expanduser raises on an unknown user.
        return os.path.expanduser(value) if isinstance(value, str) else value  # noqa: PTH111

    @validator("project")
    def _is_a_folder(cls, value: Path) -> Path:
        """A project may lack any file, so a mistyped one would pass for a project that has none."""
        if not value.is_dir():
            raise ValueError(f"{value} is not a folder")
        return value

    @classmethod
    def load(cls: type[S], project: Path | None = None) -> S:
        """Read the settings, and make sure that the home folder exists and is private to its owner."""
        home = default_home()
        try:
            home.mkdir(mode=0o700, parents=True, exist_ok=True)
            if home.stat().st_mode & 0o077:
                home.chmod(0o700)
        except OSError as error:
            raise AdjutantError(
                f"The home folder {home} cannot be used ({error.strerror}). Set ADJUTANT_HOME to a folder you own."
            ) from error
        given: dict[str, Any] = {"home": home} | ({"project": project.resolve()} if project else {})
        try:
            return cls(**written_settings(cls, home) | given)
        except ValidationError as error:
            faults = "; ".join(f"ADJUTANT_{str(e['loc'][0]).upper()}: {e['msg']}" for e in error.errors())
            raise AdjutantError(f"A setting is not valid ({faults}). See docs/settings.md.") from error

    @property
    def data(self) -> Path:
        return self.project / "data"
