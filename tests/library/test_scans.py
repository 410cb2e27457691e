"""Scans and pictures are read by OCR, and say so."""

import struct
import subprocess
import sys
import zlib

import cv2
import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageOps
from reportlab.lib.utils import ImageReader

from adjutant.library.readers import read
from adjutant.library.readers.files import Unreadable
from adjutant.library.readers.limits import SCANNED_PAGES
from adjutant.library.readers.ocr.engine import scan_of
from adjutant.library.readers.ocr.engine.networks import Guess
from adjutant.library.readers.ocr.engine.spelling import in_context, letter_of
from adjutant.library.readers.ocr.pictures import straightened
from adjutant.library.readers.ocr.scanner import Scanner
from tests.library.making import FONT
from tests.library.scanning import EM, MARGIN, PITCH, READ, RULES, font, page, saved, scanned, table
from tests.library.typesetting import drawn, worded
from tests.support import SAMPLES

pytestmark = pytest.mark.slow

FEES = [["場地", "時段", "人數"], ["籃球場", "一", "8"], ["網球場", "二", "14"]]


def texts(path):
    (contents,) = read(path)
    return {article.label: article.text for article in contents.articles}


def pictured(picture, *box):
    return lambda canvas: canvas.drawImage(ImageReader(picture), *box)


def whole_page(lines):
    return [pictured(page(lines, (1190, 1684)), 0, 0, 595, 842)]


def sealed(picture):
    """A seal over the text, two punch holes, and the words of a binding line."""
    seal = Image.new("RGB", picture.size, "white")
    draw = ImageDraw.Draw(seal)
    draw.rectangle((330, 230, 490, 390), outline=(215, 45, 50), width=6)
    draw.multiline_text((346, 232), "體育\n組印", (215, 45, 50), font(64), spacing=0)
    picture = Image.fromarray((np.asarray(picture) * (np.asarray(seal) / 255)).astype(np.uint8))
    picture = ImageOps.expand(picture, (50, 0), "white")
    draw = ImageDraw.Draw(picture)
    for y in (120, 300):
        draw.ellipse((20, y, 62, y + 42), "black")
    for y, word in zip((60, 230, 400), "裝訂線", strict=True):
        draw.text((34, y), word, "black", font(20))
    return picture


def photographed(picture):
    """Aslant on a dark desk, and lit from one side."""
    width, height = picture.size
    corners = np.float32([(0, 0), (width, 0), (width, height), (0, height)])
    view = cv2.getPerspectiveTransform(corners, np.float32([(110, 60), (840, 95), (900, 590), (50, 570)]))
    shades = cv2.warpPerspective(np.asarray(picture), view, (960, 660), borderValue=(70, 55, 40))
    return Image.fromarray((shades * np.linspace(0.62, 0.95, 960)[:, None] * (1, 0.97, 0.88)).astype(np.uint8))


def turned_by_exif(path):
    exif = Image.Exif()
    exif[0x0112] = 6
    return saved(path, page().rotate(90, expand=True), exif=exif)


def transparent(path):
    picture = Image.new("RGBA", page().size, (0, 0, 0, 0))
    picture.putalpha(ImageOps.invert(page().convert("L")))
    return saved(path, picture)


SAVED = {
    "worn.pdf": lambda path: saved(path, scanned(page()), resolution=170),
    "upside-down.png": lambda path: saved(path, scanned(page()).rotate(180)),
    "sideways.webp": lambda path: saved(path, scanned(page()).rotate(270, expand=True)),
    "askew.bmp": lambda path: saved(path, page().rotate(24, Image.Resampling.BICUBIC, True, fillcolor="white")),
    "exif.jpg": turned_by_exif,
    "transparent.png": transparent,
    "deep.png": lambda path: saved(path, Image.fromarray(np.asarray(page().convert("L"), np.uint16) * 200 + 9000)),
    "dark.png": lambda path: saved(path, ImageOps.invert(page())),
    "sealed.jpg": lambda path: saved(path, scanned(sealed(page(colours={2: (200, 0, 0)})))),
    "photo.jpg": lambda path: saved(path, photographed(page())),
    "fax.tif": lambda path: saved(
        path, page().resize((1140, 360), Image.Resampling.LANCZOS).convert("1", dither=None), dpi=(204, 102)
    ),
    "pages.tif": lambda path: saved(path, page(RULES[:2]), page([]), page(RULES[2:])),
}


@pytest.mark.parametrize("name", SAVED)
def test_a_page_reads_the_same_however_it_was_saved(tmp_path, name):
    (contents,) = read(SAVED[name](tmp_path / name))
    assert contents.document.name == "球場借用辦法"
    assert {article.label: article.text for article in contents.articles} == READ
    assert all(article.ocr and article.page and "OCR" in article.notice for article in contents.articles)
    assert {warning.kind for warning in contents.warnings} - {"doubtful"} == {"ocr"}


