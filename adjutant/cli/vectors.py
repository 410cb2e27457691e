"""Encoding the library's articles, so that they are found by meaning as well as by their words."""

import sys
from collections.abc import Callable, Collection
from functools import partial
from typing import TYPE_CHECKING

import typer

from adjutant.cli.terminal import showing_progress
from adjutant.errors import AdjutantError
from adjutant.settings import Settings

if TYPE_CHECKING:
    from adjutant.search.vectors import Pieces, Vectors

app = typer.Typer()

# About eight minutes' work for two cores. An import leaves more than this to a running assistant.
_MOST_AFTER_IMPORT = 30_000


@app.command()
def vectors() -> None:
    """Encode the articles that have no vector yet. It can be stopped, and goes on from there."""
    from adjutant.search.vectors import load_vectors

    settings = Settings.load()
    if (store := load_vectors(settings)) is None:
        raise AdjutantError("Search by meaning is off. Set ADJUTANT_ENCODER=hub, or to the encoder's folder.")
    _encode(store, partial(_pieces, settings, None))
    print("Every article can be found by meaning.")


def encode_after_import(settings: Settings, names: Collection[str]) -> None:
    """The documents of these names. They answer by their words already, so nothing here makes the command fail."""
    from adjutant.search.vectors import FEW, load_vectors

    try:
        if (store := load_vectors(settings)) is None:
            return
        missing = len(store.missing(_pieces(settings, names)))
        if missing > _MOST_AFTER_IMPORT:
            print(
                f"{missing} pieces of text are still to be encoded for search by meaning, and are found by their "
                "words until then. A running assistant encodes them by itself; `adjutant vectors` does it now."
            )
        elif missing > FEW:
            _encode(store, partial(_pieces, settings, names))
    except AdjutantError as error:
        print(f"Warning: the documents are found by their words only. {error}", file=sys.stderr)


def _pieces(settings: Settings, names: Collection[str] | None) -> "Pieces":
    from adjutant.library.store import Library
    from adjutant.search.vectors import Pieces
    from adjutant.storage.database import open_database

    edition = Library(open_database(settings)).edition()
    return Pieces(edition, (i for i, it in edition.documents.items() if names is None or it.name in names))


def _encode(store: "Vectors", pieces: Callable[[], "Pieces"]) -> None:
    """The `pieces` are read again afterwards, since an erasure ends a fill early."""
    from adjutant.threads import THREADS

    with showing_progress() as progress:
        while store.missing(wanted := pieces()):
            store.fill(wanted, progress, THREADS)
