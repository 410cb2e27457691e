"""The trains that fit a journey."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime, time, timedelta

from railway.clock import DAY, TAIPEI, Window, minute_of
from railway.journey import Journey
from railway.network import Network, Ride, Sort, admitted
from railway.phrases import END_OF_SERVICE

PAGE = 5
# What each way of picking a train makes least.
MEASURES: dict[str, Callable[[Ride], int]] = {
    "first": lambda ride: ride.departs,
    "last": lambda ride: -ride.departs,
    "soonest": lambda ride: ride.arrives,
    "fastest": lambda ride: ride.duration,
    "slowest": lambda ride: -ride.duration,
    "fewest": lambda ride: len(ride.via),
}
# Those that weigh one ride against another, and not only its place in the day.
COMPARED = ("fastest", "slowest", "soonest", "fewest")


@dataclass(frozen=True)
class Arrival:
    """When the outbound leg ends, before which no return train is offered."""

    day: date  # on which it sets out
    moment: datetime
    ride: Ride | None  # with no train to go by, the moment is the one that was asked for


@dataclass(frozen=True)
class Found:
    """The rides that fit a journey, and the page of them that the traveller is shown."""

    day: date  # on which the trains set out
    journey: Journey  # as searched: what has already left today is ruled out in its hours
    whole_day: list[Ride]
    rides: list[Ride]
    first: int  # where the list that the traveller sees begins
    too_early: tuple[Ride, ...] = ()  # they would fit, but leave before the outbound leg arrives

    @property
    def page(self) -> list[Ride]:
        return self.rides[self.first : self.first + PAGE]

    def chosen(self, order: str) -> Ride | None:
        if order.startswith("#"):
            return next((ride for ride in self.whole_day if _has_number(ride, order)), None)
        if order in MEASURES:
            return next(iter(best(self.rides, order)), None)
        index = self.first + int(order) - 1
        return self.rides[index] if 0 <= index < len(self.rides) else None


def best(rides: Sequence[Ride], order: str) -> list[Ride]:
    """All that are equally the best, as they leave."""
    least = min(map(MEASURES[order], rides), default=0)
    return [ride for ride in rides if MEASURES[order](ride) == least]


def search(network: Network, journey: Journey, now: datetime, after: Arrival | None = None) -> Found:
    """With no date, on the nearest day that has a timetable. `after` is for a return."""
    stated, ends = journey.day, (journey.origin or "", journey.destination or "")
    day = stated or network.nearest_day(now.date())
    leaving, arriving = Window.parse(journey.departure_hour), Window.parse(journey.arrival_hour)
    # The small hours belong to the trains of the evening before. Once those have gone, the next is the morning's.
    if _small_hours(leaving) and (leaving.end or _still_running(network, ends, day, leaving)):
        day, leaving, arriving = day - timedelta(1), leaving.a_day_later(), arriving.a_day_later()
    elif _small_hours(arriving):
        day, arriving = day - timedelta(bool(stated) and not journey.departure_date), arriving.a_day_later()
    elif journey.arrival_date and date.fromisoformat(journey.arrival_date) > day:
        arriving = Window(arriving.start or 0, arriving.end).a_day_later()

    minute = minute_of(now)
    if stated and day == now.date() and leaving.start != 0 and minute in leaving and minute <= (arriving.end or DAY):
        leaving = replace(leaving, start=minute)
    whole_day = network.rides(*ends, day)
    rides = [ride for ride in whole_day if ride.departs in leaving and ride.arrives in arriving]
    rides = [ride for ride in rides if admitted(ride, ends, Sort.listed(journey.train_type))]
    order = journey.order_number or ""
    wanted = [ride for ride in whole_day if _has_number(ride, order)] if order.startswith("#") else rides
    too_early = tuple(ride for ride in wanted if after and _moment(day, ride.departs) < after.moment)
    rides = [ride for ride in rides if not after or _moment(day, ride.departs) >= after.moment]
    hours = [str(window) if window.start or window.end else None for window in (leaving, arriving)]
    searched = replace(journey, departure_hour=hours[0], arrival_hour=hours[1])
    return Found(day, searched, whole_day, rides, max(len(rides) - PAGE, 0) if _by_deadline(journey) else 0, too_early)


def arrival(network: Network, outbound: Journey, now: datetime) -> Arrival | None:
    """By the train that the traveller picked. Failing that, the first that fits, or the last to meet a deadline."""
    if not outbound.day:
        return None
    found = search(network, outbound, now)
    ride = found.chosen(outbound.order_number) if outbound.order_number else None
    if not ride and found.rides:
        ride = found.rides[-1 if _by_deadline(outbound) else 0]
    return Arrival(found.day, _moment(found.day, ride.arrives) if ride else sets_out(outbound, network, now), ride)


def leaves_too_early(network: Network, back: Journey, now: datetime, after: Arrival | None) -> bool:
    """Whether all that the return asks for is before the outbound leg arrives."""
    found, numbered = search(network, back, now, after), (back.order_number or "").startswith("#")
    return bool(after and (found.day < after.day or (found.too_early and (numbered or not found.rides))))


def sets_out(journey: Journey, network: Network, now: datetime) -> datetime:
    """The moment that the journey's day and hours point to, whatever trains there are."""
    found = search(network, journey, now)
    window = Window.parse(found.journey.departure_hour or found.journey.arrival_hour)
    return _moment(found.day, window.start or window.end or 0)


def has_left(found: Found, ride: Ride, now: datetime) -> bool:
    return _moment(found.day, ride.departs) < now.replace(second=0, microsecond=0)


def _still_running(network: Network, ends: tuple[str, str], day: date, leaving: Window) -> bool:
    return any(ride.departs in leaving.a_day_later() for ride in network.rides(*ends, day - timedelta(1)))


def _moment(day: date, minute: int) -> datetime:
    return datetime.combine(day, time(), TAIPEI) + timedelta(minutes=minute)


def _has_number(ride: Ride, order: str) -> bool:
    return ride.number.zfill(4) == order[1:]


def _by_deadline(journey: Journey) -> bool:
    """With a deadline, the trains that matter are the last to meet it, unless an hour to leave from is given too."""
    leaving, arriving = map(Window.parse, (journey.departure_hour, journey.arrival_hour))
    if leaving.start and leaving.end is None:
        return False
    return any(window.start is None and window.end is not None for window in (leaving, arriving))


def _small_hours(window: Window) -> bool:
    latest = window.start if window.end is None else window.end
    return latest is not None and 0 < latest <= END_OF_SERVICE - DAY
