"""Speaking to an OpenAI-compatible chat endpoint."""

import asyncio
import json
from typing import Any, Literal

import aiohttp
from tenacity import AsyncRetrying, RetryCallState, retry_if_exception_type, stop_after_attempt

from adjutant.errors import AdjutantError
from adjutant.gists.checks import Unusable
from adjutant.gists.prompt import PromptEntry
from adjutant.gists.settings import GistSettings
from adjutant.library.options import Progress

Fault = Literal["unreachable", "refused", "rubbish"]

PAUSES = (1.0, 4.0, 15.0)  # seconds before each further try
_LONGEST_PAUSE = 60
_MOST_BYTES = 2**18
_SCHEMA = {
    "type": "object",
    "properties": {
        "title": {"type": "string"},
        # Without a bound, a small model repeats a question until its tokens run out.
        "questions": {"type": "array", "items": {"type": "string"}, "maxItems": 6},
    },
    "required": ["title", "questions"],
    "additionalProperties": False,
}
_OPTIONS = {
    "temperature": 0.5,
    "max_tokens": 1500,  # a reasoning model's thoughts count too
    "response_format": {"type": "json_schema", "json_schema": {"name": "gist", "strict": True, "schema": _SCHEMA}},
}
_BAD_REQUEST = (400, 413, 422)


class EndpointError(AdjutantError):
    """The run cannot go on."""

    def __init__(self, fault: Fault, message: str) -> None:
        super().__init__(message)
        self.fault = fault


class _Temporary(Exception):
    def __init__(self, cause: str, retry_after: int = 0) -> None:
        super().__init__(cause)
        self.retry_after = retry_after


class Endpoint:
    """Requests go to the named address alone: no redirect is followed, and no proxy is used."""

    def __init__(self, settings: GistSettings, session: aiohttp.ClientSession, progress: Progress) -> None:
        self._url, self._model, self._seconds = str(settings.gists_url), settings.gists_model, settings.gists_timeout
        self._key = settings.gists_key.get_secret_value() if settings.gists_key else ""
        self._session, self._progress = session, progress

    async def complete(self, messages: list[PromptEntry]) -> str:
        """The model's words. Raises Unusable where another article may fare better, and EndpointError otherwise."""
        request = {"model": self._model, "messages": messages, "stream": False}
        status, body = await self._post_patiently(request | _OPTIONS)
        if status in _BAD_REQUEST:
            # Servers differ in the options that they take, and the reply is checked anyway.
            status, body = await self._post_patiently(request)
        if status in _BAD_REQUEST:
            raise Unusable("", f"the endpoint refused the request with {self._said(status, body)}")
        if 300 <= status < 400:
            raise EndpointError(
                "refused", f"{self._url} redirects elsewhere. Put the endpoint's own address in ADJUTANT_GISTS_URL."
            )
        if status != 200:
            check = "ADJUTANT_GISTS_KEY" if status in (401, 403) else "ADJUTANT_GISTS_URL and ADJUTANT_GISTS_MODEL"
            raise EndpointError("refused", f"{self._url} answered with {self._said(status, body)}. Check {check}.")
        return _words(body)

    async def _post_patiently(self, request: dict[str, Any]) -> tuple[int, bytes]:
        retrying = AsyncRetrying(
            retry=retry_if_exception_type(_Temporary),
            stop=stop_after_attempt(len(PAUSES) + 1),
            wait=_pause,
            before_sleep=lambda state: self._progress(f"Waiting for the endpoint ({_error_of(state)})"),
            reraise=True,
        )
        try:
            return await retrying(self._post, request)
        except _Temporary as error:
            raise EndpointError(
                "unreachable",
                f"{self._url} failed {len(PAUSES) + 1} times in a row ({error}). "
                "Check that it is running, and that ADJUTANT_GISTS_URL is right.",
            ) from error

    async def _post(self, request: dict[str, Any]) -> tuple[int, bytes]:
        headers = {"Authorization": f"Bearer {self._key}"} if self._key else {}
        timeout, body = aiohttp.ClientTimeout(total=self._seconds), b""
        try:
            async with self._session.post(
                self._url, json=request, headers=headers, timeout=timeout, allow_redirects=False
            ) as response:
                while len(body) < _MOST_BYTES and (chunk := await response.content.read(_MOST_BYTES)):
                    body += chunk
        except asyncio.TimeoutError as error:
            raise _Temporary(f"no reply within ADJUTANT_GISTS_TIMEOUT, {self._seconds:g} seconds") from error
        except aiohttp.ClientError as error:
            # The error's own words may repeat the request's headers.
            raise _Temporary(str(error) if isinstance(error, OSError) else type(error).__name__) from error
        if response.status in (408, 429) or response.status >= 500:
            after = response.headers.get("Retry-After", "")[:9]
            raise _Temporary(self._said(response.status, body), int(after) if after.isdecimal() else 0)
        return response.status, body

    def _said(self, status: int, body: bytes) -> str:
        """The server's own explanation, fit for a terminal."""
        text = body.decode(errors="replace")
        text = " ".join((text.replace(self._key, "***") if self._key else text).split())
        return f"HTTP {status} {''.join(filter(str.isprintable, text[:200]))}".strip()


def _words(body: bytes) -> str:
    try:
        choice = json.loads(body)["choices"][0]
        words, cut = choice["message"]["content"], choice.get("finish_reason") == "length"
    except (ValueError, LookupError, TypeError, RecursionError) as error:
        raise Unusable("", "it is not a chat completion, so ADJUTANT_GISTS_URL may be wrong") from error
    if cut:
        raise Unusable("shape", "the model ran out of tokens, by reasoning at length or by repeating itself")
    return words if isinstance(words, str) else ""


def _error_of(state: RetryCallState) -> BaseException | None:
    return state.outcome.exception() if state.outcome else None


def _pause(state: RetryCallState) -> float:
    asked: float = min(getattr(_error_of(state), "retry_after", 0), _LONGEST_PAUSE)
    return max(asked, PAUSES[min(state.attempt_number, len(PAUSES)) - 1])