def test_vertical_text_is_read_from_the_right(tmp_path):
    picture = Image.new("RGB", (420, 760), "white")
    columns = ["球場借用辦法", "第一條　借用球場者，應於使用前三日向服務", "台提出申請。", "第二條　雨天停止使用。"]
    for across, column in enumerate(columns):
        for down, character in enumerate(column):
            ImageDraw.Draw(picture).text((300 - across * PITCH, 60 + down * (EM + 1)), character, "black", font())
    found = texts(saved(tmp_path / "a.png", scanned(picture)))
    assert found == {"第一條": "借用球場者，應於使用前三日向服務台提出申請。", "第二條": "雨天停止使用。"}
    assert scan_of(picture).vertical and not scan_of(page().rotate(90, expand=True)).vertical


@pytest.mark.parametrize("header", ["white", "navy"])
def test_a_ruled_table_reads_with_its_headers_and_its_lone_figures(tmp_path, header):
    picture = scanned(table(page(["第一條　各場地人數如下："]), FEES, 150, header=header))
    assert texts(saved(tmp_path / "a.jpg", picture)) == {"第一條": "各場地人數如下：\n" + worded(FEES)}


def test_a_merged_cell_whose_text_runs_down_is_of_each_of_its_rows(tmp_path):
    picture = table(
        page(["第一條　標準如下："]), [["類別", "項目", "日數"], ["", "婚假", "14"], ["", "喪假", "1"]], 150
    )
    draw = ImageDraw.Draw(picture)
    draw.line((92, 262, 258, 262), "white", 6)
    for at, character in enumerate("一般假"):
        draw.text((160, 212 + at * 31), character, "black", font())
    rows = [["類別", "項目", "日數"], ["一般假", "婚假", "14"], ["一般假", "喪假", "1"]]
    assert texts(saved(tmp_path / "a.png", scanned(picture))) == {"第一條": "標準如下：\n" + worded(rows)}


def test_a_simplified_page_stays_simplified(tmp_path):
    path = saved(tmp_path / "a.png", page(["第一条　体育场开放时间为上午八点。", "第二条　学生免费。"]))
    assert texts(path) == {"第一条": "体育场开放时间为上午八点。", "第二条": "学生免费。"}


@pytest.mark.parametrize(
    ("seen", "meant"),
    [
        ("发给内容説明", "發給內容說明"),
        ("台灣里長于君", "台灣里長于君"),
        ("如下:甲,乙;1,200元,8:30", "如下：甲，乙；1,200元，8:30"),
        ("一O五年第-條", "一○五年第一條"),
        ("1O5元", "105元"),
    ],
)
def test_a_traditional_page_gets_traditional_characters_and_its_punctuation(seen, meant):
    letters = in_context([letter_of(Guess(0, {character: 1.0}), simplified=False) for character in seen])
    assert "".join(letter.text for letter in letters) == meant


def test_a_figure_must_be_surer_than_a_word():
    assert letter_of(Guess(0, {"3": 0.93, "8": 0.07}), False).unsure
    assert not letter_of(Guess(0, {"場": 0.93, "揚": 0.07}), False).unsure
    assert not letter_of(Guess(0, {"場": 0.5, "场": 0.5}), False).unsure


def test_a_blotted_figure_and_a_scrawl_are_doubtful_and_struck_text_is_gone(tmp_path):
    picture = page(["第一條　押金為新臺幣三千五百元。", "第二條　應於使用後", "", "第三條　雨天停用但體育館除外。"])
    draw = ImageDraw.Draw(picture)
    draw.ellipse((MARGIN + 10 * EM, MARGIN + 7, MARGIN + 11 * EM, MARGIN + 35), "black")
    draw.line([(MARGIN + 9 * x, MARGIN + 2 * PITCH + 20 + 17 * np.sin(x * x)) for x in range(30)], "black", 2)
    draw.line((MARGIN + 8 * EM, MARGIN + 3 * PITCH + 21, MARGIN + 14 * EM, MARGIN + 3 * PITCH + 21), "black", 2)
    (contents,) = read(saved(tmp_path / "a.png", picture))
    first, second, third = contents.articles
    assert "沒把握" in first.notice and "可能不完整" in second.notice and third.text == "雨天停用。"
    assert {warning.kind for warning in contents.warnings} == {"ocr", "doubtful", "illegible"}


def test_only_the_pictured_pages_are_read_and_only_their_articles_say_so(tmp_path):
    typed = [(60, 760, "第一條　球場免費。"), (60, 740, "第二條　借用人應於使用前三日，向服務台")]
    scan = whole_page(["提出申請。", "第三條　雨天停用。"])
    steps = []
    path = drawn(tmp_path / "a.pdf", typed, scan, [(60, 760, "第四條　自發布日施行。")])
    (contents,) = read(path, Scanner(steps.append))
    assert [(a.text, a.page, a.ocr, bool(a.notice)) for a in contents.articles] == [
        ("球場免費。", 1, False, False),
        ("借用人應於使用前三日，向服務台提出申請。", 1, True, True),
        ("雨天停用。", 2, True, True),
        ("自發布日施行。", 3, False, False),
    ]
    assert steps == ["Recognising page 2 (1 of 1)"] and contents.warnings[0].english.startswith("page 2: read by OCR")


