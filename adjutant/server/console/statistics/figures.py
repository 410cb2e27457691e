"""The figures behind the console's charts."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from adjutant.server.console.forms import Period
from adjutant.server.conversations.log import LoggedTurn

_VERDICTS = {True: "satisfied", False: "unsatisfied", None: "silent"}


@dataclass(frozen=True)
class _Rounds:
    """The answers to one question: for each, the user's 👍, 👎 or rejection, or None."""

    question: str | None
    verdicts: list[bool | None]


class Satisfaction:
    """Satisfaction after one and after two rounds of answers, as in Figure 8 of Chuang and Cheng (2022)."""

    def __init__(self) -> None:
        self._all: list[_Rounds] = []
        self._open: dict[str, _Rounds] = {}

    def add(self, turn: LoggedTurn) -> None:
        question, rejected = turn.reply.get("question"), turn.reply.get("rejected")
        rounds = self._open.get(turn.conversation)
        if rounds and rejected:
            rounds.verdicts[-1] = False
        elif rounds and question and question != rounds.question:
            del self._open[turn.conversation]
            rounds = None
        if turn.reply["kind"] != "answer":
            return
        if rounds and rounds.verdicts[-1] is False:
            rounds.verdicts.append(turn.helpful)
        else:
            self._open[turn.conversation] = _Rounds(question, [turn.helpful])
            self._all.append(self._open[turn.conversation])

    def after(self, rounds: int) -> dict[str, int]:
        """Of all questions that had an answer. Silence is counted apart, since it may mean either."""
        counts = Counter(each.verdicts[:rounds][-1] for each in self._all)
        return {name: counts[verdict] for verdict, name in _VERDICTS.items()}


def statistics(turns: Iterable[LoggedTurn], period: Period) -> dict[str, Any]:
    first = period.local(period.since).date()
    days: dict[int, Counter[str]] = defaultdict(Counter)
    users = set()
    satisfaction = Satisfaction()
    for turn in turns:
        days[(period.local(turn.at).date() - first).days][turn.reply["kind"]] += 1
        users.add(turn.conversation)
        satisfaction.add(turn)
    return {
        "days": [{"date": str(first + timedelta(days=n)), "kinds": days[n]} for n in range(period.days)],
        "users": len(users),
        "satisfaction": [satisfaction.after(1), satisfaction.after(2)],
    }
