"""The figures behind the console's charts, from the tallies that the database keeps of the log. All of it blocks.

Migration 0020 says how they are kept. A few rows are read for each day, however many turns it had.
"""

from collections import defaultdict
from datetime import datetime, timedelta
from operator import add, sub
from typing import Any, get_args

import sqlalchemy as sa

from adjutant.reply import Kind
from adjutant.server.console.forms import Period
from adjutant.server.conversations.log import TurnLog

_DAY, _HOUR = 1440, 60
_KINDS = get_args(Kind)
_VERDICTS = ("satisfied", "unsatisfied", "silent")
_COUNTS = (*_KINDS, "users", *(f"{verdict}_{rounds}" for rounds in (1, 2) for verdict in _VERDICTS))
_tallies = sa.table("tallies", *map(sa.column, ("project", "span", "place", "day", *_COUNTS)))


def statistics(log: TurnLog, period: Period) -> dict[str, Any]:
    """Satisfaction is after one and after two rounds of answers, as in Figure 8 of Chuang and Cheng (2022)."""
    since = period.since
    days = _days(log, since)
    whole = {name: sum(counts[name] for counts in days.values()) for name in _COUNTS}
    kinds = {n: {kind: counts[kind] for kind in _KINDS if counts[kind]} for n, counts in days.items()}
    first = period.local(since).date()
    return {
        "days": [{"date": str(first + timedelta(days=n)), "kinds": kinds.get(n, {})} for n in range(period.days)],
        "users": whole["users"],
        "satisfaction": [{verdict: whole[f"{verdict}_{rounds}"] for verdict in _VERDICTS} for rounds in (1, 2)],
    }


def _days(log: TurnLog, since: datetime) -> dict[int, dict[str, int]]:
    """The counts of each 24 hours from `since` on: the end of one day of UTC, and the next day without its own end."""
    first, midnight = divmod((since - datetime(1970, 1, 1)) // timedelta(minutes=1), _DAY)
    next_hour = -(-midnight // _HOUR)
    # One statement, so that it sees the tallies of one moment.
    query = sa.union_all(
        *(
            sa.select(_tallies.c.span, _tallies.c.day, *(sa.func.sum(_tallies.c[name]) for name in _COUNTS))
            .where(_tallies.c.project == log.project, _tallies.c.span == span, _tallies.c.place.in_(places))
            .where(_tallies.c.day >= first)
            .group_by(_tallies.c.span, _tallies.c.day)
            for span, places in ((_DAY, [0]), (_HOUR, range(next_hour, 24)), (1, range(midnight, next_hour * _HOUR)))
        )
    )
    days: dict[int, list[int]] = defaultdict(lambda: [0] * len(_COUNTS))
    with log.database.connect() as connection:
        for span, day, *counts in connection.execute(query):
            number = day - first
            if span != _DAY:
                days[number] = list(map(add, days[number], counts))
            if number:
                days[number - 1] = list(map(add if span == _DAY else sub, days[number - 1], counts))
    return {number: dict(zip(_COUNTS, counts, strict=True)) for number, counts in days.items()}
