"""What the Ministry's panel shows. It all blocks."""

import hashlib
import math
from collections import Counter
from dataclasses import asdict
from typing import Any
from urllib.parse import urlsplit

from adjutant.library.store import Library
from adjutant.library.updates.age import Age, age_of
from adjutant.library.updates.download import addresses
from adjutant.library.updates.exports import Listed, StoredExport
from adjutant.library.updates.following import Following, Subscription, read_subscription
from adjutant.library.updates.planning import plan
from adjutant.library.updates.runs import Runs, now
from adjutant.server.console.ministry.forms import Choice
from adjutant.server.context import Context
from adjutant.server.http.guards import RefusedError
from adjutant.server.http.metrics import EXPORT_AGE, UPDATE_FAILURES
from adjutant.settings import Settings


class Views:
    """One for each server."""

    def __init__(self, context: Context, runs: Runs) -> None:
        self._database, self._runs = context.database, runs
        self._library, self._stored = Library(context.database), StoredExport(context.database)
        self._host = urlsplit(context.settings.moj_url).hostname

    def age(self) -> Age | None:
        return age_of(self._library.edition().documents.values())

    def measure(self) -> None:
        age = self.age()
        EXPORT_AGE.set(age.days * 86400 if age else math.nan)
        UPDATE_FAILURES.set(self._runs.status().run.failures)

    def status(self) -> dict[str, Any]:
        status, age = self._runs.status(), self.age()
        run, failure = status.run, status.failure
        with self._database.connect() as connection:
            subscription = read_subscription(connection)
        return asdict(subscription) | {
            "host": self._host,
            # The Ministry's own, since a mirror's address may hold a password and cannot be reached from outside.
            "addresses": addresses(Settings.__fields__["moj_url"].default),
            "age": age and asdict(age),
            "files": [asdict(file) for file in self._stored.files()],
            "weekly": status.weekly,
            "running": {"task": run.failure.task, "step": run.step} if status.running and run.failure else None,
            "failure": failure.dict() | {"at": failure.at.isoformat()} if failure else None,
            "checked": run.checked and run.checked.isoformat(),
            "next": max(now(), run.due(now())).isoformat() if status.weekly else None,
            "outcome": run.outcome,
        }

    def categories(self) -> list[dict[str, Any]]:
        """In the export's order, with how many regulations in force each has, and how many the library holds."""
        held = {document.source for document in self._library.edition().documents.values()}
        counts: dict[str, Counter[str]] = {}
        for regulation in self._stored.listed():
            if regulation.articles:
                tally = counts.setdefault(regulation.category, Counter())
                tally.update(regulations=1, articles=regulation.articles, held=int(regulation.source in held))
        return [{"category": category, **tally} for category, tally in counts.items()]

    def preview(self, choice: Choice) -> dict[str, Any]:
        listed, edition, following = self._stored.listed(), self._library.edition(), Following.read(self._database)
        _check_categories(choice.categories, listed, following.subscription)
        chosen, documents = Subscription(tuple(choice.categories)), edition.documents.values()
        planned = plan(listed, documents, self._library.repeals(edition), following, chosen)
        groups = ("adding", "leaving", "repealed", "staying", "clashing")
        names = {group: [each.name for each in getattr(planned, group)] for group in groups}
        dates = {regulation.source: regulation.exported for regulation in listed}
        going = {document.source for document in planned.leaving + planned.repealed}
        return names | {
            "articles": sum(regulation.articles for regulation in planned.adding),
            "updating": sum(d.source not in going and dates.get(d.source, "") > (d.exported or "") for d in documents),
            "declined": [{"source": regulation.source, "name": regulation.name} for regulation in planned.declined],
            "plan": hashlib.sha256(repr(names).encode()).hexdigest()[:16],
        }


def _check_categories(categories: list[str], listed: list[Listed], subscription: Subscription) -> None:
    """One that is followed may stay so, though the export no longer has it."""
    if not listed:
        raise RefusedError(409, "There is no export to choose from. Download or upload one first.")
    known = {regulation.category for regulation in listed}
    for category in set(categories).difference(known, subscription.categories):
        if not any(map(Subscription((category,)).covers, known)):
            raise RefusedError(404, f"The export has no category {category}. /api/ministry/categories lists them.")
