"""The counts behind the console's charts, which the database keeps up itself as turns and ratings come, change and go.

    turns ──────────────┬──────────────→ tally_changes → tallies
      ├→ last_turns ────┤
      └→ verdicts ──────┘
    feedback ─↗

Triggers do it, so that no writer can forget to, and the counts change in the turn's own transaction. None of these
tables holds a user's words, and a user's rows go with their turns. A later revision that rebuilds `turns` or
`feedback`, as Alembic's batch mode does on SQLite, must create their triggers again.

`last_turns` and `verdicts` are worked out anew from the turns around a change, never from the change itself. So the
result is the same on SQLite, which calls a trigger after each row, and on PostgreSQL, where all run at the commit.
"""

from contextlib import nullcontext

import sqlalchemy as sa
from alembic import op
from rich.console import Console

revision = "0020"
down_revision = "0019"

_KINDS = ("answer", "clarify", "no_answer", "chat", "error")
_VERDICTS = [f"{verdict}_{rounds}" for rounds in (1, 2) for verdict in ("satisfied", "unsatisfied", "silent")]
_COUNTS = (*_KINDS, "users", *_VERDICTS)
# In minutes. Any time zone's days are added up from a few of these stretches of UTC, and Taiwan's from the first two.
_SPANS = (1440, 480, 60, 1)
_LOCK = 0x41444A54
# PostgreSQL keeps a plan that it made while the tables were small, so only one that follows an index is allowed.
_NO_PLANS_WITH = ("enable_seqscan", "enable_bitmapscan", "enable_sort", "jit")
_MANY_TURNS = 10_000


def upgrade() -> None:
    # Without the project in front, SQLite no longer takes this index for every query, and then sorts the whole log.
    op.drop_index("turns_by_time", "turns")
    op.create_index("turns_by_time", "turns", ["at"])
    op.create_index("turns_by_conversation_and_time", "turns", ["conversation", "at"])
    op.create_table(
        "tallies",
        sa.Column("project", sa.Text, primary_key=True),
        # The `place`th stretch of `span` minutes in a day. Days and minutes are counted from 1970.
        *(sa.Column(name, sa.Integer, primary_key=True, autoincrement=False) for name in ("span", "place", "day")),
        *(sa.Column(name, sa.Integer, nullable=False) for name in _COUNTS),
    )
    # A period runs until now, so its users are those whose last turn is in it.
    op.create_table(
        "last_turns",
        *(sa.Column(name, sa.Text, primary_key=True) for name in ("conversation", "project")),
        sa.Column("minute", sa.Integer, nullable=False),
    )
    op.create_table(
        "verdicts",
        sa.Column("turn_id", sa.Integer, primary_key=True, autoincrement=False),  # of an answer
        *(sa.Column(name, sa.Text, nullable=False) for name in ("conversation", "project")),
        sa.Column("minute", sa.Integer, nullable=False),
        sa.Column("verdict", sa.Text),
        sa.Column("retried", sa.Boolean),  # it did not satisfy, and the next answer is to the same question
        # Of a question's first answer only: how the user stood after one round, and after two.
        *(sa.Column(name, sa.Text) for name in ("after_1", "after_2")),
    )
    op.create_index("verdicts_by_conversation", "verdicts", ["conversation", "turn_id"])
    _create_changes()
    _follow_summaries()
    many = op.get_bind().exec_driver_sql("SELECT count(*) FROM turns").scalar() > _MANY_TURNS
    with Console(stderr=True).status("Counting the logged turns") if many else nullcontext():
        _count_all()
    _follow_log()


