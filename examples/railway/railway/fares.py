"""Fares, which are only ever the table's own figures or sums of them."""

from collections.abc import Sequence

from adjutant.reply import Reply
from railway.journey import Journey
from railway.network import Fare, Network
from railway.wording import WORDING, say

_CLASSES = ("standard", "business")
_NAMES = WORDING["ticket_class"]


def fare_reply(network: Network, journey: Journey) -> Reply:
    """For one full ticket on one leg."""
    route = {"origin": journey.origin, "destination": journey.destination}
    fares, wanted = _fares(network, journey), None if journey.ticket_class == "cheapest" else journey.ticket_class
    covered = wanted in fares if wanted else bool(fares)
    lines = [] if covered else [say("no_fare", **route, ticket_class=_NAMES.get(wanted, ""))]
    if fares:
        lines.append(say("fare", **route, fares=_amounts({name: fare.amount for name, fare in fares.items()})))
    lines += [say("footnote", ticket_class=_NAMES[name]) for name, fare in fares.items() if fare.footnoted]
    return Reply.plain("answer" if covered else "no_answer", "\n".join(lines))


def total_fare(network: Network, legs: Sequence[Journey], party: int) -> list[str]:
    """What follows the legs' own fares: their sums, in each class that every leg has a fare in."""
    tables, classes = [_fares(network, leg) for leg in legs], [leg.ticket_class or "" for leg in legs]
    totals = {name: sum(t[name].amount for t in tables) for name in tables[0] if all(name in t for t in tables)}
    if not totals:
        return []
    mixed = len(set(classes)) > 1 and all(name in table for name, table in zip(classes, tables, strict=True))

    def times(count: int) -> str:
        if not mixed:
            return _amounts({name: count * amount for name, amount in totals.items()})
        amount = count * sum(table[name].amount for name, table in zip(classes, tables, strict=True))
        return say("mixed_fare", outbound=_NAMES[classes[0]], back=_NAMES[classes[1]], amount=amount)

    lines = [say("total_fare", fares=times(1))] if len(legs) > 1 else []
    if party > 1:
        lines.append(say("party_total_fare" if len(legs) > 1 else "party_fare", count=party, fares=times(party)))
    if "cheapest" in classes:
        return [*lines, say("cheapest", ticket_class=_NAMES[min(totals, key=totals.__getitem__)])]
    return [*lines, say("summed")] if lines else []


def _fares(network: Network, journey: Journey) -> dict[str, Fare]:
    """The class asked for comes first."""
    pair = frozenset(filter(None, (journey.origin, journey.destination)))
    names = sorted(_CLASSES, key=lambda name: name != journey.ticket_class)
    return {name: network.fares[pair, name] for name in names if (pair, name) in network.fares}


def _amounts(amounts: dict[str, int]) -> str:
    return "，".join(say("one_fare", ticket_class=_NAMES[name], amount=amount) for name, amount in amounts.items())
