"""The assistant's own words, which are data."""

from pathlib import Path
from typing import Any

from adjutant.datafiles import read_with_defaults
from adjutant.errors import AdjutantError

_FILE = "wording.yml"


class Wording:
    """`say("related")` is that entry of the project's wording.yml, or Adjutant's own if the project has none."""

    def __init__(self, data: Path) -> None:
        self._path = data / _FILE
        self._content = read_with_defaults(data, _FILE)

    def __contains__(self, key: object) -> bool:
        return key in self._content

    def __getitem__(self, key: str) -> Any:
        if key not in self._content:
            raise AdjutantError(f"{self._path} has no entry `{key}`. Add one.")
        return self._content[key]

    def __call__(self, key: str, **values: object) -> str:
        try:
            return str(self[key]).format(**values)
        except (LookupError, ValueError) as error:
            known = ", ".join(f"{{{name}}}" for name in values) or "nothing"
            raise AdjutantError(
                f"The entry `{key}` of {self._path} cannot be filled in ({error!r}). "
                f"It may hold {known} in braces; write a brace of its own twice."
            ) from error
