"""The trains that fit a journey."""

from dataclasses import dataclass, replace
from datetime import date, datetime, timedelta

from railway.clock import DAY
from railway.hours import Window
from railway.journey import Journey
from railway.network import Leg, Network
from railway.phrases import END_OF_SERVICE

PAGE = 5


@dataclass(frozen=True)
class Found:
    day: date  # on which the trains set out
    journey: Journey  # as searched: what has already left today is ruled out in its hours
    whole_day: list[Leg]
    legs: list[Leg]
    first: int  # where the list that the traveller sees begins

    @property
    def page(self) -> list[Leg]:
        return self.legs[self.first : self.first + PAGE]

    def chosen(self, order: str) -> Leg | None:
        if order.startswith("#"):
            return next((leg for leg in self.whole_day if leg.number.zfill(4) == order[1:]), None)
        if order == "fastest":
            return min(self.legs, key=lambda leg: leg.duration, default=None)
        index = len(self.legs) - 1 if order == "last" else self.first + int(order) - 1
        return self.legs[index] if 0 <= index < len(self.legs) else None


def search(network: Network, journey: Journey, now: datetime) -> Found:
    """With no date, on the nearest day that has a timetable."""
    stated = journey.departure_date or journey.arrival_date
    day = date.fromisoformat(stated) if stated else network.nearest_day(now.date())
    leaving, arriving = Window.parse(journey.departure_hour), Window.parse(journey.arrival_hour)
    # The small hours belong to the trains of the evening before.
    if _small_hours(leaving):
        day, leaving, arriving = day - timedelta(1), leaving.a_day_later(), arriving.a_day_later()
    elif _small_hours(arriving):
        day, arriving = day - timedelta(bool(stated) and not journey.departure_date), arriving.a_day_later()
    elif journey.arrival_date and date.fromisoformat(journey.arrival_date) > day:
        arriving = Window(arriving.start or 0, arriving.end).a_day_later()

    # With a deadline, the trains that matter are the last to meet it.
    deadline = any(window.start is None and window.end is not None for window in (leaving, arriving))
    minute = now.hour * 60 + now.minute
    if stated and day == now.date() and leaving.start != 0 and minute in leaving and minute <= (arriving.end or DAY):
        leaving = replace(leaving, start=minute)
    whole_day = network.legs(journey.origin or "", journey.destination or "", day)
    legs = [leg for leg in whole_day if leg.departs in leaving and leg.arrives in arriving]
    legs = [leg for leg in legs if journey.train_type in (None, "any", leg.kind)]
    hours = [str(window) if window.start or window.end else None for window in (leaving, arriving)]
    searched = replace(journey, departure_hour=hours[0], arrival_hour=hours[1])
    return Found(day, searched, whole_day, legs, max(len(legs) - PAGE, 0) if deadline else 0)


def _small_hours(window: Window) -> bool:
    latest = window.start if window.end is None else window.end
    return latest is not None and 0 < latest <= END_OF_SERVICE - DAY
