"""Taking one turn of a conversation whose lock is held, and storing it."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta

import sqlalchemy as sa
from rasa.core.agent import Agent
from rasa.shared.core.trackers import DialogueStateTracker

from adjutant.dialogue.care import Care
from adjutant.dialogue.memory import PAYLOAD
from adjutant.dialogue.parts import Parts
from adjutant.reply import Reply
from adjutant.server.conversations import reminders
from adjutant.server.conversations.log import LoggedTurn, TurnLog
from adjutant.server.gate.masking import hide, is_masked_from, mask
from adjutant.server.gate.offers import Offers
from adjutant.server.gate.outcome import BufferedOutput, Outcome, refusal
from adjutant.server.gate.spoken import as_form_answer, is_heard, storable_metadata
from adjutant.server.gate.unmasked import UnmaskedSlots
from adjutant.server.http import metrics
from adjutant.server.office.desk import Caller, Desk
from adjutant.server.rasa.answers import answer_intents
from adjutant.server.rasa.tracker_store import BoundedTrackerStore, end_turn
from adjutant.server.rasa.turns import RasaTurns, Taken, Work
from adjutant.server.replies import JsonObject
from adjutant.server.settings import ServerSettings, listed_in_config

# Their users fetch what is in the log, so nothing is pushed to them, and no address is kept.
_FETCHING = ("web", "rest")


@dataclass(frozen=True)
class Said:
    """A user's message that is within the limits, and not yet masked."""

    conversation: str
    channel: str
    sender: str = field(repr=False)
    text: str = field(repr=False)
    metadata: JsonObject = field(repr=False)
    caller: Caller | None
    resent_after: int | None


@dataclass(frozen=True)
class _Ended:
    """A turn that is ready to be stored."""

    tracker: DialogueStateTracker
    taken: Taken
    outcome: Outcome
    address: str | None  # the channel's own id of the user
    values: list[str]  # of the unmasked slots


