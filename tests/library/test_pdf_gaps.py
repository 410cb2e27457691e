"""What cannot be read with certainty is left out, and both the clerk and the reader of an answer are told."""

import pytest
from PIL import Image

from adjutant.library.readers import read
from adjutant.library.readers.files import Unreadable
from tests.library.typesetting import drawn, table, worded

pytestmark = pytest.mark.slow

BEFORE = [(60, 760, "第一條　球場免費。"), (60, 740, "第二條　夜間照明另計。借用人有下列情形者，")]
AFTER = [(60, 760, "得申請退費。退費以一次為限。"), (60, 740, "第六條　自發布日施行。")]


def picture(*box):
    return lambda canvas: canvas.drawInlineImage(Image.new("L", (8, 8)), *box)


def askew(canvas):
    canvas.rotate(10)
    canvas.drawString(200, 600, "第五條　雨天停用。")


def found(tmp_path, *pages):
    (contents,) = read(drawn(tmp_path / "a.pdf", *pages))
    return {article.label: (article.text, bool(article.notice)) for article in contents.articles}, contents


@pytest.mark.parametrize(
    ("page", "kind"),
    [
        ([picture(0, 0, 590, 840)], "picture"),
        ([picture(0, 0, 590, 840), (20, 20, "本件由文書組掃描歸檔" * 4 + "完畢")], "picture"),
        ([(60, 700, "第五條　押金五百元。"), (60, 700, "第四條　租金九十元整。")], "overprinted"),
    ],
)
def test_an_unread_page_cuts_the_articles_around_it(tmp_path, page, kind):
    articles, contents = found(tmp_path, BEFORE, page, AFTER)
    assert articles == {
        "第一條": ("球場免費。", False),
        "第二條": ("夜間照明另計。", True),
        "第 3 頁": ("退費以一次為限。", True),
        "第六條": ("自發布日施行。", False),
    }
    (warning,) = contents.warnings
    assert warning.kind == kind and "page 2" in warning.english and "第 2 頁" in warning.chinese
    assert "第 2 頁" in contents.articles[1].notice


def test_a_table_that_is_a_picture_is_missed_openly_and_a_seal_is_not_missed(tmp_path):
    page = [(60, 760, "第一條　收費如下表："), picture(60, 600, 400, 140), (60, 580, "學生減半。")]
    articles, contents = found(tmp_path, [*page, (60, 560, "第二條　自發布日施行。"), picture(400, 400, 90, 90)])
    assert articles == {"第一條": ("收費如下表：\n學生減半。", True), "第二條": ("自發布日施行。", False)}
    assert [warning.kind for warning in contents.warnings] == ["illustration"]


def test_rows_that_could_be_divided_in_two_ways_are_left_out(tmp_path):
    rows = [
        ["場地種類", "適用對象", "日租"],
        ["室內多功能綜合球場", "設籍本區滿六個月之居民及其直系親屬或配偶", "九千元"],
        ["戶外草地球場", "各級學校及立案之人民團體", "一千五百元"],
        ["會議室", "不限", "四百元"],
    ]
    items, _ = table(rows, [5, 9, 5], order="line", level="bottom", padding=0)
    articles, contents = found(tmp_path, [(60, 780, "第一條　收費如下："), *items])
    assert articles == {"第一條": ("收費如下：\n" + worded([*rows[:2], rows[3]]), True)}
    assert "page 1" in contents.warnings[0].english


def test_a_row_that_the_page_may_or_may_not_have_cut_is_left_out(tmp_path):
    header, whole = ["違規情形", "處理方式"], ["深夜喧嘩經勸導不聽", "書面警告"]
    first, _ = table([header, whole, ["占用消防通道", "通知車主移置"]], [6, 6], 200, rules="hv", gutter=12)
    second, _ = table([["或逃生出口", "並得拖吊"]], [6, 6], rules="hv", gutter=12)
    articles, contents = found(tmp_path, [(60, 220, "第一條　處理如下："), *first], second)
    assert articles == {"第一條": ("處理如下：\n" + worded([header, whole]), True)}
    assert "pages 1-2" in contents.warnings[0].english


def test_a_file_with_nothing_certain_is_refused_with_the_page(tmp_path):
    with pytest.raises(Unreadable, match="page 1: one text is printed over another"):
        found(tmp_path, [(60, 700, "第五條　押金五百元。"), (60, 700, "第四條　租金九十元整。")])


def test_askew_text_is_read_by_ocr(tmp_path):
    assert found(tmp_path, [askew])[0] == {"第五條": ("雨天停用。", True)}


def test_ordinary_files_raise_no_doubt(outside):
    for name in ("ncu-20.pdf", "ncu-CourseQA.pdf", "nthu-學生急難扶助辦法.pdf"):
        for contents in read(outside / "real-files" / name):
            assert not contents.warnings and not any(article.notice for article in contents.articles)


def test_a_scanned_cover_takes_nothing_from_the_text(tmp_path):
    articles, contents = found(tmp_path, [picture(0, 0, 590, 840)], [(60, 780, "球場借用辦法"), BEFORE[0]], AFTER[1:])
    assert contents.document.name == "球場借用辦法"
    assert articles == {"第一條": ("球場免費。", False), "第六條": ("自發布日施行。", False)}


def test_a_sentence_runs_on_past_a_picture(tmp_path):
    page = [(60, 760, "第一條　借用人應於使用前三日，向服務台提"), (60, 740, "出申請。"), picture(330, 700, 200, 65)]
    assert found(tmp_path, page)[0] == {"第一條": ("借用人應於使用前三日，向服務台提出申請。", True)}


def test_a_correction_added_with_a_pdf_editor_is_missed_openly(tmp_path):
    def note(canvas):
        canvas.freeTextAnnotation("100", "Helv", (130, 765, 170, 780))

    articles, contents = found(
        tmp_path, [BEFORE[0], (60, 720, "第二條　＜刪除＞"), (60, 700, "第三條　雨天停用。"), note]
    )
    assert articles == {"第一條": ("球場免費。", True), "第三條": ("雨天停用。", False)}
    assert [warning.kind for warning in contents.warnings] == ["annotated"]


def test_a_character_with_no_code_is_shown_and_reported(tmp_path):
    def bullet(x, y):
        return lambda canvas: canvas.addLiteral(f"q BT /F1 12 Tf {x} {y} Td <01> Tj ET Q")

    assert not found(tmp_path, [*BEFORE, bullet(40, 700), (60, 700, "雨天停用。")])[1].warnings
    articles, contents = found(tmp_path, [BEFORE[0], (60, 740, "第二條　押金"), bullet(132, 740), (133, 740, "元。")])
    assert articles["第二條"][0] == "押金□元。" and "page 1" in contents.warnings[0].english
