"""The unit's entries: what they answer, for whom, and through which changes of the library."""

from functools import partial

import pytest

from adjutant.dialogue.assistant import Assistant
from adjutant.dialogue.entries.sameness import Sameness
from adjutant.library.document import Article, Document
from adjutant.library.entries.anchors import Anchor, follow
from adjutant.library.entries.store import Entries
from adjutant.library.versions import Versions
from adjutant.ranking.facets import Facets
from adjutant.search.publishing import import_documents, purge_versions
from adjutant.storage.database import open_database
from tests.dialogue.conftest import Chat, home
from tests.entering import enter
from tests.support import ROOT

FACETS = Facets(ROOT / "data/facets.yml")
ALTERNATIVE, OFFICER = {"status": ["替代役"]}, {"status": ["軍官、士官"]}
WATCH, SMOKING, PERMIT = "夜間衛哨人員得於次日上午補眠二小時。", "寢室內禁止吸菸。", "機車停車證向總務組申請。"


class Office:
    def __init__(self, settings, assistant=None):
        self.settings, self.assistant = settings, assistant or Assistant(settings)
        self.entries = Entries(open_database(settings))
        self.add = partial(enter, open_database(settings))

    def publish(self, *texts, name="寢室規定"):
        path = self.settings.home / "rules.txt"
        path.write_text("\n".join([name, *(f"第{i}條 {text}" for i, text in enumerate(texts, 1))]))
        import_documents(self.settings, [path])

    def say(self, *texts):
        self.chat = Chat(self.assistant)
        return self.chat.say(*texts)

    def clear(self):
        for entry in self.entries.all():
            self.entries.undo(entry.id)


@pytest.fixture(scope="module")
def _office(tmp_path_factory):
    return Office(home(tmp_path_factory.mktemp("entries")))


@pytest.fixture
def office(_office):
    _office.publish(PERMIT, WATCH, SMOKING)
    yield _office
    _office.clear()


@pytest.fixture
def defence(defence_settings, on_defence):
    office = Office(defence_settings, on_defence)
    yield office
    office.clear()


def own_text(reply):
    return next((passage.text for passage in reply.passages if passage.own), None)


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        ("替代役可以出國嗎", "請問，替代役能不能出國？", True),
        ("替代役可以出國嗎", "替代役出國可以嗎", True),
        ("申請外宿要多久", "外宿申請要多久", True),
        ("哪天領錢", "什么时候领钱啊", True),
        ("牌子去哪拿", "我的牌子要去哪裡拿", True),
        ("住三天多少錢", "住３天多少錢", True),
        ("替代役可以出國嗎", "替代役一定要出國嗎", False),
        ("可以帶手機嗎", "要帶手機嗎", False),
        ("可以帶手機嗎", "不可以帶手機嗎", False),
        ("可以不去嗎", "不可以去嗎", False),
        ("不用帶什麼", "不能帶什麼", False),
        ("要帶什麼", "可以帶什麼", False),
        ("有報到會怎樣", "沒有報到會怎樣", False),
        ("可以帶手機嗎", "可以帶平板嗎", False),
        ("請1.5天扣多少", "請15天扣多少", False),
        ("東區搬西區要多久", "西區搬東區要多久", False),
        ("檢舉長官怎麼辦", "長官檢舉怎麼辦", False),
        ("我借學長錢怎麼辦", "學長借我錢怎麼辦", False),
        ("多久可以申請", "可以申請多久", False),
        ("外宿要申請嗎", "外宿怎麼申請", False),
        ("外宿為什麼要申請", "外宿怎麼申請", False),
        ("上校幾歲退伍", "少尉幾歲退伍", False),
        ("你是誰", "我是誰", False),
        ("你好", "謝謝", False),
    ],
)
def test_what_makes_another_question(tmp_path, one, other, same):
    # A folder without the word lists, as an older project's is.
    signature = Sameness(tmp_path, FACETS)
    assert (signature(one) == signature(other)) == same


@pytest.mark.parametrize(
    ("entry", "expected"),
    [
        ({"title": "歐兜邁牌子去哪拿", "cites": [("寢室規定", "第1條")]}, "總務組"),
        ({"title": "歐兜邁牌子去哪拿", "text": "請到一樓櫃檯。"}, "一樓櫃檯"),
        ({"kind": "slang", "title": "歐兜邁牌子", "text": "機車停車證"}, "總務組"),
    ],
)
def test_an_entry_takes_effect_on_the_next_message_and_can_be_undone(office, entry, expected):
    number = office.add(**entry)
    (passage,) = office.say("請問歐兜邁牌子要去哪拿？").passages
    assert expected in passage.text and passage.own == (expected == "一樓櫃檯")
    office.entries.undo(number)
    assert office.say("請問歐兜邁牌子要去哪拿？").kind != "answer"


