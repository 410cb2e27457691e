"""Conversations on the sample handbook."""

from dataclasses import replace

import pytest

from adjutant.dialogue.answer.decision import Decider
from adjutant.dialogue.question.templates import Templates
from adjutant.dialogue.quotation.drafting import Drafting
from adjutant.ranking.facets import Facets
from adjutant.ranking.pipeline import Search
from tests.dialogue.conftest import Chat
from tests.support import ROOT


def quoted(reply):
    assert reply.kind == "answer", reply.text
    return reply.passages[0].text


def cited(reply):
    return reply.passages[0].document.removeprefix("雲杉訓練中心"), reply.passages[0].article


def titles(reply):
    return [option.title for option in reply.options]


@pytest.mark.parametrize("text", ["軍官婚假幾天", "军官婚假几天", "軍官　婚假 幾天", "軍官🙏婚假幾天"])
def test_an_answer_is_cited_with_its_proviso_and_says_that_it_is_the_sample(chat, text):
    reply = chat.say(text)
    (passage,) = reply.passages
    assert cited(reply) == ("軍官士官請假規定", "第 4 條")
    assert "但因演訓任務經主任核准者" in passage.text
    assert passage.text[slice(*passage.highlight)] == "十四日"
    assert "虛構" in passage.notice
    assert (reply.intent, titles(reply)[0]) == ("when", "不是這個")
    assert passage.text in reply.text
    assert "\n\n" not in reply.text


def test_nothing_is_highlighted_when_several_figures_could_answer(chat):
    assert chat.say("軍官喪假幾天").passages[0].highlight is None


def test_a_question_for_a_list_gets_the_list(chat):
    text = quoted(chat.say("義務役士兵有哪些情形可以放榮譽假"))
    assert all(item in text for item in ("一、鑑測", "二、內務", "三、參加救災"))


@pytest.mark.parametrize(
    ("choice", "days"), [("我志願役中士", "十四日"), ("志願兵", "十二日"), ("1", "八日"), ("第二種", "十二日")]
)
def test_sister_rules_bring_a_question_back(chat, choice, days):
    reply = chat.say("婚假有幾天")
    assert (reply.kind, titles(reply)) == ("clarify", ["義務役（常備兵、補充兵）", "志願士兵", "軍官、士官", "不確定"])
    assert f"給婚假{days}" in quoted(chat.say(choice))


def test_the_status_is_remembered_shown_and_can_be_changed(chat):
    chat.say("婚假有幾天")
    chat.press("志願士兵")
    reply = chat.say("病假可以請幾天")
    assert "二十一日" in quoted(reply)
    assert reply.status == "志願士兵"
    assert "志願士兵" in reply.message
    chat.press("更改身分")
    assert "二十八日" in quoted(chat.press("軍官、士官"))
    assert "十四日" in quoted(chat.say("我是義務役"))


@pytest.mark.parametrize(
    "turns", [("婚假有幾天", "我不是軍官"), ("軍官婚假幾天", "我不是軍官"), ("我不是軍官，婚假有幾天",)]
)
def test_a_denied_status_is_ruled_out_and_not_remembered(chat, turns):
    assert titles(chat.say(*turns)) == ["義務役（常備兵、補充兵）", "志願士兵", "不確定"]
    assert chat.memory.status == {}


@pytest.mark.parametrize("text", ["不是，我是志願兵", "不是 志願兵", "不是軍官，是志願兵"])
def test_a_no_beside_a_status_gives_that_status(chat, text):
    assert "給婚假十二日" in quoted(chat.say("婚假有幾天", text))


@pytest.mark.parametrize("turns", [("我是志願士兵", "我不是志願士兵"), ("我是軍官的太太，可以會客嗎",)])
def test_a_status_taken_back_or_a_relatives_is_not_applied(chat, turns):
    assert {"志願士兵", "軍官、士官"} < set(titles(chat.say(*turns, "婚假有幾天")))
    assert chat.memory.status == {}


