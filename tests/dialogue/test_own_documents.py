"""A library that changes under a running assistant."""

import json

import pytest

from adjutant.dialogue.assistant import Assistant
from adjutant.dialogue.inspection import explain, starters
from adjutant.search.publishing import import_documents
from tests.dialogue.conftest import Chat, home

ROWS = [
    ("東區宿舍規約", "第一條", "訪客應於晚間九時前離開宿舍。"),
    ("東區宿舍規約", "第二條", "洗衣機每次使用費為二十元。"),
    ("西區宿舍規約", "第一條", "訪客應於晚間十一時前離開宿舍。"),
    ("西區宿舍規約", "第二條", "洗衣機每次使用費為二十元。"),
    ("停車須知", "第一條", "機車停車證向總務組申請。"),
    ("停車須知", "第二條", "逾期未移置之車輛，由保全拖離。"),
]


@pytest.fixture(scope="module")
def own(tmp_path_factory):
    settings = home(tmp_path_factory.mktemp("own"))
    assistant = Assistant(settings)
    assert "虛構" in assistant.hear("軍官婚假幾天")[0].text
    path = settings.home / "rules.jsonl"
    path.write_text("\n".join(json.dumps(dict(zip(("document", "article", "text"), r, strict=True))) for r in ROWS))
    import_documents(settings, [path])
    return assistant


def test_the_sample_never_mixes_with_imported_documents(own):
    assert own.hear("軍官婚假幾天")[0].kind == "no_answer"
    assert own.hear("機車停車證向誰申請")[0].passages[0].notice is None


@pytest.mark.parametrize("unrelated", ["影印費多少", "停車費每次多少", "健身房每次收費多少"])
def test_a_question_that_the_library_lacks_does_not_get_the_last_answer_again(own, unrelated):
    chat = Chat(own)
    assert chat.say("東區宿舍洗衣機使用費多少").kind == "answer"
    assert chat.say(unrelated).kind != "answer"


def test_questions_that_are_declined_in_a_row_do_not_pile_up(own):
    chat = Chat(own)
    assert "健身房" in chat.say("請問有健身房嗎", "可以帶便當進去吃嗎").question
    assert (chat.say("有提供毛巾嗎").kind, chat.reply.question) == ("no_answer", "有提供毛巾嗎")
    assert chat.memory.saved.text == "有提供毛巾嗎"


def test_competing_documents_are_offered_when_they_differ_and_not_when_they_agree(own):
    chat = Chat(own)
    assert chat.say("訪客幾點前要離開宿舍").kind == "clarify"
    assert "十一時" in chat.press("西區宿舍規約第一條").passages[0].text
    assert "二十元" in Chat(own).say("洗衣機使用費多少錢").passages[0].text


def test_starters_come_from_the_library_and_are_answered(own):
    questions = starters(own)["questions"]
    assert [own.hear(question)[0].kind for question in questions] == ["answer"] * 3


def test_explain_shows_every_stage(own):
    explained = explain(own, "機車停車證向誰申請")
    assert [stage["name"] for stage in explained["stages"]] == ["Retrieval", "LambdaMART", "Reranker", "Fusion"]
    assert explained["stages"][-1]["candidates"][0]["document"] == explained["reply"]["passages"][0]["document"]
