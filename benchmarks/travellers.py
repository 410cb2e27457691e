"""How the railway assistant takes travellers' wordings: `python -m benchmarks.travellers THSR_FOLDER [--show]`.

The real CRF and SVM read each message, and the policy's teacher chooses the acts.
"""

import os
import re
import sys
from collections import Counter
from datetime import date
from typing import Any

from adjutant.datafiles import read_yaml
from adjutant.reply import Reply
from adjutant.settings import Settings
from adjutant.understanding.model import load_understanding
from tests.support import ROOT

sys.path.append(str(ROOT / "examples" / "railway"))

from railway.clock import minutes
from railway.sources import load_network
from railway.wording import PROJECT

from tests.railway.desk import Desk

MARKS = ("right", "asked", "wrong")
_NUMBER = re.compile(r"(?<![\d/,])\d{4}(?![\d/])")
_MEASURES = {
    "first": lambda ride: ride.departs,
    "last": lambda ride: -ride.departs,
    "fastest": lambda ride: ride.duration,
    "slowest": lambda ride: -ride.duration,
    "soonest": lambda ride: ride.arrives,
    "fewest": lambda ride: len(ride.via),
}


def is_right(reply: Reply, expected: dict[str, Any]) -> bool:
    numbers = _NUMBER.findall(reply.text)
    if "number" in expected:
        return numbers == [expected["number"]]
    if "route" not in expected:
        given = all(f"{amount:,} 元" in reply.text for amount in expected.get("amounts", ()))
        return given and ("沒有" in reply.text or "lacks" not in expected)
    origin, destination = expected["route"].split()
    day = date.fromisoformat(str(expected.get("day", "2026-01-02")))
    start = minutes(expected.get("from", "0:0"))
    until, by = (minutes(expected.get(name, "48:00")) for name in ("until", "by"))
    rides = load_network().rides(origin, destination, day)
    rides = [ride for ride in rides if start <= ride.departs <= until and ride.arrives <= by]
    if f"{day.month}/{day.day}" not in reply.text or f"{origin}到{destination}" not in reply.text:
        return False
    if measure := _MEASURES.get(expected.get("pick", "")):
        best = min(map(measure, rides))
        return bool(numbers) and numbers[0] in [ride.number for ride in rides if measure(ride) == best]
    deadline = "by" in expected or ("until" in expected and "from" not in expected)
    page = [ride.number for ride in (rides[-5:] if deadline else rides[:5])]
    return numbers[: len(page)] == page


def mark(reply: Reply, expected: dict[str, Any]) -> str:
    """`asked` is a question or a refusal where an answer could have been given."""
    if "asks" in expected:
        return "wrong" if reply.kind == "answer" else "right"
    return "right" if is_right(reply, expected) else "wrong" if reply.kind == "answer" else "asked"


def main(folder: str, show: bool) -> None:
    understanding = load_understanding(Settings.load().copy(update={"project": PROJECT}))
    total = Counter[str]()
    print("| Kind | Messages | Right | Asked or declined | Wrong |")
    for kind, rows in read_yaml(ROOT / "benchmarks" / "travellers.yml").items():
        marks = Counter[str]()
        for messages, expected in rows:
            os.environ["RAILWAY_NOW"] = str(expected.get("at", "2026-01-01T10:00"))
            os.environ["RAILWAY_DATA"] = "" if "sample" in expected else folder
            desk = Desk(understanding=understanding)
            reply = [desk.say(message) for message in messages.split("|")][-1]
            marks[result := mark(reply, expected)] += 1
            if show and result != "right":
                print(result, messages, reply.text, sep="\n  ")
        total += marks
        print(f"| {kind} | {len(rows)} | " + " | ".join(str(marks[name]) for name in MARKS) + " |")
    print(f"| All | {total.total()} | " + " | ".join(str(total[name]) for name in MARKS) + " |")


if __name__ == "__main__":
    main(sys.argv[1], "--show" in sys.argv)
