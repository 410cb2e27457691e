"""The trains that fit a journey."""

from dataclasses import dataclass, replace
from datetime import date, datetime, timedelta

from railway.clock import DAY, Window
from railway.journey import Journey
from railway.network import Network, Ride
from railway.phrases import END_OF_SERVICE

PAGE = 5


@dataclass(frozen=True)
class Found:
    """The rides that fit a journey, and the page of them that the traveller is shown."""

    day: date  # on which the trains set out
    journey: Journey  # as searched: what has already left today is ruled out in its hours
    whole_day: list[Ride]
    rides: list[Ride]
    first: int  # where the list that the traveller sees begins

    @property
    def page(self) -> list[Ride]:
        return self.rides[self.first : self.first + PAGE]

    def chosen(self, order: str) -> Ride | None:
        if order.startswith("#"):
            return next((ride for ride in self.whole_day if ride.number.zfill(4) == order[1:]), None)
        if order == "fastest":
            return min(self.rides, key=lambda ride: ride.duration, default=None)
        index = len(self.rides) - 1 if order == "last" else self.first + int(order) - 1
        return self.rides[index] if 0 <= index < len(self.rides) else None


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
    whole_day = network.rides(journey.origin or "", journey.destination or "", day)
    rides = [ride for ride in whole_day if ride.departs in leaving and ride.arrives in arriving]
    rides = [ride for ride in rides if journey.train_type in (None, "any", ride.kind)]
    hours = [str(window) if window.start or window.end else None for window in (leaving, arriving)]
    searched = replace(journey, departure_hour=hours[0], arrival_hour=hours[1])
    return Found(day, searched, whole_day, rides, max(len(rides) - PAGE, 0) if deadline else 0)


def _small_hours(window: Window) -> bool:
    latest = window.start if window.end is None else window.end
    return latest is not None and 0 < latest <= END_OF_SERVICE - DAY
