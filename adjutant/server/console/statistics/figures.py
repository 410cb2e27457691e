"""The figures behind the console's charts, from the tallies that the database keeps of the log. All of it blocks.

Migration 0020 says how they are kept. The clerk's day is the nearest day of UTC, with the gap between the two midnights
put right at each end. So a few rows are read for each day, however many turns it had.
"""

from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import Any, get_args

import numpy as np
import sqlalchemy as sa

from adjutant.reply import Kind
from adjutant.server.console.forms import Period
from adjutant.server.conversations.log import TurnLog

_DAY, _SHORTER_SPANS = 1440, (480, 60, 1)  # in minutes
_KINDS = get_args(Kind)
_VERDICTS = ("satisfied", "unsatisfied", "silent")
_TOTALS = ("users", *(f"{verdict}_{rounds}" for rounds in (1, 2) for verdict in _VERDICTS))
_tallies = sa.table("tallies", *map(sa.column, ("project", "span", "place", "day", *_KINDS, *_TOTALS)))


def statistics(log: TurnLog, period: Period) -> dict[str, Any]:
    """Satisfaction is after one and after two rounds of answers, as in Figure 8 of Chuang and Cheng (2022)."""
    since = period.since
    tallies, first = _Tallies(log, since), period.local(since).date()
    totals = dict(zip(_TOTALS, tallies.totals(), strict=True))
    return {
        "days": [
            {"date": str(first + timedelta(n)), "kinds": {k: c for k, c in zip(_KINDS, counts, strict=True) if c}}
            for n, counts in enumerate(tallies.daily(period.days))
        ],
        "users": totals["users"],
        "satisfaction": [{verdict: totals[f"{verdict}_{rounds}"] for verdict in _VERDICTS} for rounds in (1, 2)],
    }


class _Tallies:
    """Those from one of the clerk's midnights on. Each reading is one statement, and so is of one moment."""

    def __init__(self, log: TurnLog, since: datetime) -> None:
        self._log = log
        self._day, minute = divmod((since - datetime(1970, 1, 1)) // timedelta(minutes=1), _DAY)
        early = minute > _DAY // 2  # whether the clerk's day begins before the nearest one of UTC
        self._nearest, self._sign = self._day + early, 1 if early else -1
        self._gap, covered = [], 0
        for span in _SHORTER_SPANS:
            # Counted from the midnight of UTC, back or on.
            if steps := range(covered // span, (_DAY - minute if early else minute) // span):
                self._gap.append(self._stretches(span, [_DAY // span - 1 - n if early else n for n in steps]))
                covered = steps.stop * span
        self._whole = self._stretches(_DAY, [0]) & (_tallies.c.day >= self._nearest)

    def totals(self) -> list[int]:
        def sums(sign: int, *conditions: Any) -> sa.sql.Select:
            return sa.select(*(sign * sa.func.coalesce(sa.func.sum(_tallies.c[n]), 0) for n in _TOTALS)).where(
                *conditions
            )

        gaps = (sums(self._sign, part, _tallies.c.day == self._day) for part in self._gap)
        return list(self._read(sums(1, self._whole), *gaps).sum(axis=0).tolist())

    def daily(self, days: int) -> list[list[int]]:
        """For each day, the number of each kind of reply."""
        day, kinds = _tallies.c.day, [_tallies.c[kind] for kind in _KINDS]
        whole = sa.select(sa.literal(0), day - self._nearest, *kinds).where(self._whole, day < self._nearest + days)
        gaps = (
            sa.select(sa.literal(1), day - self._day, *map(sa.func.sum, kinds))
            .where(part, day.between(self._day, self._day + days))
            .group_by(day)
            for part in self._gap
        )
        rows, counts = self._read(whole, *gaps), np.zeros((2, days + 1, len(_KINDS)), int)
        np.add.at(counts, (rows[:, 0], rows[:, 1]), rows[:, 2:])
        return list((counts[0, :-1] - self._sign * np.diff(counts[1], axis=0)).tolist())

    def _stretches(self, span: int, places: Sequence[int]) -> sa.sql.ColumnElement:
        return (_tallies.c.project == self._log.project) & (_tallies.c.span == span) & _tallies.c.place.in_(places)

    def _read(self, *queries: sa.sql.Select) -> np.ndarray:
        with self._log.database.connect() as connection:
            result = connection.execute(sa.union_all(*queries))
            width = len(result.keys())
            return np.array(list(map(tuple, result.all())), int).reshape(-1, width)
