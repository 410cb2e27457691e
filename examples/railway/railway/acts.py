"""Carrying out the act that the policy chose."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from adjutant.dialogue.manager.register import register_slot
from adjutant.reply import Kind, Option, Reply
from railway.answers import Outcome
from railway.clock import now
from railway.journey import ATTRIBUTES, QUESTIONS, Journey
from railway.offers import Offers
from railway.phrases import attribute_text
from railway.sources import load_network
from railway.trip import OF_A_LEG, Trip
from railway.trip_answers import answer_trip, leg_label
from railway.wording import WORDING, say

ACTS = (
    *(f"action_answer_{question.removeprefix('ask_')}" for question in QUESTIONS),
    # Rasa keeps the prefix action_ask_ for forms.
    *(f"action_request_{name}" for name in (*ATTRIBUTES, "question", "change")),
    *(f"action_confirm_{name}" for name in (*ATTRIBUTES, "question", "journey")),
    "action_say_greeting",
    "action_say_help",
    "action_say_close",
    "action_decline",
)
_BUTTONS = {"date": "days", "hour": "hours"}


def perform(act: str, slots: Mapping[str, Any], message: Mapping[str, Any]) -> Outcome:
    """`message` is the traveller's last, as parsed."""
    verb, _, subject = act.removeprefix("action_").partition("_")
    offers = Offers(load_network(), now())
    if verb == "answer":
        return _answer(subject, slots, offers)
    if verb == "request":
        text = _about_leg(subject, slots) + WORDING["ask"][subject]
        if subject == "change":
            return _reply("clarify", text + _examples("example", offers.buttons("changes", slots)[:2]))
        name = _BUTTONS.get(subject.partition("_")[2], subject)
        return _reply("clarify", text + offers.coverage() * (name == "days"), offers.buttons(name, slots, subject))
    if verb == "confirm":
        text = _about_leg(subject, slots) + _confirmation(subject, slots)
        return _reply("clarify", text, [say("accept"), say("reject")])
    if verb == "decline":
        return _decline(slots, message, offers)
    if subject == "close":
        return _reply("chat", say(subject))
    starters = offers.starters()
    text = say(subject, topics=offers.topics()) + offers.coverage()
    return _reply("chat", text + _examples("may_ask", starters[:1] if subject == "help" else []), starters)


def _answer(question: str, slots: Mapping[str, Any], offers: Offers) -> Outcome:
    outcome = answer_trip(question, slots, offers.network, offers.now)
    after = {**slots, **outcome.slots}
    more = _examples("more", offers.buttons("pages", after)) if outcome.more else ""
    reply = replace(outcome.reply, options=_options(offers.buttons(outcome.offers, after)))
    return replace(outcome, reply=reply).with_text(reply.text, more, offers.network.notice)


def _decline(slots: Mapping[str, Any], message: Mapping[str, Any], offers: Offers) -> Outcome:
    entity = next(entity for entity in message["entities"] if entity["entity"] == "uncovered")
    text = message["text"][entity["start"] : entity["end"]]
    if entity["value"] == "station":
        return _reply("no_answer", say("no_station", text=text, stations="、".join(offers.network.stations)))
    journey = Journey.of(slots)
    # Buttons that finish the enquiry are of use only when nothing else is missing from it.
    name = "days" if not journey.day else "picks" if entity["value"] == "condition" else "unread_time"
    buttons = offers.buttons(name, slots) if journey.origin and journey.destination else []
    return _reply("no_answer", say("no_reading" if entity["value"] == "time" else "no_condition", text=text), buttons)


def _reply(kind: Kind, text: str, buttons: Sequence[str] = ()) -> Outcome:
    return Outcome(Reply.plain(kind, text, _options(buttons)))


def _options(titles: Sequence[str]) -> tuple[Option, ...]:
    return tuple(Option(title, title) for title in titles)


def _examples(key: str, messages: Sequence[str]) -> str:
    return say(key, examples=say("or").join(map(WORDING["quoted"].format, messages))) if messages else ""


def _about_leg(subject: str, slots: Mapping[str, Any]) -> str:
    return leg_label(Trip.of(slots)) if subject in (*OF_A_LEG, "journey") else ""


def _confirmation(subject: str, slots: Mapping[str, Any]) -> str:
    journey = Journey.of(slots)
    if subject in ATTRIBUTES:
        return say("confirm", what=attribute_text(subject, getattr(journey, subject)))
    question = next((name for name in QUESTIONS if slots.get(register_slot(name))), QUESTIONS[0])
    given = [attribute_text(name, value) for name in ATTRIBUTES if (value := getattr(journey, name))]
    key = f"confirm_{subject}" if given else "confirm_question"
    return say(key, question=WORDING["questions"][question], what="，".join(given))
