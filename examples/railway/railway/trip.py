"""The outbound and the return leg, each with its own stations, day and hours.

The attributes' slots hold the leg in hand, so the policy deals with one journey at a time. The slot `trip` holds the
other leg.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Any

from adjutant.dialogue.manager.register import ABSENT, DOUBTFUL, register_slot
from railway.journey import ATTRIBUTES, Journey
from railway.network import Network
from railway.search import Arrival, arrival

ENDS = {"origin": "destination", "destination": "origin"}  # and the other end
DATES = ("departure_date", "arrival_date")
# The class and the service that are asked about hold for both legs.
OF_A_LEG = tuple(name for name in ATTRIBUTES if name not in ("ticket_class", "service"))
BLANK: Mapping[str, Any] = {
    **dict.fromkeys((*OF_A_LEG, "listed", "position")),
    **dict.fromkeys(map(register_slot, OF_A_LEG), ABSENT),
}

Leg = Mapping[str, Any]  # the slots of BLANK


@dataclass(frozen=True)
class Trip:
    """Both legs, and which of them the talk is about."""

    outbound: Leg = field(default_factory=lambda: BLANK)
    back: Leg | None = None  # until the return is first spoken of
    returning: bool = False
    own: tuple[str, ...] = ()  # what the traveller chose for the return; the rest follows the outbound leg
    both: bool = False  # the next answer is owed for both legs
    homeward: bool = False  # the only leg was said with 回台北, so it may turn out to be the return
    answered: Mapping[str, Leg] = field(default_factory=dict)  # each leg as it was when its trains were last given

    @classmethod
    def of(cls, slots: Mapping[str, Any]) -> "Trip":
        """With nothing in the slot `trip`, the journey in hand is the outbound leg."""
        kept = dict(slots.get("trip") or {})
        in_hand = {name: slots.get(name, blank) for name, blank in BLANK.items()}
        other, own = kept.pop("other", None), tuple(kept.pop("own", ()))
        outbound, back = (other, in_hand) if kept.get("returning") else (in_hand, other)
        return cls(outbound, back, own=own, **kept)

    def stored(self) -> dict[str, Any]:
        """The value of the slot `trip`."""
        other = self.outbound if self.returning else self.back
        flags = {"returning": self.returning, "both": self.both, "homeward": self.homeward}
        return flags | {"other": other and dict(other), "own": list(self.own), "answered": dict(self.answered)}

    @property
    def in_hand(self) -> Leg:
        return (self.back or BLANK) if self.returning else self.outbound

    @property
    def name(self) -> str:
        """Of the leg in hand."""
        return "return" if self.returning else "outbound"

    def with_leg(self, leg: Leg) -> "Trip":
        return replace(self, back=leg) if self.returning else replace(self, outbound=leg)

    def arrival(self, network: Network, now: datetime) -> Arrival | None:
        return arrival(network, Journey.of(self.on_outbound().outbound), now)

    def on_outbound(self) -> "Trip":
        """A station that only the return names is the outbound leg's other end."""
        leg, known = dict(self.outbound), Journey.of(self.outbound)
        for end, other in ENDS.items():
            if self.back and not getattr(known, end):
                leg |= _copied(self.back, other, end)
        return replace(self, outbound=leg, returning=False)

    def on_return(self, network: Network, now: datetime) -> "Trip":
        """What was not chosen follows the outbound leg: the other way, on the day of arrival, by the same kind."""
        before = self.back or BLANK
        leg, own = dict(before), {name for name in self.own if before[register_slot(name)]}
        for name, source in (*ENDS.items(), ("train_type", "train_type")):
            if name not in own:
                leg |= _copied(self.outbound, source, name)
        if own.isdisjoint(DATES):
            arrives = self.arrival(network, now)
            leg["departure_date"] = arrives and arrives.moment.date().isoformat()
            leg[register_slot("departure_date")] = max(self.outbound[register_slot(name)] for name in DATES)
        if Journey.of(leg) != Journey.of(before):
            leg |= {register_slot("order_number"): ABSENT, "listed": None, "position": None}
        return replace(self, back=leg, returning=True, own=tuple(sorted(own)), homeward=False)

    def after_answer(self) -> "Trip":
        return replace(self, answered={**self.answered, self.name: {**self.in_hand, "own": list(self.own)}})

    def after_refusal(self, network: Network, now: datetime) -> "Trip":
        """The day and hours that were refused are taken back, unless they came with a new outbound route."""
        last = self.answered.get(self.name, BLANK)
        if not self.returning and any(last[end] != self.outbound[end] for end in ENDS):
            return self
        kept = [slot for end in ENDS for slot in (end, register_slot(end))]
        trip = self.with_leg({slot: (self.in_hand if slot in kept else last)[slot] for slot in BLANK})
        if not self.returning:
            return trip
        own = {name for name in self.own if name in ENDS} | {name for name in last.get("own", ()) if name not in ENDS}
        return replace(trip, own=tuple(own)).on_return(network, now)


def in_doubt(leg: Leg) -> bool:
    return any(leg[register_slot(name)] == DOUBTFUL for name in OF_A_LEG)


def _copied(leg: Leg, source: str, name: str) -> Leg:
    return {name: leg[source], register_slot(name): leg[register_slot(source)]}
