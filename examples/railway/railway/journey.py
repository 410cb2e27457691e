"""What the traveller has asked for so far."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from datetime import date
from typing import Any

from adjutant.datafiles import read_yaml
from adjutant.dialogue.manager.options import Options
from adjutant.dialogue.manager.register import register_slot
from railway.wording import PROJECT


@dataclass(frozen=True)
class Journey:
    """What is asked of one leg of the trip: the ten attributes, as their slots hold them."""

    origin: str | None = None
    destination: str | None = None
    departure_date: str | None = None  # 2026-01-02
    arrival_date: str | None = None
    departure_hour: str | None = None  # a Window's text
    arrival_hour: str | None = None
    ticket_class: str | None = None  # business/standard is one for each leg
    train_type: str | None = None  # a Sort's text
    order_number: str | None = None  # 2, last, fastest, or #0609 for a train by its number
    service: str | None = None

    @classmethod
    def of(cls, slots: Mapping[str, Any]) -> "Journey":
        """A value counts only while the register holds it: a rejected one stays in its slot."""
        return cls(**{name: slots.get(name) for name in ATTRIBUTES if slots.get(register_slot(name))})

    @property
    def day(self) -> date | None:
        stated = self.departure_date or self.arrival_date
        return date.fromisoformat(stated) if stated else None


ATTRIBUTES = tuple(field.name for field in fields(Journey))
QUESTIONS = ("ask_timetable", "ask_fare", "ask_train_type", "ask_trip_time", "ask_services")


def configured(**changes: Any) -> Options:
    """The policy's options in config.yml."""
    entry = read_yaml(PROJECT / "config.yml")["policies"][0]
    return Options.read({key: value for key, value in entry.items() if key != "name"} | changes)
