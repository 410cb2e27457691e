"""Carrying out the act that the policy chose."""

from collections.abc import Mapping
from typing import Any

from adjutant.dialogue.manager.register import register_slot
from adjutant.reply import Reply
from railway.answers import Outcome, options
from railway.clock import now
from railway.journey import ATTRIBUTES, QUESTIONS, Journey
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


def perform(act: str, slots: Mapping[str, Any], message: Mapping[str, Any]) -> Outcome:
    """`message` is the traveller's last, as parsed."""
    verb, _, subject = act.removeprefix("action_").partition("_")
    if verb == "answer":
        network = load_network()
        outcome = answer_trip(subject, slots, network, now())
        return outcome.with_text(outcome.reply.text, network.notice)
    if verb == "request":
        return Outcome(
            Reply.plain(
                "clarify",
                _about_leg(subject, slots) + WORDING["ask"][subject],
                options(WORDING["suggestions"].get(subject, [])),
            )
        )
    if verb == "confirm":
        text = _about_leg(subject, slots) + _confirmation(subject, slots)
        return Outcome(Reply.plain("clarify", text, options([say("accept"), say("reject")])))
    if verb == "decline":
        entity = next(entity for entity in message["entities"] if entity["entity"] == "uncovered")
        text, stations = message["text"][entity["start"] : entity["end"]], "、".join(load_network().stations)
        key = "no_station" if entity["value"] == "station" else "no_reading"
        return Outcome(Reply.plain("no_answer", say(key, text=text, stations=stations)))
    if subject == "close":
        return Outcome(Reply.plain("chat", say(subject)))
    return Outcome(Reply.plain("chat", say(subject), options(WORDING["starters"])))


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
