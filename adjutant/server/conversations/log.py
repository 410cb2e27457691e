"""One project's conversations in the database: the append-only log of turns, feedback, and the working trackers.

Every method blocks, so a request handler calls it in a thread.
"""

import base64
import hmac
import json
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import datetime
from typing import Any

import sqlalchemy as sa
from cryptography.fernet import Fernet, InvalidToken

from adjutant.library.logged_replies import as_logged
from adjutant.server.http.secrets import shared_secret
from adjutant.storage.database import metadata

turns = sa.Table(
    "turns",
    metadata,
    sa.Column("id", sa.Integer, primary_key=True),
    *(sa.Column(name, sa.Text, nullable=False) for name in ("project", "conversation", "channel", "text", "kind")),
    sa.Column("at", sa.DateTime, nullable=False),
    sa.Column("rejected", sa.Boolean, nullable=False),
    sa.Column("reply", sa.Text, nullable=False),
)
feedback = sa.Table(
    "feedback",
    metadata,
    sa.Column("turn_id", sa.Integer, sa.ForeignKey("turns.id", ondelete="CASCADE"), primary_key=True),
    sa.Column("helpful", sa.Boolean, nullable=False),
)
_trackers = sa.Table(
    "trackers",
    metadata,
    sa.Column("conversation", sa.Text, primary_key=True),
    sa.Column("project", sa.Text, nullable=False),
    sa.Column("at", sa.DateTime, nullable=False),
    sa.Column("events", sa.Text, nullable=False),
)
# The statements of every turn are built once. SQLite and PostgreSQL write an upsert alike.
_APPEND = turns.insert()
_TURNS = sa.select(turns, feedback.c.helpful).select_from(turns.outerjoin(feedback))
_LATEST = (
    _TURNS.where(turns.c.conversation == sa.bindparam("conversation"), turns.c.kind != "error")
    .where(turns.c.id < sa.bindparam("before"))
    .order_by(turns.c.id.desc())
    .limit(sa.bindparam("most"))
)
_READ_TRACKER = sa.select(_trackers.c.events).where(_trackers.c.conversation == sa.bindparam("conversation"))
# The outer join gives a row also where there is no turn.
_BEFORE_A_TURN = sa.select(_latest := _LATEST.subquery(), _READ_TRACKER.scalar_subquery().label("events")).select_from(
    sa.select(sa.literal_column("1")).subquery().outerjoin(_latest, sa.true())
)
_WRITE_TRACKER = sa.text(
    "INSERT INTO trackers (conversation, project, at, events) VALUES (:conversation, :project, :at, :events) "
    "ON CONFLICT (conversation) DO UPDATE SET at = excluded.at, events = excluded.events"
).bindparams(sa.bindparam("at", type_=sa.DateTime))
_RATE = sa.text(
    "INSERT INTO feedback (turn_id, helpful) SELECT id, :helpful FROM turns "
    "WHERE id = :id AND conversation = :conversation ON CONFLICT (turn_id) DO UPDATE SET helpful = excluded.helpful"
)
# The conditions of revision 0023's indexes, word for word. With the referral, the documents had no answer though an
# entry was shown as possibly related.
_DECLINED_OR_REJECTED = sa.text("""(kind = 'no_answer' OR rejected OR reply LIKE '%"referral": "no_answer"%')""")
_TAKING_AN_ENTRY = sa.text("""reply LIKE '%"entry_taken": "%'""")
_UNHELPFUL = sa.text("NOT helpful")
_NEWEST = turns.c.at.desc()
_PAGE = 500
_AFTER_ALL = 2**31  # no id is as high
_UNASKED_IN_A_ROW = 20
_FILLER = " " * 2**16


