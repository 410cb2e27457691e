"""The whole export against defence.json, with vectors, and what its short cuts miss.

    python -m benchmarks.large WORK [turn] [words] [meaning]

Encoding the export takes an hour, so for timing it gets stand-in vectors, in a home of its own: the real ones of
defence.json, and for every other piece a blend of two of those. What search by meaning misses is measured on real ones.
"""

from pathlib import Path
from statistics import mean
from typing import Annotated
from unittest.mock import patch

import numpy as np
import typer

from adjutant.dialogue.assistant import Assistant
from adjutant.evaluation.questions import read_items
from adjutant.library.store import Edition, Library
from adjutant.neural.sources import ENCODER
from adjutant.neural.weights import model_name
from adjutant.search import vector_table
from adjutant.search.index import FIELDS, HITS
from adjutant.search.lexical import embedded
from adjutant.search.nearest import ArticleVectors
from adjutant.search.publishing import import_documents
from adjutant.search.snapshot import Snapshots
from adjutant.search.vector_store import VectorStore
from adjutant.search.vector_table import VectorTable
from adjutant.search.vectors import Pieces, Vectors
from adjutant.settings import Settings
from adjutant.storage.database import open_database
from benchmarks import driving
from benchmarks.people import LIBRARIES, SETS, prepared
from benchmarks.rows import chosen, heading, ratio, row, times
from tests.running import share_models
from tests.support import OUTSIDE, QUESTIONS

_EXPORT_PIECES = 200_000
_SMALLER = ("labour", "courts", "stard", "defence")


def edition_of(settings: Settings) -> Edition:
    return Library(open_database(settings)).edition()


def store_of(settings: Settings) -> VectorStore:
    return VectorStore(settings.home / "vectors" / f"{model_name(settings, ENCODER)}.db")


def questions_of(*names: str) -> list[str]:
    return [item.question for name in names for item in read_items(SETS[name][0])]


def export(work: Path) -> Settings:
    share_models(home := work / "export-for-timing")
    settings, defence = Settings(home=home), prepared(work, "defence")
    if not edition_of(settings).documents:
        import_documents(settings, [OUTSIDE / file for file in LIBRARIES["export"][0]])
    if missing := sorted(Vectors(settings).missing(Pieces(edition_of(settings)))):
        real = store_of(defence).read(Pieces(edition_of(defence)).texts)
        matrix = np.array([np.frombuffer(vector, "<f2") for vector in real.values()], np.float32)
        one, other = np.random.default_rng(0).integers(len(matrix), size=(2, len(missing)))
        blends = matrix[one] + (matrix[other] - matrix.mean(axis=0))
        blends = (blends / np.linalg.norm(blends, axis=1, keepdims=True)).astype("<f2")
        store_of(settings).write({d: real.get(d) or blend.tobytes() for d, blend in zip(missing, blends, strict=True)})
    return settings


def turn(work: Path) -> None:
    """Over REST, each question of both servers by turns."""
    sets = {
        "model-written": [item.question for item in read_items(QUESTIONS) if item.set == "single"],
        "human-written, military": questions_of("military"),
        "human-written, any field": questions_of("statute-book"),
    }
    with (
        driving.copy_of(prepared(work, "defence")) as home,
        driving.assistant(home) as small,
        driving.assistant(export(work).home) as large,
    ):
        large.wait_until_idle()
        for name, texts in sets.items():
            ours, theirs = zip(*([driving.answered(bot, t) for bot in (large, small)] for t in texts), strict=True)
            ratio(f"A turn on the whole export, {name}", times(ours), times(theirs), mean(ours) / mean(theirs), 1.3)
        peaks = large.peak_megabytes(), small.peak_megabytes()
    row("Peak memory on the whole export", *(f"{peak:.0f} MB" for peak in peaks), peaks[0] / peaks[1])


def words(work: Path) -> None:
    """Against counting every term for every entry."""
    settings = export(work)
    assistant = Assistant(settings.copy(update={"reranker": "off", "encoder": "off"}))
    with patch.object(embedded, "_LARGE", np.inf):
        plain = Snapshots(settings).current().index
    kept = wanted = 0
    for search in map(assistant.search, questions_of("statute-book", "labour", "military")):
        hits = plain.search(search.question.query.weights, HITS).hits
        kept += sum(len(hits[field].keys() & search.found.hits[field].keys()) for field in FIELDS)
        wanted += sum(map(len, hits.values()))
    row("BM25's hits that are kept", f"{kept:,}", f"{wanted:,}", kept / wanted)


def meaning(work: Path) -> None:
    """On the smaller libraries together, asking for as large a share of them as a turn asks of the export."""
    documents = {}
    for settings in (prepared(work, library) for library in _SMALLER):
        vectors, edition = Vectors(settings), edition_of(settings)
        documents |= vectors.read(edition, list(edition.digests))
    digests = dict(enumerate(documents))
    sketched = ArticleVectors(digests, table := VectorTable(documents))
    with patch.object(vector_table, "_LARGE", np.inf):
        plain = ArticleVectors(digests, VectorTable(documents))
    articles = sum(len(document.sizes) for document in documents.values())
    limit, kept, errors = 100 * table.size // _EXPORT_PIECES, [], []
    for vector in map(vectors.encoder.vector, questions_of("labour", "courts", "stard", "military")):
        exact, found = plain.near(vector, limit), sketched.near(vector, limit)
        kept += [place in found.nearest for place in exact.nearest]
        errors.append(abs(found.of(exact.nearest[:1])[0] / exact.of(exact.nearest[:1])[0] - 1))
    row(f"The nearest {limit} of {articles:,} that are kept", f"{sum(kept):,}", f"{len(kept):,}", mean(kept))
    row("Mean error in the nearest one's score", "from a sample's mean and spread", "from all", mean(errors))


PARTS = {part.__name__: part for part in (turn, words, meaning)}


def main(work: Path, parts: Annotated[list[str] | None, typer.Argument(help="All, unless named.")] = None) -> None:
    parts = chosen(parts, PARTS)
    heading()
    with driving.working_folder(work) as folder:
        for name in parts:
            PARTS[name](folder)


if __name__ == "__main__":
    typer.run(main)
