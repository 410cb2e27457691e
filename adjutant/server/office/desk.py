"""The desk, where a user's question is taken for a person and the clerk's reply is handed in. Every method blocks."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime, timedelta, timezone
from pathlib import Path
from typing import Any

import sqlalchemy as sa

from adjutant.dialogue.office.leaving import Leaving, Standing, Step, Waiting
from adjutant.office.details import read_office
from adjutant.server.conversations.log import TurnLog
from adjutant.server.office.questions import ChangedError, LeftQuestions

_REPLIES_READ = 4
# For how long a draft stands in a project whose sessions never end.
_USUAL_MEMORY = 3600


@dataclass(frozen=True)
class Caller:
    """How a later reply would reach the user. A channel that cannot send one names no caller."""

    address: str | None = field(default=None, repr=False)  # where to push it; without one, their page fetches it
    in_group: bool = False


class Desk:
    """Joins the exchange of `Leaving` to the log, so that a question is stored with its turn or not at all."""

    def __init__(self, data: Path, log: TurnLog) -> None:
        self.questions = LeftQuestions(log)
        self.leaving = Leaving(data)
        self.on_news: Callable[[], object] = lambda: None  # there may be something to push or to announce
        self._log = log

    def take(
        self, conversation: str, channel: str, text: str, caller: Caller, memory_seconds: float | None
    ) -> tuple[Step, int | None]:
        """The step that this message is, with the id of its turn if it was one of the desk's."""
        since = datetime.utcnow() - timedelta(seconds=memory_seconds or _USUAL_MEMORY)
        earlier = [turn.reply for turn in self._log.answered(conversation, _REPLIES_READ) if turn.at >= since]
        if not self.leaving.may_take(text, earlier):
            return Step(), None
        while True:
            standing = self._standing(conversation, caller)
            step = self.leaving.step(text, earlier, standing)
            # After a change, the next round tells the user how things stand now.
            with suppress(ChangedError):
                return step, self._store(conversation, channel, text, caller, step, standing)

    def offering(self, conversation: str, caller: Caller, reply: dict[str, Any]) -> dict[str, Any]:
        return self.leaving.offering(reply, self._standing(conversation, caller))

    def answer(self, question_id: int, answer: str, clerk: str | None) -> None:
        """Log the reply in the user's conversation. Raises ChangedError unless the question is waiting."""
        if (question := self.questions.get(question_id)) is None:
            raise ChangedError

        def store(connection: sa.engine.Connection, _turn_id: int) -> None:
            self.questions.answer(connection, question, answer, clerk)

        reply = self.leaving.from_clerk(question.text, answer).as_json()
        self._log.append(question.conversation, question.channel, "", reply, None, store)
        self.on_news()

    def retry(self, question_id: int) -> None:
        self.questions.retry(question_id)
        self.on_news()

    def visit(self, conversation: str) -> dict[str, Any] | None:
        """Note that the user's page is fetching its replies, and give it what to show while any is awaited."""
        own = self.questions.of(conversation)
        for question in own:
            if question.state == "unread":
                with suppress(ChangedError):
                    self.questions.mark_delivered(question.id)
        waiting = sum(question.state == "waiting" for question in own)
        return {"text": self.leaving.count(waiting), "option": vars(self.leaving.listing)} if waiting else None

    def _store(
        self, conversation: str, channel: str, text: str, caller: Caller, step: Step, standing: Standing
    ) -> int | None:
        def store(connection: sa.engine.Connection, turn_id: int) -> None:
            if step.withdraw:
                self.questions.withdraw(connection, step.withdraw)
            if step.leave:
                whose = {"turn_id": turn_id, "conversation": conversation, "channel": channel}
                due = standing.due.astimezone(timezone.utc).replace(tzinfo=None)
                most = standing.office.most_waiting
                self.questions.add(connection, most, text=step.leave, due=due, address=caller.address, **whose)

        if step.reply is None:
            return None
        turn_id = self._log.append(conversation, channel, text, step.reply.as_json(), None, store)
        if step.withdraw and caller.address:
            self._log.drop_old_pages()
        if step.leave:
            self.on_news()
        return turn_id

    def _standing(self, conversation: str, caller: Caller) -> Standing:
        own, yesterday = self.questions.of(conversation), datetime.utcnow() - timedelta(days=1)
        waiting = (Waiting(q.id, q.text, q.due.replace(tzinfo=timezone.utc)) for q in own if q.state == "waiting")
        undelivered = (self.leaving.from_clerk(q.text, str(q.answer)).text for q in own if q.state == "failed")
        return Standing(
            read_office(self._log.database),
            datetime.now(timezone.utc),
            in_group=caller.in_group,
            pushed=caller.address is not None,
            waiting=tuple(waiting),
            undelivered=tuple(undelivered),
            left_today=sum(question.at > yesterday for question in own),
            waiting_in_all=self.questions.count_waiting(),
        )
