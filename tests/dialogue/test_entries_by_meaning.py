"""Entries against questions that are worded otherwise, beside the real regulations."""

from datetime import date, timedelta

import pytest

from adjutant.datafiles import read_jsonl
from adjutant.dialogue.entries import review, vectors
from adjutant.dialogue.entries.queries import group_questions
from adjutant.search.publishing import import_documents
from adjutant.search.vectors import text_digest
from benchmarks.own_answers.__main__ import shares
from tests.dialogue.conftest import home
from tests.dialogue.test_entries import Office, own_text
from tests.running import wait_for
from tests.support import ROOT
from training.matching import entry_of

pytestmark = pytest.mark.slow

PHONES, HOURS = "可以，由連上統一保管，每晚發還一小時。", "週一至週五八點到十七點，中午不休息。"


@pytest.fixture
def office(defence_settings, on_defence):
    office = Office(defence_settings, on_defence)
    office.add(title="新訓可以帶手機嗎", text=PHONES)
    office.add("你們幾點開門", title="櫃檯服務時間", text=HOURS)
    yield office
    office.clear()


def answered(reply):
    return own_text(reply) if reply.kind == "answer" else None


def test_an_office_that_tuning_has_not_seen(office):
    """A fifth of it, with room for another processor's rounding."""
    office.clear()
    rows = read_jsonl(ROOT / "training/own_answers/conscription-office.jsonl")
    office.entries.save(map(entry_of, rows))
    found = shares(office.assistant, rows[::5])
    assert found["rewordings shown the entry"] >= 0.85 and found["rewordings answered from it"] >= 0.45
    assert found["near misses answered from an entry"] <= 0.05


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("手機能不能帶去新訓", PHONES),
        ("新訓不可以帶手機嗎", None),
        ("櫃檯幾點開", HOURS),
        ("新訓可以賣手機嗎", None),
        ("我下週入伍，新訓可以帶手錶嗎", None),
        ("新訓可以帶平板嗎", None),
        ("新訓一定要帶手機嗎", None),
        ("新訓不帶手機會怎樣", None),
    ],
)
def test_a_rewording_is_answered_and_a_near_miss_is_not(office, text, expected):
    assert answered(office.say(text)) == expected


@pytest.mark.parametrize(
    "said",
    [
        ["新訓可以帶手機嗎", "那教召呢"],
        ["新訓可以帶手機嗎", "那平板呢"],
        ["新訓可以帶手機嗎", "我要投訴"],
        ["教召可以請假嗎", "可以帶手機嗎"],
    ],
)
def test_a_conversation_lends_an_entry_no_words(office, said):
    assert answered(office.say(*said)) is None


def test_a_story_is_shown_its_entry_first(office):
    assert office.say("我兒子下週要去新訓，請問他能帶手機進去嗎").passages[0].text == PHONES


@pytest.mark.parametrize("text", ["你好", "謝謝", "我是替代役", "轉人工", "軍官婚假幾天", "兵役法第3條"])
def test_entries_leave_other_messages_alone(office, text):
    beside = office.say(text)
    office.clear()
    assert beside == office.say(text)


def test_an_entry_displaces_the_article_that_it_was_written_to_replace(office):
    rewordings = ["軍官結婚可以請幾天假", "我是少校，下個月要結婚了，婚假有幾天"]
    assert [office.say(text).kind for text in rewordings] == ["answer"] * 2
    office.add(title="軍官婚假幾天", text="本單位另加二日，共十六日。")
    assert [office.say(text).passages[0].text for text in rewordings] == ["本單位另加二日，共十六日。"] * 2


def test_of_two_entries_that_both_seem_to_answer_neither_is_given_as_sure(office):
    office.add(title="新訓能攜帶手機嗎", text="不可以，一律禁止。")
    reply = office.say("手機能不能帶去新訓")
    assert reply.kind == "clarify" and {PHONES, "不可以，一律禁止。"} <= {passage.text for passage in reply.passages}
    assert "新訓可以帶手機嗎" in reply.text and "新訓能攜帶手機嗎" in reply.text