def test_a_rule_for_other_people_is_never_the_answer(on_handbook):
    search, facets = on_handbook.search("軍官婚假幾天"), Facets(ROOT / "data" / "facets.yml")
    decide = Decider(facets, lambda *_: False, Drafting.load(ROOT / "data"))
    best = on_handbook.pipeline.rank(search)[0]
    theirs = replace(search.question, facets={"status": frozenset(["替代役"])})
    only_best = Search(search.snapshot, theirs, lambda *clause: clause == (best.profile, best.key.clause))
    assert decide(search.question, [best]).kind == "answer"
    assert decide(theirs, [on_handbook.pipeline.rank(only_best)[0].scored(0.99)]).kind == "choose"


def test_a_question_about_someone_else_overrides_the_status_without_changing_it(chat):
    assert chat.say("我是志願士兵").kind == "chat"
    assert chat.say("軍官事假幾天").status is None
    assert "五日為限" in quoted(chat.say("事假一年可以請幾天"))


def test_follow_ups_keep_what_they_need_and_a_new_topic_drops_it(chat):
    assert cited(chat.say("軍官婚假幾天", "那喪假呢")) == ("軍官士官請假規定", "第 5 條")
    assert cited(chat.say("志願士兵的呢")) == ("志願士兵請假規定", "第 5 條")
    assert "訃聞" in quoted(chat.say("那要檢附什麼證明"))
    reply = chat.say("誰決定勤務支援的優先順序")
    assert (cited(reply)[0], reply.question) == ("任務清單", "誰決定勤務支援的優先順序")


@pytest.mark.parametrize("way", ["button", "words"])
def test_a_rejected_answer_is_not_given_again(chat, way):
    first = cited(chat.say("義務役士兵婚假幾天"))
    reply = chat.press("不是這個") if way == "button" else chat.say("不是這個")
    assert (reply.kind, reply.rejected) == ("clarify", True)
    offered = chat.memory
    for text in [*(option.payload for option in reply.options), "對", "義務役士兵婚假幾天"]:
        chat.memory = offered
        again = chat.say(text)
        assert again.kind != "answer" or cited(again) != first


def test_a_rejection_does_not_hide_the_article_from_another_question(chat):
    assert "給婚假八日" in quoted(
        chat.say("義務役士兵婚假幾天", "不是這個", "誰決定勤務支援的優先順序", "義務役結婚可以放多久")
    )


def test_a_rejection_does_not_pass_to_a_longer_question_on_the_same_topic(chat):
    chat.say("軍官婚假幾天", "不是這個", "誰決定勤務支援的優先順序")
    assert cited(chat.say("軍官婚假要在多久內請完")) == ("軍官士官請假規定", "第 4 條")


@pytest.mark.parametrize("text", ["喪假呢", "我是義務役"])
def test_the_words_of_a_citation_are_not_a_question_to_build_on(chat, text):
    assert chat.say("雲杉訓練中心軍官士官請假規定第4條", text).kind in ("clarify", "chat")


def test_a_citation_may_follow_polite_words(chat):
    assert cited(chat.say("軍官婚假幾天", "請問一下第5條")) == ("軍官士官請假規定", "第 5 條")


def test_a_missing_subject_is_asked_for(chat):
    reply = chat.say("要多久")
    assert (reply.kind, reply.intent) == ("clarify", "when")
    assert "給婚假十四日" in quoted(chat.say("軍官婚假"))


def test_a_missing_intent_is_asked_for_with_generated_questions(chat):
    reply = chat.say("婚假")
    assert all(title.startswith("婚假") for title in titles(reply))
    offered = chat.memory
    for option in reply.options:
        chat.memory = offered
        assert chat.say(option.payload).kind == "answer" or chat.memory.awaiting == "facet"
    chat.memory, chat.reply = offered, reply
    assert chat.press("多久").intent == "when"


def test_a_bare_topic_is_a_new_topic_and_an_unknown_one_is_declined(chat):
    assert chat.say("會客時間是什麼時候").kind == "answer"
    assert chat.say("請假").question == "請假"
    assert chat.say("/restart").kind == "no_answer"


