"""What is past a limit is refused before it is parsed, and a want of memory is never called damage."""

import json
import resource
import signal
import sys
import tracemalloc
import zlib

import pytest
from lxml import etree
from PIL import ExifTags, Image, ImageOps
from tinyhtml5 import treebuilder

from adjutant.library.entries.rows import read_sheet
from adjutant.library.readers import caps, limits, read
from adjutant.library.readers.files import Unreadable, decode, parsing
from adjutant.library.readers.html.markup import parse_page
from adjutant.library.readers.ocr import pictures
from adjutant.library.readers.ocr.scan import Spot
from adjutant.library.readers.office import markup
from benchmarks import heavy_files as heavy

TEXT = heavy.printed(["第一條　不得吸菸。"] * 20)
CELL = heavy.wording(1000)
FIGURES = " ".join(map(str, range(1000)))


def refusal(path, made, reader=read):
    path.write_bytes(made.encode() if isinstance(made, str) else made)
    with pytest.raises(Unreadable) as refused:
        reader(path)
    return refused.value


def sheet(rows, repeated):
    return heavy.open_document(heavy.open_table(rows, repeated), "spreadsheet")


@pytest.mark.parametrize(
    ("limit", "most", "name", "make"),
    [
        ("MARKUP", 900, "a.docx", lambda: heavy.word("<w:x/>" * 1000)),
        ("MARKUP", 9000, "a.xlsx", lambda: heavy.workbook([["甲"]] * 2000)),
        ("HELD_MARKUP", 900, "a.docx", lambda: heavy.word(heavy.word_table([["甲"]] * 200))),
        ("HELD_MARKUP", 900, "a.docx", lambda: heavy.word("", "<w:style/>" * 1000)),
        ("HELD_MARKUP", 900, "a.odt", lambda: heavy.open_document("<text:x/>" * 1000)),
        ("HELD_MARKUP", 9000, "a.xlsx", lambda: heavy.workbook([["甲"]], strings="<si/>" * 10_000)),
        ("HELD_MARKUP", 20_000, "a.pptx", lambda: heavy.slides("<x/>" * 20_000)),
        ("LINES", 900, "a.docx", lambda: heavy.word("<w:p/>" * 1000)),
        ("LINES", 900, "a.odt", lambda: heavy.open_document("<text:p/>" * 1000)),
        ("LINES", 900, "a.docx", lambda: heavy.word(heavy.paragraph("甲\n" * 1000))),
        ("LINES", 900, "a.txt", lambda: "甲。\r" * 1000),
        ("LINES", 900, "a.csv", lambda: "問題,答案\n" + "\n" * 1000),
        ("CHARACTERS", 9000, "a.xlsx", lambda: heavy.workbook([["甲", CELL]] * 10)),
        ("CHARACTERS", 9000, "a.ods", lambda: sheet([["甲", CELL]], 10)),
        ("CHARACTERS", 900, "a.pdf", lambda: heavy.printed_regulation(2)),
        ("CELLS", 900, "a.odt", lambda: heavy.open_document(heavy.open_table([["甲", "乙"]], 100) * 5)),
        ("CELLS", 900, "a.txt", lambda: "\n".join(map("\t".join, heavy.table(100, 10)))),
        ("TABLE_CHARACTERS", 9000, "a.odt", lambda: heavy.open_document(heavy.open_table([["甲", CELL]], 4) * 3)),
        ("ARTICLES", 90, "a.txt", lambda: "不得吸菸。\n" * 100),
        ("ARTICLE_CHARACTERS", 900, "a.txt", lambda: CELL),
        ("ARTICLE_CHARACTERS", 900, "a.txt", lambda: "第一條　如下：\n" + "一、不得吸菸。\n" * 200),
        ("ARTICLE_CHARACTERS", 900, "a.jsonl", lambda: heavy.json_lines(1, 1, 1000)),
        ("INDEXED_CHARACTERS", 9000, "a.txt", lambda: f"第一條　{CELL}如下：\n" + "一、甲。\n" * 10),
        ("ELEMENTS", 900, "a.html", lambda: "<p>" + "".join(f"<b id={n}>" for n in range(50)) + "<p>甲" * 50),
        ("TAGS", 900, "a.html", lambda: "<p>" + "&#20013;" * 1000),
        ("PARTS", 90, "a.pptx", lambda: heavy.slides(heavy.text_box("甲。"), 50)),
        ("PAIRS", 900, "a.txt", lambda: heavy.noise(1000)),
        ("PAIRS", 900, "a.jsonl", lambda: json.dumps({"document": "甲", "article": "1", "text": FIGURES})),
        ("OBJECTS", 900, "a.pdf", lambda: heavy.pdf([b"/X Do"] * 6, TEXT)),
        ("STYLE_RULES", 900, "a.html", lambda: f"<style>{'a{color:red}' * 1000}</style><p>甲。"),
        ("MARKS", 900, "a.md", lambda: "*甲* " * 500),
        ("PAGE_OBJECTS", 900, "a.pdf", lambda: heavy.pdf([b"/X Do " * 20], TEXT)),
        ("PAGE_CONTENT", 1, "a.pdf", lambda: heavy.pdf([b" " * 2**21], filters=2)),
        ("CONTENT", 1, "a.pdf", lambda: heavy.pdf([TEXT + b"/X Do"] * 3, b"%" + b"x" * 2**19)),
        ("PIECES", 90, "a.pdf", lambda: heavy.pdf([TEXT] * 3)),
        ("DOCUMENTS", 9, "a.json", lambda: heavy.export(10, 1, 10)),
        ("DOCUMENTS", 9, "a.jsonl", lambda: heavy.json_lines(10, 1, 10)),
        ("LIBRARY_ARTICLES", 9, "a.zip", lambda: heavy.packed({"a.json": heavy.export(2, 5, 10)})),
        ("LIBRARY_CHARACTERS", 900, "a.json", lambda: heavy.export(2, 5, 100)),
        ("RECORD", 900, "a.json", lambda: heavy.export(1, 50, 10)),
        ("RECORD", 900, "a.json", lambda: heavy.export(1, 1, 5000)),
        ("RECORD", 900, "a.jsonl", lambda: heavy.json_lines(1, 1, 1000)),
    ],
)
def test_each_limit_is_stated_in_both_languages(tmp_path, monkeypatch, limit, most, name, make):
    monkeypatch.setattr(getattr(limits, limit), "most", most)
    refused = refusal(tmp_path / name, make())
    assert refused.kind == "too_large"
    assert getattr(limits, limit).english.format(f"{most:,}") in refused.cause
    assert f"{most:,} " in refused.chinese and "上限" in refused.chinese


