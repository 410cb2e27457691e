"""Reading the inbox's turns without the rest of the log, on SQLite and on PostgreSQL."""

from datetime import datetime, timedelta

import sqlalchemy as sa

from adjutant.reply import Reply
from adjutant.server.console.inbox.cases import DISMISSED, dismiss
from adjutant.server.conversations.log import TurnLog, turns
from adjutant.storage.database import open_database


def say(log, kind, helpful=None, **reply):
    turn = log.append("user", "web", "問", Reply(kind, "回覆", **reply).as_json(), None)
    if helpful is not None:
        log.rate("user", turn, helpful)
    return turn


def ids(found):
    return [turn.id for turn in found]


def test_the_latest_troubled_turns_of_the_period_and_project(stored):
    log = TurnLog(database := open_database(stored), "test")
    since = datetime.utcnow() - timedelta(days=1)
    old = [say(log, "no_answer"), say(log, "answer", False), say(log, "answer", entry_taken="1")]
    with database.begin() as connection:
        connection.execute(turns.update().where(turns.c.id.in_(old)).values(at=since - timedelta(days=1)))
    closed = [say(log, "no_answer"), say(log, "answer", False)]
    dismiss(log, closed, True)
    troubled = [
        say(log, "no_answer", False),
        say(log, "answer", False),
        say(log, "clarify", referral="no_answer"),
        say(log, "clarify", rejected=True),
    ]
    taken = say(log, "answer", True, entry_taken="1")
    say(log, "clarify")
    say(TurnLog(database, "other"), "no_answer", False)
    assert ids(log.troubled(since, ~DISMISSED, 10)) == troubled
    assert ids(log.troubled(since, ~DISMISSED, 3)) == troubled[1:]
    assert ids(log.troubled(since, DISMISSED, 10)) == closed
    assert ids(turn for turn in log.since(since) if turn.troubled) == closed + troubled
    assert ids(log.taking_an_entry(since, ~DISMISSED, 10)) == [taken]


def test_each_query_is_one_that_its_index_serves(stored):
    log, plans = TurnLog(database := open_database(stored), "test"), []
    with database.begin() as connection:
        row = {"project": "test", "channel": "web", "text": "問", "kind": "chat", "rejected": False, "reply": "{}"}
        connection.execute(
            turns.insert(), [row | {"conversation": str(n), "at": datetime.utcnow()} for n in range(500)]
        )
        if postgresql := database.dialect.name == "postgresql":
            connection.exec_driver_sql("ANALYZE turns")

    @sa.event.listens_for(database, "before_cursor_execute")
    def explain(_connection, cursor, statement, parameters, *_):
        cursor.execute(f"EXPLAIN {'' if postgresql else 'QUERY PLAN'} {statement}", parameters)
        plans.append(str(cursor.fetchall()))

    log.troubled(datetime(2000, 1, 1), ~DISMISSED, 10_000)
    log.taking_an_entry(datetime(2000, 1, 1), ~DISMISSED, 10_000)
    indexes = ("turns_declined_or_rejected", "feedback_unhelpful", "turns_taking_an_entry")
    for index, plan in zip(indexes, plans, strict=True):
        assert index in plan and "turns_by_time" not in plan
