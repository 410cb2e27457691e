"""Stations, trains and fares."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date


@dataclass(frozen=True)
class Stop:
    """A train's call at a station. Times are minutes from the start of the day it sets out, so may pass 24:00."""

    station: str
    arrives: int
    departs: int


@dataclass(frozen=True)
class Train:
    """A numbered run along the line, and the days on which it is made."""

    number: str
    stops: tuple[Stop, ...]
    first_day: date
    last_day: date
    weekdays: frozenset[int] = frozenset(range(7))

    def runs_on(self, day: date) -> bool:
        return self.first_day <= day <= self.last_day and day.weekday() in self.weekdays


@dataclass(frozen=True)
class Ride:
    """The part of a train's run that the traveller rides."""

    number: str
    kind: str
    departs: int
    arrives: int
    via: tuple[str, ...]

    @property
    def duration(self) -> int:
        return self.arrives - self.departs


@dataclass(frozen=True)
class Sort:
    """Trains of a kind, or those that stop at a station, or all but those.

    Its text is such as `express`, `-local` or `@台中`. The slot `train_type` holds one or more, with spaces between.
    """

    name: str = "any"
    is_station: bool = False
    excluded: bool = False

    @classmethod
    def listed(cls, text: str | None) -> list["Sort"]:
        return [cls(one.lstrip("-@"), "@" in one, one.startswith("-")) for one in (text or "").split()]

    def __str__(self) -> str:
        return "-" * self.excluded + "@" * self.is_station + self.name

    def admits(self, ride: Ride, ends: tuple[str, str]) -> bool:
        fits = self.name in (*ride.via, *ends) if self.is_station else self.name in ("any", ride.kind)
        return fits != self.excluded


def admitted(ride: Ride, ends: tuple[str, str], sorts: list[Sort]) -> bool:
    """A train is of one kind only, so any of the kinds asked for will do. The other conditions must all hold."""
    kinds = [sort for sort in sorts if not (sort.is_station or sort.excluded)]
    of_a_kind = not kinds or any(sort.admits(ride, ends) for sort in kinds)
    return of_a_kind and all(sort.admits(ride, ends) for sort in sorts if sort not in kinds)


@dataclass(frozen=True)
class Fare:
    """The price of one full ticket, and whether the operator's table qualifies it."""

    amount: int
    footnoted: bool


@dataclass(frozen=True)
class Network:
    """Everything that the operator's files say, from which every answer is taken."""

    stations: tuple[str, ...]  # in their order along the line
    trains: tuple[Train, ...]
    fares: Mapping[tuple[frozenset[str], str], Fare]  # by the two stations and the class
    services: Mapping[str, str]
    notice: str

    def covers(self, day: date) -> bool:
        return any(train.first_day <= day <= train.last_day for train in self.trains)

    def nearest_day(self, day: date) -> date:
        days = {min(max(day, train.first_day), train.last_day) for train in self.trains}
        return min(days, key=lambda covered: (abs(covered - day), covered < day))

    def rides(self, origin: str, destination: str, day: date) -> list[Ride]:
        rides = []
        for train in self.trains:
            names = [stop.station for stop in train.stops]
            if train.runs_on(day) and origin in names and destination in names[names.index(origin) + 1 :]:
                first, last = names.index(origin), names.index(destination)
                times = train.stops[first].departs, train.stops[last].arrives
                rides.append(Ride(train.number, self._kind(names), *times, tuple(names[first + 1 : last])))
        return sorted(rides, key=lambda ride: (ride.departs, ride.arrives))

    def _kind(self, stops: list[str]) -> str:
        """TDX gives these trains no type, so it is told by how many of the stations on its way a train stops at."""
        passed = abs(self.stations.index(stops[0]) - self.stations.index(stops[-1])) + 1
        if len(stops) == passed:
            return "local"
        return "express" if 2 * len(stops) <= passed else "limited"
