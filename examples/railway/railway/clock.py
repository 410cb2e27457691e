"""The time in Taipei. RAILWAY_NOW stops the clock, for tests and for timetables of another day."""

import os
from datetime import datetime, timedelta, timezone

from adjutant.errors import AdjutantError

TAIPEI = timezone(timedelta(hours=8))
DAY = 24 * 60


def now() -> datetime:
    stated = os.environ.get("RAILWAY_NOW")
    if not stated:
        return datetime.now(TAIPEI)
    try:
        moment = datetime.fromisoformat(stated.replace("Z", "+00:00"))
    except ValueError as error:
        raise AdjutantError(f"RAILWAY_NOW is {stated!r}. Write it like 2026-01-01T10:00, or unset it.") from error
    return moment.astimezone(TAIPEI) if moment.tzinfo else moment.replace(tzinfo=TAIPEI)


def minutes(clock: str) -> int:
    hour, minute = clock.split(":")[:2]
    return int(hour) * 60 + int(minute)


def clock_time(minute: int) -> str:
    return f"{minute // 60:02}:{minute % 60:02}"
