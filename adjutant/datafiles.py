"""Reading a project's data files, with errors that name the file."""

import json
from pathlib import Path
from typing import Any

import yaml

from adjutant.errors import AdjutantError

_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)


def read_yaml(path: Path) -> Any:
    """The file's content; an empty mapping for an empty file."""
    try:
        return yaml.load(path.read_bytes(), _LOADER) or {}
    except (OSError, yaml.YAMLError) as error:
        raise AdjutantError(f"{path} cannot be read: {error}. Correct the file and try again.") from error


def read_jsonl(path: Path) -> list[dict[str, Any]]:
    rows = []
    for number, line in enumerate(path.read_bytes().splitlines(), 1):
        try:
            rows += [json.loads(line)] if line.strip() else []
        except ValueError as error:
            raise AdjutantError(f"{path}, line {number}, is not JSON in UTF-8 ({error}). Correct it.") from error
    return rows
