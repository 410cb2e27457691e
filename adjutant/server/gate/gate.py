"""The one gate that every message of every connector passes on its way to Rasa's agent."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, TypeVar

import sqlalchemy as sa
from rasa.core.agent import Agent
from rasa.core.channels.channel import OutputChannel, UserMessage

from adjutant.datafiles import read_yaml
from adjutant.reply import MOST_CHARACTERS, Option, Reply
from adjutant.server.conversations.log import TurnLog
from adjutant.server.gate.limits import BusyError, Queues, RateLimit
from adjutant.server.gate.masking import storable, storable_json
from adjutant.server.gate.storage_faults import StorageFault
from adjutant.server.http import metrics
from adjutant.server.office.desk import Caller, Desk
from adjutant.server.rasa import patches
from adjutant.server.rasa.tracker_store import BoundedTrackerStore
from adjutant.server.replies import JsonObject, data_of, readable
from adjutant.server.settings import ServerSettings

logger = logging.getLogger(__name__)
T = TypeVar("T")
_CONTENT = ("text", "buttons", "quick_replies", "image", "attachment", "elements", "custom")
_WORDING = read_yaml(Path(__file__).parents[1] / "wording.yml")


@dataclass(frozen=True)
class Outcome:
    """`messages` is what any channel can show, and is never empty; `reply` is the turn's REPLY."""

    messages: tuple[JsonObject, ...]
    reply: dict[str, Any]
    turn_id: int | None = None  # None when the turn is not in the log
    reason: str | None = None  # a key of wording.yml, when the gate itself replied
    logged: bool = False  # `reply` is an earlier one, as the log keeps it


def refusal(reason: str, **details: int) -> Outcome:
    metrics.REFUSALS.labels(reason).inc()
    reply = Reply.plain("chat" if reason == "empty" else "error", _WORDING[reason].format(**details))
    return Outcome((readable(reply),), reply.as_json() | {"reason": reason}, reason=reason)


class BufferedOutput(OutputChannel):
    """Keeps a turn's messages back until the turn is stored, so that whatever a user has seen survives a crash."""

    def __init__(self, channel: str, caller: Caller | None = None) -> None:
        self._channel = channel
        self.caller = caller  # from a connector that can also send a later reply
        self.messages: list[JsonObject] = []
        self.turn_id: int | None = None  # told to a connector that gathers a turn in one of these

    def name(self) -> str:
        return self._channel

    async def send_response(self, recipient_id: str, message: JsonObject) -> None:
        self.messages.append({key: message[key] for key in _CONTENT if message.get(key)})


