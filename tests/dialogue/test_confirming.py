"""The exchange that follows a doubtfully heard message."""

import json

import pytest

from adjutant.dialogue.memory import Memory
from tests.dialogue.conftest import Chat

QUESTION = "軍官的婚假有幾天？"


def doubt(chat, text):
    chat.reply, memory = chat.assistant.respond(chat.assistant.parse(text), chat.memory, "confirm")
    chat.memory = Memory.from_slots(json.loads(json.dumps(memory.as_slots())))
    return chat.reply


def confirms(reply):
    return [option.title for option in reply.options] == ["對", "不是"]


@pytest.fixture
def asked(chat):
    assert doubt(chat, QUESTION).text == "你是要問「軍官的婚假有幾天」嗎？\n1. 對\n2. 不是"
    return chat


@pytest.fixture(scope="module")
def typed(on_handbook):
    return Chat(on_handbook).say(QUESTION)


@pytest.mark.parametrize(
    "yes",
    [
        "對。",
        "是。",
        "嗯。",
        "對啊！",
        "隊。",
        "對，謝謝。",
        "對，我要問婚假。",
        "對，婚假有幾天？",
        "婚假。",
        "一。",
        QUESTION,
    ],
)
def test_a_yes_gets_what_typing_would_have_however_doubtful_it_is_itself(asked, typed, yes):
    assert doubt(asked, yes) == typed


@pytest.mark.parametrize(
    "no", ["不是。", "不對啦！", "不事。", "不知道", "不是這個。", "不是婚假。", "不是，你聽錯了。", "聽錯了", "二。"]
)
def test_a_no_is_asked_to_say_it_again(asked, no):
    reply = doubt(asked, no)
    assert (reply.kind, reply.text) == ("clarify", asked.assistant.say("misheard"))


def test_the_buttons_say_the_same(asked, typed):
    yes, no = asked.reply.options
    assert asked.assistant.hear(no.payload, asked.memory)[0].text == asked.assistant.say("misheard")
    assert asked.say(yes.payload) == typed
    assert asked.say(yes.payload).text == asked.assistant.say("stale")


@pytest.mark.parametrize(
    ("reply", "question"),
    [
        *(
            (each, "軍官的喪假有幾天")
            for each in ("不是，是喪假。", "是喪假。", "喪假。", "不是婚假是喪假", "那喪假呢？")
        ),
        ("不對，我是說士官。", "士官的婚假有幾天"),
        ("不是，病假可以請幾天？", "病假可以請幾天"),
        ("不是士官可以請喪假嗎", "不是士官可以請喪假嗎"),
    ],
)
def test_a_correction_takes_the_place_of_what_was_heard(asked, reply, question):
    assert doubt(asked, reply).message == f"你是要問「{question}」嗎？"


@pytest.mark.parametrize("between", [[], ["不是。"]])
def test_nobody_is_asked_more_than_twice_in_a_row(asked, between):
    asked.say(*between)
    assert confirms(doubt(asked, "士官的喪假有幾天？"))
    asked.say(*between)
    reply = doubt(asked, "軍官的病假有幾天？")
    assert reply.passages and reply.text.startswith("我沒有聽得很清楚，先當作「軍官的病假有幾天」")
    assert confirms(doubt(asked, QUESTION))


def test_a_misheard_message_leaves_the_topic_as_it_was(chat):
    chat.say(QUESTION)
    assert confirms(doubt(chat, "演習由誰核定？"))
    chat.say("不是。")
    assert "軍官的喪假有幾天" in doubt(chat, "那喪假呢？").message
    assert "喪假" in chat.say("謝謝", "對").passages[0].text


@pytest.mark.parametrize("before", [[], ["要幾天"]])
@pytest.mark.parametrize("text", ["軍官士官請假規定第三條。", "我是士官。", "婚假。"])
def test_whatever_would_be_acted_on_is_checked_first(on_handbook, before, text):
    chat, typing = Chat(on_handbook), Chat(on_handbook)
    if before:
        chat.say(*before)
    assert doubt(chat, text).message == f"你是說「{text[:-1]}」嗎？"
    assert chat.say("對") == typing.say(*before, text)


@pytest.mark.parametrize("text", ["我不想活了。", "我被學長霸凌，可以申訴嗎？", "謝謝。", "不是這個。", "我要找真人。"])
def test_distress_small_talk_and_options_are_never_checked(on_handbook, text):
    chat = Chat(on_handbook)
    chat.say(QUESTION)
    assert on_handbook.hear(text, chat.memory)[0] == doubt(chat, text)


def test_distress_ends_the_exchange(asked):
    assert "1925" in doubt(asked, "我不想活了。").text
    assert not asked.say("好").passages


@pytest.mark.parametrize("said", ["第二個。", "二。", "我要第2個！"])
def test_an_option_is_chosen_by_voice(chat, said):
    second = chat.say("婚假").options[1]
    assert chat.assistant.hear(second.payload, chat.memory)[0] == doubt(chat, said)