@pytest.mark.parametrize(
    ("limit", "name", "make", "step"),
    [
        ("CELLS", "a.xlsx", lambda: heavy.workbook(heavy.table(100, 10)), "spreadsheets.workbook._sheet"),
        ("CELLS", "a.xls", lambda: heavy.old_workbook(100, 10), "spreadsheets.binary._sheets"),
        ("OBJECTS", "a.pdf", lambda: heavy.pdf([heavy.printed([CELL[:50]] * 10)] * 2), "pdf.sheet_of"),
    ],
)
def test_what_is_slow_to_read_is_counted_first(tmp_path, monkeypatch, limit, name, make, step):
    (path := tmp_path / name).write_bytes(made := make())
    monkeypatch.setattr(getattr(limits, limit), "most", 1000)
    assert read(path)[0].articles
    monkeypatch.setattr(getattr(limits, limit), "most", 999)
    monkeypatch.setattr(f"adjutant.library.readers.{step}", lambda *_: pytest.fail("it was read"))
    assert "over 999 " in refusal(path, made).cause


def test_a_long_text_that_repeats_its_pairs_is_admitted(tmp_path, monkeypatch):
    monkeypatch.setattr(limits.PAIRS, "most", 1100)
    (path := tmp_path / "a.txt").write_text(f"{CELL}。\n" * 5)
    assert len(read(path)[0].articles) == 5


def test_a_pages_text_is_added_in_one_piece(monkeypatch):
    added, insert = [], treebuilder.Element.insert_text
    monkeypatch.setattr(treebuilder.Element, "insert_text", lambda *given: (added.append(given[1]), insert(*given)))
    root = parse_page("<script>a<b<c</script><pre>\n&#20013;\0&#25991; &amp</pre>")
    assert added == ["a<b<c", "中文 &"] == [root.findtext(".//script"), root.findtext(".//pre")]


