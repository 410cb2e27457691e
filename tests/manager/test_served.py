"""The regulations assistant's three acts, through a running Rasa."""

import uuid

import pytest

from tests.spoken import spoken

QUESTION = "新兵的婚假有幾天"


def confirms(reply):
    return [option["title"] for option in reply["options"]] == ["對", "不是"]


def test_a_doubtfully_heard_question_is_confirmed_and_then_treated_as_typed(server):
    typed, sender = server.say(QUESTION), uuid.uuid4().hex
    asked = server.say(QUESTION, sender, {"asr_confidence": 0.4})
    assert asked["kind"] == "clarify"
    assert QUESTION in asked["text"] and asked["text"] != typed["text"]
    assert server.say("對", sender)["text"] == typed["text"]


def test_a_doubtful_word_counts_only_within_the_subject(server):
    typed = server.say(QUESTION)["text"]
    assert server.say(QUESTION, metadata={"asr_words": [{"text": "的", "confidence": 0.4}]})["text"] == typed
    doubted = server.say(QUESTION, metadata={"asr_words": [{"text": "新兵", "confidence": 0.4}]})
    assert doubted["kind"] == "clarify" and doubted["text"] != typed


@pytest.mark.parametrize(
    ("text", "doubted", "confirmed"),
    [
        ("嗯，我想問一下，那個婚假有幾天啊？", ["嗯，", "問一下", "那個", "啊？"], False),
        ("婚假呢？", ["呢？"], False),
        ("軍官婚假幾天？", ["婚"], True),
        ("請問，請假要跟誰說？", [0], False),
        ("請問，請假要跟誰說？", [3], True),
        ("我的手機是0912，345，678，婚假有幾天？", ["345"], False),
        ("我的手機是0912，345，678，婚假有幾天？", ["婚"], True),
        # The entity model knows no such thing.
        ("可以帶吹風機嗎？", ["吹"], True),
        ("我不想活了。", ["不想活"], False),
    ],
)
def test_the_recognisers_words_decide_what_is_confirmed(server, text, doubted, confirmed):
    assert confirms(server.say(text, metadata=spoken(text, doubted))) is confirmed


@pytest.mark.parametrize("yes", ["對。", "嗯。", "對啊！"])
@pytest.mark.parametrize("confidence", [0.3, 0.55])
def test_a_spoken_yes_need_not_be_clear(server, yes, confidence):
    sender, text = uuid.uuid4().hex, "軍官婚假幾天？"
    assert confirms(server.say(text, sender, spoken(text, ["婚假"])))
    reply = server.say(yes, sender, spoken(yes, clear=confidence))
    assert (reply["kind"], reply["question"]) == ("answer", text)
    assert server.say("不是這個。", sender, spoken("不是這個。", clear=confidence))["rejected"]


def test_a_missing_subject_is_asked_for(server):
    assert server.say("要幾天")["kind"] == "clarify"
