"""The SVM's intent, set against the values that the message turned out to hold."""

from collections.abc import Mapping

from railway.journey import QUESTIONS
from railway.reading.mentions import Mention

_REPLIES = ("affirm", "deny")
_SURELY_OFF_TOPIC = 0.6


def settle_intent(ranking: Mapping[str, float], mentions: list[Mention]) -> tuple[str, float, list[Mention]]:
    """The intent, its confidence, and the mentions that count."""
    intent = max(ranking, key=ranking.__getitem__, default="out_of_scope")
    confidence = ranking.get(intent, 1.0)
    values = [mention for mention in mentions if mention.name not in _REPLIES]
    if mentions and not values and (intent not in (*QUESTIONS, "thanks") or confidence < _SURELY_OFF_TOPIC):
        return mentions[0].name, 1.0, mentions
    if intent == "out_of_scope" and confidence >= _SURELY_OFF_TOPIC:
        # 台北明天會下雨嗎 must not change the journey.
        return intent, confidence, []
    names = {mention.name for mention in values}
    if intent == "ask_train_type" and "order_number" in names:
        return intent, confidence, [mention for mention in mentions if mention.name != "train_type"]
    # Giving a journey, asking for its trains and asking whether any is of some type all come to a list of trains.
    alike = ("ask_timetable", "ask_train_type") if "train_type" in names else ("ask_timetable",)
    if intent in alike and values:
        return "ask_timetable", min(sum(ranking.get(name, 0.0) for name in (*alike, "inform")), 1.0), mentions
    if intent not in QUESTIONS and values:
        return "inform", confidence, mentions
    # A statement in which no value was found has not been understood.
    return "out_of_scope" if intent == "inform" else intent, confidence, mentions
