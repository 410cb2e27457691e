"""Speaking to Elasticsearch or OpenSearch, each through its own client, with one set of requests."""

import logging
import re
import ssl
from base64 import b64encode
from typing import Any
from urllib.parse import unquote, urlsplit

import elastic_transport
import elasticsearch
import opensearchpy

from adjutant.errors import AdjutantError
from adjutant.settings import Settings

_SERVERLESS = re.compile(r'"build_flavor"\s*:\s*"serverless"')

# The clients log each failed request with its body, which holds the user's words.
for _name in ("opensearch", "elastic_transport"):
    logging.getLogger(_name).setLevel(logging.CRITICAL)


class SearchServerError(AdjutantError):
    """The search server is out of reach or refused a request. `status` is its HTTP status, if it gave one."""

    def __init__(self, message: str, status: int | None = None) -> None:
        super().__init__(message)
        self.status = status


class Connection:
    """Neither client retries: a user is waiting, and the next message tries again."""

    answer_seconds = 3.0

    def __init__(self, settings: Settings) -> None:
        self.address, headers = _address(settings)
        tls = {"ssl_context": _trust(settings)} if self.address.startswith("https") else {}
        self._opensearch = opensearchpy.OpenSearch(self.address, headers=headers, max_retries=0, pool_maxsize=16, **tls)
        try:
            _, reply, about = self._opensearch.transport.get_connection().perform_request(
                "GET", "/", timeout=self.answer_seconds
            )
        except opensearchpy.TransportError as error:
            raise self._failure(error.status_code, error) from error
        self.serverless = bool(_SERVERLESS.search(about))
        self._elasticsearch = None
        if "x-elastic-product" in map(str.lower, reply):
            self._opensearch.close()
            self._elasticsearch = elasticsearch.Elasticsearch(self.address, headers=headers, max_retries=0, **tls)

    def request(
        self, method: str, path: str, body: dict[str, Any] | str | None = None, seconds: float | None = None
    ) -> Any:
        """A `body` that is text is one JSON value a line."""
        seconds = seconds or self.answer_seconds
        headers = {"accept": "application/json"}
        if body is not None:
            headers["content-type"] = "application/x-ndjson" if isinstance(body, str) else "application/json"
        try:
            if self._elasticsearch:
                client = self._elasticsearch.options(request_timeout=seconds)
                return client.perform_request(method, path, headers=headers, body=body).body
            return self._opensearch.transport.perform_request(method, path, body=body, headers=headers, timeout=seconds)
        except (opensearchpy.TransportError, elasticsearch.ApiError) as error:
            raise self._failure(error.status_code, error) from error
        except (opensearchpy.SerializationError, elastic_transport.TransportError) as error:
            raise self._failure(None, error) from error

    def _failure(self, status: object, error: Exception) -> SearchServerError:
        server = f"The search server at {self.address}"
        if status in (401, 403):
            advice = "Check the user and password in ADJUTANT_SEARCH_URL or ADJUTANT_SEARCH_API_KEY, and their rights."
            message = f"{server} refused the request ({status}: {error}). {advice}"
        elif "CERTIFICATE_VERIFY_FAILED" in repr(error):
            message = f"{server} has a certificate that is not trusted. Name its authority in ADJUTANT_SEARCH_CA_FILE."
        elif isinstance(error, opensearchpy.ConnectionTimeout | elastic_transport.ConnectionTimeout):
            message = f"{server} did not answer in time. Check its load, and try again."
        elif status in (400, 404, 405, 410):
            advice = "Check that it is a product and version that docs/search-servers.md lists."
            message = f"{server} does not accept the request ({str(error)[:300]}). {advice}"
        elif isinstance(status, int):
            message = f"{server} answered with an error ({str(error)[:300]}). Check its log and its free disk space."
        else:
            message = f"{server} cannot be reached ({str(error)[:200]}). Start it, or correct ADJUTANT_SEARCH_URL."
        return SearchServerError(message, status if isinstance(status, int) else None)


def _address(settings: Settings) -> tuple[str, dict[str, str]]:
    """The URL without its password, so that it may be shown, and the header that carries the credentials."""
    try:
        url = urlsplit(settings.search_url or "")
        port = url.port or {"http": 80, "https": 443}[url.scheme]
        if not url.hostname or url.scheme not in ("http", "https") or "@" in url.path + url.query + url.fragment:
            raise ValueError
    except (ValueError, KeyError):
        raise AdjutantError(
            "ADJUTANT_SEARCH_URL is not like https://user:password@host:9200. Percent-encode / ? # in a password."
        ) from None
    headers = {}
    if settings.search_api_key:
        headers["authorization"] = f"ApiKey {settings.search_api_key.get_secret_value()}"
    elif url.username:
        pair = unquote(f"{url.username}:{url.password or ''}")
        headers["authorization"] = f"Basic {b64encode(pair.encode()).decode()}"
    host = f"[{url.hostname}]" if ":" in url.hostname else url.hostname
    return f"{url.scheme}://{host}:{port}{url.path.rstrip('/')}", headers


def _trust(settings: Settings) -> ssl.SSLContext:
    try:
        return ssl.create_default_context(cafile=settings.search_ca_file)
    except OSError as error:
        raise AdjutantError(
            f"ADJUTANT_SEARCH_CA_FILE, {settings.search_ca_file}, cannot be read ({error}). Name a PEM certificate."
        ) from error
