"""The SVM's intent, set against the values that the message turned out to hold."""

from collections.abc import Mapping
from dataclasses import replace

from adjutant.text.normalise import fold
from railway.journey import QUESTIONS
from railway.reading.mentions import Mention
from railway.search import COMPARED, MEASURES
from railway.wording import pattern

_REPLIES = ("affirm", "deny")
_ABOUT_TRAINS = ("ask_timetable", "ask_train_type", "ask_trip_time")
_OF_A_FARE = {"origin", "destination", "return_trip", "ticket_class", "party"}
_SURELY_OFF_TOPIC = 0.6
_LIKELY = 0.5
_FILLER = pattern("filler")


def only_sets_a_time(text: str, mentions: list[Mention]) -> bool:
    """Then it asks nothing new, though the SVM takes the 小時 of 再晚個一小時好了 for a question about the ride."""
    times = [mention for mention in mentions if mention.name.endswith(("_date", "_hour"))]
    rest = "".join(c for place, c in enumerate(text) if not any(time.start <= place < time.end for time in times))
    return bool(times) and not _FILLER.sub("", fold(rest))


def settle_intent(ranking: Mapping[str, float], mentions: list[Mention]) -> tuple[str, float, list[Mention]]:
    """The intent, its confidence, and the mentions that count."""
    intent, confidence, read = _settled(ranking, [mention for mention in mentions if mention.name != "unread"])
    unread = [replace(mention, name="uncovered") for mention in mentions if mention.name == "unread"]
    # A fare does not depend on the hour, so what was not read matters only to an answer about trains.
    empty_statement = intent == "out_of_scope" and _best(ranking) == "inform"
    if unread and (intent in (*_ABOUT_TRAINS, "inform") or empty_statement):
        return "inform" if empty_statement else intent, confidence, read + unread
    return intent, confidence, read


def _best(ranking: Mapping[str, float]) -> str:
    return max(ranking, key=ranking.__getitem__, default="out_of_scope")


def _settled(ranking: Mapping[str, float], mentions: list[Mention]) -> tuple[str, float, list[Mention]]:
    intent = _best(ranking)
    confidence = ranking.get(intent, 1.0)
    values = {mention.name: mention.value for mention in mentions if mention.name not in _REPLIES}
    if mentions and not values and (intent not in (*QUESTIONS, "thanks") or confidence < _SURELY_OFF_TOPIC):
        return mentions[0].name, 1.0, mentions
    if intent == "out_of_scope" and confidence >= _SURELY_OFF_TOPIC:
        # 台北明天會下雨嗎 must not change the journey.
        return intent, confidence, []
    if values.get("ticket_class") == "cheapest" or ("party" in values and values.keys() <= {"party", "ticket_class"}):
        return "ask_fare", 1.0, mentions
    unasked = intent not in QUESTIONS or confidence < _LIKELY
    if unasked and "ticket_class" in values and values.keys() <= _OF_A_FARE:
        # A class with no day or hour bears on nothing but the fare.
        return "ask_fare", 1.0, mentions
    if values.get("order_number") in MEASURES and (intent in _ABOUT_TRAINS or confidence < _LIKELY):
        # Whichever of these is asked about the fastest train, the answer is that train, with its time.
        told_anyway = intent == "ask_trip_time" and values["order_number"] in COMPARED
        intent, confidence = intent if intent in _ABOUT_TRAINS and not told_anyway else "ask_timetable", 1.0
    if intent == "ask_train_type" and "order_number" in values:
        asked_about = values["order_number"] not in MEASURES
        return intent, confidence, [m for m in mentions if not (asked_about and m.name == "train_type")]
    # Giving a journey, asking for its trains and asking whether any is of some type all come to a list of trains.
    alike = ("ask_timetable", "ask_train_type") if "train_type" in values else ("ask_timetable",)
    if intent in alike and values:
        summed = min(sum(ranking.get(name, 0.0) for name in (*alike, "inform")), 1.0)
        return "ask_timetable", max(summed, confidence), mentions
    if intent not in QUESTIONS and values:
        return "inform", confidence, mentions
    # A statement in which no value was found has not been understood, and a mere guess at a yes settles nothing.
    guess = intent in _REPLIES and confidence < _LIKELY
    return "out_of_scope" if intent == "inform" else intent, 0.0 if guess else confidence, mentions
