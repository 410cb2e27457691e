"""The regulations assistant's three acts, through a running Rasa."""

QUESTION = "新兵的婚假有幾天"


def test_a_doubtfully_heard_question_is_confirmed_and_then_treated_as_typed(server):
    typed = server.say(QUESTION)
    asked = server.say(QUESTION, "doubted", {"asr_confidence": 0.4})
    assert asked["kind"] == "clarify"
    assert QUESTION in asked["text"] and asked["text"] != typed["text"]
    assert server.say("對", "doubted")["text"] == typed["text"]


def test_a_doubtful_word_counts_only_within_an_entity(server):
    typed = server.say(QUESTION)["text"]
    assert server.say(QUESTION, metadata={"asr_words": [{"text": "的", "confidence": 0.4}]})["text"] == typed
    doubted = server.say(QUESTION, metadata={"asr_words": [{"text": "新兵", "confidence": 0.4}]})
    assert doubted["kind"] == "clarify" and doubted["text"] != typed


def test_a_missing_subject_is_asked_for(server):
    assert server.say("要幾天")["kind"] == "clarify"