def test_an_entry_follows_its_text_and_stops_when_that_changes(office):
    question = "顧完大門能瞇一下嗎"
    office.add(question, cites=[("寢室規定", "第2條")])
    office.publish(PERMIT, SMOKING, "寢室應保持整潔。", WATCH, name="寢室生活規定")
    (passage,) = office.say(question).passages
    assert (passage.document, passage.article, passage.text) == ("寢室生活規定", "第4條", WATCH)
    for texts in ((PERMIT, SMOKING), (PERMIT, WATCH.replace("得", "不得"))):
        office.publish(*texts)
        assert office.say(question).kind != "answer"


LEAVE = "假別如下：\n一、婚假八日。\n二、喪假十日。"


@pytest.mark.parametrize(
    ("chosen", "clause", "articles", "expected"),
    [
        (
            ("第1條", LEAVE),
            "假別如下：\n二、喪假十日。",
            [("第2條", "假別如下：\n一、事假五日。\n二、婚假八日。\n三、喪假十日。")],
            (0, (3,)),
        ),
        (("第1條", LEAVE), "假別如下：\n二、喪假十日。", [("第1條", LEAVE.replace("十日", "十五日"))], None),
        (("第1條", LEAVE), "", [("第1條", SMOKING), ("第2條", LEAVE.replace("八", " ８ "))], (1, ())),
        (("Q1：可以會客嗎？", "可以。"), "", [("Q1：可以外宿嗎？", "可以。"), ("Q2：可以會客嗎？", "可以。")], (1, ())),
        (("可以會客嗎？", "可以。"), "", [("可以外宿嗎？", "可以。")], None),
        (
            ("第2條", "押金百元。", "第二章 單車"),
            "",
            [("第1條", "押金百元。", "第一章 雨傘"), ("第2條", "押金千元。", "第三章 單車")],
            None,
        ),
        (
            ("第1條", "圖書每次五冊。\n借期七日。"),
            "借期七日。",
            [("第1條", "圖書每次五冊。\n借期九日。"), ("第2條", "光碟限一片。\n借期七日。")],
            None,
        ),
    ],
)
def test_the_same_words_elsewhere_are_not_the_chosen_text(chosen, clause, articles, expected):
    document = Document("規定", "rules.txt")
    found = follow(Anchor.of(document, Article(*chosen)), clause, document, [Article(*each) for each in articles])
    assert ((found.position, found.clauses) if found and found.intact else None) == expected


def test_a_deleted_article_is_not_found_again_in_its_sister():
    document, clause = Document("規定", "rules.txt"), "委員應親自出席，不得代理。"
    chosen, sister = (
        Article(f"第{i}條", f"{name}置委員九人。\n{clause}") for i, name in enumerate(("伙食會", "康樂會"), 1)
    )
    assert not follow(Anchor.of(document, chosen, [chosen, sister]), clause, document, [sister]).intact


def test_an_entry_answers_only_those_whom_it_is_for(office):
    office.add("婚假幾天", text="甲", audience=ALTERNATIVE)
    for said in (
        ["我是替代役", "婚假幾天"],
        ["我是替代役，請問婚假有幾天"],
        ["替代役婚假幾天"],
        ["婚假幾天", "替代役"],
    ):
        assert own_text(office.say(*said)) == "甲", said
    for said in (
        ["我是軍官", "婚假幾天"],
        ["我是軍官，婚假幾天"],
        ["上士婚假幾天"],
        ["我不是替代役，婚假幾天"],
        ["婚假幾天", "軍官"],
    ):
        reply = office.say(*said)
        assert own_text(reply) is None and "甲" not in reply.text, said
    assert office.say("婚假幾天").kind == "clarify"
    office.say("我是替代役", "婚假幾天")
    assert "軍官、士官" in office.chat.press("更改身分").text
    office.add("婚假幾天", text="乙", audience=OFFICER)
    office.add("婚假幾天", text="丙")
    replies = [office.say(f"我是{status}", "婚假幾天") for status in ("替代役", "軍官", "軍校生")]
    assert list(map(own_text, replies)) == ["甲", "乙", "丙"]
    assert own_text(office.say("我是軍校生，婚假幾天")) == "丙"
    assert own_text(office.say("我是替代役", "婚假幾天", "那軍官呢")) == "乙"


def test_an_article_is_for_those_whom_its_document_is_for(defence):
    defence.add("婚假幾天", cites=[("替代役役男請假規則", "第 5 條")])
    assert defence.say("我是軍官", "婚假幾天").passages[0].document == "國軍軍官士官請假規則"


