"""Passing the web chat's messages to the gate, each once however often a bad connection sends it."""

import asyncio
from typing import Any

from pydantic import BaseModel, StrictStr

from adjutant.reply import MOST_CHARACTERS
from adjutant.server.context import Context
from adjutant.server.gate import Outcome
from adjutant.server.masking import storable
from adjutant.server.webchat.transcript import turn_json

CHANNEL = "web"


class Message(BaseModel):
    text: StrictStr
    after: int = 0  # the last turn that the page had seen when it first sent this
    again: bool = False  # the page cannot tell whether it arrived


def outcome_json(outcome: Outcome, text: str | None = None) -> dict[str, Any]:
    return {"id": outcome.turn_id, "text": text, "reply": outcome.reply, "helpful": None}


class Messages:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._in_hand: dict[tuple[str, int, str], asyncio.Task[Outcome]] = {}

    async def take(self, token: str, message: Message) -> dict[str, Any]:
        """The turn that the message led to."""
        gate, log = self._context.gate, self._context.log
        stored = storable(message.text.strip()[:MOST_CHARACTERS]).strip()
        key = (token, message.after, message.text)
        if message.again and key not in self._in_hand:
            for turn in await asyncio.to_thread(log.history, log.pseudonym(CHANNEL, token), 1):
                if turn.id > message.after and turn.text == stored and turn.reply["kind"] != "error":
                    return turn_json(turn)
        if key not in self._in_hand:
            self._in_hand[key] = gate.background(gate.respond(CHANNEL, token, message.text))
            self._in_hand[key].add_done_callback(lambda _: self._in_hand.pop(key))
        outcome = await asyncio.shield(self._in_hand[key])
        return outcome_json(outcome, stored if outcome.turn_id else None)