def test_a_pictured_table_in_a_typed_page_is_read_and_a_diagram_is_not(tmp_path):
    diagram = page([], (560, 200))
    for left, step in ((20, "提出申請書"), (340, "核准後繳費")):
        table(diagram, [[step]], 60, left, 200)
    ImageDraw.Draw(diagram).line((220, 88, 340, 88), "black", 2)
    items = [
        (60, 780, "第一條　各場地人數如下："),
        pictured(table(page([], (560, 200)), FEES, 16, 20), 60, 660, 280, 100),
        (60, 630, "第二條　流程如下："),
        pictured(diagram, 60, 510, 280, 100),
        (60, 480, "第三條　自發布日施行。"),
    ]
    (contents,) = read(drawn(tmp_path / "a.pdf", items))
    assert [(article.text, article.ocr) for article in contents.articles] == [
        ("各場地人數如下：\n" + worded(FEES), True),
        ("流程如下：", False),
        ("自發布日施行。", False),
    ]
    assert "illustration" in [warning.kind for warning in contents.warnings]


def test_a_copiers_hidden_text_is_not_trusted(tmp_path):
    def hidden(canvas):
        text = canvas.beginText(45, 780)
        text.setFont(FONT, 12)
        text.setTextRenderMode(3)
        text.textLines(["第一條　押金二百兀。" * 2] * 3)
        canvas.drawText(text)

    assert texts(drawn(tmp_path / "a.pdf", [*whole_page(["第一條　押金三百元。"]), hidden])) == {
        "第一條": "押金三百元。"
    }


def test_a_scan_under_a_typed_stamp_is_read_and_a_background_is_not(tmp_path):
    stamp = [(300, 200 - 16 * at, "本件影本與正本相符文書組") for at in range(4)]
    assert texts(drawn(tmp_path / "a.pdf", [*whole_page(RULES), *stamp]))["第一條"] == READ["第一條"]
    typed = [(60, 700 - 20 * at, f"第{number}條　球場免費，雨天停用。") for at, number in enumerate("一二三")]
    (contents,) = read(drawn(tmp_path / "b.pdf", [*whole_page([]), *typed]))
    assert [article.ocr for article in contents.articles] == [False] * 3 and not contents.warnings


def test_the_straightened_picture_has_its_ink_where_the_lines_are():
    picture = photographed(page()).rotate(90, expand=True)
    scan = scan_of(picture)
    shown = straightened(picture, scan).convert("L")
    for left, top, right, bottom in (line.box for line in scan.lines):
        inside, above = (np.asarray(shown.crop((left, a, right, b))) for a, b in ((top, bottom), (top - 10, top - 5)))
        assert inside.std() > 2 * above.std()
    assert len(scan.lines) == len(RULES)


def huge(path):
    def chunk(kind, data):
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    header = chunk(b"IHDR", struct.pack(">IIBBBBB", 12_000, 12_000, 8, 0, 0, 0, 0))
    path.write_bytes(b"\x89PNG\r\n\x1a\n" + header + chunk(b"IDAT", zlib.compress(b"\0" * 99)) + chunk(b"IEND", b""))


def scenery(path):
    saved(path, Image.fromarray(np.random.default_rng(1).integers(0, 255, (30, 40, 3), np.uint8)).resize((640, 480)))


@pytest.mark.parametrize(
    ("name", "make", "kind", "cause"),
    [
        ("a.jpg", scenery, "scanned", "no text could be found"),
        ("a.png", lambda path: saved(path, Image.new("L", (1, 1))), "scanned", "no text could be found"),
        ("a.png", huge, "too_large", "80 million pixels"),
        (
            "a.tif",
            lambda path: saved(path, *[Image.new("1", (8, 8))] * (SCANNED_PAGES.most + 1)),
            "too_large",
            "200 scanned",
        ),
        ("a.png", lambda path: path.write_bytes(saved(path, page()).read_bytes()[:2000]), "damaged", "damaged"),
    ],
)
def test_a_refusal_names_the_cause(tmp_path, name, make, kind, cause):
    make(tmp_path / name)
    with pytest.raises(Unreadable, match=cause) as refusal:
        read(tmp_path / name)
    assert refusal.value.kind == kind


def test_the_real_scans(outside):
    (contents,) = read(outside / "real-files" / "nthu-學產基金實施要點.pdf")
    assert contents.document.name == "教育部學產基金設置低收入戶學生助學金實施要點"
    assert [article.label for article in contents.articles] == [f"{number}、" for number in "一二三四五六七八九"]
    assert "國民中學：每人新臺幣二千元。" in contents.articles[3].text
    assert texts(SAMPLES / "scan.pdf")["第一條"] == "體育館開放時間為平日下午四時至晚間八時。"


def test_a_typed_pdf_loads_no_network(tmp_path):
    path = drawn(tmp_path / "a.pdf", [(60, 760, "第一條　球場免費。")])
    code = "import sys, pathlib, adjutant.library.readers as r; r.read(pathlib.Path(sys.argv[1])); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code, path], capture_output=True, text=True, check=True).stdout
    assert not {"cv2", "onnxruntime", "rapidocr"} & set(loaded.split())
