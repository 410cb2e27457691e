"""Logged turns as their reader should see them."""

from collections import OrderedDict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from datetime import datetime
from typing import Any

from adjutant.server.conversations.log import LoggedTurn, TurnLog
from adjutant.server.conversations.quotations import Quotations

_MOST_CONVERSATIONS = 1000  # whose options are held in memory at once
_PAYLOAD_MARKS = ("#", "/")  # the assistant's own, and a Rasa intent's


def titled(
    turns: Iterable[LoggedTurn], offer_before: Callable[[LoggedTurn], dict[str, Any]] = lambda _: {}
) -> Iterator[LoggedTurn]:
    """The turns, with the title of the option chosen in place of its payload.

    `offer_before` gives the reply that a turn chose from, where that is not among the latest turns.
    """
    offered: OrderedDict[str, dict[str, str]] = OrderedDict()
    for turn in turns:
        titles = offered.get(turn.conversation)
        if titles is None:
            titles = _titles(offer_before(turn)) if turn.text.startswith(_PAYLOAD_MARKS) else {}
        yield replace(turn, text=titles[turn.text]) if turn.text in titles else turn
        if turn.sets_options:
            offered[turn.conversation] = _titles(turn.reply)
            offered.move_to_end(turn.conversation)
            if len(offered) > _MOST_CONVERSATIONS:
                offered.popitem(last=False)


def _titles(reply: dict[str, Any]) -> dict[str, str]:
    return {option["payload"]: option["title"] for option in reply.get("options", ())}


def transcript(log: TurnLog, quotations: Quotations, since: datetime) -> Iterator[LoggedTurn]:
    """Everyone's turns from a moment in UTC on, in the same memory however many they are. It blocks."""

    def offer_before(turn: LoggedTurn) -> dict[str, Any]:
        offer = log.on_offer(turn.conversation, before=turn.id)
        return quotations.reply(offer.reply) if offer else {}

    return titled(quotations.shown(log.since(since)), offer_before)


def turn_json(turn: LoggedTurn) -> dict[str, Any]:
    return {"id": turn.id, "at": turn.at, "text": turn.text, "reply": turn.reply, "helpful": turn.helpful}
