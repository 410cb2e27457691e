"""The assistant's own words, which are data."""

from pathlib import Path
from typing import Any

from adjutant.datafiles import read_yaml
from adjutant.errors import AdjutantError


class Wording:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._content: dict[str, Any] = read_yaml(path)

    def __getitem__(self, key: str) -> Any:
        if key not in self._content:
            raise AdjutantError(f"{self._path} has no entry `{key}`. Copy it from a project made by `adjutant init`.")
        return self._content[key]

    def __call__(self, key: str, **values: object) -> str:
        return str(self[key]).format(**values)
