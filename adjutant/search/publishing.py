"""Changing the library together with its index. The command line and the console both come here."""

from collections.abc import Iterable, Sequence
from functools import partial
from pathlib import Path

from adjutant.library import importing
from adjutant.library.options import Progress, SameTitle, quietly
from adjutant.library.revision import Report
from adjutant.search.indexes import build_index
from adjutant.settings import Settings


def import_documents(
    settings: Settings,
    paths: Iterable[Path],
    *,
    categories: Sequence[str] = (),
    same_title: SameTitle = "refuse",
    uploaded: bool = False,
    together: bool = False,
    progress: Progress = quietly,
) -> Report:
    return importing.import_files(
        settings,
        paths,
        partial(build_index, settings),
        categories=categories,
        same_title=same_title,
        uploaded=uploaded,
        together=together,
        progress=progress,
    )


def withdraw_documents(settings: Settings, names: Iterable[str], progress: Progress = quietly) -> Report:
    return importing.remove_documents(settings, names, partial(build_index, settings), progress)
