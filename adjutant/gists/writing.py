"""A run: asking for each missing gist, keeping it at once, and putting them all to use at the end.

status = write_gists(GistSettings.load())
"""

import asyncio
import time
from collections.abc import Callable, Collection
from contextlib import suppress

import aiohttp

from adjutant.errors import AdjutantError
from adjutant.gists.applying import NOT_STORED, apply_gists
from adjutant.gists.checks import Unusable, checked
from adjutant.gists.endpoint import Endpoint, EndpointError
from adjutant.gists.plan import Task, plan
from adjutant.gists.prompt import Prompt
from adjutant.gists.runs import Runs, Status
from adjutant.gists.settings import GistSettings
from adjutant.library.document import Article
from adjutant.library.listing import find_document
from adjutant.library.options import Progress, quietly
from adjutant.library.store import Edition, Library
from adjutant.library.written_gists import WrittenGists, wording_digest
from adjutant.search.gists import Gist, Gists
from adjutant.storage.database import open_database
from adjutant.storage.faults import naming_storage_faults

TRIES = 3  # for one article
MOST_FAILURES = 5  # articles in a row
_STOP_SECONDS = 0.2


def write_gists(
    settings: GistSettings,
    names: Collection[str] = (),
    progress: Progress = quietly,
    begun: Callable[[], None] = lambda: None,
) -> Status:
    """For the documents with these names, or all. `begun` is called once the run can be watched and stopped."""
    _check_ready(settings, names)
    runs, prompt = Runs(settings.home), Prompt.load(settings.gists_prompt)
    with runs.alone() as status, naming_storage_faults(NOT_STORED):
        begun()
        # What a killed run left.
        apply_gists(settings, progress)
        finished = False
        try:
            with suppress(KeyboardInterrupt):
                finished = asyncio.run(_Run(settings, names, prompt, status, progress).until_stopped())
        finally:
            status.phase, status.seconds_left = "applying", None
            runs.tell(status)
            apply_gists(settings, progress)
        status.phase = "finished" if finished else "stopped"
    return status


def _check_ready(settings: GistSettings, names: Collection[str]) -> None:
    if not settings.names_endpoint:
        raise AdjutantError(
            "Writing gists is off until ADJUTANT_GISTS_URL and ADJUTANT_GISTS_MODEL name an OpenAI-compatible "
            "endpoint, such as http://localhost:11434/v1, and its model. Your documents are sent there. "
            "See docs/gists.md."
        )
    edition = Library(open_database(settings)).edition()
    if not edition.documents:
        raise AdjutantError("The library is empty, so there is nothing to write gists for. Run `adjutant import`.")
    for name in names:
        find_document(edition, name)


class _Run:
    def __init__(
        self, settings: GistSettings, names: Collection[str], prompt: Prompt, status: Status, progress: Progress
    ) -> None:
        self._settings, self._names, self._prompt = settings, names, prompt
        self._status, self._progress = status, progress
        self._runs = Runs(settings.home)
        self._library, self._written = Library(open_database(settings)), WrittenGists(open_database(settings))
        self._shipped = Gists.load(settings.data / "gists")
        self._given_up: set[tuple[str, str]] = set()
        self._failures_in_a_row = 0
        self._seconds = 0.0

    async def until_stopped(self) -> bool:
        """Returns whether it got to the end. A stop does not wait for the request in hand."""
        async with aiohttp.ClientSession() as session:
            work = asyncio.create_task(self._write_all(Endpoint(self._settings, session, self._progress)))
            while not work.done():
                if self._runs.asked_to_stop():
                    work.cancel()
                await asyncio.wait([work], timeout=_STOP_SECONDS)
        if work.cancelled():
            return False
        work.result()
        return True

    async def _write_all(self, endpoint: Endpoint) -> None:
        """Plans anew after each import, so that a document is not sent once it has been removed."""
        planned = None
        while planned is not (edition := self._library.edition()):
            planned, tasks = edition, self._plan(edition)
            self._status.phase, self._status.total = "writing", self._status.done + len(tasks)
            for task in tasks:
                if self._library.edition() is not edition:
                    break
                self._report()
                await self._settle(endpoint, edition, task)

    def _plan(self, edition: Edition) -> list[Task]:
        tasks = plan(edition, self._names, self._shipped, self._written, self._progress)
        return [t for t in tasks if not t.failures or _identity(*_named(edition, t)) not in self._given_up]

    async def _settle(self, endpoint: Endpoint, edition: Edition, task: Task) -> None:
        (name, article), status, start = _named(edition, task), self._status, time.monotonic()
        try:
            gist = await self._ask(endpoint, name, article)
        except Unusable as error:
            self._written.keep(task.document_id, *_identity(name, article), None, (), task.failures + 1)
            self._given_up.add(_identity(name, article))
            status.unusable, status.message = status.unusable + 1, str(error)
            self._failures_in_a_row += 1
            if self._failures_in_a_row >= MOST_FAILURES:
                raise EndpointError(
                    "rubbish",
                    f"{self._settings.gists_model} wrote no usable gist for {MOST_FAILURES} articles in a row "
                    f"(the last reply: {error}). Name a larger model that knows Chinese in ADJUTANT_GISTS_MODEL.",
                ) from error
        else:
            title, questions = (gist.title, gist.questions) if gist else (None, ())
            self._written.keep(task.document_id, *_identity(name, article), title, questions, 0)
            if gist:
                status.written, self._failures_in_a_row = status.written + 1, 0
            else:
                status.needless += 1
        self._seconds += time.monotonic() - start

    async def _ask(self, endpoint: Endpoint, name: str, article: Article) -> Gist | None:
        messages, examples = self._prompt.asking(name, article), self._prompt.example_gists
        for _ in range(TRIES - 1):
            try:
                return checked(await endpoint.complete(messages), name, article, examples)
            except Unusable as error:
                messages = self._prompt.asking_again(name, article, error.fault)
        return checked(await endpoint.complete(messages), name, article, examples)

    def _report(self) -> None:
        status = self._status
        if status.done:
            status.seconds_left = round(self._seconds / status.done * (status.total - status.done))
        self._runs.tell(status)
        self._progress(status.describe())


def _named(edition: Edition, task: Task) -> tuple[str, Article]:
    return edition.documents[task.document_id].name, edition.articles(task.document_id)[task.position]


def _identity(name: str, article: Article) -> tuple[str, str]:
    return name, wording_digest(article)
