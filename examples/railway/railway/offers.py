"""Starters, buttons and examples. Each is tried on the loaded data, and kept only if it would be answered."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from functools import cached_property
from itertools import islice, product
from typing import Any

from adjutant.dialogue.manager.register import SURE, register_slot
from adjutant.reply import MOST_OPTIONS
from railway.journey import QUESTIONS, Journey
from railway.network import Network
from railway.phrases import day_text
from railway.reading.transcript import Transcript
from railway.trip_answers import answer_trip
from railway.turns import Heard, read_turn
from railway.wording import WORDING, say

_DAYS_OFFERED = 3
_DAYS_TRIED = 8  # so that every weekday is among them


@dataclass(frozen=True)
class Offers:
    """What can be suggested to a traveller at this moment."""

    network: Network
    now: datetime

    def topics(self) -> str:
        lacking = {"ask_fare": not self.network.fares, "ask_services": not self.network.services}
        *others, last = (name for question, name in WORDING["questions"].items() if not lacking.get(question))
        return say("topics", others="、".join(others), last=last)

    def coverage(self) -> str:
        """What a traveller would not expect of the timetable: that it is of one day, or has run out."""
        first, last = min(train.first_day for train in self.network.trains), self._last_day
        key = "only_day" if first == last else "ended" if last < self.now.date() else None
        return say(key, day=day_text(last)) if key else ""

    def starters(self) -> list[str]:
        found = (self._starter(entry) for entry in WORDING["starters"])
        return list(islice(filter(None, found), MOST_OPTIONS))

    def buttons(self, name: str, slots: Mapping[str, Any], asked: str = "") -> list[str]:
        """Of those under `offers` in data/wording.yml. `asked` is what the reply asks for."""
        found: list[str] = []
        for template, intent in WORDING["offers"].get(name, {}).items():
            dated = "{day}" in template
            trial = self._completed(slots, with_day=not dated)
            texts = (template.format(day=day) for day in (self._days() if dated else [""]))
            answered = (
                text for text in texts if intent == "start_over" or self._is_answered(text, intent, trial, asked)
            )
            found += islice(answered, _DAYS_OFFERED)
            if len(found) >= MOST_OPTIONS:
                break
        return found[:MOST_OPTIONS]

    def _starter(self, entry: Mapping[str, list[str]]) -> str | None:
        intent = next(name for name in entry if name in QUESTIONS)
        routes = [entry.get("route") or self._route(), self._route()]
        # Today comes last, so that a starter on a page left open still holds in an hour.
        days = sorted(self._days(), key=lambda day: day == WORDING["near_days"][0])
        texts = dict.fromkeys(
            template.format(day=day, period=period, origin=origin, destination=destination)
            for (origin, destination), template, day, period in product(routes, entry[intent], days, WORDING["periods"])
        )
        return next((text for text in texts if self._is_answered(text, intent, {})), None)

    def _is_answered(self, text: str, intent: str, slots: Mapping[str, Any], asked: str = "") -> bool:
        """Trains that have left do not count, unless the whole timetable is of the past."""
        turn = read_turn(Heard(Transcript.of(text), ranking={intent: 1.0}), slots, asked, self.network, self.now)
        heard = {turn.intent: turn.confidence} | {mention.name: mention.confidence for mention in turn.mentions}
        held = vars(Journey.of(slots))
        changes_nothing = intent == "inform" and all(held.get(m.name) == m.value for m in turn.mentions)
        if "uncovered" in heard or changes_nothing:
            return False
        after = turn.applied(slots, heard, f"action_request_{asked}")
        question = next((name for name in QUESTIONS if after[register_slot(name)]), QUESTIONS[0])
        outcome = answer_trip(question.removeprefix("ask_"), after, self.network, self.now)
        return outcome.reply.kind == "answer" and (not outcome.departed or self._last_day < self.now.date())

    @cached_property
    def _last_day(self) -> date:
        return max(train.last_day for train in self.network.trains)

    def _completed(self, slots: Mapping[str, Any], with_day: bool) -> Mapping[str, Any]:
        """A button for a journey that is not yet whole is tried on stations and a day that the data has."""
        journey, completed = Journey.of(slots), dict(slots)
        spare = [station for station in self._route() if station not in (journey.origin, journey.destination)]
        for end in (end for end in ("origin", "destination") if not getattr(journey, end)):
            completed |= {end: spare.pop(0), register_slot(end): SURE}
        if with_day and not journey.day:
            day = self.network.nearest_day(self.now.date() + timedelta(1))
            completed |= {"departure_date": day.isoformat(), register_slot("departure_date"): SURE}
        return completed

    def _route(self) -> list[str]:
        stops = max((train.stops for train in self.network.trains), key=len)
        return [stops[0].station, stops[-1].station]

    def _days(self) -> Iterator[str]:
        """The coming days that have a timetable, or else its last, as a traveller would say them."""
        today = self.now.date()
        coming = sorted({max(train.first_day, today) for train in self.network.trains if train.last_day >= today})
        days = {start + timedelta(n) for start in coming[:_DAYS_TRIED] for n in range(_DAYS_TRIED)}
        for day in sorted(filter(self.network.covers, days))[:_DAYS_TRIED] or [self._last_day]:
            ahead, near = (day - today).days, WORDING["near_days"]
            key = "day_of_month" if ahead > 0 and day.year == today.year else "day_of_year"
            yield near[ahead] if 0 <= ahead < len(near) else say(key, day=day)
