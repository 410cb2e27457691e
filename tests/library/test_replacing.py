"""What is asked before one document takes another's place."""

import json
import os
import pty
import subprocess
import sys

import openpyxl
import pytest

from adjutant.library.listing import list_documents, stored_contents
from adjutant.search.publishing import undo_change
from tests.library.making import exported, law, written
from tests.library.test_importing import take
from tests.support import ROOT, adjutant

SHOP = (
    "問題,答案\n福利站幾點開門？,每日上午八時開門。\n可以刷卡嗎？,只收現金與悠遊卡。\n可以退貨嗎？,七日內憑發票退貨。\n"
)
GYM = "問題,答案\n體育館怎麼預約？,請向值星官登記。\n可以穿皮鞋嗎？,進場一律穿運動鞋。\n球具去哪裡借？,請洽器材室。\n"
POST = "問題,答案\n包裹寄到哪裡？,寄到營區收發室。\n掛號信怎麼領？,本人帶證件簽收。\n"
GOODS = "編號,品項名稱,存放地點,數量,是否需要申請,備註\n"
NOTE = "是,領用前請先填寫申請單並經主管核准後向承辦人領取"
RULES = "會客規定\n第一條　會客時間為每週日上午。\n第二條　訪客應於大門換證。\n第三條　禁止攜帶酒類入營。\n"
FRAME = "管理規定\n第一條　本規定依內部管理手冊訂定之。\n第二條　{}\n第三條　{}\n第四條　本規定自發布日施行。\n"


def goods(*names, count=5):
    return GOODS + "".join(f"{n},{name},庫房,{count * n},{NOTE}\n" for n, name in enumerate(names, 1))


def library(settings):
    """Each document's whole text, by name."""
    names = [document.name for document, _ in list_documents(settings)]
    return {name: "\n".join(a.text for a in stored_contents(settings, name).articles) for name in names}


@pytest.mark.parametrize("uploaded", [False, True])
@pytest.mark.parametrize(
    ("suffix", "old", "new", "asks"),
    [
        ("csv", SHOP, GYM, True),
        ("csv", SHOP + "還有問題找誰？,請洽承辦人。\n", GYM + "還有問題找誰？,請洽承辦人。\n", True),
        ("csv", SHOP, "問題,答案\n可以刷卡嗎？,現在可以。\n", True),
        ("csv", goods("鋼盔", "水壺", "雨衣"), goods("影印紙", "碳粉匣", "訂書機"), True),
        ("csv", goods("防毒面具"), goods("白板筆"), True),
        ("csv", "單位,分機\n第一連,101\n第二連,102\n", "單位,分機\n醫務所,101\n收發室,102\n", True),
        ("csv", "年資,日數\n1,7\n3,14\n6,21\n", "年資,日數\n10,2\n20,4\n30,5\n", True),
        (
            "txt",
            FRAME.format("寢室內禁止吸菸及使用電熱器具。", "就寢後應保持安靜，並關閉大燈。"),
            FRAME.format("車輛應停放於指定格位。", "進出大門時應搖下車窗受檢。"),
            True,
        ),
        ("csv", SHOP, SHOP.replace("八時", "九時").replace("只收現金與悠遊卡", "可以刷信用卡"), False),
        ("csv", SHOP, SHOP + GYM.partition("\n")[2] + POST.partition("\n")[2], False),
        ("csv", SHOP, "\n".join([SHOP.split()[0], *SHOP.split()[:1:-1]]), False),
        ("csv", goods("鋼盔", "水壺", "雨衣"), goods("雨衣", "鋼盔", "水壺", "睡袋", count=7), False),
        ("csv", "品項,價格\n可樂,20元\n泡麵,35元\n", "名稱,售價,庫存\n可樂,25元,有\n泡麵,40元,無\n", False),
        ("txt", RULES, RULES.replace("第三條", "第四條").replace("第二條", "第二條　應先預約。\n第三條"), False),
        ("txt", RULES, RULES.replace("禁止攜帶酒類入營", "會客室不得錄影"), False),
    ],
    ids=lambda value: str(value)[:3] if str(value).isascii() else "",
)
def test_only_another_document_is_asked_about(settings, tmp_path, suffix, old, new, asks, uploaded):
    path = tmp_path / f"常見問題.{suffix}"
    take(settings, written(path, old), uploaded=uploaded)
    before = library(settings)
    report = take(settings, written(path, new), uploaded=uploaded)
    assert [refusal.kind for refusal in report.refused] == ["unrelated"] * asks
    assert (library(settings) == before) == asks


def test_another_title_at_the_same_path(settings, tmp_path):
    path = tmp_path / "a.txt"
    take(settings, written(path, RULES))
    assert take(settings, written(path, RULES.replace("會客規定", "訪客規定"))).removed == ["會客規定"]
    (refusal,) = take(settings, written(path, "洗衣規定\n第一條　每週一收件。")).refused
    assert "訪客規定" in refusal.chinese and "--unrelated keep" in refusal.advice
    take(settings, path, unrelated="keep")
    assert take(settings, written(path, "洗衣規定\n第一條　每週二收件。")).changed == ["洗衣規定"]
    assert library(settings).keys() == {"訪客規定", "洗衣規定"}


