"""Wordings that users have vouched for: they took an offered entry, and then approved of it. All of it blocks."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import datetime
from typing import Any

import sqlalchemy as sa

from adjutant.dialogue.entries.review import Standing
from adjutant.dialogue.wording import Wording
from adjutant.server.console.inbox.cases import DISMISSED, MOST_TURNS
from adjutant.server.conversations.log import LoggedTurn, TurnLog, turns
from adjutant.text.terms import squeeze


def proposals(log: TurnLog, standings: Iterable[Standing], say: Wording, since: datetime) -> list[dict[str, Any]]:
    """The commonest first. They are read from the log, so they go when their users' conversations do."""
    live = {str(standing.entry.id): standing for standing in standings if standing.fate is None}
    found: dict[tuple[str, str], list[LoggedTurn]] = defaultdict(list)
    for turn in log.taking_an_entry(since, (turns.c.kind == "answer") & ~DISMISSED, MOST_TURNS):
        standing, wording = live.get(turn.reply["entry_taken"]), squeeze(turn.reply.get("question") or "")
        if standing and wording and wording not in map(squeeze, standing.entry.questions) and _approved(log, turn, say):
            found[turn.reply["entry_taken"], wording].append(turn)
    return [
        live[entry_id].summary
        | {
            "question": own[0].reply["question"],
            "count": len({turn.conversation for turn in own}),
            "turns": [turn.id for turn in own],
        }
        for (entry_id, _), own in sorted(found.items(), key=lambda pair: -len(pair[1]))
    ]


def _approved(log: TurnLog, turn: LoggedTurn, say: Wording) -> bool:
    """By 👍 or, since only web chat has that, by thanks or a yes in the next message."""
    if turn.helpful is not None:
        return turn.helpful
    later = (turns.c.conversation == turn.conversation) & (turns.c.id > turn.id)
    following = log.turns(
        turns.c.id == sa.select(sa.func.min(turns.c.id)).where(later).correlate(None).scalar_subquery()
    )
    return any(each.reply["text"] in (say("thanks"), say("affirm")) for each in following)
