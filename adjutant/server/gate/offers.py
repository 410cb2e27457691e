"""Telling whether a message chooses an option that its sender has just been offered.

Only so can a payload such as /book{"day": "一"} reach Rasa, which takes it as an order to set an intent and entities.
"""

import json
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from rasa.shared.core.events import BotUttered
from rasa.shared.core.slots import CategoricalSlot, FloatSlot, Slot
from rasa.shared.core.trackers import DialogueStateTracker

from adjutant.dialogue.memory import PAYLOAD
from adjutant.dialogue.parts import Parts
from adjutant.server.gate.masking import is_masked_from
from adjutant.server.gate.outcome import buttons_of
from adjutant.server.replies import JsonObject
from adjutant.text.terms import squeeze

# These leave it to the page or the program how options are shown, so the user may have seen no numbers.
_UNNUMBERED = ("web", "rest", "socketio")


@dataclass(frozen=True)
class _Offer:
    title: str
    payload: str
    as_logged: str  # the payload, which a page that was reloaded has in this form
    role: str | None


class Offers:
    """The options of the last reply in the log, which every instance reads alike."""

    def __init__(self, reply: JsonObject, tracker: DialogueStateTracker, forgotten: bool) -> None:
        """When the conversation is `forgotten`, so is what the options meant, unless a payload itself says it."""
        self._reply = reply
        self._forgotten = forgotten
        self._offers = _unmasked(reply.get("options") or (), tracker)

    def chosen(
        self, text: str, channel: str, parts: Parts, asked: Slot | None, personal: bool, heard: bool = False
    ) -> str | None:
        """The payload. `asked` is the slot that a form asks for, and `personal` whether that is an unmasked one.

        What is `heard` taps nothing, and has the recogniser's punctuation and numerals, which a title need not share.
        """
        tapped = next((o for o in self._offers if text in (o.payload.strip(), o.as_logged.strip())), None)
        if tapped and not heard:
            return tapped.payload
        form = squeeze if heard and squeeze(text) else str.split
        titled = [offer for offer in self._offers if form(offer.title) == form(text)]
        if len({offer.payload for offer in titled}) != 1:
            number = _number(text, parts, asked is not None)
            # No one's phone or ID number is as short as an option's.
            literal = asked and text.isdecimal() and not personal and _wants_a_number(asked, self._offers)
            titled = self._numbered(number, channel) if number and not literal else []
        return next((o.payload for o in titled if o.payload.startswith("/") or not self._forgotten), None)

    def _numbered(self, number: int, channel: str) -> list[_Offer]:
        # Web chat has controls of its own in the place of these.
        listed = [offer for offer in self._offers if not (channel == "web" and offer.role in ("reject", "whole"))]
        # An action that makes a REPLY reads numbers itself: it may have asked for an hour.
        plain = channel not in _UNNUMBERED or self._reply["kind"] == "chat" or self._reply.get("afterword")
        return [offer for offer in listed[number - 1 : number] if plain or offer.payload.startswith("/")]


def _number(text: str, parts: Parts, in_form: bool) -> int | None:
    """In a form, 三 may be Wednesday, so only digits count there."""
    bare = unicodedata.normalize("NFKC", text).rstrip(".。、)")
    if bare.isdecimal() and len(bare) <= 2:
        return int(bare)
    return None if in_form and len(bare) == 1 else parts.option_number(text)


def _wants_a_number(slot: Slot, offers: Sequence[_Offer]) -> bool:
    """Options that are the slot's possible values show what kind it takes. Without any, it may take a number."""
    values = [value for offer in offers for value in _values_for(slot, offer.payload)]
    values += slot.values if isinstance(slot, CategoricalSlot) else []
    numbers = (str(value).isdecimal() or isinstance(value, float) for value in values)
    closed = {mapping["type"] for mapping in slot.mappings} <= {"from_intent", "from_trigger_intent"}
    return isinstance(slot, FloatSlot) or any(numbers) or not (values or closed)


def _values_for(slot: Slot, payload: str) -> list[Any]:
    """What choosing this payload would put into the slot."""
    if not payload.startswith("/"):
        return [] if PAYLOAD.fullmatch(payload) else [payload]
    intent, brace, rest = payload[1:].partition("{")
    try:
        entities = json.loads(brace + rest) if brace else {}
    except ValueError:
        return []
    values = []
    for mapping in slot.mappings:
        intents = mapping.get("intent") or [intent]
        if mapping["type"] == "from_intent" and intent in ([intents] if isinstance(intents, str) else intents):
            values.append(mapping["value"])
        elif (entity := mapping.get("entity", slot.name)) in entities:
            values.append(entities[entity])
    return values


def _unmasked(options: Sequence[JsonObject], tracker: DialogueStateTracker) -> list[_Offer]:
    """An option that repeats a personal value is masked in the log, and whole in the tracker."""
    said = [button for e in tracker.events if isinstance(e, BotUttered) for button in buttons_of(e.data)]
    buttons = [(str(button.get("title", "")), str(button.get("payload", ""))) for button in said]
    offers = []
    # From the end, since two options may be masked alike, and older ones stand before them.
    for option in reversed(options):
        logged = whole = option["title"], option["payload"]
        if "*" in "".join(logged):
            whole = next((b for b in reversed(buttons) if all(map(is_masked_from, logged, b))), logged)
            buttons = buttons[: len(buttons) - 1 - buttons[::-1].index(whole)] if whole in buttons else buttons
        offers.append(_Offer(*whole, option["payload"], option.get("role")))
    return offers[::-1]