@pytest.mark.parametrize(
    "wording", ["哪天領錢", "要帶什麼", "你是誰", "兵役法第3條", "謝謝", "手機", "替代役", "被學長欺負"]
)
def test_an_entry_goes_before_citations_small_talk_and_asking_back(office, wording):
    office.add(wording, text="請洽櫃檯。")
    assert own_text(office.say(wording)) == own_text(office.chat.say(wording)) == "請洽櫃檯。"


def test_distress_and_rejecting_go_before_an_entry(office):
    for wording in ("我不想活了", "不對", "餐廳幾點開"):
        office.add(wording, text="請洽櫃檯。")
    assert "1925" in office.say("我不想活了").text
    assert office.say("餐廳幾點開", "不對").rejected
    assert "請洽櫃檯" not in office.chat.say("餐廳幾點開").text


def test_a_follow_up_keeps_its_topic_and_is_offered_the_entry(office):
    office.add("要帶什麼", text="帶身分證。", title="報到攜帶物品")
    office.add("你是誰", text="服務台。")
    assert own_text(office.say("機車停車證向誰申請", "你是誰")) == "服務台。"
    reply = office.say("機車停車證向誰申請", "要帶什麼")
    assert not (reply.kind == "answer" and own_text(reply)) and "停車證" in reply.question
    assert own_text(office.chat.press("報到攜帶物品")) == "帶身分證。"


@pytest.mark.parametrize(
    ("details", "title"),
    [
        ({"text": "不可以。", "title": "飼養寵物"}, "飼養寵物"),
        ({"text": "不可以。"}, "不可以。"),
        ({"cites": [("寢室規定", "第3條")]}, "寢室內禁止吸菸"),
    ],
)
def test_a_similar_question_is_offered_the_clerks_words_and_never_the_users(office, details, title):
    office.add("陳大文可以養綠鬣蜥或鸚鵡嗎", **details)
    replies = [office.say("不可以養綠鬣蜥或鸚鵡嗎"), office.chat.press(title)]
    assert [reply.kind == "answer" for reply in replies] == [False, True]
    assert "陳大文" not in repr([replies, office.chat.memory])


@pytest.mark.parametrize(
    ("word", "meaning", "question"),
    [
        ("教召", "免除", "教召一次幾天"),
        ("教召", "免除", "教召可以請假嗎"),
        ("婚假", "喪假", "軍官婚假幾天"),
        ("兵單", "體檢", "收到兵單還可以延期嗎"),
    ],
)
def test_slang_takes_no_answer_away(defence, word, meaning, question):
    before = defence.say(question).passages[0]
    defence.add(kind="slang", title=word, text=meaning)
    after = defence.say(question)
    assert (after.kind, after.passages[0].document, after.passages[0].article) == (
        "answer",
        before.document,
        before.article,
    )


@pytest.mark.parametrize(
    ("word", "meaning", "question"),
    [
        ("紅色炸彈假", "婚假", "軍官紅色炸彈假幾天"),
        ("白包假", "喪假", "士官白包假有幾天"),
        ("菜鳥替", "替代役", "菜鳥替婚假幾天"),
    ],
)
def test_a_units_own_slang_is_understood(defence, word, meaning, question):
    expected = defence.say(question.replace(word, meaning)).passages[0]
    assert defence.say(question).kind != "answer"
    defence.add(kind="slang", title=word, text=meaning)
    reply = defence.say(question)
    assert (reply.kind, reply.passages[0].document, reply.passages[0].article) == (
        "answer",
        expected.document,
        expected.article,
    )


def test_undoing_twice_undoes_one_and_bringing_it_back_displaces_no_newer_one(office):
    kept, undone = (office.add(wording, text="舊") for wording in ("販賣部幾點開", "餐廳幾點開"))
    assert [office.entries.undo(undone) for _ in range(2)] == [True, False]
    newer = office.add("餐廳幾點開", text="新")
    assert office.entries.redo(undone)
    assert [entry.id for entry in office.entries.all()] == [kept, undone, newer]
    assert own_text(office.say("餐廳幾點開")) == "新"


def test_a_purge_takes_the_articles_wording_out_of_an_entry(office):
    secret = "庫房密碼為九五二七。"
    office.publish(PERMIT, WATCH, secret)
    office.add("那串數字是啥", cites=[("寢室規定", "第3條", secret)])
    office.publish(PERMIT, WATCH, SMOKING)
    purge_versions(office.settings, [version.id for version in Versions(office.settings).kept()])
    assert "九五二七" not in repr(office.entries.all())
    assert office.say("那串數字是啥").kind != "answer"
    office.publish(secret, PERMIT, WATCH)
    assert office.say("那串數字是啥").passages[0].text == secret
