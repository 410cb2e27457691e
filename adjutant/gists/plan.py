"""Which articles still need a gist."""

from collections import Counter
from collections.abc import Collection
from typing import NamedTuple

from adjutant.gists.checks import LONGEST_FORMALITY
from adjutant.library.options import Progress
from adjutant.library.store import Edition
from adjutant.library.written_gists import WrittenGists, wording_digest
from adjutant.search.gists import Gists


class Task(NamedTuple):
    """One article. Tasks sort in the order of work."""

    failures: int  # so that articles at which the model always fails cannot hold up the rest
    from_export: bool  # so that a unit's own few documents do not wait for the Ministry's many
    document_id: int
    position: int


def plan(
    edition: Edition, names: Collection[str], shipped: Gists, written: WrittenGists, progress: Progress
) -> list[Task]:
    """For the documents with these names, or for all."""
    chosen = {i: document for i, document in edition.documents.items() if not names or document.name in names}
    tasks = []
    for number, (document_id, document) in enumerate(chosen.items(), 1):
        progress(f"Looking for articles without a gist (document {number} of {len(chosen)})")
        articles, failures = edition.articles(document_id), written.failures(document_id)
        digests = list(map(wording_digest, articles))
        # A gist goes by wording, so one for an answer that stands under two questions would be wrong for the other.
        copies = Counter(digests)
        for position, (article, digest) in enumerate(zip(articles, digests, strict=True)):
            formality = document.name in shipped.by_document and len(article.text) <= LONGEST_FORMALITY
            settled = failures.get(digest) == 0 or formality or shipped.of(document.name, article)
            if not settled and copies[digest] == 1 and article.text.strip():
                tasks.append(Task(failures.get(digest, 0), bool(document.exported), document_id, position))
    return sorted(tasks)
