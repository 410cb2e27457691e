"""Stations, trains and fares."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date


@dataclass(frozen=True)
class Stop:
    """Times are minutes from the start of the day on which the train sets out, so they may pass 24:00."""

    station: str
    arrives: int
    departs: int


@dataclass(frozen=True)
class Train:
    number: str
    stops: tuple[Stop, ...]
    first_day: date
    last_day: date
    weekdays: frozenset[int] = frozenset(range(7))

    def runs_on(self, day: date) -> bool:
        return self.first_day <= day <= self.last_day and day.weekday() in self.weekdays


@dataclass(frozen=True)
class Leg:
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
class Fare:
    amount: int
    footnoted: bool


@dataclass(frozen=True)
class Network:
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

    def legs(self, origin: str, destination: str, day: date) -> list[Leg]:
        legs = []
        for train in self.trains:
            names = [stop.station for stop in train.stops]
            if train.runs_on(day) and origin in names and destination in names[names.index(origin) + 1 :]:
                first, last = names.index(origin), names.index(destination)
                times = train.stops[first].departs, train.stops[last].arrives
                legs.append(Leg(train.number, self._kind(names), *times, tuple(names[first + 1 : last])))
        return sorted(legs, key=lambda leg: (leg.departs, leg.arrives))

    def _kind(self, stops: list[str]) -> str:
        """TDX gives these trains no type, so it is told by how many of the stations on its way a train stops at."""
        passed = abs(self.stations.index(stops[0]) - self.stations.index(stops[-1])) + 1
        if len(stops) == passed:
            return "local"
        return "express" if 2 * len(stops) <= passed else "limited"