def _create_changes() -> None:
    """A row put into `tally_changes` adds `change` to one count of one minute, and of each stretch that holds it."""
    add = "ON CONFLICT (project, span, place, day) DO UPDATE SET " + ", ".join(
        f"{name} = tallies.{name} + excluded.{name}" for name in _COUNTS
    )
    if _on_sqlite():
        _run("CREATE VIEW tally_changes (project, minute, name, change) AS SELECT NULL, NULL, NULL, NULL WHERE false")
        counts = ", ".join(f"(NEW.name = '{name}') * NEW.change" for name in _COUNTS)
        rows = (f"NEW.project, {span}, NEW.minute % 1440 / {span}, NEW.minute / 1440, {counts}" for span in _SPANS)
        _trigger("INSTEAD OF INSERT", "tally_changes", [f"INSERT INTO tallies VALUES ({row}) {add}" for row in rows])
        return
    # Each update of a row slows the next in the same transaction, so PostgreSQL gathers them until the commit.
    _run("CREATE TABLE tally_changes (id bigserial PRIMARY KEY, project text, minute int, name text, change int)")
    sums = ", ".join(f"coalesce(sum(change) FILTER (WHERE name = '{name}'), 0)" for name in _COUNTS)
    gathered = f"""
        IF EXISTS (SELECT FROM tally_changes WHERE id = NEW.id) THEN
            WITH changes AS (DELETE FROM tally_changes WHERE id >= NEW.id RETURNING *)
            INSERT INTO tallies SELECT project, span, minute % 1440 / span, minute / 1440, {sums}
            FROM changes, unnest(ARRAY{list(_SPANS)}) AS span GROUP BY 1, 2, 3, 4 {add};
        END IF"""
    _trigger("AFTER INSERT", "tally_changes", [gathered], at_commit=True)


def _follow_summaries() -> None:
    def judged(row: str, change: int) -> list[str]:
        return [_change(row, f"{row}.minute", f"{row}.after_{rounds} || '_{rounds}'", change) for rounds in (1, 2)]

    _trigger("AFTER INSERT", "last_turns", [_change("NEW", "NEW.minute", "'users'", 1)])
    _trigger("AFTER DELETE", "last_turns", [_change("OLD", "OLD.minute", "'users'", -1)])
    _trigger("AFTER DELETE", "verdicts", judged("OLD", -1))
    changed = " OR ".join(_differ(f"OLD.after_{rounds}", f"NEW.after_{rounds}") for rounds in (1, 2))
    _trigger("AFTER UPDATE", "verdicts", judged("NEW", 1) + judged("OLD", -1), changed)
    # Or it would still tell at what minute an erased user wrote.
    same = " AND ".join(f"{name} = NEW.{name}" for name in ("project", "span", "place", "day"))
    empty = " AND ".join(f"NEW.{name} = 0" for name in _COUNTS)
    for event in ("INSERT", "UPDATE"):
        _trigger(f"AFTER {event}", "tallies", [f"DELETE FROM tallies WHERE {same}"], empty)


def _count_all() -> None:
    minute = _minute("at")
    _run(
        f"INSERT INTO tally_changes (project, minute, name, change) "
        f"SELECT project, {minute}, kind, count(*) FROM turns GROUP BY 1, 2, 3",
        f"INSERT INTO last_turns SELECT conversation, project, max({minute}) FROM turns GROUP BY 1, 2",
        _list_answers("true"),
    )
    if not _on_sqlite():
        _run(*(f"SET LOCAL {name} = off" for name in _NO_PLANS_WITH))
    _run(*_judge("true"), _count_rounds("true"))
    if not _on_sqlite():
        _run(
            "SET CONSTRAINTS ALL IMMEDIATE",
            "SET CONSTRAINTS ALL DEFERRED",
            *(f"RESET {name}" for name in _NO_PLANS_WITH),
        )


