"""Which message of LINE or Telegram a turn answered, and whose it was, so that erasing can find it. All of it blocks.

Both are keyed hashes, as a conversation's pseudonym is, and both go when the turn does.
"""

from typing import Any

import sqlalchemy as sa

from adjutant.dialogue.office.leaving import excerpt
from adjutant.server.conversations.log import TurnLog, turns
from adjutant.storage.database import metadata

_origins = sa.Table(
    "origins",
    metadata,
    sa.Column("turn_id", sa.Integer, sa.ForeignKey("turns.id", ondelete="CASCADE"), primary_key=True),
    sa.Column("message", sa.Text),
    sa.Column("member", sa.Text),  # of a turn in a group: the pseudonym of that user's private conversation
)


def record(log: TurnLog, turn_id: int, channel: str, message: str | None, member: str | None) -> None:
    row = {
        "message": message and log.pseudonym(channel, message),
        "member": member and log.pseudonym(channel, member),
    }
    if any(row.values()):
        with log.database.begin() as connection:
            connection.execute(_origins.insert(), row | {"turn_id": turn_id})


def with_groups(log: TurnLog, conversations: list[str]) -> list[str]:
    """These conversations, and those that their users have in groups."""
    found = _found(log, turns.c.conversation, _origins.c.member.in_(conversations))
    return list(dict.fromkeys([*conversations, *found]))


def erase_message(log: TurnLog, channel: str, message: str) -> int:
    """Erase a message's turn, with the later ones that repeat its question. Returns their number."""
    ids = _found(log, turns.c.id, _origins.c.message == log.pseudonym(channel, message))
    for turn in log.turns(turns.c.id.in_(ids)):
        question = turn.reply.get("question")
        later = log.turns(turns.c.conversation == turn.conversation, turns.c.id > turn.id)
        repeating = [each.id for each in later if question and _repeats(each.reply, question)]
        return log.erase_turns([turn.id, *repeating])
    return 0


def _repeats(reply: dict[str, Any], question: str) -> bool:
    return reply.get("question") == question or (
        reply.get("leaving") == "listed" and excerpt(question) in reply["text"]
    )


def _found(log: TurnLog, column: sa.Column, condition: sa.sql.ClauseElement) -> list[Any]:
    # A file that an earlier version's restore set aside keeps its schema.
    if not sa.inspect(log.database).has_table(_origins.name):
        return []
    with log.database.connect() as connection:
        return list(connection.scalars(sa.select(column).select_from(turns.join(_origins)).where(condition)))
