"""When the office is open, and so when a reply can be expected.

hours = Hours(periods=[{"days": [0, 1, 2, 3, 4], "opens": "08:00", "closes": "17:00"}])
hours.due(datetime.now(timezone.utc), working_days=1)
"""

from collections.abc import Iterator
from datetime import date, datetime, time, timedelta
from itertools import count, islice
from zoneinfo import ZoneInfo

from pydantic import BaseModel, Field, validator

# A question that is left just before closing cannot be promised a reply that day.
_LEAST_NOTICE = timedelta(hours=1)
Span = tuple[time, time]


class Period(BaseModel):
    """The same opening time on some days of the week. A lunch break makes two of them."""

    days: tuple[int, ...]  # Monday is 0
    opens: time
    closes: time

    class Config:
        frozen = True

    @validator("days")
    def _weekdays(cls, days: tuple[int, ...]) -> tuple[int, ...]:
        if not days or not set(days) <= set(range(7)):
            raise ValueError("a period needs days from 0, for Monday, to 6")
        return tuple(sorted(set(days)))

    @validator("opens", "closes")
    def _on_the_clock(cls, value: time) -> time:
        return time(value.hour, value.minute)

    @validator("closes")
    def _after_opening(cls, closes: time, values: dict[str, time]) -> time:
        if "opens" in values and closes <= values["opens"]:
            raise ValueError("a period must close after it opens; give a night shift as two periods")
        return closes


class Hours(BaseModel):
    """A week's periods, less the closed dates. The methods that take a moment need at least one period."""

    periods: list[Period] = Field(default=[], max_items=14)
    closed: list[date] = Field(default=[], max_items=400)
    time_zone: str = Field(default="Asia/Taipei", max_length=64)

    class Config:
        frozen = True

    @validator("closed")
    def _in_order(cls, closed: list[date]) -> list[date]:
        return sorted(set(closed))

    @validator("time_zone")
    def _known(cls, name: str) -> str:
        try:
            ZoneInfo(name)
        except (LookupError, ValueError, OSError):
            raise ValueError(f"{name!r} is not a time zone such as Asia/Taipei") from None
        return name

    def local(self, moment: datetime) -> datetime:
        return moment.astimezone(ZoneInfo(self.time_zone))

    def on(self, weekday: int) -> tuple[Span, ...]:
        """That day's times in order, with those that touch joined."""
        spans: list[Span] = []
        for opens, closes in sorted((each.opens, each.closes) for each in self.periods if weekday in each.days):
            if spans and opens <= spans[-1][1]:
                spans[-1] = spans[-1][0], max(closes, spans[-1][1])
            else:
                spans.append((opens, closes))
        return tuple(spans)

    def next_open(self, now: datetime) -> datetime:
        """`now` itself while the office is open."""
        spans = ((day, span) for day in self._working_days(self.local(now).date()) for span in self.on(day.weekday()))
        return next(max(now, self._at(day, opens)) for day, (opens, closes) in spans if self._at(day, closes) > now)

    def due(self, now: datetime, working_days: int) -> datetime:
        """Closing time, so many working days after today. With 0, the next closing time that leaves an hour."""
        first = self.local(now).date() + timedelta(days=bool(working_days))
        closings = (self._at(day, self.on(day.weekday())[-1][1]) for day in self._working_days(first))
        in_time = (closing for closing in closings if closing >= now + _LEAST_NOTICE)
        return next(islice(in_time, max(working_days - 1, 0), None))

    def _working_days(self, first: date) -> Iterator[date]:
        if not self.periods:
            raise ValueError("The office has no hours. Set them in the console.")
        days = (first + timedelta(days=later) for later in count())
        return (day for day in days if self.on(day.weekday()) and day not in self.closed)

    def _at(self, day: date, clock: time) -> datetime:
        return datetime.combine(day, clock, ZoneInfo(self.time_zone))
