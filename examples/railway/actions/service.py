"""What the server asks of this project besides its actions."""

from typing import Any

from railway.clock import now
from railway.offers import Offers
from railway.sources import load_network
from railway.wording import say


def warm_up() -> None:
    """A fault in the data or the clock stops the start, not the first traveller."""
    load_network()
    now()


def starters() -> dict[str, Any]:
    offers = Offers(load_network(), now())
    return {
        "title": say("title" if offers.network.fares else "title_without_fares"),
        "greeting": say("greeting", topics=offers.topics()) + offers.coverage() + offers.network.notice,
        "privacy": say("privacy"),
        "questions": offers.starters(),
    }


QUERIES = {"starters": starters}