@pytest.mark.parametrize("answer", ["replace", "keep"])
def test_an_upload_whose_title_has_a_new_year_is_asked_about(settings, tmp_path, answer):
    old, new, path = "113年會客規定", "114年會客規定", tmp_path / "a.txt"
    take(settings, written(path, f"113年{RULES}"), uploaded=True)
    (refusal,) = take(settings, written(path, f"114年{RULES}"), uploaded=True).refused
    take(settings, path, uploaded=True, answers={refusal.question: answer})
    assert library(settings).keys() == ({new} if answer == "replace" else {old, new})
    assert take(settings, path, uploaded=True).unchanged == [new]
    if answer == "replace":
        undo_change(settings, old)
        assert library(settings).keys() == {old}


def test_leave_to_replace_a_title_is_not_leave_to_replace_anything(settings, tmp_path):
    take(settings, written(tmp_path / "1" / "問答.csv", SHOP))
    assert take(settings, written(tmp_path / "2" / "問答.csv", GYM), same_title="replace").refused
    take(settings, tmp_path / "2" / "問答.csv", written(tmp_path / "3" / "問答.csv", POST), same_title="keep")
    assert list(library(settings)) == ["問答", "問答（2）", "問答（3）"]


@pytest.mark.parametrize("uploaded", [False, True])
def test_files_of_one_name_that_are_all_kept_each_go_on_being_updated(settings, tmp_path, uploaded):
    path, texts = tmp_path / "問答.csv", {"問答": SHOP, "問答（2）": GYM, "問答（3）": POST}
    for name, text in texts.items():
        report = take(settings, written(path, text), unrelated="keep", uploaded=uploaded)
        assert (report.added, report.versions) == ([name], [])
    for name, text in texts.items():
        assert take(settings, written(path, text), uploaded=uploaded).unchanged == [name]
        assert take(settings, written(path, text + "假日呢？,暫停。\n"), uploaded=uploaded).changed == [name]
    assert library(settings).keys() == texts.keys()


def workbook(path, **sheets):
    book = openpyxl.Workbook()
    for name, text in sheets.items():
        sheet = book.create_sheet(name)
        for line in text.split():
            sheet.append(line.split(","))
    book.save(path)
    return path


def test_a_workbook_that_loses_a_sheet(settings, tmp_path):
    path = tmp_path / "問答.xlsx"
    take(settings, workbook(path, 福利站=SHOP, 體育館=GYM, 郵件=POST))
    assert take(settings, workbook(path, 收發=POST, 福利站=SHOP, 體育館=GYM)).changed == ["問答"]
    (refusal,) = take(settings, workbook(path, 福利站=SHOP, 體育館=GYM)).refused
    assert "收發" in refusal.cause and "「收發」" in refusal.chinese
    assert take(settings, path, answers={refusal.question: "replace"}).changed == ["問答"]


def test_a_file_of_several_documents_that_loses_one(settings, tmp_path):
    def lines(**texts):
        rows = ({"document": name, "article": "1", "text": text} for name, text in texts.items())
        return written(tmp_path / "a.jsonl", "\n".join(map(json.dumps, rows)))

    take(settings, lines(甲="婚假八日。", 乙="禁止吸菸。"))
    assert take(settings, lines(甲="婚假十日。")).refused
    take(settings, lines(甲="婚假十日。"), unrelated="keep")
    assert take(settings, lines(甲="婚假九日。")).changed == ["甲"]
    assert library(settings) == {"甲": "婚假九日。", "乙": "禁止吸菸。"}


def test_the_ministry_may_rewrite_a_regulation(settings, tmp_path):
    take(settings, exported(tmp_path / "a.json", [law("甲法", [("第 1 條", "禁止吸菸。")])], "2024/1/1"))
    report = take(settings, exported(tmp_path / "a.json", [law("甲法", [("第 1 條", "婚假八日。")])], "2024/2/1"))
    assert report.changed == ["甲法"] and len(report.versions) == 1


def test_an_answer_lapses_when_another_clerk_changes_the_document(settings, tmp_path):
    mine, theirs = written(tmp_path / "1" / "問答.csv", GYM), written(tmp_path / "2" / "問答.csv", POST)
    take(settings, written(tmp_path / "問答.csv", SHOP), uploaded=True)
    (asked,) = take(settings, mine, uploaded=True).refused
    take(settings, theirs, uploaded=True, unrelated="replace")
    (again,) = take(settings, mine, uploaded=True, answers={asked.question: "replace"}).refused
    assert "包裹寄到哪裡" in again.chinese and "收發室" in library(settings)["問答"]


def test_the_command_asks_on_a_terminal_and_otherwise_names_the_flag(settings, tmp_path):
    paths = [tmp_path / f"{name}.csv" for name in "甲乙丙"]
    take(settings, *(written(path, SHOP) for path in paths))
    run = adjutant("import", *(written(path, GYM) for path in paths))
    assert run.returncode == 1 and "--unrelated replace" in run.stderr
    keyboard, terminal = pty.openpty()
    os.write(keyboard, b"r\nwhat\nk\n\n")
    command = [sys.executable, "-m", "adjutant", "import", *paths]
    run = subprocess.run(command, cwd=ROOT, stdin=terminal, stderr=terminal, stdout=subprocess.PIPE, text=True)
    os.close(keyboard)
    os.close(terminal)
    assert "1 added, 1 changed, 0 unchanged, 0 removed, 1 refused." in run.stdout and "kept for 30 days" in run.stdout
    is_new = {name: "值星官" in text for name, text in library(settings).items()}
    assert is_new == {"甲": True, "乙": False, "乙（2）": True, "丙": False}
