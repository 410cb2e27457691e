import zipfile
import zlib

import docx
import openpyxl
import pytest

from adjutant.library.readers import read
from adjutant.library.readers.files import MEGABYTE, MOST_BYTES, Unreadable
from tests.library.making import printed, written

OLE = bytes.fromhex("d0cf11e0a1b11ae1") + bytes(500)


def holding(data):
    return lambda path: path.write_bytes(data.encode() if isinstance(data, str) else data)


def oversized(path):
    with path.open("wb") as file:
        file.truncate(MOST_BYTES + MEGABYTE)


def tightly_packed(path):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("word/document.xml", bytes(101 * MEGABYTE))


def tightly_packed_pdf(path):
    path.write_bytes(b"%PDF-1.4\n1 0 obj<<>>stream\n" + zlib.compress(bytes(101 * MEGABYTE)) + b"\nendstream")


def cut_short(path):
    docx.Document().save(path) if path.suffix == ".docx" else printed(path, [["第一條　甲。"]])
    path.write_bytes(path.read_bytes()[:700])


def never_calculated(path):
    book = openpyxl.Workbook()
    book.active.append(["合計", "=1+1"])
    book.save(path)


@pytest.mark.parametrize(
    ("name", "make", "kind", "cause"),
    [
        ("a.doc", holding(OLE), "damaged", "save it as .docx"),
        ("a.docx", holding(OLE), "damaged", "not a Word document"),
        ("a.xlsx", holding(OLE + "EncryptedPackage".encode("utf-16-le")), "encrypted", "password"),
        ("a.pdf", lambda path: printed(path, [["甲。"]], encrypt="secret"), "encrypted", "password"),
        ("a.pdf", lambda path: printed(path, [[]], foot="{}"), "scanned", "no text could be found"),
        ("a.pdf", lambda path: printed(path, [[]] * 1001), "too_large", "over 1,000 pages"),
        ("a.pdf", cut_short, "damaged", "damaged"),
        ("a.docx", cut_short, "damaged", "damaged"),
        ("a.txt", oversized, "too_large", "limit is"),
        ("a.docx", tightly_packed, "too_large", "unpacks to over 100 MB"),
        ("a.pdf", tightly_packed_pdf, "too_large", "unpacks"),
        ("a.html", holding("<font>甲" * 3000), "too_large", "nested"),
        ("a.csv", holding("," * 2000 + "\n甲,乙" * 600), "too_large", "cells"),
        (
            "a.csv",
            holding("類別,品項,週期\n" + "字" * 5000 + ",甲,1\n" + "同上,乙,2\n" * 1000),
            "too_large",
            "repeated",
        ),
        ("a.html", holding("<table><tr><td colspan=99>" + "字" * 20_000), "too_large", "repeated"),
        ("a.csv", holding("問題,答案\n甲？," + "字" * 140_000), "too_large", "line 2 on has over 131,072"),
        ("a.jsonl", holding('{"document": "甲", "article": "1", "text": "乙"}\n' * 2), "damaged", "lines 1 and 2"),
        ("a.xlsx", never_calculated, "damaged", "Sheet!B1"),
        ("a.csv", holding('問題,答案\n甲？,"乙\n丙？,丁'), "damaged", "line 2"),
        ("a.csv", holding("問題,答案\n"), "empty", "no text"),
        ("a.txt", holding(b""), "empty", "empty"),
        ("a.txt", holding(b"\x81\x00\xff\xfe\x81" * 9), "encoding", "UTF-8"),
        (
            "a.jsonl",
            holding('{"document": "甲", "article": "1", "text": "乙"}\n{"document": "甲"}'),
            "damaged",
            "line 2",
        ),
        ("a.json", holding("[]"), "unsupported", "Ministry"),
        ("a.json", holding('{"UpdateDate": "2024/1/1", "Laws": [{}]}'), "damaged", "LawName"),
        ("a.mp3", holding("x"), "unsupported", ".docx"),
        ("a.txt", lambda path: None, "unopenable", "No such file"),
    ],
)
def test_a_refusal_names_the_file_and_the_cause(tmp_path, name, make, kind, cause):
    make(tmp_path / name)
    with pytest.raises(Unreadable) as refusal:
        read(tmp_path / name)
    assert refusal.value.kind == kind
    assert name in str(refusal.value) and cause in refusal.value.cause


def test_text_too_short_to_tell_its_encoding_by(tmp_path):
    assert read(written(tmp_path / "a.txt", "禁菸。", "cp950"))[0].articles[0].text == "禁菸。"
