"""The conversation so far, as the readers need it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime
from typing import Any

from railway.journey import Journey
from railway.search import Arrival


@dataclass(frozen=True)
class Situation:
    """What is known when a message arrives, which decides how its words about one leg are read."""

    now: datetime
    stations: Sequence[str]
    slots: Mapping[str, Any] = field(default_factory=dict)  # of that leg
    asked: str = ""  # what the assistant last asked for or confirmed
    returning: bool = False
    arrival: Arrival | None = None  # of the outbound leg, when the words are about the return
    names_leg: bool = False
    last_day: date | None = None  # spoken of before this message, which may have begun another journey

    @property
    def journey(self) -> Journey:
        return Journey.of(self.slots)