def test_both_questions_of_a_message_get_their_entries(office):
    reply = office.say("新訓可以帶手機嗎？櫃檯幾點開門？")
    assert {PHONES, HOURS} <= {passage.text for passage in reply.passages}


def test_an_entry_competes_again_when_the_status_changes(office):
    office.add(title="役男可以帶平板嗎", text="平板要登記。", audience={"status": ["替代役"]})
    assert "平板要登記" not in office.say("我是軍官", "可以帶平板嗎").text
    assert "平板要登記" in office.chat.say("那替代役呢").text


def test_a_rejected_entry_is_not_shown_again(office):
    assert PHONES not in office.say("手機能不能帶去新訓", "不是這個").text


def test_an_entry_for_some_is_found_by_meaning_only_for_them(office):
    office.add(title="制服要去哪裡領", text="二樓庫房。", audience={"status": ["替代役"]})
    assert answered(office.say("我是替代役", "領制服的話是在哪邊")) == "二樓庫房。"
    assert "二樓庫房" not in office.say("我是軍官", "領制服的話是在哪邊").text
    assert office.say("領制服的話是在哪邊").kind == "clarify" and answered(office.chat.press("替代役")) == "二樓庫房。"


def test_an_entry_answers_on_its_last_day_and_then_gives_way_to_the_older_one(office, monkeypatch):
    monkeypatch.setattr(review, "today", lambda: date(2026, 1, 1))
    for days, expected in ((-1, HOURS), (0, "今天休息。")):
        office.add(title="你們幾點開門", text="今天休息。", ends=date(2026, 1, 1) + timedelta(days))
        assert answered(office.say("你們幾點開門")) == expected


def test_an_entry_may_cite_several_articles(office):
    cites = [("國軍軍官士官請假規則", "第 9 條"), ("兵役法", "第 3 條")]
    office.add(title="新婚須知", cites=cites)
    assert [(passage.document, passage.article) for passage in office.say("新婚須知").passages] == cites


def test_the_inbox_groups_by_meaning_and_suggests_an_entry(office):
    texts = ["營區可以抽菸嗎", "退伍金怎麼算", "部隊裡能不能吸菸", "手機能不能帶去新訓"]
    groups = group_questions(office.assistant, texts)
    assert [group["positions"] for group in groups] == [[0, 2], [1], [3]]
    assert [group["suggested"] and group["suggested"]["text"] for group in groups] == [None, None, PHONES]


def test_many_entries_are_encoded_behind_and_users_words_are_not_kept(tmp_path, monkeypatch):
    monkeypatch.setattr(vectors, "_FEW", 0)
    encoder = vectors.TextVectors(home(tmp_path))
    matrix = encoder.matrix(texts := ["櫃檯服務時間", "陳大文想問幾點開門"], private=texts[1:])
    assert list(wait_for(lambda: encoder._store.read(map(text_digest, texts)))) == [text_digest(texts[0])]
    assert matrix.any(axis=1).all()


def test_a_sheets_row_answers_its_question_and_is_only_shown_for_a_near_miss(tmp_path):
    rows = ["問題,答案", "宿舍可以用電鍋嗎？,可以，限在交誼廳使用。", "門禁是幾點？,晚上十一點。"]
    (tmp_path / "宿舍問答.csv").write_text("\n".join(rows))
    office = Office(home(tmp_path / "home"))
    import_documents(office.settings, [tmp_path / "宿舍問答.csv"])
    reply = office.say("電鍋能不能在宿舍用")
    assert (reply.kind, reply.passages[0].document) == ("answer", "宿舍問答")
    assert office.say("宿舍可以用電暖器嗎").kind != "answer"
    office.add(title="你們幾點開門", text=HOURS)
    assert HOURS in office.say("你們幾點開門？門禁是幾點？").text
