"""The time in Taipei, and spans of a day. RAILWAY_NOW stops the clock, for tests and for timetables of another day."""

import os
from dataclasses import dataclass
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


def minute_of(moment: datetime) -> int:
    return moment.hour * 60 + moment.minute


def clock_time(minute: int) -> str:
    return f"{minute // 60:02}:{minute % 60:02}"


@dataclass(frozen=True)
class Window:
    """When a train may leave or arrive, in minutes from the start of the day. Either end may be open.

    Its text, such as `18:00-`, is the slot's value.
    """

    start: int | None = None
    end: int | None = None

    @classmethod
    def parse(cls, text: str | None) -> "Window":
        return cls(*(minutes(end) if end else None for end in (text or "-").split("-")))

    def __str__(self) -> str:
        return "-".join("" if end is None else clock_time(end) for end in (self.start, self.end))

    def __contains__(self, minute: int) -> bool:
        return (self.start or 0) <= minute and (self.end is None or minute <= self.end)

    def a_day_later(self) -> "Window":
        return Window(*(None if end is None else end + DAY for end in (self.start, self.end)))
