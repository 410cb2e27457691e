"""The server's settings. docs/serving.md describes each."""

from collections.abc import Collection
from ipaddress import IPv4Network, IPv6Network, ip_network
from urllib.parse import urlsplit

from pydantic import Field, PositiveFloat, PositiveInt, SecretStr, validator

from adjutant.datafiles import knows_documents, read_yaml
from adjutant.errors import AdjutantError
from adjutant.settings import Settings


def _listed(value: str) -> tuple[str, ...]:
    return tuple(item.lower().rstrip("/") for item in value.replace(",", " ").split())


class ServerSettings(Settings):
    """Adds what only a running server needs: who may call it, its limits, and how long it keeps turns."""

    hosts: str = ""
    origins: str = ""
    trusted_proxies: str = ""
    channels: str = ""
    rest_token: SecretStr | None = None
    rate_limit: PositiveInt = 60
    rest_rate_limit: PositiveInt = 1200
    speech_rate_limit: PositiveInt = 30
    capacity: PositiveInt = 100
    turn_timeout: PositiveFloat = 20
    retention_days: int | None = Field(None, gt=0, le=36500)
    redis_url: SecretStr | None = None
    office_webhook_url: SecretStr | None = None
    enable_api: bool = False
    debug: bool = False

    @validator("origins")
    def _whole_origins(cls, value: str) -> str:
        for origin in _listed(value):
            scheme, _, host = origin.partition("://")
            if scheme not in ("http", "https") or not host or set(host) & set("/*;'\""):
                raise ValueError(f"{origin} is not an origin such as https://www.example.org")
        return value

    @validator("office_webhook_url")
    def _web_address(cls, value: SecretStr | None) -> SecretStr | None:
        if value and not ((url := urlsplit(value.get_secret_value())).scheme in ("http", "https") and url.hostname):
            raise ValueError("it is not an address that begins with https:// or http://")
        return value

    @validator("trusted_proxies")
    def _networks(cls, value: str) -> str:
        for network in _listed(value):
            ip_network(network)
        return value

    @property
    def listed_proxies(self) -> tuple[IPv4Network | IPv6Network, ...]:
        return tuple(map(ip_network, _listed(self.trusted_proxies)))

    @property
    def listed_channels(self) -> tuple[str, ...]:
        return _listed(self.channels)

    @property
    def listed_hosts(self) -> tuple[str, ...]:
        return _listed(self.hosts)

    @property
    def listed_origins(self) -> tuple[str, ...]:
        return _listed(self.origins)


def has_library(settings: Settings) -> bool:
    """A project that knows no documents, such as the railway example, has no office behind it either."""
    return knows_documents(settings.project)


def listed_in_config(settings: Settings, key: str, known: Collection[str] | None = None) -> list[str]:
    """The slots or intents that one of Adjutant's own keys in config.yml lists, checked against the domain's."""
    config = settings.project / "config.yml"
    names = read_yaml(config).get(key) or []
    if not isinstance(names, list) or not all(isinstance(name, str) for name in names):
        raise AdjutantError(f"In {config}, {key} must be a list of names, as in `{key}: [first, second]`.")
    if known is not None and (unknown := [name for name in names if name not in known]):
        raise AdjutantError(
            f"In {config}, {key} names {', '.join(unknown)}, which the domain lacks. Correct one of them."
        )
    return names


def assistant_id(settings: Settings) -> str:
    """The project's name, which keeps its models and conversations apart from other projects' in one home."""
    config = settings.project / "config.yml"
    if not config.is_file():
        raise AdjutantError(f"{settings.project} has no config.yml. Give --project the folder of a Rasa project.")
    name = read_yaml(config).get("assistant_id")
    if not name or name == "placeholder_default":
        raise AdjutantError(f"{config} has no assistant_id. Add a line such as `assistant_id: my-assistant`.")
    return str(name)
