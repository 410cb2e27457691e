"""What the rows of an attachment read as."""

import shutil
from random import Random

import pypdfium2
import pytest

from adjutant.library.attachments.reading import read_attachment
from adjutant.library.attachments.titles import Title
from adjutant.library.document import Document
from adjutant.library.options import quietly
from adjutant.reply import Link
from benchmarks.attachments import inventing
from benchmarks.attachments.reading import faults, invented, published_name
from benchmarks.attachments.saving import Style, converted, save_drawn, save_word
from tests.library.attachments.standing_in import word
from tests.support import need

pytestmark = pytest.mark.slow


def reading(path, name):
    return read_attachment(path, Document("示範標準", ""), Link(name, "address"), path.with_suffix(".json"), quietly)


def rows(tmp_path, *parts, name="附表：示範表.DOCX"):
    (tmp_path / "a.docx").write_bytes(word(*parts))
    return {a.label.removeprefix("附表 示範表 "): a for a in reading(tmp_path / "a.docx", name).articles}


def faults_in(path, tables):
    return list(faults(tables, reading(path, published_name(tables, path.suffix)).articles))


@pytest.mark.parametrize(
    ("name", "title"),
    [
        ("附件：示範標準表.PDF", "附件 示範標準表"),
        ("附表二之一換敘對照表.PDF", "附表二之一 換敘對照表"),
        ("附表一  收支科目參考表.DOC", "附表一 收支科目參考表"),
        ("附件二、附件三尺度表.PDF", "附件二 尺度表"),
        ("附件一-2.GIF", "附件一-2"),
        ("附表113年費率表.PDF", "附表 113年費率表"),
        ("示範標準附件一.PDF", "附件一"),
        ("示範標準編制表.PDF", "示範標準編制表"),
    ],
)
def test_titles(name, title):
    assert str(Title.of_file(name, "示範標準")) == title


@pytest.mark.parametrize("save", [save_word, save_drawn])
@pytest.mark.parametrize("seed", [1, 2, 3])
def test_invented_tables(tmp_path, seed, save):
    for tables, style in invented(seed, 14).values():
        assert faults_in(save(tables, style, tmp_path / ("a.docx" if save is save_word else "a.pdf")), tables) == []


def test_invented_tables_as_libreoffice_prints_them(tmp_path):
    need(shutil.which("soffice"), "LibreOffice")
    styles = [Style(vertical=True), Style(True, 12, repeats_header=False, justified=True), Style(level="center")]
    tables = [[inventing.grades(Random(at), 14, numbers)] for at, numbers in enumerate(["arabic", "chinese", "none"])]
    tables, styles = [*tables, [inventing.pay_scale(Random(1))]], [*styles, Style(True, 12)]
    saved = [save_word(*file, tmp_path / f"{at}.docx") for at, file in enumerate(zip(tables, styles, strict=True))]
    assert list(map(faults_in, converted(saved, "pdf", tmp_path), tables)) == [[]] * 4


def test_a_row_has_the_page_on_which_it_begins(tmp_path):
    path = save_drawn([inventing.establishment(Random(1))], Style(True, 12, cuts_rows=False), tmp_path / "a.pdf")
    pages = [page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(path)]
    offices = [article for article in reading(path, "編制表.PDF").articles if "室" in article.label]
    assert max(article.page for article in offices) > 1
    assert all(article.label.split()[-1] in pages[article.page - 1] for article in offices)


FEES = [("項目", "金額"), ("影　印", "二元"), ("郵寄", "五十元")]


def test_short_notes_go_with_every_row_under_their_own_header(tmp_path):
    found = rows(tmp_path, "單位：新臺幣元", FEES, "一、郵寄以掛號為限。", "二、學生減半。")
    assert found["影印"].text == "項目：影印\n金額：二元\n單位：新臺幣元\n附註：\n一、郵寄以掛號為限。\n二、學生減半。"
    assert found["影印"].notice is None


def test_long_notes_are_pointed_to(tmp_path):
    found = rows(tmp_path, FEES, "說明：", "一、郵寄以掛號為限。", "二、" + "其餘另計，" * 50 + "不予退還。")
    assert [("掛號" in found[name].text, "附註" in found[name].notice) for name in ("影印", "郵寄")] == [
        (False, True),
        (True, True),
    ]
    assert any("不予退還" in article.text for article in found.values())


def test_deleted_rows_are_left_out(tmp_path):
    table = [
        ("項次", "區分", "標準"),
        ("1", "身高", "逾二百公分者。"),
        ("2", "（刪除）", ""),
        ("3", "體重", "逾百公斤者。"),
    ]
    assert list(rows(tmp_path, table)) == ["第 1 項 身高", "第 3 項 體重"]


def test_values_that_have_no_header_are_left_out_with_a_warning(tmp_path):
    (tmp_path / "a.docx").write_bytes(word([("身高", "甲。", "乙。", "丙。"), ("體重", "丁。", "戊。", "己。")]))
    found = reading(tmp_path / "a.docx", "附表.DOCX")
    assert (found.articles, [caution.kind for caution in found.cautions]) == ((), ["headerless"])


@pytest.mark.parametrize(
    ("name", "parts"),
    [
        ("附件一：入住申請書.DOCX", [FEES]),
        ("附圖二.DOCX", ["旗桿長二公尺。"]),
        ("附件三.DOCX", ["旗桿", "旗面", "120公分"]),
        ("附件四.DOCX", ["委託書", "立委託書人＿＿＿＿茲將財產委託＿＿＿＿管理。", "委託人：　　（簽章）"]),
        ("附件五.DOCX", ["查核表", [("姓名", "", "電話", ""), ("地址", "", "性別", "□男 □女")], "一、本表每年填報。"]),
    ],
)
def test_forms_and_drawings_do_not_answer(tmp_path, name, parts):
    assert rows(tmp_path, *parts, name=name) == {}


def test_prose_is_cited_by_its_points(tmp_path):
    found = rows(tmp_path, "繳納基準計算公式", "一、每月金額＝基準×係數。", "二、碩士之係數為一。", name="附件三.DOCX")
    assert list(found) == ["附件三 繳納基準計算公式 一", "附件三 繳納基準計算公式 二"]
