"""The one gate that every message of every connector passes on its way to Rasa's agent."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine
from functools import partial
from typing import Any, TypeVar

import sqlalchemy as sa
from rasa.core.agent import Agent
from rasa.core.channels.channel import UserMessage

from adjutant.reply import MOST_CHARACTERS
from adjutant.server.conversations.log import TurnLog
from adjutant.server.gate.limits import BusyError, Queues, RateLimit
from adjutant.server.gate.masking import encodable
from adjutant.server.gate.outcome import BufferedOutput, Outcome, refusal
from adjutant.server.gate.storage_faults import StorageFault
from adjutant.server.gate.turns import Said, Turns
from adjutant.server.http import metrics
from adjutant.server.office.desk import Caller, Desk
from adjutant.server.rasa import patches
from adjutant.server.replies import JsonObject
from adjutant.server.settings import ServerSettings
from adjutant.server.speech.listener import Listener

logger = logging.getLogger(__name__)
T = TypeVar("T")


class Gate:
    """Limits, masks and orders each message, has Rasa answer it, and stores the turn before any reply goes out."""

    def __init__(self, settings: ServerSettings, agent: Agent, log: TurnLog, desk: Desk | None = None) -> None:
        self.log = log
        self.desk = desk  # only where a console lets a clerk reply
        self.listener: Listener | None = None  # only under `adjutant serve` with ADJUTANT_SPEECH=on
        self.turns = Turns(settings, agent, log, desk)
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
        return self.turns.memory_seconds

    async def is_paused(self, channel: str, sender: str) -> bool:
        return self.turns.rasa.is_paused(await self.turns.tracker(self.log.pseudonym(channel, sender)))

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
        if not (text := encodable(text).strip()):
            return refusal("empty")
        said = Said(conversation, channel, sender, text, metadata or {}, caller, resent_after)
        # A caller that hangs up does not cut its turn short.
        return await asyncio.shield(self.background(self.in_order(conversation, partial(self.turns.answer, said))))

    def handler(self, channel: str) -> Callable[[UserMessage], Awaitable[None]]:
        """The `on_new_message` of a Rasa connector."""

        async def on_new_message(message: UserMessage) -> None:
            gathering = message.output_channel if isinstance(message.output_channel, BufferedOutput) else None
            caller = gathering.caller if gathering else None
            outcome = await self.respond(channel, message.sender_id, message.text, message.metadata, caller=caller)
            if gathering:
                gathering.turn_id, gathering.logged = outcome.turn_id, outcome.text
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

    async def in_order(self, conversation: str, turn: Callable[[], Awaitable[T]]) -> T | Outcome:
        """Take a turn while no instance takes another of this conversation. A fault becomes a refusal."""
        try:
            with metrics.TURN_SECONDS.time():
                async with self._queues.turn(conversation), self._locks.lock(conversation):
                    outcome = await turn()
        except BusyError:
            return refusal("busy")
        except sa.exc.SQLAlchemyError as error:
            return refusal(self.storage_failed(error, conversation).reason)
        except Exception:
            logger.exception("A turn failed.")
            return refusal("failed")
        self.storage_fault = None
        return outcome
