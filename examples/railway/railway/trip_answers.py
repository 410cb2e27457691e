"""Answering for the leg in hand, or for both legs, and what the answer leaves the trip as."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import datetime
from typing import Any

from railway.answers import Outcome, answer
from railway.fares import total_fare
from railway.journey import Journey
from railway.network import Network
from railway.search import leaves_too_early
from railway.trip import Trip, in_doubt
from railway.wording import say


def answer_trip(question: str, slots: Mapping[str, Any], network: Network, now: datetime) -> Outcome:
    if question == "services":
        return answer(question, network, Journey.of(slots), now)

    def journey(trip: Trip) -> Journey:
        leg = Journey.of({**slots, **trip.in_hand})
        classes = leg.ticket_class.split("/") if leg.ticket_class else [None]
        return replace(leg, ticket_class=classes[-1 if trip.returning else 0])

    def for_leg(trip: Trip) -> tuple[Outcome, Trip]:
        after = trip.arrival(network, now) if trip.returning else None
        outcome = answer(question, network, journey(trip), now, after, trip.in_hand["listed"] or ())
        outcome = outcome.with_text(leg_label(trip) + outcome.reply.text)
        if outcome.wrong_day:
            return outcome, trip.after_refusal(network, now)
        trip = trip.with_leg({**trip.in_hand, **outcome.slots})
        return outcome, trip.after_answer() if question != "fare" and outcome.reply.kind == "answer" else trip

    outcome, trip = for_leg(Trip.of(slots))
    lines, priced, advice = [outcome.reply.text], [journey(trip)], ""
    if trip.back and not trip.returning and outcome.reply.kind != "clarify" and not outcome.wrong_day:
        back = trip.on_return(network, now)
        if not trip.both:
            # The outbound leg may just have been moved past the return.
            if question != "fare" and leaves_too_early(network, journey(back), now, trip.arrival(network, now)):
                lines.append(say("stranded"))
                advice = "stranded"
        elif in_doubt(back.in_hand) or journey(back).origin == journey(back).destination:
            lines.append(say("return_unsure"))
            advice = "return_unsure"
        else:
            priced.append(journey(back))
            second, back = for_leg(back)
            lines.append(second.reply.text)
            trip = replace(back, returning=False)
        # After the fare there and back, 三個人呢 and 商務艙呢 are still about both.
        trip = replace(trip, both=trip.both and len(priced) > 1 and question == "fare")
    if question == "fare" and outcome.reply.kind != "clarify":
        lines += total_fare(network, priced, int(slots.get("party") or 1))
        outcome = replace(outcome, offers="" if trip.back else outcome.offers)
    changed = {slot: value for slot, value in trip.in_hand.items() if value != slots.get(slot)}
    return replace(outcome, slots=changed | {"trip": trip.stored()}, offers=advice or outcome.offers).with_text(*lines)


def leg_label(trip: Trip) -> str:
    """Once there are two legs, a reply says which of them it is about."""
    return say(f"{trip.name}_leg") if trip.back else ""
