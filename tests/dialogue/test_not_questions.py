"""Not understanding an answer, a complaint, a request for a person, and a citation by a shortened name."""

import json

import pytest

from adjutant.dialogue.assistant import Assistant
from adjutant.library.defined_terms import defined_terms
from adjutant.search.publishing import import_documents
from tests.dialogue.conftest import Chat, home

BORROWING = "長期讀者得借用珍本圖書及視聽資料，並得使用研究小間，逾期者停權。"
ROWS = [
    ("雲杉圖書館法", "第1條", "本法所稱長期讀者，指辦證滿三年之人。"),
    ("雲杉圖書館法", "第2條", "本法所稱珍本圖書，指出版逾百年之圖書。"),
    ("雲杉圖書館法", "第3條", BORROWING),
    ("雲杉圖書館法", "第4條", "遺失圖書者，停權。"),
    ("雲杉圖書館法施行細則", "第1條", "本法第三條所稱研究小間，指三樓之單人閱覽室。"),
    ("雲杉圖書館法施行細則", "第2條", "本法第四條所稱停權，指一年內不得入館。"),
    ("影音租售辦法", "第1條", "本辦法所稱視聽資料，指供販售之光碟。"),
    ("國立雲杉大學學則", "第30條", "學生得申請休學二年。"),
    ("雲杉大學教師請假規則", "第3條", "教師請假應覓妥代課人。"),
    ("雲杉大學職員請假規則", "第4條", "職員請假應覓妥代理人。"),
    *((name, "第3條", f"{name}之主管機關另定之。") for name in ("國民體育法", "全民健康保險法", "土地稅法")),
    *(
        (name, "第3條", f"{name}之主管機關另定之。")
        for name in ("國家安全局組織法", "勞動基準法", "勞動基準法施行細則")
    ),
]


@pytest.fixture(scope="module")
def on_library(tmp_path_factory):
    settings = home(tmp_path_factory.mktemp("not_questions"))
    path = settings.home / "rules.jsonl"
    path.write_text("\n".join(json.dumps(dict(zip(("document", "article", "text"), r, strict=True))) for r in ROWS))
    import_documents(settings, [path])
    return Assistant(settings)


@pytest.fixture
def library(on_library):
    return Chat(on_library)


def shown(reply):
    return [(passage.document, "".join(passage.article.split())) for passage in reply.passages]


def test_not_understanding_shows_the_definitions_that_hold_for_the_article(library):
    library.say("雲杉圖書館法第3條")
    answered = library.memory.answered
    reply = library.say("看不懂")
    assert shown(reply) == [("雲杉圖書館法", "第3條"), ("雲杉圖書館法", "第1條"), ("雲杉圖書館法", "第2條")]
    # 視聽資料 is defined by an unrelated document, and 停權 only for another article.
    assert [option.title for option in reply.options] == ["不是這個", "「研究小間」的定義"]
    assert library.memory.answered == answered
    assert shown(library.press("研究小間")) == [("雲杉圖書館法施行細則", "第1條")]


def test_not_understanding_shows_the_plain_title(real, on_defence):
    quoted = real.say("替代役婚假幾天").passages[0]
    snapshot = on_defence.snapshot()
    gist = snapshot.profile(*snapshot.place(quoted.document, quoted.article)).gist
    reply = real.say("可以講白話一點嗎")
    assert gist.title in reply.message


def test_not_understanding_shows_the_whole_of_an_article_that_was_quoted_in_part(chat):
    chat.say("軍官喪假幾天 祖父過世")
    chat.memory = chat.memory.but(answered=chat.memory.answered.but(clauses=(0,)))
    whole = chat.reply.passages[0].article_text
    assert chat.say("看不懂").passages[0].text == whole
    assert chat.say("不是這個").rejected


@pytest.mark.parametrize("before", ["你好", "婚假有幾天"])
def test_not_understanding_with_no_answer_gets_a_prompt(chat, before):
    chat.say(before)
    memory = chat.memory
    reply = chat.say("看不懂")
    assert (reply.kind, reply.passages, chat.memory) == ("chat", (), memory)


@pytest.mark.parametrize("text", ["轉人工", "我要找真人", "承辦人電話", "你們的服務真差"])
@pytest.mark.parametrize("before", ["你好", "婚假有幾天", "軍官婚假幾天", "要多久"])
def test_a_complaint_or_a_request_for_a_person_leaves_the_conversation_as_it_was(chat, before, text):
    chat.say(before)
    memory = chat.memory
    reply = chat.say(text)
    assert (reply.kind, chat.memory) == ("chat", memory)
    assert "沒有承辦人員的聯絡方式" in reply.text


@pytest.mark.parametrize(
    ("text", "terms"),
    [
        ("本辦法所稱「住宿生」，係指分配有床位之學生。", ["住宿生"]),
        ("本法所稱消費者，指購買之人。本法所稱因公受傷者，指執勤時受傷。", ["消費者", "因公受傷"]),
        ("稱押金者，謂擔保損害之金錢。", ["押金"]),
        ("本規則用詞，定義如下：\n一、訪客：非住宿之人。\n二、夜間：指二十二時以後。", ["訪客", "夜間"]),
        ("收費如下：\n一、雙人房：八千元。\n二、組長：指定一人擔任。", []),
    ],
)
def test_defined_terms(text, terms):
    assert [definition.term for definition in defined_terms(text)] == terms


@pytest.mark.parametrize(
    ("text", "document"),
    [
        ("雲杉大學學則第30條", "國立雲杉大學學則"),
        ("我想問雲大學則第三十條", "國立雲杉大學學則"),
        ("教師請假規則第3條", "雲杉大學教師請假規則"),
        ("健保法第3條", "全民健康保險法"),
        ("勞基法第3條", "勞動基準法"),
        ("勞基法細則第3條", "勞動基準法施行細則"),
    ],
)
def test_a_shortened_name_that_fits_one_document_opens_it_and_says_so(library, text, document):
    reply = library.say(text)
    assert (reply.kind, reply.passages[0].document) == ("answer", document)
    assert document in reply.message


@pytest.mark.parametrize("name", ["民法", "請問民法", "保險法", "土地法", "國家安全法", "雲海大學學則", "請假規則"])
def test_a_name_that_may_be_another_law_or_fits_several_opens_nothing(library, name):
    reply = library.say(f"{name}第3條")
    assert reply.kind in ("clarify", "no_answer")
    assert not reply.passages
