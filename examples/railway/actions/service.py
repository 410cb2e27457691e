"""What the server asks of this project besides its actions."""

from typing import Any

from railway.clock import now
from railway.sources import load_network
from railway.wording import WORDING


def warm_up() -> None:
    """A fault in the data or the clock stops the start, not the first traveller."""
    load_network()
    now()


def starters() -> dict[str, Any]:
    return {
        "title": WORDING["title"],
        "greeting": WORDING["greeting"] + load_network().notice,
        "questions": WORDING["starters"],
    }


QUERIES = {"starters": starters}