class Gate:
    """Limits, masks and orders each message, has Rasa answer it, and stores the turn before any reply goes out."""

    def __init__(self, settings: ServerSettings, agent: Agent, log: TurnLog, desk: Desk | None = None) -> None:
        self.log = log
        self.desk = desk  # only where a console lets a clerk reply
        self._handle_message = agent.handle_message
        self._store = BoundedTrackerStore(log)
        patches.use_tracker_store(agent, self._store)
        self._timeout = settings.turn_timeout
        self._rates = {True: RateLimit(settings.rest_rate_limit), False: RateLimit(settings.rate_limit)}
        self._queues = Queues(settings.capacity)
        self._locks = patches.take_lock_store(agent)
        self._tasks: set[asyncio.Task[Any]] = set()
        self._last_tasks: set[asyncio.Task[Any]] = set()
        self.closing = False
        self.storage_fault: StorageFault | None = None
        metrics.IN_HAND.set_function(lambda: len(self._queues))

    @property
    def memory_seconds(self) -> float | None:
        """The silence after which a conversation's slots, and so its options, are forgotten. None if they never are."""
        session = self._store.domain.session_config
        forgets = session.are_sessions_enabled() and not session.carry_over_slots
        return session.session_expiration_time * 60 if forgets else None

    async def respond(
        self,
        channel: str,
        sender: str,
        text: str | None,
        metadata: JsonObject | None = None,
        resent_after: int | None = None,
        caller: Caller | None = None,
    ) -> Outcome:
        """Take one message. `channel` is the server's name for the route that it came by, never the caller's.

        A message that may have come before has `resent_after`: the id of the last turn that its sender had seen.
        """
        # Connections that stay open would add turns for ever. An acknowledged webhook is already among the last tasks.
        if self.closing and asyncio.current_task() not in self._last_tasks:
            return refusal("busy")
        conversation = self.log.pseudonym(channel, sender)
        rate = self._rates[channel == "rest"]
        if not rate.allows(conversation):
            return refusal("too_fast", limit=rate.per_minute)
        text = (text or "").strip()
        if len(text) > MOST_CHARACTERS:
            return refusal("too_long", limit=MOST_CHARACTERS)
        if not (text := storable(text).strip()):
            return refusal("empty")
        metadata = storable_json(metadata or {}) | {"channel": channel}
        # A caller that hangs up does not cut its turn short.
        return await asyncio.shield(
            self.background(self._in_order(conversation, channel, text, metadata, resent_after, caller))
        )

    def handler(self, channel: str) -> Callable[[UserMessage], Awaitable[None]]:
        """The `on_new_message` of a Rasa connector."""

        async def on_new_message(message: UserMessage) -> None:
            gathering = message.output_channel if isinstance(message.output_channel, BufferedOutput) else None
            caller = gathering.caller if gathering else None
            outcome = await self.respond(channel, message.sender_id, message.text, message.metadata, caller=caller)
            if gathering:
                gathering.turn_id = outcome.turn_id
            for part in outcome.messages:
                await message.output_channel.send_response(message.sender_id, dict(part))

        return on_new_message

    def background(self, work: Coroutine[Any, Any, T]) -> "asyncio.Task[T]":
        """Start work that a shutdown waits for."""
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task

    def close(self) -> None:
        """Take no more messages but those of the work in hand."""
        self.closing, self._last_tasks = True, set(self._tasks)

    async def drain(self) -> None:
        if self._last_tasks:
            await asyncio.wait(self._last_tasks)

    def storage_failed(self, error: sa.exc.SQLAlchemyError, conversation: str = "") -> StorageFault:
        """Log the cause, and keep it for /health."""
        self.storage_fault = StorageFault.of(error, conversation)
        logger.error("%s", self.storage_fault)
        return self.storage_fault

    async def _in_order(
        self,
        conversation: str,
        channel: str,
        text: str,
        metadata: JsonObject,
        resent_after: int | None,
        caller: Caller | None,
    ) -> Outcome:
        try:
            with metrics.TURN_SECONDS.time():
                async with self._queues.turn(conversation), self._locks.lock(conversation):
                    # Under the lock, since another instance may have had the first copy in hand until now.
                    if resent_after is not None:
                        for turn in await asyncio.to_thread(self.log.answered, conversation, 1):
                            if turn.id > resent_after and turn.text == text:
                                return Outcome(({"text": turn.reply["text"]},), turn.reply, turn.id, logged=True)
                    return await self._turn(conversation, channel, text, metadata, caller)
        except BusyError:
            return refusal("busy")
        except sa.exc.SQLAlchemyError as error:
            return refusal(self.storage_failed(error, conversation).reason)
        except Exception:
            logger.exception("A turn failed.")
            return refusal("failed")

    async def _turn(
        self, conversation: str, channel: str, text: str, metadata: JsonObject, caller: Caller | None
    ) -> Outcome:
        asked = text
        if self.desk and caller:
            step, turn_id = await asyncio.to_thread(
                self.desk.take, conversation, channel, text, caller, self.memory_seconds
            )
            if step.reply:
                return self._stored(channel, Outcome((readable(step.reply),), step.reply.as_json(), turn_id))
            asked = step.ask or text
        outcome, events = await self._ask_rasa(conversation, channel, asked, metadata)
        if self.desk and caller and outcome.reply.get("referral"):
            outcome = _reworded(
                outcome, await asyncio.to_thread(self.desk.offering, conversation, caller, outcome.reply)
            )
        turn_id = await asyncio.to_thread(self.log.append, conversation, channel, text, outcome.reply, events)
        return self._stored(channel, replace(outcome, turn_id=turn_id))

    def _stored(self, channel: str, outcome: Outcome) -> Outcome:
        self.storage_fault = None
        metrics.TURNS.labels(channel, outcome.reply["kind"]).inc()
        return outcome

    async def _ask_rasa(
        self, conversation: str, channel: str, text: str, metadata: JsonObject
    ) -> tuple[Outcome, str | None]:
        """With the tracker's events to keep."""
        output = BufferedOutput(channel)
        # Rasa takes text that begins with a slash as an order to set an intent and slots.
        plain = "／" + text[1:] if text.startswith("/") else text
        message = UserMessage(plain, output, conversation, input_channel=channel, metadata=metadata)
        with self._store.hold(conversation) as held:
            try:
                await asyncio.wait_for(self._handle_message(message), self._timeout)
                # Rasa swallows an action's failure, and goes on as if it had said nothing.
                outcome = _outcome(output.messages) or refusal("failed")
            except asyncio.TimeoutError:
                logger.error("A turn took over %g s (ADJUTANT_TURN_TIMEOUT) and was given up.", self._timeout)
                outcome = refusal("slow")
        # A turn that failed leaves the conversation as it was, so that the user can simply say it again.
        return outcome, None if outcome.reason else held.events


def _reworded(outcome: Outcome, reply: dict[str, Any]) -> Outcome:
    """With another REPLY, also in the message that shows it. A project's further messages stay."""
    shown = readable(Reply.plain(reply["kind"], reply["text"], tuple(Option(**each) for each in reply["options"])))
    return Outcome(tuple(shown if m.get("text") == outcome.reply["text"] else m for m in outcome.messages), reply)


def _outcome(messages: list[JsonObject]) -> Outcome | None:
    shown = tuple(message for message in messages if message and not data_of(message))
    if not shown:
        return None
    if replies := [data for message in messages if (data := data_of(message))]:
        return Outcome(shown, replies[-1])
    # A response from domain.yml has no REPLY of its own.
    text = "\n".join(message["text"] for message in shown if "text" in message)
    options = tuple(Option(b["title"], b["payload"]) for message in shown for b in message.get("buttons", ()))
    return Outcome(shown, Reply.plain("chat", text, options).as_json())