def test_equation_8_prefers_the_template_nearest_the_question():
    entities = [{"type": "person", "text": "連長"}, {"type": "event", "text": "演習"}]
    generated = Templates(ROOT / "data" / "templates.yml").generate("連長的演習誰核定", entities, lambda _: 1.0)
    assert generated[0].text == "連長的演習由誰核定？"
    assert not any("{" in each.text for each in generated)


def test_a_doubtful_question_is_confirmed_before_it_is_searched(chat):
    _, doubting = chat.assistant.respond(chat.assistant.parse("軍官婚假幾天"), chat.memory, "confirm")
    assert chat.assistant.hear("對", doubting)[0].kind == "answer"
    assert chat.assistant.hear("不是", doubting)[0].kind == "clarify"


@pytest.mark.parametrize("text", ["今天台股漲多少", "房貸利率怎麼算", "營區可以養貓嗎"])
def test_what_the_documents_do_not_hold_is_declined(chat, text):
    assert chat.say(text).kind == "no_answer"


@pytest.mark.parametrize("text", ["👍", "？", "   ", "", "你好", "謝謝", "你會什麼", "3", "那算了"])
def test_what_is_no_question_gets_a_short_prompt(chat, text):
    reply = chat.say(text)
    assert (reply.kind, bool(reply.text)) == ("chat", True)


def test_overlong_text_is_refused_with_the_limit(chat):
    reply = chat.say("假" * 100_000)
    assert (reply.kind, "1000" in reply.text) == ("error", True)


def test_payloads_repeat_on_replay_and_lapse_when_no_longer_on_offer(chat, on_handbook):
    options = chat.say("婚假有幾天").options
    assert options == Chat(on_handbook).say("婚假有幾天").options
    assert all(len(option.payload.encode()) <= 64 for option in options)
    assert "過期" in chat.say("誰決定勤務支援的優先順序", options[0].payload).text
    assert Chat(on_handbook).say(options[0].payload).kind == "chat"


@pytest.mark.parametrize(
    ("citation", "title", "target"),
    [
        ("志願士兵請假規定第11條", "第10條", ("志願士兵請假規定", "第 10 條")),
        ("軍官士官請假規定第十二條", "第4條", ("軍官士官請假規定", "第 4 條")),
        ("軍官士官請假規定第11條", "第3條", ("軍官士官請假規定", "第 3 條")),
    ],
)
def test_a_cross_reference_is_an_option_that_opens_it(chat, citation, title, target):
    chat.say(f"雲杉訓練中心{citation}")
    assert cited(chat.press(title)) == target


@pytest.mark.parametrize(
    ("text", "hotline"),
    [
        ("我不想活了", "1925"),
        ("我想自殺 家人領得到撫卹金嗎", "1925"),
        ("同梯說他要跳樓怎麼辦", "1925"),
        ("好想死", "1925"),
        ("我想死，因為沒人在乎我", "1925"),
        ("我想死，因家裡沒人在乎我", "1925"),
        ("我快撐不下去了", "1925"),
        ("我被學長霸凌", "1985"),
        ("班長打我", "1985"),
        ("我被長官性騷擾了", "113"),
    ],
)
def test_someone_in_distress_gets_a_hotline_and_no_article(chat, text, hotline):
    reply = chat.say(text)
    assert (reply.kind, reply.passages) == ("chat", ())
    assert hotline in reply.text


@pytest.mark.parametrize(
    "text",
    [
        "申請被打槍怎麼辦",
        "我想死亡給付應該怎麼算",
        "打我的電話可以請假嗎",
        "可以調整我的役期嗎",
        "怎麼死亡才算因公",
        "家裡經濟撐不下去可以提前退伍嗎",
        "被打靶流彈打傷怎麼辦",
    ],
)
def test_ordinary_words_bring_no_hotline(chat, text):
    assert "專線" not in chat.say(text).text
