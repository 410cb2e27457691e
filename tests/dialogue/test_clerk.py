"""What a good clerk does in a conversation, on the sample handbook and on the real regulations."""

import pytest

from adjutant.evaluation.figures import figures
from adjutant.evaluation.questions import read_items
from adjutant.evaluation.trials import run_trials
from tests.dialogue.test_conversation import titles
from tests.support import ROOT


def shown(reply):
    return [(passage.document, passage.article) for passage in reply.passages]


def test_two_questions_get_two_answers(chat):
    first, second = "軍官婚假幾天？", "誰決定勤務支援的優先順序"
    alone = [shown(chat.say(question))[0] for question in (first, second)]
    reply = chat.say(f"{first}另外{second}")
    assert (reply.kind, shown(reply)[:2]) == ("answer", alone)


def test_the_question_that_has_no_answer_is_named(chat):
    reply = chat.say("軍官婚假幾天？另外比特幣今天漲多少？")
    assert "給婚假十四日" in reply.passages[0].text
    assert "比特幣今天漲多少？」在收錄的文件裡找不到" in reply.message


def test_a_question_that_depends_on_who_asks_does_not_hold_up_the_other(chat):
    reply = chat.say("誰決定勤務支援的優先順序？另外婚假有幾天？")
    assert reply.kind == "answer"
    assert ["婚假" in passage.text for passage in reply.passages] == [False, True, True]


def test_a_later_question_is_about_whom_the_first_names(chat):
    reply = chat.say("軍官婚假幾天？病假可以請幾天？")
    assert (reply.kind, reply.status, chat.memory.status) == ("answer", "軍官、士官", {})
    assert len({document for document, _ in shown(reply)}) == 1


def test_a_comparison_shows_both_sides(chat):
    texts = [passage.text for passage in chat.say("我是軍官", "事假跟病假差在哪").passages]
    assert [any(word in text for text in texts) for word in ("事假", "病假")] == [True, True]


@pytest.mark.parametrize("way", ["不確定", "不知道", "都不是"])
def test_the_way_out_shows_each_case_and_is_not_asked_again(chat, way):
    assert "不確定" in chat.say("婚假有幾天").message
    assert len({document for document, _ in shown(chat.say(way))}) == 3
    assert chat.say("病假可以請幾天").passages


def test_the_status_can_be_changed_at_any_time(chat):
    assert "更改身分" in titles(chat.say("我是軍官", "婚假幾天", "不是這個"))
    chat.say("誰決定勤務支援的優先順序", "更改身分", "志願士兵")
    assert "給婚假十二日" in chat.say("婚假有幾天").passages[0].text


def test_whom_the_last_question_was_about_is_assumed_aloud_and_only_once(chat):
    reply = chat.say("軍官婚假幾天", "對了 病假可以請幾天")
    assert (reply.kind, reply.status, chat.memory.status) == ("answer", "軍官、士官", {})
    assert "更改身分" in titles(reply)
    assert chat.say("誰決定勤務支援的優先順序", "婚假有幾天").kind == "clarify"


def test_the_status_that_a_word_usually_means_is_assumed_aloud_and_not_remembered(real):
    reply = real.say("當兵婚假有幾天")
    assert (shown(reply)[0][0], reply.status) == ("常備兵補充兵服役規則", "義務役（常備兵、補充兵）")
    assert "更改身分" in titles(reply)
    assert real.memory.status == {}


@pytest.mark.parametrize(("status", "words"), [("義務役", "給婚假八日"), ("志願役士兵啦", "給婚假十二日")])
def test_a_status_needs_no_opening_words_after_an_answer(chat, status, words):
    assert words in chat.say("軍官婚假幾天", status).passages[0].text


def test_a_definition_is_given_without_asking_who_asks(real):
    assert "停役" in real.say("什麼是停役").passages[0].text


def test_a_paragraph_that_adjusts_a_figure_brings_the_figure(real):
    assert "為期一年" in real.say("義務役當兵要當多久").passages[0].text


def test_background_before_a_question_with_no_subject_keeps_the_topic(real):
    reply = real.say("什麼是補充兵", "我爸媽都超過六十五歲 家裡沒有別人了，可以申請嗎")
    assert "補充兵" in shown(reply)[0][0]


def test_a_question_that_an_attached_table_settles_leads_to_it(real):
    first = real.say("有氣喘會被判什麼體位").passages[0]
    assert "體位區分標準表，如附件" in first.text
    assert first.attachments


def test_a_year_of_birth_alone_is_noted_and_not_searched(real):
    reply = real.say("民國96年3月生")
    assert (reply.kind, real.memory.status) == ("chat", {"born": ("2007",)})


