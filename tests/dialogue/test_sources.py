"""Where a passage is from: its page, its attachment, and a document that has been renamed or superseded."""

import json

import pytest

from adjutant.dialogue.assistant import Assistant
from adjutant.library.changes.transaction import revising
from adjutant.library.document import Article, Contents, Document
from adjutant.library.entries.entry import Row
from adjutant.library.logged_replies import as_logged
from adjutant.library.options import quietly
from adjutant.reply import Link
from adjutant.search.publishing import changing, import_documents, rename_document, supersede_document
from tests.dialogue.conftest import Chat, home
from tests.entering import enter
from tests.library.making import written

READ, UNREAD = Link("附表一 體重標準表.PDF", "https://law.example/1"), Link("附表二 申請書", "https://law.example/2")
GRADING = (
    Article("第 1 條", "役男之體重，依附表一區分體位。"),
    Article("第 2 條", "複檢應填具附表二。"),
    Article("第 3 條", "體重過重者，得申請複檢。"),
    Article("附表一 體重過重", "項目：體重過重；體位：免役；備考：如附表二", attachment=READ.url),
)
PARKING = (Article("第一條", "機車停車證向總務組申請。", page=3), Article("第 4 頁", "逾期之車輛由保全拖離。", page=4))


@pytest.fixture
def office(tmp_path):
    """One for each test, since some add documents and entries."""
    settings = home(tmp_path / "home")
    with changing(settings) as prepare, revising(settings, prepare, quietly) as revision:
        revision.put(Contents(Document("體位標準", "moj:A1", attachments=(READ, UNREAD)), GRADING))
        revision.put(Contents(Document("停車須知", "a.pdf"), PARKING))
    return settings, Assistant(settings)


def publish(settings, name, *texts):
    lines = [name, *(f"第{number}條 {text}" for number, text in enumerate(texts, 1))]
    import_documents(settings, [written(settings.home / f"{name}{len(texts)}.txt", "\n".join(lines))])


def test_a_passage_names_its_page_unless_its_label_does(office):
    reply = Chat(office[1]).say("停車須知第一條")
    assert reply.text.startswith("《停車須知》第一條（第 3 頁）\n")
    assert json.loads(json.dumps(as_logged(reply.as_json())))["passages"][0]["page"] == 3
    reply = Chat(office[1]).say("逾期的車輛由誰拖離")
    assert reply.passages[0].page == 4 and reply.text.count("第 4 頁") == 1


def test_an_attachment_that_was_read_is_searched_and_linked(office):
    chat = Chat(office[1])
    assert "沒有收錄附件" in chat.say("體位標準第2條").passages[0].notice
    assert not [option for option in chat.reply.options if "附表" in option.title]
    (passage,) = chat.say("體位標準第1條").passages
    assert passage.attachments == (READ,) and "沒有收錄" not in passage.notice
    (row,) = chat.press("查附表一 體重標準表").passages
    assert (row.article, row.attachments, row.notice) == ("附表一 體重過重", (READ,), None)


def test_a_conversation_citations_and_entries_follow_a_renaming(office):
    settings, assistant = office
    publish(settings, "寢室規定", "寢室內禁止吸菸。", "違反前條者，罰勞動服務二小時。")
    enter(assistant.database, "房間可以抽菸嗎", cites=[("寢室規定", "第1條")])
    offered, asking = Chat(assistant), Chat(assistant)
    offered.say("寢室規定第2條")
    asking.say("寢室規定第2條")
    rename_document(settings, "寢室規定", "宿舍生活公約")
    assert offered.press("第1條").passages[0].document == "宿舍生活公約"
    assert asking.say("第1條").passages[0].text == "寢室內禁止吸菸。"
    cited = Chat(assistant).say("請問《寝室规定》第二條")
    assert (cited.kind, cited.passages[0].article) == (
        "answer",
        "第2條",
    ) and "已更名為《宿舍生活公約》" in cited.message
    publish(settings, "寢室規定", "棉被應折疊整齊。")
    assert Chat(assistant).say("寢室規定第1條").passages[0].text == "棉被應折疊整齊。"
    assert Chat(assistant).say("房間可以抽菸嗎").passages[0].document == "宿舍生活公約"


def test_an_edited_row_follows_its_sheets_renaming(office):
    settings, assistant = office
    import_documents(
        settings, [written(settings.home / "問答.csv", "問題,答案\n福利站幾點開門？,上午八時。\n可以刷卡嗎？,可以。")]
    )
    enter(assistant.database, title="福利站幾點開門？", text="改為上午九時。", row=Row("問答", "福利站幾點開門？"))
    rename_document(settings, "問答", "福利站問答")
    assert ("福利站問答", "福利站幾點開門？") in assistant.situation().entries.hidden
    assert Chat(assistant).say("福利站幾點開門？").passages[0].text == "改為上午九時。"


def test_whoever_cites_a_superseded_document_is_led_to_its_successor(office):
    settings, assistant = office
    publish(settings, "舊洗衣辦法", "衣物每週一收件。", "洗衣費每件十元。")
    publish(settings, "洗衣服務要點", "洗衣費每件三十元。", "衣物每週三收件。")
    entry = enter(assistant.database, "送洗要花多少", cites=[("舊洗衣辦法", "第2條")])
    supersede_document(settings, "舊洗衣辦法", "洗衣服務要點")
    assert [s.fate for s in assistant.situation().standings if s.entry.id == entry] == ["gone"]
    chat, notice = Chat(assistant), "《舊洗衣辦法》已由《洗衣服務要點》取代。"
    for text in ("舊洗衣辦法", "舊洗衣辦法第2條"):
        reply = chat.say(text)
        assert (reply.kind, reply.passages) == ("clarify", ()) and reply.text.startswith(notice)
    assert chat.press("第2條").passages[0].text == "衣物每週三收件。"
    reply = Chat(assistant).say("依舊洗衣辦法，洗衣費每件多少錢")
    assert reply.message.startswith(notice) and "三十元" in reply.passages[0].text
