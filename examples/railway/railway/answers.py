"""Answers to the five questions. Each names the journey that it is about, so that a misheard value shows."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Any

from adjutant.dialogue.manager.register import ABSENT, register_slot
from adjutant.reply import Option, Reply
from railway.journey import Journey
from railway.network import Network, Ride
from railway.phrases import attribute_text, day_text, duration_text, ride_text, stops_text, time_text, value_text
from railway.search import Arrival, Found, leaves_too_early, search
from railway.wording import WORDING, say

_CLASSES = ("standard", "business")


@dataclass(frozen=True)
class Outcome:
    """What an act comes to: the reply, and the slots to set."""

    reply: Reply
    slots: Mapping[str, Any] = field(default_factory=dict)
    wrong_day: bool = False  # refused: the day has no timetable, or the return would come before the outbound leg

    def with_text(self, *lines: str) -> "Outcome":
        text = "\n".join(filter(None, lines))
        return replace(self, reply=replace(self.reply, text=text, message=text))


def options(titles: list[str]) -> tuple[Option, ...]:
    return tuple(Option(title, title) for title in titles)


def answer(question: str, network: Network, journey: Journey, now: datetime, after: Arrival | None = None) -> Outcome:
    """For one leg. `after` is for a return."""
    if question == "services":
        return _services(network, journey)
    if journey.origin == journey.destination:
        reply = Reply.plain("clarify", say("same_station", station=journey.origin))
        return Outcome(reply, {register_slot("destination"): ABSENT})
    if question == "fare":
        return _fare(network, journey)
    found = search(network, journey, now, after)
    if not after:
        return _about_trains(question, network, found)
    outbound = _outbound_text(after)
    if leaves_too_early(network, journey, now, after):
        text = say("too_early", journey=_heading(found), outbound=outbound)
        return Outcome(Reply.plain("no_answer", text, options(WORDING["later_returns"])), wrong_day=True)
    outcome = _about_trains(question, network, found)
    return outcome.with_text(outcome.reply.text, say("only_after", outbound=outbound)) if found.too_early else outcome


def _outbound_text(after: Arrival) -> str:
    if not after.ride:
        minute = after.moment.hour * 60 + after.moment.minute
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


def _fare(network: Network, journey: Journey) -> Outcome:
    route = {"origin": journey.origin, "destination": journey.destination}
    pair = frozenset(filter(None, route.values()))
    fares = {name: network.fares[pair, name] for name in _CLASSES if (pair, name) in network.fares}
    names = WORDING["ticket_class"]
    lines = []
    if not fares or (journey.ticket_class and journey.ticket_class not in fares):
        lines.append(say("no_fare", **route, ticket_class=names.get(journey.ticket_class, "")))
    covered = not lines
    # The class asked for comes first.
    listed = sorted(fares, key=lambda name: name != journey.ticket_class)
    if amounts := [say("one_fare", ticket_class=names[name], amount=fares[name].amount) for name in listed]:
        lines.append(say("fare", **route, fares="，".join(amounts)))
    lines += [say("footnote", ticket_class=names[name]) for name in listed if fares[name].footnoted]
    return Outcome(Reply.plain("answer" if covered else "no_answer", "\n".join(lines)))


def total_fare(network: Network, journeys: list[Journey]) -> str:
    """Empty unless every leg has a fare in the class asked for."""
    routes = [frozenset(filter(None, (journey.origin, journey.destination))) for journey in journeys]
    totals = {
        name: sum(network.fares[route, name].amount for route in routes)
        for name in sorted(_CLASSES, key=lambda name: name != journeys[0].ticket_class)
        if all((route, name) in network.fares for route in routes)
    }
    if not totals or journeys[0].ticket_class not in (None, *totals):
        return ""
    amounts = [say("one_fare", ticket_class=WORDING["ticket_class"][name], amount=totals[name]) for name in totals]
    return say("total_fare", fares="，".join(amounts))


def _about_trains(question: str, network: Network, found: Found) -> Outcome:
    order = found.journey.order_number
    ride = found.chosen(order) if order else None
    if not network.covers(found.day):
        text = say("no_timetable", day=day_text(found.day), nearest=day_text(network.nearest_day(found.day)))
    elif order and ride:
        position = found.rides.index(ride) - found.first + 1 if ride in found.rides else None
        reply = Reply.plain("answer", _one_train(question, found, ride, order))
        return Outcome(reply, {"listed": [ride.departs], "position": position})
    elif not found.rides:
        text = say("no_trains", journey=_heading(found))
        if day := found.whole_day:
            text += say("day_span", first=time_text(day[0].departs), last=time_text(day[-1].departs))
    elif order:
        which = value_text("order_number", order)
        text = say("no_such_train", journey=_heading(found), count=len(found.rides), which=which)
    else:
        follow_ups = options(WORDING["follow_ups"] if question == "timetable" else [])
        reply = Reply.plain("answer", _SUMMARIES[question](found), follow_ups)
        return Outcome(reply, {"listed": [ride.departs for ride in found.page], "position": None})
    return Outcome(Reply.plain("no_answer", text), wrong_day=not network.covers(found.day))


def _heading(found: Found, limits: tuple[str, ...] = ("departure_hour", "arrival_hour", "train_type")) -> str:
    journey = found.journey
    route = say("journey", day=day_text(found.day), origin=journey.origin, destination=journey.destination)
    return "，".join([route, *(attribute_text(name, value) for name in limits if (value := getattr(journey, name)))])


def _one_train(question: str, found: Found, ride: Ride, order: str) -> str:
    by_number = order.startswith("#")
    return say(
        {"timetable": "one_train", "trip_time": "trip_time", "train_type": "train_kind"}[question],
        journey=_heading(found, ()) if by_number else _heading(found),
        which="" if by_number else "，" + value_text("order_number", order),
        ride=ride_text(ride),
        duration=duration_text(ride.duration),
        kind=value_text("train_type", ride.kind),
        stops=stops_text(ride),
    )


def _listing(heading: str, found: Found, detail: Callable[[Ride], str]) -> str:
    lines = [f"{number}. {ride_text(ride)}（{detail(ride)}）" for number, ride in enumerate(found.page, 1)]
    return "\n".join([heading, *lines, *([say("more")] if len(found.rides) > len(lines) else [])])


def _timetable(found: Found) -> str:
    heading = say("timetable", journey=_heading(found), count=len(found.rides))
    return _listing(heading, found, lambda ride: value_text("train_type", ride.kind))


def _train_types(found: Found) -> str:
    kinds = Counter(value_text("train_type", ride.kind) for ride in found.rides)
    counts = "、".join(say("kind_count", kind=kind, count=count) for kind, count in kinds.items())
    heading = say("train_kinds", journey=_heading(found), counts=counts)
    return _listing(heading, found, lambda ride: f"{value_text('train_type', ride.kind)}，{stops_text(ride)}")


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
