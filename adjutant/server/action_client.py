"""Calling the supervised action server."""

import json
from typing import Any

import aiohttp
from rasa.utils.endpoints import ClientResponseError, EndpointConfig

from adjutant.errors import AdjutantError
from adjutant.server.supervisor import Supervisor

_QUERY_TIMEOUT = aiohttp.ClientTimeout(total=120)


class NotOfferedError(AdjutantError):
    """The project has no action or query of that name."""


class ActionClient(EndpointConfig):
    """Rasa's action endpoint, over connections that stay open. Rasa's own opens a session for every call."""

    def __init__(self, supervisor: Supervisor) -> None:
        super().__init__("the supervised action server")
        self._supervisor = supervisor
        self._session = aiohttp.ClientSession(headers={"Authorization": f"Bearer {supervisor.secret}"})

    async def request(self, **call: Any) -> Any:
        return await self._post("/webhook", json=call["json"])

    async def query(self, name: str, **arguments: Any) -> Any:
        """Call one of the project's QUERIES. Raises AdjutantError, with the cause, when it gives no result."""
        return await self._post(f"/queries/{name}", json=arguments, timeout=_QUERY_TIMEOUT)

    async def close(self) -> None:
        await self._session.close()

    async def _post(self, path: str, **options: Any) -> Any:
        if (url := self._supervisor.url) is None:
            raise AdjutantError(self._supervisor.fault)
        try:
            async with self._session.post(url + path, **options) as response:
                body = await response.read()
        except aiohttp.ClientError as error:
            raise AdjutantError(f"The action server did not answer ({type(error).__name__}).") from error
        if response.status == 400:
            # Rasa reads this as the action's own refusal to run, and asks its policies again.
            raise ClientResponseError(response.status, response.reason, body)
        if response.status != 200:
            raise (NotOfferedError if response.status == 404 else AdjutantError)(json.loads(body)["error"])
        return json.loads(body)