def test_a_word_file_is_held_a_paragraph_at_a_time(tmp_path, monkeypatch):
    monkeypatch.setattr(limits.HELD_MARKUP, "most", 1000)
    monkeypatch.setattr(markup, "_PIECE", 500)
    # The first half of this sentence is a paragraph whose end was deleted.
    joined = "<w:p><w:pPr><w:rPr><w:del/></w:rPr></w:pPr><w:r><w:t>第9條　不得</w:t></w:r></w:p>"
    body = "".join(map(heavy.edited_paragraph, heavy.regulation(2))) + joined + heavy.edited_paragraph("飲酒。")
    (path := tmp_path / "a.docx").write_bytes(heavy.word(body))
    texts = {article.label: article.text for article in read(path)[-1].articles}
    assert texts["第8條"] == "\n".join(heavy.regulation(2)[-5:]).removeprefix("第8條　")
    assert texts["第9條"] == "不得飲酒。"


@pytest.mark.parametrize(
    "saved",
    [
        lambda export: json.dumps(export, sort_keys=True, indent=200).encode(),
        lambda export: json.dumps(export, ensure_ascii=False).encode("utf-16"),
        lambda export: json.dumps({"Note": [[], {}], "None": [], **export}, ensure_ascii=False).encode("utf-8-sig"),
    ],
)
def test_an_export_reads_alike_however_it_was_saved(tmp_path, monkeypatch, saved):
    (path := tmp_path / "a.json").write_bytes(export := heavy.export(400, 1, 10))
    expected = read(path)
    monkeypatch.setattr(limits.RECORD, "most", 30_000)
    path.write_bytes(saved(json.loads(export)))
    assert read(path) == expected and len(expected) == 400


@pytest.mark.parametrize("spoilt", [lambda data: data[:-2], lambda data: data[:-40], lambda data: data + data])
def test_an_export_that_is_cut_short_or_runs_on_is_damaged(tmp_path, spoilt):
    assert refusal(tmp_path / "a.json", spoilt(heavy.export(3, 1, 10))).kind == "damaged"


def wrapped(error):
    outer = ValueError("Unable to read workbook")
    outer.__cause__ = error
    return outer


@pytest.mark.parametrize(
    "error",
    [
        MemoryError(),
        wrapped(MemoryError()),
        OSError(12, "Cannot allocate memory"),
        etree.XMLSyntaxError("unknown error", etree.ErrorTypes.ERR_NO_MEMORY, 1, 1),
        zlib.error("Error -4 while decompressing data"),
        RuntimeError("[ONNXRuntimeError] : 6 : RUNTIME_EXCEPTION : Status Message: std::bad_alloc"),
    ],
)
def test_each_form_of_running_out_of_memory_is_called_that(error):
    with pytest.raises(Unreadable, match="not enough memory") as refused, parsing("a file"):
        raise error
    assert refused.value.kind == "memory" and "記憶體不足" in refused.value.chinese


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the cap")
def test_a_reader_is_stopped_at_the_cap_which_is_then_lifted(tmp_path, monkeypatch):
    before = resource.getrlimit(resource.RLIMIT_DATA)
    monkeypatch.setattr(caps, "MOST_MEGABYTES", 30)
    assert refusal(tmp_path / "a.odt", heavy.open_document("<text:x/>a" * 2_000_000)).kind == "memory"
    assert resource.getrlimit(resource.RLIMIT_DATA) == before


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the cap")
def test_a_reader_is_stopped_when_its_time_is_up_but_ocr_is_not_timed(tmp_path, monkeypatch):
    with caps.capped():
        with caps.uncapped():
            assert signal.getitimer(signal.ITIMER_VIRTUAL)[0] == 0
        assert signal.getitimer(signal.ITIMER_VIRTUAL)[0] > 0
    monkeypatch.setattr(limits.MINUTES, "most", 0.001)
    attributes = " ".join(f"a{number}" for number in range(50_000))  # each of which the parser compares with all before
    assert "minutes of processor time" in refusal(tmp_path / "a.html", f"<p {attributes}>甲。").cause
    assert signal.getitimer(signal.ITIMER_VIRTUAL)[0] == 0


