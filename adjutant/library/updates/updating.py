"""Getting the export, and bringing the library up to it. Call these while holding the update lock."""

from collections.abc import Collection, Container, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from adjutant.library.attachments.attaching import with_attachments
from adjutant.library.changes.intake import Intake
from adjutant.library.changes.questions import Unanswered
from adjutant.library.changes.report import Report
from adjutant.library.changes.revision import Revision
from adjutant.library.changes.transaction import Prepare, revising
from adjutant.library.document import Contents
from adjutant.library.options import Attachments, Choices, Progress
from adjutant.library.store import Library
from adjutant.library.updates.checking import check_date, check_losses
from adjutant.library.updates.download import download_export
from adjutant.library.updates.exports import Reading, StoredExport, each_once
from adjutant.library.updates.faults import ExportFault
from adjutant.library.updates.following import Following, Subscription
from adjutant.library.updates.planning import plan
from adjutant.settings import Settings
from adjutant.storage.database import open_database


@dataclass(frozen=True)
class Updated(Report):
    """With the names of the regulations that it left alone."""

    clashing: list[str] = field(default_factory=list)
    missing: list[str] = field(default_factory=list)


class Updater:
    """`folder` is an empty one for its files. With `trusting`, an export that has shrunk is used all the same."""

    def __init__(self, settings: Settings, folder: Path, progress: Progress, trusting: bool = False) -> None:
        self._settings, self._folder, self._progress, self._trusting = settings, folder, progress, trusting
        self._database = open_database(settings)
        self._stored = StoredExport(self._database)

    def download(self) -> None:
        """Get the export to choose from. The library stays as it is."""
        self._keep(*self._downloaded())

    def receive(self, file: Path) -> None:
        """The same for one file, which takes the place of those that list the same regulations."""
        readings = self._read([file])
        self._keep(readings, self._check(readings, whole=False))

    def update(self, prepare: Prepare) -> Updated:
        """Download the export, and follow it."""
        readings, replaced = self._downloaded()
        # First, so that a failure to keep it is no failure of an update that has in fact been made.
        self._keep(readings, replaced)
        return self._apply(readings, prepare, "update")

    def choose(self, prepare: Prepare, chosen: Subscription, restoring: Collection[str] = ()) -> Updated:
        """Follow these categories of the export that is kept. Only attachments are downloaded, if they are chosen."""
        if not (paths := self._stored.unpack(self._folder)):
            raise ExportFault("none", "There is no export to choose from. Download or upload one first.")
        return self._apply(self._read(paths), prepare, "choice", chosen, restoring)

    def _downloaded(self) -> tuple[list[Reading], list[str]]:
        readings = self._read(download_export(self._settings.moj_url, self._folder, self._progress))
        return readings, self._check(readings, whole=True)

    def _read(self, paths: Sequence[Path]) -> list[Reading]:
        readings = []
        for number, path in enumerate(paths, 1):
            self._progress(f"Reading {path.name} ({number} of {len(paths)})")
            readings.append(Reading.of(path))
        return readings

    def _check(self, readings: Sequence[Reading], whole: bool) -> list[str]:
        """Returns the digests of the kept files that these replace."""
        new, held = each_once(r.listed for r in readings), Library(self._database).edition().documents.values()
        sources = {regulation.source for regulation in new}
        listings = self._stored.listings().items()
        replaced = {digest: old for digest, old in listings if whole or any(r.source in sources for r in old)}
        check_date(new, each_once(replaced.values()), held)
        expected = [[regulation.source for regulation in old if regulation.articles] for old in replaced.values()]
        if whole and not replaced:
            expected.append([document.source for document in held if document.exported])
        for group in () if self._trusting else expected:
            check_losses(new, group)
        return list(replaced)

    def _keep(self, readings: Sequence[Reading], replaced: list[str]) -> None:
        self._progress("Keeping the export")
        self._stored.keep(readings, replaced)

    def _apply(
        self,
        readings: list[Reading],
        prepare: Prepare,
        occasion: str,
        chosen: Subscription | None = None,
        restoring: Collection[str] = (),
    ) -> Updated:
        with revising(self._settings, prepare, self._progress) as revision:
            revision.occasion = occasion
            following, documents = Following.read(self._database), revision.edition.documents.values()
            chosen = chosen or following.subscription
            listed = each_once(reading.listed for reading in readings)
            planned = plan(listed, documents, revision.repeals, following, chosen, restoring)
            for document in planned.leaving:
                revision.remove(document.name)
            wanted = {document.source for document in revision.held().values()} | planned.brought.keys()
            clashing = [r.name for r in planned.clashing] + self._take_in(revision, readings, wanted, chosen)
            held = {document.source for document in revision.held().values()}
            brought = {source: category for source, category in planned.brought.items() if source in held}
            revision.writes.append(Following(chosen, brought, set(following.declined) - held - set(restoring)).write)
        return Updated(**vars(revision.report), clashing=clashing, missing=[d.name for d in planned.missing])

    def _take_in(
        self, revision: Revision, readings: list[Reading], wanted: Container[str], chosen: Subscription
    ) -> list[str]:
        """Returns the names that clash. It empties `readings`, since attachments and indexing need the memory."""
        regulations = {contents.document.source: contents for reading in readings for contents in reading.found}
        # Every repeal is noted, so that no older export can bring that regulation in later.
        found = [contents for source, contents in regulations.items() if source in wanted or contents.repealed]
        del regulations, readings[:]
        found = with_attachments(self._settings, found, revision, Attachments(fetch=chosen.attachments), self._progress)
        return _take(Intake(revision, Choices()), found)


def _take(intake: Intake, found: list[Contents]) -> list[str]:
    """All but those that raise a question, whose names it returns: nobody is there to answer it."""
    try:
        intake.take(found)
    except Unanswered:
        half = len(found) // 2
        return _take(intake, found[:half]) + _take(intake, found[half:]) if half else [found[0].document.name]
    return []
