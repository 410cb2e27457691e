"""Asking about the rows of an attachment."""

from random import Random

import pytest

from adjutant.dialogue.assistant import Assistant
from adjutant.dialogue.quotation.cells import whole_cells
from adjutant.dialogue.quotation.quoter import quotation
from adjutant.library.options import Attachments
from adjutant.reply import OMISSION
from adjutant.search.publishing import import_documents
from benchmarks.attachments import inventing
from benchmarks.attachments.saving import Style, save_word
from tests.dialogue.conftest import Chat, home
from tests.library.attachments.standing_in import address, linking, word
from tests.library.making import exported

NAME = "體位區分標準"
TABLE = inventing.grades(Random(1), 30, "arabic")
LONGEST = max(TABLE.entries, key=lambda entry: sum(len(cell) for _, cell in entry.cells))
ENDLESS = "\n".join(f"{number}.{'經審查合於規定，' * 12}者。" for number in range(1, 40))


@pytest.fixture(scope="module")
def assistant(tmp_path_factory):
    folder = tmp_path_factory.mktemp("attachments")
    (files := folder / NAME).mkdir()
    save_word([TABLE], Style(), files / "附件一：體位區分標準表.docx")
    fees = [("項目", "金額", "條件", "備考"), ("影印", "二元", "無", ENDLESS), ("郵寄", "五十元", "掛號", "")]
    (files / "附件二：規費表.docx").write_bytes(word(fees))
    laws = [linking(NAME, "A1", {"附件一：體位區分標準表.DOCX": 1, "附件二：規費表.DOCX": 2})]
    settings = home(tmp_path_factory.mktemp("home"), encoder="off")
    import_documents(settings, [exported(folder / "export.json", laws)], attachments=Attachments(folder=files))
    return Assistant(settings)


def labels(reply):
    return [passage.article for passage in reply.passages]


def test_a_row_is_quoted_whole_and_links_its_attachment(assistant):
    first = Chat(assistant).say(f"{LONGEST.label[1]}是什麼體位").passages[0]
    assert first.article == " ".join(["附件一 體位區分標準表", *LONGEST.label])
    assert all(f"{name}：{cell}".replace("\n", "") in first.text.replace("\n", "") for name, cell in LONGEST.cells)
    assert [link.url for link in first.attachments] == [address(1)]


def test_a_row_too_long_for_any_channel_loses_only_whole_cells(assistant):
    situation = assistant.situation()
    (document_id,) = situation.snapshot.edition.documents
    position = [a.label for a in situation.snapshot.edition.articles(document_id)].index("附件二 規費表 影印")
    profile = situation.shelf.profile(document_id, position)
    assert quotation(profile, whole_cells(profile, [1])) == f"項目：影印\n金額：二元\n條件：無\n{OMISSION}"


@pytest.mark.parametrize(
    "texts",
    [
        ["體位區分標準附件一第12項"],
        ["請問體位區分標準 附件1 第十二項的內容是什麼？"],
        ["體位區分標準表第12項"],
        [f"體位區分標準附件一 {TABLE.entries[11].label[1]}"],
        ["體位區分標準第1條", "附件一第12項"],
    ],
)
def test_a_typed_citation(assistant, texts):
    assert labels(Chat(assistant).say(*texts)) == [" ".join(["附件一 體位區分標準表", *TABLE.entries[11].label])]


def test_a_whole_attachment_is_opened_at_its_beginning(assistant):
    assert labels(Chat(assistant).say("體位區分標準附件二")) == ["附件二 規費表 影印", "附件二 規費表 郵寄"]
    reply = Chat(assistant).say("體位區分標準附件一")
    assert ("第 1 項" in labels(reply)[0], "附件一 體位區分標準表" in reply.message) == (True, True)


@pytest.mark.parametrize("text", ["體位區分標準附件三", "體位區分標準附件一第99項"])
def test_what_is_not_there_is_not_replaced_by_another(assistant, text):
    reply = Chat(assistant).say(text)
    assert (reply.kind, reply.passages) == ("no_answer", ())


def test_whoever_asks_whether_he_must_serve_is_taken_not_to_have_begun(assistant):
    (chat := Chat(assistant)).say(f"{LONGEST.label[1]}要當兵嗎")
    assert chat.memory.saved.presumed["stage"] == ("還沒入伍",)


def test_a_question_that_fits_every_row_is_not_answered_with_one(assistant):
    reply = Chat(assistant).say("體位區分標準表的免役體位，本表所稱以上以下含本數嗎")
    assert not (reply.kind == "answer" and " 項 " in labels(reply)[0])