@pytest.mark.parametrize("codec", ["utf-8", "cp950"])
def test_a_large_text_is_decoded_in_little_memory(codec):
    text = "a" * (4 * 2**20 - 1) + "借用球場者，應於使用前三日提出申請。"
    data = text.encode(codec)
    tracemalloc.start()
    try:
        assert decode(data) == text
        assert tracemalloc.get_traced_memory()[1] < 7 * len(data)
    finally:
        tracemalloc.stop()


def test_a_sheet_of_entries_has_lower_limits_and_no_ocr(tmp_path):
    rows = sheet([["甲", "乙"]], 300_000)
    assert "over 250,000 cells" in refusal(tmp_path / "a.ods", rows, read_sheet).cause
    assert "no sheet" in refusal(tmp_path / "a.xlsx", heavy.picture(500_000, "L", "PNG"), read_sheet).cause


def test_but_long_answers_are_not_taken_for_repetition(tmp_path):
    rows = "".join(f"\n第{at}題？,{at}{heavy.wording(1900, at)}。" for at in range(400))
    (path := tmp_path / "a.csv").write_text("問題,答案" + rows)
    assert len(read_sheet(path)[0].articles) == 400


def test_one_huge_text_is_not_called_damage(tmp_path):
    assert refusal(tmp_path / "a.pptx", heavy.slides(heavy.text_box("a" * 11_000_000))).kind == "too_large"


@pytest.mark.parametrize(("mode", "kind"), [("RGB", "PNG"), ("RGBA", "PNG"), ("L", "TIFF"), ("RGB", "JPEG")])
def test_a_picture_is_shrunk_in_bands_as_it_would_be_whole(tmp_path, monkeypatch, mode, kind):
    monkeypatch.setattr(pictures, "_KEPT_PIXELS", 90 * 60)
    monkeypatch.setattr(pictures, "_BAND_PIXELS", 1000)
    (exif := Image.Exif())[ExifTags.Base.Orientation] = 6
    Image.effect_mandelbrot((120, 80), (-2, -1, 1, 1.5), 50).convert(mode).save(tmp_path / "a", kind, exif=exif)
    with (tmp_path / "a").open("rb") as file, Image.open(file) as saved:
        expected = ImageOps.exif_transpose(saved).convert("RGB").resize((60, 90))
    found = pictures.picture_of(tmp_path / "a", Spot(1))
    assert found.size == expected.size
    assert max(abs(a - b) for a, b in zip(found.tobytes(), expected.tobytes(), strict=True)) < 24


def searchable_scan(pages):
    picture = b"q 595 0 0 842 0 0 cm BI/W 1/H 1/BPC 8/CS/G ID \xff\nEI Q 3 Tr "
    return heavy.pdf(picture + heavy.printed(lines) for lines in pages)


def test_a_searchable_scan_with_too_many_pages_is_read_by_its_own_text(tmp_path, monkeypatch):
    monkeypatch.setattr(limits.SCANNED_PAGES, "most", 2)
    texts = [[f"{heavy.wording(30, 9 * page + at)}。" for at in range(6)] for page in range(3)]
    pages = [[f"第{page}條　{first}", *rest] for page, (first, *rest) in enumerate(texts, 1)]
    (path := tmp_path / "a.pdf").write_bytes(searchable_scan(pages))
    (contents,) = read(path)
    assert [article.text.split("\n") for article in contents.articles] == texts
    assert all(article.ocr and "尚未經人工校對" in article.notice for article in contents.articles)
    assert [(each.kind, each.english[:9]) for each in contents.warnings] == [("copiers_ocr", "pages 1-3")]


def test_but_not_if_the_scanner_was_set_for_another_language(tmp_path, monkeypatch):
    monkeypatch.setattr(limits.SCANNED_PAGES, "most", 2)
    assert "over 2 scanned" in refusal(tmp_path / "a.pdf", searchable_scan([["fJ ttl Wr iJX ~li"] * 9] * 3)).cause