def _follow_log() -> None:
    def arrival(row: str, change: int) -> list[str]:
        return [_change(row, _minute(f"{row}.at"), f"{row}.kind", change), *_find_last_turn(row)]

    def rejudged(row: str) -> list[str]:
        own, turn = f"conversation = {row}.conversation AND project = {row}.project", f"{row}.id"
        listed = [f"DELETE FROM verdicts WHERE turn_id = {turn}", _list_answers(f"id = {turn}")]
        return listed + _rejudge(own, turn)

    def matters(row: str) -> str:
        return f"{row}.kind = 'answer' OR {row}.rejected OR {_question(row)} IS NOT NULL"

    for event, row, change in (("INSERT", "NEW", 1), ("DELETE", "OLD", -1)):
        _trigger(f"AFTER {event}", "turns", arrival(row, change), at_commit=True)
        _trigger(f"AFTER {event}", "turns", rejudged(row), matters(row), at_commit=True, name="verdicts")
    # Erasing a quotation rewrites the reply, and changes none of these.
    columns = (f"OLD.{name} <> NEW.{name}" for name in ("id", "project", "conversation", "at", "kind", "rejected"))
    changed = " OR ".join([*columns, _differ(_question("OLD"), _question("NEW"))])
    moved = arrival("NEW", 1) + arrival("OLD", -1) + rejudged("OLD") + rejudged("NEW")
    _trigger("AFTER UPDATE", "turns", moved, changed, at_commit=True)
    for event, row in (("INSERT", "NEW"), ("UPDATE", "NEW"), ("DELETE", "OLD")):
        turn = f"{row}.turn_id"
        own = " AND ".join(
            f"{name} = (SELECT {name} FROM verdicts WHERE turn_id = {turn})" for name in ("conversation", "project")
        )
        _trigger(f"AFTER {event}", "feedback", _rejudge(own, turn), at_commit=True)


def _change(row: str, minute: str, name: str, change: int) -> str:
    return (
        f"INSERT INTO tally_changes (project, minute, name, change) "
        f"SELECT {row}.project, {minute}, {name}, {change} WHERE {name} IS NOT NULL"
    )


def _find_last_turn(row: str) -> list[str]:
    own = f"conversation = {row}.conversation AND project = {row}.project"
    last = f"(SELECT {_minute('at')} FROM turns WHERE {own} ORDER BY at DESC LIMIT 1)"
    return [
        f"DELETE FROM last_turns WHERE {own} AND {_differ('minute', last)}",
        f"INSERT INTO last_turns SELECT {row}.conversation, {row}.project, {last} "
        f"WHERE NOT EXISTS (SELECT 1 FROM last_turns WHERE {own}) AND {last} IS NOT NULL",
    ]


def _list_answers(which: str) -> str:
    return (
        f"INSERT INTO verdicts (turn_id, conversation, project, minute) "
        f"SELECT id, conversation, project, {_minute('at')} FROM turns WHERE kind = 'answer' AND {which}"
    )


def _rejudge(own: str, turn: str) -> list[str]:
    """A turn bears on its own verdict and the one before. Those bear on the rounds of the answers beside them."""

    def beside(side: str, skipped: int) -> str:
        order = "DESC" if side == "<" else "ASC"
        return (
            f"(SELECT turn_id FROM verdicts WHERE {own} AND turn_id {side} {turn} "
            f"ORDER BY turn_id {order} LIMIT 1 OFFSET {skipped})"
        )

    judged = f"{own} AND turn_id BETWEEN coalesce({beside('<', 0)}, {turn}) AND {turn}"
    around = f"{own} AND turn_id BETWEEN coalesce({beside('<', 1)}, 0) AND coalesce({beside('>', 0)}, {turn})"
    return [*_judge(judged), _count_rounds(around)]


