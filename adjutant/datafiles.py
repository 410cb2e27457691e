"""Reading a project's data files, with errors that name the file."""

import json
from pathlib import Path
from typing import Any

import yaml

from adjutant.errors import AdjutantError
from adjutant.settings import BUNDLED_PROJECT

_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)


def read_yaml(path: Path) -> Any:
    """The file's content; an empty mapping for an empty file."""
    try:
        return yaml.load(path.read_bytes(), _LOADER) or {}
    except (OSError, yaml.YAMLError) as error:
        raise AdjutantError(f"{path} cannot be read: {error}. Correct the file and try again.") from error


def read_with_defaults(data: Path, name: str) -> dict[str, Any]:
    """The entries of a file in a project's data folder, with the bundled project's for any that it does not give."""
    bundled, own = BUNDLED_PROJECT / "data" / name, data / name
    return dict(read_yaml(bundled)) | (read_yaml(own) if own != bundled and own.exists() else {})


def read_jsonl(path: Path) -> list[dict[str, Any]]:
    rows = []
    for number, line in enumerate(path.read_bytes().splitlines(), 1):
        try:
            rows += [json.loads(line)] if line.strip() else []
        except ValueError as error:
            raise AdjutantError(f"{path}, line {number}, is not JSON in UTF-8 ({error}). Correct it.") from error
    return rows
