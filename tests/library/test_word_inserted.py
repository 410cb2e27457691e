from email.message import EmailMessage
from io import BytesIO

import docx
import pytest
from docx.opc.constants import CONTENT_TYPE, RELATIONSHIP_TYPE
from docx.opc.packuri import PackURI
from docx.opc.part import Part
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from docx.shared import Cm
from PIL import Image

from adjutant.library.readers import read
from adjutant.library.readers.files import Unreadable
from tests.library.making import split
from tests.support import SAMPLES

TEXT = "第二條　租金三百元。"
RTF = "application/rtf", rb"{\rtf1 text}"


def word(*paragraphs):
    """A paragraph is text, or the content type and bytes of an inserted file."""
    document, saved, parts = docx.Document(), BytesIO(), {}
    for paragraph in paragraphs:
        if isinstance(paragraph, str):
            document.add_paragraph(paragraph)
            continue
        part = parts.setdefault(paragraph, Part(PackURI(f"/word/inserted{len(parts)}.dat"), *paragraph))
        name = document.part.relate_to(part, RELATIONSHIP_TYPE.A_F_CHUNK)
        document.element.body.sectPr.addprevious(parse_xml(f'<w:altChunk {nsdecls("w", "r")} r:id="{name}"/>'))
    document.save(saved)
    return saved.getvalue()


def contents_of(folder, *paragraphs):
    (folder / "a.docx").write_bytes(word(*paragraphs))
    return read(folder / "a.docx")[0]


def archive(transfer):
    message = EmailMessage()
    page = f"<link rel=stylesheet href=a.css><p>{TEXT}<p class=old>舊。"
    message.add_related(page, subtype="html", cte=transfer, headers=["Content-Location: file:///C:/a.htm"])
    message.add_related(".old{display:none}", subtype="css", headers=["Content-Location: file:///C:/a.css"])
    return message.as_bytes()


INSERTED = {
    "html": ("text/html", f"<p>{TEXT}<s>舊。</s>".encode()),
    "big5": ("text/html", f"<meta charset=big5><p>{TEXT}".encode("cp950")),
    "text": ("text/plain", TEXT.encode("utf-16")),
    "mht": ("message/rfc822", archive("quoted-printable")),
    "mht in base64": ("message/rfc822", archive("base64")),
    "docx": (CONTENT_TYPE.WML_DOCUMENT_MAIN, word(TEXT)),
    "html in docx": (CONTENT_TYPE.WML_DOCUMENT, word(("text/html", TEXT.encode()))),
}


@pytest.mark.parametrize("kind", INSERTED)
def test_an_inserted_file_reads_in_its_place(tmp_path, kind):
    contents = contents_of(tmp_path, "第一條　甲。", INSERTED[kind], "第三條　丙。")
    assert [f"{a.label}　{a.text}" for a in contents.articles] == ["第一條　甲。", TEXT, "第三條　丙。"]


@pytest.mark.parametrize("inserted", [RTF, (CONTENT_TYPE.WML_DOCUMENT_MAIN, b"PK cut short")])
def test_the_clerk_is_told_where_one_cannot_be_read(tmp_path, inserted):
    (warning,) = contents_of(tmp_path, "第一條　甲。", inserted, "第三條　丙。").warnings
    assert warning.kind == "inserted_file" and "第一條 甲。" in warning.chinese


def test_a_file_with_nothing_else_is_refused_with_the_cause(tmp_path):
    with pytest.raises(Unreadable, match="inserted file"):
        contents_of(tmp_path, RTF)


def test_inserted_files_count_towards_the_limit(tmp_path, monkeypatch):
    monkeypatch.setattr("adjutant.library.readers.limits.UNPACKED.most", 3)
    with pytest.raises(Unreadable, match="over 3 MB"):
        contents_of(tmp_path, *[INSERTED["docx"]] * 9)


@pytest.mark.parametrize(("width", "kinds"), [(2, []), (12, ["object"])])
def test_a_picture_is_reported_unless_it_is_as_small_as_a_logo(tmp_path, width, kinds):
    document = docx.Document()
    document.add_paragraph("第一條　費率如下圖：")
    Image.new("L", (8, 8)).save(tmp_path / "a.png")
    document.add_picture(str(tmp_path / "a.png"), Cm(width))
    document.save(tmp_path / "a.docx")
    assert [warning.kind for warning in read(tmp_path / "a.docx")[0].warnings if "費率" in warning.chinese] == kinds


def test_as_an_office_saved_it():
    _, found = split(SAMPLES / "saved" / "files" / "altchunk-a.docx")
    assert found["第二條"] == "置物櫃每學期租金三百二十元。"
