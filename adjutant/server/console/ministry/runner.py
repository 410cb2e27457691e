"""Running one task on the Ministry's export at a time among all instances, when a clerk asks or the week is up."""

import asyncio
import logging
import time
from collections.abc import Callable
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any

import sqlalchemy as sa

from adjutant.errors import AdjutantError
from adjutant.library.changes.uploads import upload_folder
from adjutant.library.locking import Busy, update_lock
from adjutant.library.readers.files import OutOfMemory
from adjutant.library.updates.runs import Runs, Task
from adjutant.server.console.library.importer import change_library
from adjutant.server.console.ministry import tasks
from adjutant.server.context import Context

logger = logging.getLogger(__name__)

_LOOK_SECONDS = 60
_LOCK_TRIES = 8
_MOST_NAMES = 50


class Runner:
    """A task is not waited for when the server stops: it ends with it, having changed nothing."""

    def __init__(self, context: Context, runs: Runs, measure: Callable[[], None]) -> None:
        self._context, self._runs, self._measure = context, runs, measure
        self._tasks: set[asyncio.Task[Any]] = set()

    def open(self) -> None:
        self._spawn(self._weekly())

    def close(self) -> None:
        for task in self._tasks:
            task.cancel()

    async def start(self, task: Task, file: Path | None = None, **order: object) -> "asyncio.Task[None]":
        """Returns once every instance shows it as running. The task raises if it fails. May raise Busy."""
        with ExitStack() as held:
            await asyncio.to_thread(self._lock, held)
            return await self._begin(task, held, file, order)

    async def update_if_due(self) -> None:
        with suppress(Busy), ExitStack() as held:
            if await asyncio.to_thread(self._runs.is_due):
                await asyncio.to_thread(self._lock, held)
                # Another instance may have just done it.
                if await asyncio.to_thread(self._runs.is_due):
                    await self._begin("update", held, None, {})

    def _lock(self, held: ExitStack) -> None:
        """It is also held for a moment by whoever looks whether a task is running, and by one that has just ended."""
        for _ in range(_LOCK_TRIES):
            with suppress(Busy):
                return held.enter_context(update_lock(self._context.settings))
            time.sleep(0.1)
        raise Busy

    async def _weekly(self) -> None:
        while True:
            try:
                await asyncio.to_thread(self._measure)
                await self.update_if_due()
            except (OSError, sa.exc.SQLAlchemyError) as error:
                logger.error("The weekly update could not begin (%s). The next try is in a minute.", _cause(error))
            await asyncio.sleep(_LOOK_SECONDS)

    async def _begin(
        self, task: Task, held: ExitStack, file: Path | None, order: dict[str, Any]
    ) -> "asyncio.Task[None]":
        folder = held.enter_context(upload_folder(self._context.settings.home))
        if file:
            order |= {"file": file.rename(folder / file.name).name}
        await asyncio.to_thread(self._runs.begin, task)
        return self._spawn(self._run(task, held.pop_all(), order | {"task": task, "folder": str(folder)}))

    async def _run(self, task: Task, held: ExitStack, order: dict[str, Any]) -> None:
        try:
            outcome = await self._watched(order)
            if outcome["fault"]:
                logger.error("The Ministry's export was not used. %s", outcome["cause"])
                await asyncio.to_thread(self._runs.fail, task, outcome["fault"], outcome["cause"])
                raise AdjutantError(outcome["cause"])
            await asyncio.to_thread(self._runs.succeed, task, _summary(outcome))
        finally:
            await asyncio.to_thread(held.close)
            await asyncio.to_thread(self._measure)
        if outcome["added"] or outcome["changed"]:
            self._spawn(self._have_vectors_made((outcome["added"] + outcome["changed"])[0]))

    async def _watched(self, order: dict[str, Any]) -> dict[str, Any]:
        steps: list[str] = []
        work = self._spawn(change_library(tasks.carry_out, steps.append, **order))
        while not (await asyncio.wait([work], timeout=0.5))[0]:
            if steps:
                step = steps[-1]
                steps.clear()
                # The import may itself hold SQLite's lock, and must not fail for want of a word on its progress.
                with suppress(sa.exc.SQLAlchemyError):
                    await asyncio.to_thread(self._runs.tell, step)
        try:
            return dict(work.result())
        except (AdjutantError, OSError) as error:
            return {"fault": "memory" if isinstance(error, OutOfMemory) else "other", "cause": str(error)}

    async def _have_vectors_made(self, name: str) -> None:
        """The assistant loads an edition, and begins to encode it, at its first search. That need not be a user's."""
        await self._context.query("explain", text=name)

    def _spawn(self, work: Any) -> "asyncio.Task[Any]":
        def ended(task: "asyncio.Task[Any]") -> None:
            self._tasks.discard(task)
            # An AdjutantError is shown in the console already.
            if not task.cancelled() and (error := task.exception()) and not isinstance(error, AdjutantError):
                logger.error("Work on the Ministry's export failed: %s", _cause(error))

        self._tasks.add(task := asyncio.create_task(work))
        task.add_done_callback(ended)
        return task


def _cause(error: BaseException) -> str:
    return repr(getattr(error, "orig", error))


def _summary(outcome: dict[str, Any]) -> dict[str, Any]:
    outcome["warnings"] = [f"{each['file']}：{each['caution']['chinese']}" for each in outcome["warnings"]]
    counts = {how: len(outcome[how]) for how in ("added", "changed", "removed")}
    lists = ("clashing", "missing", "warnings")
    named = {key: {"count": len(outcome[key]), "names": outcome[key][:_MOST_NAMES]} for key in lists}
    return counts | named | {"import": next(iter(outcome["imports"]), None)}
