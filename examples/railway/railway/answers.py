"""Answers to the five questions. Each names the journey that it is about, so that a misheard value shows."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Any

from adjutant.dialogue.manager.register import ABSENT, register_slot
from adjutant.reply import Reply
from railway.clock import DAY, minute_of
from railway.fares import fare_reply
from railway.journey import Journey
from railway.network import Network, Ride
from railway.phrases import attribute_text, day_text, duration_text, ride_text, stops_text, time_text, value_text
from railway.search import COMPARED, Arrival, Found, best, has_left, leaves_too_early, search
from railway.wording import say


@dataclass(frozen=True)
class Outcome:
    """What an act comes to: the reply, and the slots to set."""

    reply: Reply
    slots: Mapping[str, Any] = field(default_factory=dict)
    wrong_day: bool = False  # refused: the day has no timetable, or the return would come before the outbound leg
    offers: str = ""  # the buttons to consider, by their name in data/wording.yml
    departed: bool = False  # the trains in it have all left
    more: bool = False  # there are trains beyond those listed

    def with_text(self, *lines: str) -> "Outcome":
        text = "\n".join(filter(None, lines))
        return replace(self, reply=replace(self.reply, text=text, message=text))


def answer(
    question: str,
    network: Network,
    journey: Journey,
    now: datetime,
    after: Arrival | None = None,
    listed: Sequence[int] = (),
) -> Outcome:
    """For one leg. `after` is for a return, and `listed` is when the trains on view depart."""
    if question == "services":
        return _services(network, journey)
    if journey.origin == journey.destination:
        reply = Reply.plain("clarify", say("same_station", station=journey.origin))
        return Outcome(reply, {register_slot("destination"): ABSENT})
    if question == "fare":
        return Outcome(fare_reply(network, journey), offers="fare")
    found = search(network, journey, now, after)
    outcome = _about_trains(question, network, found, now, listed)
    if not after:
        return outcome
    outbound = _outbound_text(after)
    if leaves_too_early(network, journey, now, after):
        text = say("too_early", journey=_heading(found), outbound=outbound)
        return Outcome(Reply.plain("no_answer", text), wrong_day=True, offers="later_returns")
    return outcome.with_text(outcome.reply.text, say("only_after", outbound=outbound)) if found.too_early else outcome


def _outbound_text(after: Arrival) -> str:
    if not after.ride:
        minute = minute_of(after.moment)
        return say("outbound_hour" if minute else "outbound_day", day=day_text(after.moment), time=time_text(minute))
    return say(
        "outbound_ride", day=day_text(after.day), number=after.ride.number, arrives=time_text(after.ride.arrives)
    )


def _services(network: Network, journey: Journey) -> Outcome:
    if not network.services:
        return Outcome(Reply.plain("no_answer", say("no_services")))
    if journey.service and journey.service not in network.services:
        return Outcome(Reply.plain("no_answer", say("no_service", service=journey.service)))
    names = [journey.service] if journey.service else network.services
    return Outcome(Reply.plain("answer", "\n".join(f"{name}：{network.services[name]}" for name in names)))


def _about_trains(question: str, network: Network, found: Found, now: datetime, listed: Sequence[int]) -> Outcome:
    order = found.journey.order_number
    ride = found.chosen(order) if order else None

    def answered(lines: list[str], shown: list[Ride], position: int | None = None) -> Outcome:
        gone = bool(found.journey.day) and has_left(found, shown[-1], now)
        reply = Reply.plain("answer", "\n".join([*lines, *([say("departed")] if gone else [])]))
        return Outcome(reply, {"listed": [one.departs for one in shown], "position": position}, departed=gone)

    if not network.covers(found.day):
        text = say("no_timetable", day=day_text(found.day), nearest=day_text(network.nearest_day(found.day)))
    elif order and ride:
        position = found.rides.index(ride) - found.first + 1 if ride in found.rides else None
        lines = [
            _one_train(question, found, ride, order),
            *(_rivals(found, order, listed) if order in COMPARED else []),
        ]
        return answered(lines, [ride], position)
    elif not found.rides:
        text = say("no_trains", journey=_heading(found))
        if day := found.whole_day:
            text += say("day_span", first=time_text(day[0].departs), last=time_text(day[-1].departs))
    elif order:
        which = value_text("order_number", order)
        text = say("no_such_train", journey=_heading(found), count=len(found.rides), which=which)
    else:
        more = question != "trip_time" and len(found.rides) > len(found.page)
        outcome = answered([_SUMMARIES[question](found)], found.page)
        return replace(outcome, offers="timetable" if question == "timetable" else "", more=more)
    covered = network.covers(found.day)
    return Outcome(Reply.plain("no_answer", text), wrong_day=not covered, offers="no_trains" if covered else "days")


def _heading(found: Found, limits: tuple[str, ...] = ("departure_hour", "arrival_hour", "train_type")) -> str:
    journey = found.journey
    route = say("journey", day=day_text(found.day), origin=journey.origin, destination=journey.destination)
    return "，".join([route, *(attribute_text(name, value) for name in limits if (value := getattr(journey, name)))])


def _one_train(question: str, found: Found, ride: Ride, order: str) -> str:
    by_number = order.startswith("#")
    heading = _heading(found, ()) if by_number else f"{_heading(found)}，{value_text('order_number', order)}"
    lines = [say("one_train", journey=heading), ride_text(ride)]
    if question == "trip_time" or order in COMPARED:
        lines.append(say("trip_time", duration=duration_text(ride.duration)))
    if question == "train_type" or order == "fewest":
        lines.append(_kind_and_stops(ride))
    return "\n".join(lines)


def _rivals(found: Found, order: str, listed: Sequence[int]) -> list[str]:
    """The best of all may be hours away, so its equals are counted, and the best of the list on view is added."""
    winners = best(found.rides, order)
    lines = [say("ties", count=len(winners) - 1)] if len(winners) > 1 else []
    if list(listed) == [ride.departs for ride in found.page] and winners[0] not in found.page:
        nearby = best(found.page, order)[0]
        heading = say("best_listed", count=len(found.page), duration=duration_text(nearby.duration))
        lines += [heading, ride_text(nearby)]
    return lines


def _kind_and_stops(ride: Ride) -> str:
    return say("train_kind", kind=value_text("train_type", ride.kind), stops=stops_text(ride))


def _under_its_line(ride: Ride) -> str:
    return _kind_and_stops(ride) if ride.arrives >= DAY else say("listed_stops", stops=stops_text(ride))


def _listing(heading: str, found: Found, detail: Callable[[Ride], str] | None = None) -> str:
    lines = [heading]
    for number, ride in enumerate(found.page, 1):
        lines += [f"{number}. {ride_text(ride)}", *([detail(ride)] if detail else [])]
    return "\n".join(lines)


def _timetable(found: Found) -> str:
    return _listing(say("timetable", journey=_heading(found), count=len(found.rides)), found)


def _train_types(found: Found) -> str:
    kinds = Counter(value_text("train_type", ride.kind) for ride in found.rides)
    counts = "、".join(say("kind_count", kind=kind, count=count) for kind, count in kinds.items())
    heading = say("train_kinds", journey=_heading(found), counts=counts)
    return _listing(heading, found, _under_its_line)


def _trip_times(found: Found) -> str:
    fastest, longest = min(found.rides, key=lambda ride: ride.duration), max(ride.duration for ride in found.rides)
    return say(
        "trip_times" if longest > fastest.duration else "same_trip_time",
        journey=_heading(found),
        shortest=duration_text(fastest.duration),
        number=fastest.number,
        longest=duration_text(longest),
    )


_SUMMARIES = {"timetable": _timetable, "train_type": _train_types, "trip_time": _trip_times}