@pytest.mark.parametrize("text", ["婚假幾天", "幾歲除役", "我阿公過世了可以請幾天假"])
def test_conscripts_are_among_those_asked_for(real, text):
    assert "義務役（常備兵、補充兵）" in titles(real.say(text))


def test_a_rule_that_is_borrowed_is_followed_and_both_are_shown(real):
    reply = real.say("婚假幾天", "志願士兵")
    assert shown(reply) == [("國軍軍官士官請假規則", "第 9 條"), ("志願士兵服役條例", "第 14 條")]
    assert "志願士兵服役條例第14條" in reply.passages[0].notice


def test_a_borrowed_rule_is_followed_only_in_its_own_matter(real):
    assert not [p for p in real.say("志願士兵的任官程序是什麼").passages if "其他身分" in (p.notice or "")]


def test_a_generated_question_is_one_that_the_library_answers(real):
    real.say("替代役 我阿公過世了可以請幾天假", "不是這個")
    assert "服務多久" not in real.reply.text


def test_a_broad_topic_offers_its_other_aspects(real):
    reply = real.say("緩徵的條件")
    assert shown(reply)[0] == ("兵役法", "第 35 條")
    assert [option for option in reply.options if option.document and "緩徵" in option.title]


def test_conversations_that_were_kept_aside_are_served(on_defence):
    table = figures(run_trials(on_defence, read_items(ROOT / "benchmarks" / "conversations" / "aside")))
    assert table["conversations.served"].value >= 0.7
    assert table["conversations.misled"].value <= 0.1


@pytest.mark.parametrize(
    ("question", "detail", "document"),
    [
        ("就養核准後多久內要去辦手續", "自費那種", "國軍退除役官兵就養安置辦法"),
        ("軍人的年撫金給幾年", "因公死亡的", "軍人撫卹條例"),
        ("軍人的年撫金給幾年", "作戰的", "軍人撫卹條例"),
    ],
)
def test_a_detail_after_an_answer_narrows_the_question(real, question, detail, document):
    assert real.say(question).kind == "answer"
    reply = real.say(detail)
    assert (reply.kind, reply.passages[0].document) == ("answer", document)


@pytest.mark.parametrize("text", ["比特幣大跌", "我家的貓走丟了"])
def test_a_statement_that_the_article_does_not_bear_out_is_no_detail(chat, text):
    assert chat.say("軍官婚假幾天").kind == "answer"
    assert chat.say(text).kind != "answer"


def test_a_question_mark_makes_a_new_question_of_what_could_be_a_reply(chat):
    assert chat.say("婚假有幾天").kind == "clarify"
    reply = chat.say("軍官喪假之日數？")
    assert "喪假" in reply.passages[0].text
    assert "婚假" not in reply.passages[0].text


def test_a_rule_that_differs_by_the_kind_of_call_up_asks_which_kind(real):
    assert "哪一種" in real.say("故意逃避召集要關幾年").message
    assert "意圖避免教育召集" in real.press("教育召集（教召）").passages[0].text


@pytest.mark.parametrize(
    ("question", "reply", "document"),
    [
        ("退輔會的補助一年可以申請幾次", "創業貸款利息", "國軍退除役官兵創業輔導及創業貸款利息補貼辦法"),
        ("缺課多少會被休學", "軍校大學部", "軍事學校學生研究生學籍規則"),
        ("死亡照護金有多少", "聘僱人員", "非適用勞動基準法軍中聘任人員及僱用員工傷亡照護金發給辦法"),
        ("補償金多久內要申請", "白色恐怖", "戒嚴時期不當叛亂暨匪諜審判案件補償條例"),
        ("傷亡慰問金是誰編預算", "替代役的", "替代役役男權利實施辦法"),
    ],
)
def test_a_question_that_fits_several_of_a_family_of_documents_asks_which(real, question, reply, document):
    assert "哪一種" in real.say(question).message
    assert (real.say(reply).kind, shown(real.reply)[0][0]) == ("answer", document)


def test_the_kind_of_award_is_asked_for_and_its_rules_are_shown(real):
    assert "哪一種" in real.say("軍中得獎是誰核定頒發的").message
    assert shown(real.say("獎章"))[0] == ("陸海空軍獎勵條例", "第 13 條")


def test_a_reply_that_gives_an_unsure_answer_is_also_tried_in_plainer_words(real):
    assert shown(real.say("家裡有困難可以提前退嗎", "常備兵"))[0] == ("常備兵補充兵服役規則", "第 15 條")


def test_a_reply_that_leads_to_an_article_on_offer_is_no_new_topic(real):
    reply = real.say("緩徵什麼時候會失效", "因為被關")
    assert (reply.kind, shown(reply)[0]) == ("answer", ("免役禁役緩徵緩召實施辦法", "第 18 條"))
