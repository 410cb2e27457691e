"""Importing uploaded files in their order of arrival, and telling the database how each is going."""

import asyncio
import time
from contextlib import suppress
from dataclasses import asdict
from typing import Any

import sqlalchemy as sa

from adjutant.errors import AdjutantError
from adjutant.library.changes.report import Refusal, Report
from adjutant.library.options import Progress
from adjutant.library.readers.files import OutOfMemory
from adjutant.server.console.library import changes
from adjutant.server.console.library.importer import Change, change_library
from adjutant.server.console.library.upload_states import State, UploadKey, UploadStates

_BEAT_SECONDS = 10


class UploadQueue:
    """One at a time, since they would only wait for each other with a process each."""

    def __init__(self, states: UploadStates, change: Change = changes.upload) -> None:
        self._states, self._change = states, change
        self._turn = asyncio.Lock()

    async def run(self, key: UploadKey, **order: object) -> dict[str, Any]:
        """The Report of an upload that `UploadStates.begin` has been told of."""
        steps: list[str] = []
        work = asyncio.create_task(self._import(steps.append, order))
        told, when = 0, time.monotonic()
        while not (await asyncio.wait([work], timeout=0.5))[0]:
            if len(steps) > told or time.monotonic() - when > _BEAT_SECONDS:
                told, when = len(steps), time.monotonic()
                await (self._tell(key, "working", step=steps[-1]) if steps else self._tell(key, "waiting"))
        try:
            report = work.result()
        except (AdjutantError, OSError) as error:
            await self._tell(key, "failed", error=str(error))
            raise
        await self._tell(key, "done", report=report)
        return report

    async def _import(self, progress: Progress, order: dict[str, Any]) -> dict[str, Any]:
        async with self._turn:
            progress("Reading")
            try:
                return await change_library(self._change, progress, **order)
            except OutOfMemory as error:
                return asdict(Report(refused=[Refusal("", error.cause, error.kind, error.chinese)]))

    async def _tell(self, key: UploadKey, state: State, **detail: object) -> None:
        # The import may itself hold SQLite's lock, and must not fail for want of a word on its progress.
        with suppress(sa.exc.SQLAlchemyError):
            await asyncio.to_thread(self._states.tell, key, state, **detail)
