"""Getting the attachments of many regulations into the cache."""

from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

from adjutant.library.attachments.cache import Cache, write_whole
from adjutant.library.attachments.failures import Failure
from adjutant.library.document import Document
from adjutant.library.options import Progress
from adjutant.reply import Link
from adjutant.settings import Settings

Linked = tuple[Document, Link]


def download(settings: Settings, wanted: Sequence[Linked], progress: Progress) -> dict[Linked, Path | Failure]:
    # Every change to the library imports this module, and few need an HTTP client.
    from adjutant.library.attachments import fetching

    caches = {document: Cache(settings.home, document) for document, _ in wanted}
    files = {(document, link): caches[document].download(link) for document, link in wanted}
    marks = {(document, link): caches[document].failure(link) for document, link in wanted}
    missing = [linked for linked, file in files.items() if not file.exists()]
    # Or else a few broken links in a row would make the host seem down, at the same place in every run.
    missing.sort(key=lambda linked: marks[linked].stat().st_mtime if marks[linked].exists() else 0)
    failures: dict[Linked, Failure] = {}
    with closing(fetching.Fetcher(settings.moj_url, fetching.Limits())) as fetcher:
        for number, (document, link) in enumerate(missing, 1):
            progress(f"Fetching {link.title} of {document.name} ({number} of {len(missing)})")
            try:
                write_whole(files[document, link], fetcher.fetch(link))
            except Failure as failure:
                failures[document, link] = failure
                if not isinstance(failure, fetching.Stopped):
                    write_whole(marks[document, link], b"")
    return {linked: failures.get(linked, file) for linked, file in files.items()}