def _judge(which: str) -> list[str]:
    """👍 satisfies. 👎 does not, nor does an answer that is turned down before the user asks something else."""
    moved_on = f"(NOT later.rejected AND coalesce({_question('later')} <> coalesce({_question('own')}, ''), false))"

    def first_later(value: str, condition: str) -> str:
        return f"""(
            SELECT (
                SELECT {value} FROM turns AS later
                WHERE later.conversation = own.conversation AND later.project = own.project AND later.id > own.id
                    AND (later.kind = 'answer' OR {condition})
                ORDER BY later.id LIMIT 1
            ) FROM turns AS own WHERE own.id = verdicts.turn_id)"""

    rated = """(
        SELECT CASE WHEN helpful THEN 'satisfied' ELSE 'unsatisfied' END FROM feedback WHERE turn_id = verdicts.turn_id
    )"""
    turned_down = first_later("later.rejected", f"later.rejected OR {moved_on}")
    verdict = f"CASE WHEN {turned_down} THEN 'unsatisfied' ELSE coalesce({rated}, 'silent') END"
    retried = f"CASE WHEN verdict = 'unsatisfied' THEN {first_later(f'NOT {moved_on}', moved_on)} END"
    return [f"UPDATE verdicts SET {each} WHERE {which}" for each in (f"verdict = {verdict}", f"retried = {retried}")]


def _count_rounds(which: str) -> str:
    def of_neighbour(column: str, side: str) -> str:
        return f"""(
            SELECT other.{column} FROM verdicts AS other
            WHERE other.conversation = verdicts.conversation AND other.project = verdicts.project
                AND other.turn_id {side} verdicts.turn_id
            ORDER BY other.turn_id {"DESC" if side == "<" else "ASC"} LIMIT 1)"""

    unless_later_round = f"CASE WHEN {of_neighbour('retried', '<')} THEN NULL"
    return f"""
        UPDATE verdicts SET after_1 = {unless_later_round} ELSE verdict END,
            after_2 = {unless_later_round} WHEN retried THEN {of_neighbour("verdict", ">")} ELSE verdict END
        WHERE {which}"""


def _minute(moment: str) -> str:
    if _on_sqlite():
        # Without its seconds, which SQLite would round.
        return f"(strftime('%s', substr({moment}, 1, 16)) / 60)"
    return f"floor(date_part('epoch', {moment}) / 60)::int"


def _question(turn: str) -> str:
    """NULL if it has none. No reply may make it fail, and PostgreSQL's JSON refuses some text that users can send."""
    if _on_sqlite():
        return f"CASE WHEN json_valid({turn}.reply) THEN nullif(json_extract({turn}.reply, '$.question'), '') END"
    return rf"""substring({turn}.reply FROM '"question": ?"((?:[^"\\]|\\.)+)"')"""


def _differ(one: str, other: str) -> str:
    return f"{one} {'IS NOT' if _on_sqlite() else 'IS DISTINCT FROM'} {other}"


def _trigger(
    moment: str,
    table: str,
    statements: list[str],
    condition: str = "true",
    at_commit: bool = False,
    name: str = "tally",
) -> None:
    name = f"{name}_on_{table}_{moment.split()[-1].lower()}"
    body = "".join(f"{statement};\n" for statement in statements)
    when = f"FOR EACH ROW WHEN ({condition})"
    if _on_sqlite():
        _run(f"CREATE TRIGGER {name} {moment} ON {table} {when} BEGIN {body} END")
        return
    # One commit at a time reads and changes the summaries. It takes no other lock after this one, so none can deadlock.
    lock = f"PERFORM pg_advisory_xact_lock({_LOCK});" if at_commit else ""
    planning = " ".join(f"SET {setting} = off" for setting in _NO_PLANS_WITH)
    kind, deferred = ("CONSTRAINT TRIGGER", "INITIALLY DEFERRED") if at_commit else ("TRIGGER", "")
    _run(
        f"CREATE FUNCTION {name}() RETURNS trigger LANGUAGE plpgsql {planning} "
        f"AS $$ BEGIN {lock} {body} RETURN NULL; END $$",
        f"CREATE {kind} {name} {moment} ON {table} {deferred} {when} EXECUTE FUNCTION {name}()",
    )


def _on_sqlite() -> bool:
    return bool(op.get_bind().dialect.name == "sqlite")


def _run(*statements: str) -> None:
    for statement in statements:
        op.get_bind().exec_driver_sql(statement, execution_options={"no_parameters": True})
