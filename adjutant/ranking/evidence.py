"""What the stages have measured of a candidate."""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np


class Evidence(Mapping[str, float]):
    """One row of a question's feature table, and what later stages add.

    Most rows are read only by LambdaMART, as a table again, so they never become a hundred Python numbers.
    """

    __slots__ = ("_added", "_columns", "_row")

    def __init__(self, columns: Mapping[str, int], row: np.ndarray, added: Mapping[str, float]) -> None:
        self._columns, self._row, self._added = columns, row, added

    @classmethod
    def rows(cls, names: Sequence[str], table: np.ndarray) -> list["Evidence"]:
        columns = {name: index for index, name in enumerate(names)}
        return [cls(columns, row, {}) for row in table]

    @staticmethod
    def table(names: Sequence[str], rows: Sequence["Evidence"]) -> np.ndarray:
        """These features of rows from one table. Raises KeyError for one that it lacks."""
        return np.array([each._row for each in rows])[:, [rows[0]._columns[name] for name in names]]

    def adding(self, added: Mapping[str, float]) -> "Evidence":
        return Evidence(self._columns, self._row, {**self._added, **added})

    def __getitem__(self, name: str) -> float:
        return self._added[name] if name in self._added else self._row.item(self._columns[name])

    def __iter__(self) -> Iterator[str]:
        return iter({**self._columns, **self._added})

    def __len__(self) -> int:
        return len({*self._columns, *self._added})


NONE = Evidence({}, np.empty(0), {})
