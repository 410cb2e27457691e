"""Answering for the leg in hand, or for both legs, and what the answer leaves the trip as."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import datetime
from typing import Any

from railway.answers import Outcome, answer, total_fare
from railway.journey import Journey
from railway.network import Network
from railway.search import leaves_too_early
from railway.trip import Trip, in_doubt
from railway.wording import say


def answer_trip(question: str, slots: Mapping[str, Any], network: Network, now: datetime) -> Outcome:
    if question == "services":
        return answer(question, network, Journey.of(slots), now)

    def journey(trip: Trip) -> Journey:
        return Journey.of({**slots, **trip.in_hand})

    def for_leg(trip: Trip) -> tuple[Outcome, Trip]:
        outcome = answer(question, network, journey(trip), now, trip.arrival(network, now) if trip.returning else None)
        outcome = outcome.with_text(leg_label(trip) + outcome.reply.text)
        if outcome.wrong_day:
            return outcome, trip.after_refusal(network, now)
        trip = trip.with_leg({**trip.in_hand, **outcome.slots})
        return outcome, trip.after_answer() if question != "fare" and outcome.reply.kind == "answer" else trip

    outcome, trip = for_leg(Trip.of(slots))
    lines = [outcome.reply.text]
    if trip.back and not trip.returning and outcome.reply.kind != "clarify" and not outcome.wrong_day:
        back = trip.on_return(network, now)
        if not trip.both:
            # The outbound leg may just have been moved past the return.
            if question != "fare" and leaves_too_early(network, journey(back), now, trip.arrival(network, now)):
                lines.append(say("stranded"))
        elif in_doubt(back.in_hand) or journey(back).origin == journey(back).destination:
            lines.append(say("return_unsure"))
        else:
            total = total_fare(network, [journey(trip), journey(back)]) if question == "fare" else ""
            second, back = for_leg(back)
            lines += [second.reply.text, total]
            trip = replace(back, returning=False)
        trip = replace(trip, both=False)
    changed = {slot: value for slot, value in trip.in_hand.items() if value != slots.get(slot)}
    return replace(outcome, slots=changed | {"trip": trip.stored()}).with_text(*lines)


def leg_label(trip: Trip) -> str:
    """Once there are two legs, a reply says which of them it is about."""
    return say(f"{trip.name}_leg") if trip.back else ""
