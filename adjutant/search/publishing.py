"""Changing the library together with its index. The command line and the console both come here."""

from collections.abc import Iterable
from functools import partial
from pathlib import Path
from typing import Any

from adjutant.library import importing
from adjutant.library.revision import Report
from adjutant.search.indexes import build_index
from adjutant.settings import Settings


def import_documents(settings: Settings, paths: Iterable[Path], **options: Any) -> Report:
    """`options` are those of `import_files`."""
    return importing.import_files(settings, paths, partial(build_index, settings), **options)


def withdraw_documents(settings: Settings, names: Iterable[str], **options: Any) -> Report:
    """`options` are those of `remove_documents`."""
    return importing.remove_documents(settings, names, partial(build_index, settings), **options)