class Turns:
    """Has the desk or Rasa answer, and writes the turn, the tracker and the reminders in one transaction."""

    def __init__(self, settings: ServerSettings, agent: Agent, log: TurnLog, desk: Desk | None) -> None:
        self.domain = domain = agent.domain
        self.reminders = reminders.Reminders(log)
        self._log = log
        self._desk = desk
        self._keeps_addresses = settings.enable_api
        self._parts, self._care = Parts(settings.data / "lexicon"), Care(settings.data / "care.yml")
        slots = listed_in_config(settings, "unmasked_slots", [slot.name for slot in domain.slots])
        self._unmasked = UnmaskedSlots(slots, domain)
        self._store = BoundedTrackerStore(log, sealing=bool(slots))
        while_paused = listed_in_config(settings, "intents_while_paused", domain.intents)
        self.rasa = RasaTurns(agent, self._store, settings.turn_timeout, while_paused)

    @property
    def memory_seconds(self) -> float | None:
        """The silence after which a conversation's slots, and so its options, are forgotten. None if they never are."""
        session = self.domain.session_config
        forgets = session.are_sessions_enabled() and not session.carry_over_slots
        return session.session_expiration_time * 60 if forgets else None

    async def tracker(self, conversation: str) -> DialogueStateTracker:
        return self._store.read(conversation, await asyncio.to_thread(self._log.tracker, conversation))

    async def answer(self, said: Said) -> Outcome:
        if repeated := await self._answered_before(said):
            return repeated
        conversation = said.conversation
        stored, last = await asyncio.to_thread(self._log.before_a_turn, conversation)
        tracker = self._store.read(conversation, stored)
        asked, paused = self.rasa.asked_slot(tracker), self.rasa.is_paused(tracker)
        personal = self._asks_personal(tracker)
        offers = Offers(last.reply, tracker, self._is_forgotten(last)) if last else None
        heard = is_heard(said.metadata)
        meant = as_form_answer(said.text, personal) if heard and asked else said.text
        payload = offers.chosen(meant, said.channel, self._parts, asked, personal, heard) if offers else None
        masked = mask(said.text)
        text = payload or _plain(meant if personal else masked[: len(meant)], heard)
        shown = None if payload else _plain(masked, heard)
        if self._desk and said.caller and not paused:
            to_desk = mask(payload) if payload else _plain(masked, heard) if heard else masked
            step, turn_id = await asyncio.to_thread(
                self._desk.take, conversation, said.channel, to_desk, said.caller, self.memory_seconds
            )
            if step.reply:
                return _counted(said.channel, replace(Outcome.of(step.reply), turn_id=turn_id, text=masked))
            if step.ask:
                text, shown = _plain(step.ask), None

        metadata = storable_metadata(said.metadata, said.text, shown) | {"channel": said.channel}
        ended = await self._take(self.rasa.message(text, metadata), tracker, said.channel, bool(payload))
        outcome = await self._completed(ended, said, last)
        if personal and not payload and tracker.latest_message.intent_name in answer_intents(asked):
            # An answer in which no entity was found fills no slot, and is as personal as one that does.
            ended = replace(ended, values=self._unmasked.values(tracker.events, [*ended.values, said.text]))
            outcome = outcome.adding(entities=[])
        # A failed turn may not have got as far as the slot, and then nothing tells which words were the value.
        masked = "*" * len(masked) if personal and outcome.reason and not payload else masked
        logged = hide(masked, [value for value in ended.values if personal or len(value) > 1], said.text)
        address = None if said.channel in _FETCHING else said.sender
        return await self._store_turn(replace(ended, outcome=outcome, address=address), said.channel, logged)

    async def unasked(
        self,
        conversation: str,
        cause: str,
        work: Work,
        address: str | None = None,
        also: Callable[[sa.engine.Connection], None] | None = None,
    ) -> tuple[Outcome, str | None]:
        """A turn that no message began, with the address to push it to. One that fails is not stored."""
        tracker, channel = await self.tracker(conversation), channel_of(conversation)
        ended = await self._take(work, tracker, channel, offered=False, asked=False)
        if ended.outcome.reason:
            return ended.outcome, None
        outcome, address = ended.outcome.whole().adding(unasked=cause), address or ended.address
        return await self._store_turn(replace(ended, outcome=outcome, address=address), channel, "", also), address

    async def _answered_before(self, said: Said) -> Outcome | None:
        """Read under the lock, since another instance may have had the first copy in hand until now."""
        if said.resent_after is not None:
            for turn in await asyncio.to_thread(self._log.answered, said.conversation, 1):
                if turn.id > said.resent_after and is_masked_from(turn.text, said.text):
                    return Outcome(({"text": turn.reply["text"]},), turn.reply, turn.id, logged=True, text=turn.text)
        return None

    def _asks_personal(self, tracker: DialogueStateTracker) -> bool:
        asked = self.rasa.asked_slot(tracker)
        return asked is not None and asked.name in self._unmasked.names

    def _is_forgotten(self, turn: LoggedTurn) -> bool:
        return bool(self.memory_seconds and turn.at < datetime.utcnow() - timedelta(seconds=self.memory_seconds))

    async def _take(
        self, work: Work, tracker: DialogueStateTracker, channel: str, offered: bool, asked: bool = True
    ) -> _Ended:
        output, notes = BufferedOutput(channel), self._store.notes_in(tracker)
        taken = await self.rasa.take(work, tracker, output, offered)
        outcome = Outcome.of_messages(output.messages)
        if taken.slow:
            outcome = refusal("slow")
        elif not outcome.messages and (taken.failed or (asked and not taken.acted)):
            outcome = refusal("failed")
        elif tracker.is_paused():
            outcome = outcome.adding(paused=True)
        elif self._asks_personal(tracker):
            outcome = outcome.adding(personal=True)
        values = self._unmasked.values(tracker.events, notes.get("values", ()))
        return _Ended(tracker, taken, outcome, notes.get("address"), values)

    async def _completed(self, ended: _Ended, said: Said, last: LoggedTurn | None) -> Outcome:
        """With what the gate and the desk have to add to Rasa's reply."""
        outcome = ended.outcome
        if outcome.reply.get("paused") and not outcome.messages:
            # Whoever the conversation was handed to may not be reading, and someone in distress cannot wait.
            if concern := self._care.concern(said.text):
                outcome = Outcome.of(Reply.plain("chat", concern.message)).adding(paused=True)
            return outcome.adding(options=last.reply.get("options", []) if last else [])
        if self._desk and said.caller and outcome.reply.get("referral"):
            offering = await asyncio.to_thread(self._desk.offering, said.conversation, said.caller, outcome.reply)
            outcome = outcome.reworded(offering)
        return outcome.whole()

    async def _store_turn(
        self, ended: _Ended, channel: str, text: str, also: Callable[[sa.engine.Connection], None] | None = None
    ) -> Outcome:
        tracker, outcome, conversation = ended.tracker, ended.outcome, ended.tracker.sender_id
        reply = self._unmasked.masked_reply(outcome.reply, ended.values)
        stored, orders = None, []
        # A turn that failed leaves the conversation as it was, so that the user can simply say it again.
        if not outcome.reason:
            end_turn(tracker)
            notes = {"values": ended.values, "address": self._keeps_addresses and ended.address}
            stored = self._store.written(tracker, {name: note for name, note in notes.items() if note})
            orders = [event for event in ended.taken.events if type(event) in reminders.CANCELS_BY]

        def with_the_turn(connection: sa.engine.Connection, turn_id: int) -> None:
            if also:
                also(connection)
            self.reminders.apply(connection, turn_id, conversation, ended.address, orders)

        turn_id = await asyncio.to_thread(self._log.append, conversation, channel, text, reply, stored, with_the_turn)
        return _counted(channel, replace(outcome, turn_id=turn_id, text=text, reminding=bool(orders)))


def channel_of(conversation: str) -> str:
    return conversation.rpartition("-")[0]


def _plain(text: str, heard: bool = False) -> str:
    """Rasa takes text that begins with a slash as an order to set an intent and slots. Nobody says a payload either."""
    if heard and PAYLOAD.fullmatch(text):
        return "＃" + text[1:]
    return "／" + text[1:] if text.startswith("/") else text


def _counted(channel: str, outcome: Outcome) -> Outcome:
    metrics.TURNS.labels(channel, outcome.reply["kind"]).inc()
    return outcome
