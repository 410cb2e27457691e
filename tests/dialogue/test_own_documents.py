"""A library that changes under a running assistant, and a clerk's corrections."""

import json

import pytest

from adjutant.dialogue.assistant import Assistant
from adjutant.dialogue.inspection import explain, starters
from adjutant.library.corrections import Corrections
from adjutant.search.publishing import import_documents
from adjutant.storage.database import open_database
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
    return assistant, Corrections(open_database(settings))


def test_the_sample_never_mixes_with_imported_documents(own):
    assert own[0].hear("軍官婚假幾天")[0].kind == "no_answer"
    assert own[0].hear("機車停車證向誰申請")[0].passages[0].notice is None


def test_competing_documents_are_offered_when_they_differ_and_not_when_they_agree(own):
    chat = Chat(own[0])
    assert chat.say("訪客幾點前要離開宿舍").kind == "clarify"
    assert "十一時" in chat.press("西區宿舍規約第一條").passages[0].text
    assert "二十元" in Chat(own[0]).say("洗衣機使用費多少錢").passages[0].text


def test_starters_come_from_the_library_and_are_answered(own):
    questions = starters(own[0])["questions"]
    assert [own[0].hear(question)[0].kind for question in questions] == ["answer"] * 3


@pytest.mark.parametrize(
    ("correction", "expected"),
    [
        (("article", "歐兜邁牌子去哪拿", "停車須知", "第一條"), "總務組"),
        (("answer", "歐兜邁牌子去哪拿", "", "", "請到一樓櫃檯。"), "一樓櫃檯"),
        (("glossary", "歐兜邁牌子", "", "", "機車停車證"), "總務組"),
    ],
)
def test_a_correction_takes_effect_on_the_next_message_and_can_be_undone(own, correction, expected):
    assistant, corrections = own
    assert assistant.hear("請問歐兜邁牌子要去哪拿？")[0].kind != "answer"
    number = corrections.add(*correction)
    reply, _ = assistant.hear("請問歐兜邁牌子要去哪拿？")
    corrections.undo(number)
    assert expected in reply.passages[0].text
    assert reply.passages[0].own == (correction[0] == "answer")
    assert assistant.hear("請問歐兜邁牌子要去哪拿？")[0].kind != "answer"


def test_a_correction_is_only_offered_for_a_question_that_differs(own):
    assistant, corrections = own
    number = corrections.add("answer", "男生餐廳幾點開", text="六點。")
    chat = Chat(assistant)
    assert chat.say("女生餐廳幾點開").kind != "answer"
    assert chat.press("男生餐廳幾點開").passages[0].own
    assert Chat(assistant).say("男生餐廳幾點開", "不是這個", "男生餐廳幾點開").kind != "answer"
    corrections.undo(number)


@pytest.mark.parametrize(
    ("corrected", "asked", "same"),
    [
        ("申請外宿要多久", "外宿申請要多久", True),
        ("東區搬西區要多久", "西區搬東區要多久", False),
        ("外宿要申請嗎", "外宿怎麼申請", False),
    ],
)
def test_a_correction_does_not_answer_the_opposite_question(own, corrected, asked, same):
    assistant, corrections = own
    number = corrections.add("answer", corrected, text="請洽櫃檯。")
    reply, _ = assistant.hear(asked)
    corrections.undo(number)
    assert ("請洽櫃檯" in reply.text) == same


def test_explain_shows_every_stage(own):
    explained = explain(own[0], "機車停車證向誰申請")
    assert [stage["name"] for stage in explained["stages"]] == ["BM25", "LambdaMART", "Reranker", "Fusion"]
    assert explained["stages"][-1]["candidates"][0]["document"] == explained["reply"]["passages"][0]["document"]