@dataclass(frozen=True)
class LoggedTurn:
    """A message and its reply as the log keeps them, with the user's rating."""

    id: int
    conversation: str  # the pseudonym
    channel: str
    at: datetime  # UTC
    text: str  # masked; empty when the user said nothing, as in a clerk's reply or a reminder
    reply: dict[str, Any]  # as logged: `Quotations.shown` makes a REPLY of it
    helpful: bool | None  # 👍, 👎 or neither

    @property
    def sets_options(self) -> bool:
        """A failed turn leaves what is on offer as it was, and so does an unasked message with no options."""
        return self.reply["kind"] != "error" and bool(self.text or self.reply.get("options"))

    @property
    def troubled(self) -> bool:
        """Whether it was declined, turned an answer down, or got 👎."""
        declined = "no_answer" in (self.reply["kind"], self.reply.get("referral"))
        return declined or bool(self.reply.get("rejected")) or self.helpful is False


def _turn_of(row: sa.engine.Row) -> LoggedTurn:
    return LoggedTurn(row.id, row.conversation, row.channel, row.at, row.text, json.loads(row.reply), row.helpful)


class TurnLog:
    """Reads and writes one project's turns, ratings and trackers, under its users' pseudonyms."""

    def __init__(self, database: sa.engine.Engine, project: str, erased_at_once: int | None = 250) -> None:
        self.database = database
        self._erased_at_once = erased_at_once
        self.project = project
        self._secrets: dict[str, str] = {}
        self.secret("pseudonyms")

    def secret(self, name: str) -> str:
        """One of the database's secrets. Only the first call for it blocks."""
        if name not in self._secrets:
            self._secrets[name] = shared_secret(self.database, name)
        return self._secrets[name]

    def read_key(self) -> None:
        """A restored backup brings the keys that its pseudonyms and web chat's tokens were made with."""
        self._secrets |= {name: shared_secret(self.database, name) for name in list(self._secrets)}

    def pseudonym(self, channel: str, sender: str) -> str:
        """The one name under which a user is stored. No sender of another channel or project has the same."""
        digest = hmac.new(
            self.secret("pseudonyms").encode(), json.dumps([self.project, channel, sender]).encode(), "sha256"
        )
        return f"{channel}-{digest.hexdigest()[:16]}"

    def seal(self, text: str) -> str:
        """Encrypted, for what must be stored and yet never be read in a table, a dump or a file."""
        return self._cipher().encrypt(text.encode()).decode()

    def unseal(self, sealed: str) -> str | None:
        """None if it is damaged, or was sealed under the key that a restore has replaced."""
        try:
            return self._cipher().decrypt(sealed.encode()).decode()
        except InvalidToken:
            return None

    def _cipher(self) -> Fernet:
        return Fernet(base64.urlsafe_b64encode(hmac.digest(self.secret("pseudonyms").encode(), b"sealing", "sha256")))

    def append(
        self,
        conversation: str,
        channel: str,
        text: str,
        reply: dict[str, Any],
        events: str | None,
        also: Callable[[sa.engine.Connection, int], None] | None = None,
    ) -> int:
        """Log a turn, keep the tracker's `events` after it and do `also`: all or none. Returns the turn's id."""
        row = {"project": self.project, "conversation": conversation, "at": datetime.utcnow()}
        turn = {"channel": channel, "text": text, "kind": reply["kind"], "rejected": bool(reply.get("rejected"))}
        turn["reply"] = json.dumps(as_logged(reply), ensure_ascii=False)
        with self.database.begin() as connection:
            (turn_id,) = connection.execute(_APPEND, row | turn).inserted_primary_key
            if events is not None:
                connection.execute(_WRITE_TRACKER, row | {"events": events})
            if also:
                also(connection, turn_id)
        return int(turn_id)

    def rate(self, conversation: str, turn_id: int, helpful: bool) -> bool:
        """Record 👍 or 👎. False when the turn is not one of that conversation's."""
        if not 0 < turn_id < _AFTER_ALL:
            return False
        with self.database.begin() as connection:
            given = {"id": turn_id, "conversation": conversation, "helpful": helpful}
            return bool(connection.execute(_RATE, given).rowcount)

    def history(self, conversation: str, limit: int = 50) -> list[LoggedTurn]:
        """A conversation's latest turns, oldest first."""
        return self._read(turns.c.conversation == conversation, order=turns.c.id.desc(), limit=limit)[::-1]

    def answered(self, conversation: str, limit: int) -> list[LoggedTurn]:
        """The same without failed turns and clerks' replies, which leave what is on offer as it was."""
        own = turns.c.conversation == conversation, turns.c.kind != "error", turns.c.text != ""
        return self._read(*own, order=turns.c.id.desc(), limit=limit)[::-1]

    def on_offer(self, conversation: str, before: int = _AFTER_ALL) -> LoggedTurn | None:
        """The turn whose options the user can choose from, or could in the turn `before`."""
        # Nearly always it is the last one, and this is read for every message.
        for limit in (1, _UNASKED_IN_A_ROW):
            latest = self._fetch(_LATEST, {"conversation": conversation, "before": before, "most": limit})
            turn = next((each for each in latest if each.sets_options), None)
            if turn or not latest:
                return turn
        return None

    def before_a_turn(self, conversation: str) -> tuple[str | None, LoggedTurn | None]:
        """`tracker` and `on_offer`, nearly always from one query."""
        with self.database.connect() as connection:
            given = {"conversation": conversation, "before": _AFTER_ALL, "most": 1}
            row = connection.execute(_BEFORE_A_TURN, given).one()
        last = None if row.id is None else _turn_of(row)
        return row.events, self.on_offer(conversation) if last and not last.sets_options else last

    def around(self, conversation: str, turn_id: int, each_way: int) -> list[LoggedTurn]:
        own = turns.c.conversation == conversation
        before = self._read(own, turns.c.id <= turn_id, order=turns.c.id.desc(), limit=each_way + 1)
        return before[::-1] + self._read(own, turns.c.id > turn_id, order=turns.c.id, limit=each_way)

    def turns(self, *conditions: Any) -> Iterator[LoggedTurn]:
        """The turns that meet conditions on the columns of `turns` and `feedback`, oldest first, a page at a time."""
        last = 0
        while page := self._read(turns.c.id > last, *conditions, order=turns.c.id, limit=_PAGE):
            yield from page
            last = page[-1].id

    def since(self, moment: datetime) -> Iterator[LoggedTurn]:
        """All from a moment in UTC until now. Each page is a range of ids, so it costs the same in any log."""
        with self.database.connect() as connection:
            # Asked for the least plain id, a database would read the log from its start instead of the index of times.
            ids = sa.select(sa.func.min(turns.c.id + 0), sa.func.max(turns.c.id + 0)).where(turns.c.at >= moment)
            first, last = connection.execute(ids).one()
        page = _TURNS.where(turns.c.id.between(sa.bindparam("first"), sa.bindparam("last")), turns.c.at >= moment)
        page = page.where(turns.c.project == self.project).order_by(turns.c.id)
        for start in range(first, last + 1, _PAGE) if last else ():
            yield from self._fetch(page, {"first": start, "last": min(start + _PAGE - 1, last)})

    def troubled(self, moment: datetime, condition: Any, limit: int) -> list[LoggedTurn]:
        """The latest troubled turns since a moment in UTC, oldest first. No other turn is read."""
        declined = self._read(_DECLINED_OR_REJECTED, turns.c.at >= moment, condition, order=_NEWEST, limit=limit)
        # As a subquery of each rating, the turn's time cannot lead the database to read the whole period.
        wanted = sa.select(turns.c.at >= moment).where(turns.c.id == feedback.c.turn_id, condition)
        wanted = wanted.where(turns.c.project == self.project).scalar_subquery()
        ids = sa.select(feedback.c.turn_id).where(_UNHELPFUL, wanted).order_by(feedback.c.turn_id.desc()).limit(limit)
        unhelpful = self._fetch(_TURNS.where(turns.c.id.in_(ids.correlate(None))), {})
        found = {turn.id: turn for turn in declined + unhelpful}
        return [found[turn_id] for turn_id in sorted(found)[-limit:]]

    def taking_an_entry(self, moment: datetime, condition: Any, limit: int) -> list[LoggedTurn]:
        """The same of the turns in which a user chose one of the unit's entries from the options."""
        return self._read(_TAKING_AN_ENTRY, turns.c.at >= moment, condition, order=_NEWEST, limit=limit)[::-1]

    def _read(self, *conditions: Any, order: Any, limit: int) -> list[LoggedTurn]:
        return self._fetch(_TURNS.where(turns.c.project == self.project, *conditions).order_by(order).limit(limit), {})

    def _fetch(self, query: Any, given: dict[str, Any]) -> list[LoggedTurn]:
        with self.database.connect() as connection:
            rows = connection.execute(query, given).all()
        return list(map(_turn_of, rows))

    def tracker(self, conversation: str) -> str | None:
        with self.database.connect() as connection:
            return connection.scalar(_READ_TRACKER, {"conversation": conversation})

    def keep_tracker(self, conversation: str, events: str) -> None:
        row = {"project": self.project, "conversation": conversation, "at": datetime.utcnow(), "events": events}
        with self.database.begin() as connection:
            connection.execute(_WRITE_TRACKER, row)

    def conversations(self) -> list[str]:
        query = sa.select(_trackers.c.conversation).where(_trackers.c.project == self.project)
        with self.database.connect() as connection:
            return list(connection.scalars(query))

    def try_turn(self, conversation: str) -> None:
        """Raise what a turn of this conversation would, on a full disk or a damaged page. Nothing of it stays."""
        row = {"project": self.project, "conversation": conversation, "at": datetime.utcnow()}
        turn = {"channel": "", "text": "", "kind": "", "rejected": False, "reply": _FILLER}
        self.tracker(conversation)
        with self.database.begin() as connection:
            (turn_id,) = connection.execute(_APPEND, row | turn).inserted_primary_key
            connection.execute(turns.delete().where(turns.c.id == turn_id))
            # Committed, because a write takes its room only then.
            connection.execute(_WRITE_TRACKER, row | {"conversation": "", "events": _FILLER})
        self.erase_user("")

    def erase_user(self, conversation: str) -> int:
        """Erase a user's turns, feedback and tracker. Returns the number of turns."""
        with self.database.begin() as connection:
            connection.execute(_trackers.delete().where(_trackers.c.conversation == conversation))
        return self._erase(turns.c.conversation == conversation)

    def erase_turns(self, ids: list[int]) -> int:
        """Erase some turns, and the trackers that may remember them."""
        return self._erase(turns.c.id.in_(ids))

    def erase_before(self, moment: datetime, idle_since: datetime = datetime.max) -> int:
        """Erase the turns before a moment in UTC, and those users' trackers unless in use after `idle_since`."""
        return self._erase((turns.c.project == self.project) & (turns.c.at < moment), idle_since)

    def _erase(self, which: Any, idle_since: datetime = datetime.max) -> int:
        """A few at a time, since every user's turn waits meanwhile. If it is cut short, the same call does the rest."""
        erased = 0
        some = sa.select(turns.c.id).where(which).order_by(turns.c.at, turns.c.id).limit(self._erased_at_once)
        going = turns.c.id.in_(some.correlate(None))
        theirs = _trackers.c.conversation.in_(sa.select(turns.c.conversation).where(going))
        while True:
            began = time.monotonic()
            with self.database.begin() as connection:
                connection.execute(_trackers.delete().where(theirs, _trackers.c.at < idle_since))
                erased += (count := int(connection.execute(turns.delete().where(going)).rowcount))
            if not (count and self._erased_at_once):
                break
            # SQLite has no queue: a writer that waits gets in only if it looks while nobody else is writing.
            time.sleep(time.monotonic() - began)
        if erased:
            self.drop_old_pages()
        return erased

    def drop_old_pages(self) -> None:
        """What was erased stays in SQLite's write-ahead log until that is emptied."""
        if self.database.dialect.name == "sqlite":
            with self.database.connect() as connection:
                connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")
