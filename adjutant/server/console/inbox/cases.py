"""The inbox: the questions that were declined, or whose answer was rejected or marked unhelpful. All of it blocks."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

import sqlalchemy as sa

from adjutant.library.entries.entry import Entry
from adjutant.library.entries.store import Entries
from adjutant.server.console.audiences import Audiences
from adjutant.server.console.inbox.grouping import group
from adjutant.server.conversations.log import LoggedTurn, TurnLog, turns
from adjutant.server.conversations.quotations import Quotations
from adjutant.server.conversations.transcript import titled, turn_json
from adjutant.storage.database import metadata
from adjutant.text.terms import squeeze

MOST_TURNS = 10_000
_MOST_JOINED = 300
_TURNS_AROUND = 8

# As adjutant.dialogue.entries.queries.group_questions.
Join = Callable[[list[str]], list[dict[str, Any]]]

_dismissals = sa.Table(
    "dismissals",
    metadata,
    sa.Column("turn_id", sa.Integer, sa.ForeignKey("turns.id", ondelete="CASCADE"), primary_key=True),
)
DISMISSED = sa.exists().where(_dismissals.c.turn_id == turns.c.id)


@dataclass(frozen=True)
class Case:
    """One user's trouble with one question, however many turns it took."""

    turns: list[LoggedTurn]

    @property
    def question(self) -> str:
        return _question(self.turns[0])

    @property
    def follow_up(self) -> str | None:
        """What the user typed, if the assistant put the subject of an earlier turn before it."""
        typed = self.turns[0].text.strip()
        return typed if self.question.endswith(f" {typed}") else None

    @property
    def reason(self) -> str:
        if any(turn.helpful is False for turn in self.turns):
            return "unhelpful"
        return "rejected" if any(turn.reply.get("rejected") for turn in self.turns) else "declined"


def _question(turn: LoggedTurn) -> str:
    return str(turn.reply.get("question") or turn.text)


class Inbox:
    """Gathers troubled turns into groups of like questions, so that a clerk takes the most frequent first."""

    def __init__(self, database: sa.engine.Engine, log: TurnLog, fillers: Sequence[str], audiences: Audiences) -> None:
        self._audiences = audiences
        self._database = database
        self._log = log
        self._fillers = fillers

    def groups(self, since: datetime, dismissed: bool = False, join: Join | None = None) -> dict[str, Any]:
        """The most frequent first. `truncated` says that only the latest MOST_TURNS were read.

        Wordings are grouped by their characters, and then `join` puts the commonest groups together by meaning.
        """
        troubled = self._log.troubled(since, DISMISSED if dismissed else ~DISMISSED, MOST_TURNS + 1)
        wordings = self._wordings(troubled[-MOST_TURNS:])
        found = group([cases[0].question for cases in wordings], self._fillers)
        alike = [[wordings[position] for position in positions] for positions in found]
        alike.sort(key=lambda own: (sum(map(len, own)), own[0][-1].turns[-1].id), reverse=True)
        joined = join([own[0][0].question for own in alike[:_MOST_JOINED]]) if join else []
        groups = [
            _group_json([cases for i in each["positions"] for cases in alike[i]]) | {"suggested": each["suggested"]}
            for each in joined
        ]
        groups += map(_group_json, alike[_MOST_JOINED if joined else 0 :])
        groups.sort(key=lambda found: (found["count"], found["latest"]), reverse=True)
        return {"groups": groups, "truncated": len(troubled) > MOST_TURNS}

    def _wordings(self, troubled: Iterable[LoggedTurn]) -> list[list[Case]]:
        """The cases of each wording, the commonest first, less those that an entry has dealt with."""
        answered: dict[str, list[tuple[Entry, datetime]]] = defaultdict(list)
        for entry in (entry for entry in Entries(self._database).all() if entry.kind == "answer"):
            for text, added in ((entry.title, entry.created), *((w.text, w.added) for w in entry.wordings)):
                answered[squeeze(text)].append((entry, added))
        found: dict[str, dict[str, list[LoggedTurn]]] = defaultdict(lambda: defaultdict(list))
        for turn in troubled:
            wording = squeeze(_question(turn))
            # Trouble after an entry was given the wording means that the entry did not help.
            dealt = (turn.at <= added and self._audiences.serves(e, turn) for e, added in answered.get(wording, ()))
            if wording and not any(dealt):
                found[wording][turn.conversation].append(turn)
        return sorted(([Case(own) for own in users.values()] for users in found.values()), key=len, reverse=True)

    def conversation(self, turn_id: int, quotations: Quotations) -> dict[str, Any] | None:
        """The turns around one, or None if it has been erased."""
        for turn in self._log.turns(turns.c.id == turn_id):
            around = titled(quotations.shown(self._log.around(turn.conversation, turn_id, _TURNS_AROUND)))
            return {"user": turn.conversation, "turns": [turn_json(each) for each in around]}
        return None


def dismiss(log: TurnLog, turn_ids: list[int], dismissed: bool) -> None:
    """Close the cases of these turns, or put them back."""
    own = sa.select(turns.c.id).where(turns.c.project == log.project, turns.c.id.in_(turn_ids))
    with log.database.begin() as connection:
        # Two clerks may close one case at once, and the second must wait for the first.
        connection.execute(own.order_by(turns.c.id).with_for_update()).all()
        connection.execute(_dismissals.delete().where(_dismissals.c.turn_id.in_(own)))
        if dismissed:
            connection.execute(_dismissals.insert().from_select(["turn_id"], own))


def _group_json(wordings: list[list[Case]]) -> dict[str, Any]:
    cases = sorted((case for own in wordings for case in own), key=lambda case: case.turns[-1].id, reverse=True)
    return {
        "count": len(cases),
        "latest": cases[0].turns[-1].at,
        "reasons": Counter(case.reason for case in cases),
        "wordings": [
            {
                "question": own[0].question,
                "follow_up": own[0].follow_up,
                "count": len(own),
                "turns": [turn.id for case in own for turn in case.turns],
            }
            for own in wordings
        ],
        "cases": [
            {
                "user": case.turns[0].conversation,
                "at": case.turns[0].at,
                "question": case.question,
                "reason": case.reason,
                "turns": [turn.id for turn in case.turns],
            }
            for case in cases
        ],
    }
