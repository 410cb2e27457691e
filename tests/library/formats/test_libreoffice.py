import os
import socket
import struct
import subprocess
import sys
from contextlib import closing
from datetime import date

import docx
import olefile
import openpyxl
import pytest
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.styles import Font
from PIL import Image

from adjutant.library.readers import read
from adjutant.library.readers.files import Unreadable
from adjutant.library.readers.office import libreoffice
from adjutant.library.readers.office.converted import converted
from adjutant.library.readers.office.scans import pages_among
from adjutant.library.readers.opendocument.package import Package
from benchmarks.formats import save_numbered
from tests.library.formats.packing import opendocument, reading
from tests.library.making import split, written

pytestmark = pytest.mark.slow

RTF = r"{\rtf1\ansi\ansicpg950 %s\par}"
ARTICLE = "".join(f"\\'{byte:02x}" for byte in "第一條　會客限假日。".encode("cp950"))


@pytest.mark.parametrize(("target", "name"), [("doc", "須知.DOCX"), ("rtf", "須知.doc"), ("odt", "須知.odt")])
def test_a_document_reads_as_its_docx_does(tmp_path, saved_as, target, name):
    save_numbered(["第一條　會客限假日。", "第二條　費用如下："], original := tmp_path / "須知.docx")
    document = docx.Document(original)
    table = document.add_table(3, 2)
    for at, text in enumerate(["車種", "月費", "汽車", "300", "機車", "50"]):
        table.cell(*divmod(at, 2)).text = text
    document.save(original)
    path = saved_as(original, target).rename(tmp_path / name)
    assert reading(path) == reading(original)
    assert read(path)[0].document.source == str(path)


@pytest.mark.parametrize("target", ["xls", "ods"])
def test_a_workbook_reads_as_its_xlsx_does(tmp_path, saved_as, target):
    book = openpyxl.Workbook()
    sheet = book.active
    corrected = CellRichText("𠀀", TextBlock(InlineFont(strike=True), "八折"), TextBlock(InlineFont(b=True), "九折"))
    rows = [["類別", "項目", "售價", "成本", "起日", "說明"], ["盥洗", "毛巾", 1200, 1, date(2024, 3, 5), corrected]]
    for row in [*rows, [None, "牙刷", 35, 2], ["寢具", "舊枕", 9, 3], ["寢具", "舊被", 8, 4], ["寢具", "草蓆", 7, 5]]:
        sheet.append(row)
    sheet["C2"].number_format, sheet["E2"].number_format = '#,##0"元"', "[$-404]e/m/d"
    sheet.merge_cells("A2:A3")
    sheet.row_dimensions[4].hidden = sheet.column_dimensions["D"].hidden = True
    sheet["B5"].font = Font(strike=True)
    book.create_sheet("密").append(["密", "密"])
    book["密"].sheet_state = "hidden"
    book.save(original := tmp_path / "a.xlsx")
    assert reading(saved_as(original, target)) == reading(original)
    assert split(original)[1]["毛巾"].endswith("售價：1,200元；起日：113/3/5；說明：𠀀九折")


def linking(folder, target, saved_as, pictures, texts):
    if target == "rtf":
        fields = [f'INCLUDEPICTURE "{link}" \\\\d' for link in pictures] + [f'INCLUDETEXT "{link}"' for link in texts]
        return written(
            folder / "a.rtf", RTF % (ARTICLE + "".join(rf"\par{{\field{{\*\fldinst {f}}}}}" for f in fields))
        )
    frame = '<text:p><draw:frame svg:width="9cm" svg:height="9cm"><draw:image xlink:href="{}"/></draw:frame></text:p>'
    section = '<text:section text:name="{0}"><text:section-source xlink:href="{0}"/><text:p/></text:section>'
    body = "".join(["<text:p>第一條　會客限假日。</text:p>", *map(frame.format, pictures), *map(section.format, texts)])
    return saved_as(opendocument(folder / "a.fodt", body), target)


@pytest.mark.parametrize("target", ["rtf", "doc"])
def test_nothing_that_a_file_links_to_is_fetched(tmp_path, monkeypatch, saved_as, target):
    secret, picture = tmp_path / "secret.txt", tmp_path / "secret.png"
    with socket.socket() as server:
        server.bind(("127.0.0.1", 0))
        address = f"http://127.0.0.1:{server.getsockname()[1]}"
        links = [f"{address}/a.png", picture.as_uri()], [f"{address}/a.txt", secret.as_uri()]
        path = linking(tmp_path, target, saved_as, *links)
        assert any(f"{address}/a.png".encode(code) in path.read_bytes() for code in ("ascii", "utf-16-le"))
        # Only now is there anything to fetch, so that none of it went into the file as it was made.
        written(secret, "SECRET")
        Image.effect_noise((700, 700), 50).save(picture)
        server.listen()
        for name in ("http_proxy", "https_proxy", "ALL_PROXY"):
            monkeypatch.setenv(name, address)
        package = Package(converted(path, path.suffix))
        text = "".join(package.body.itertext())
        assert "會客限假日" in text and "SECRET" not in text and not pages_among(package.pictures())
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()


def stand_in(folder, monkeypatch, script):
    written(folder / "bin/soffice", f"#!{sys.executable}\n{script}").chmod(0o700)
    monkeypatch.setenv("PATH", str(folder / "bin"))
    return written(folder / "a.rtf", RTF % ARTICLE)


def test_the_converter_can_open_no_connection_and_sees_no_secret(tmp_path, monkeypatch):
    monkeypatch.setenv("ADJUTANT_SECRET", "x")
    script = "import os, socket\nassert 'ADJUTANT_SECRET' not in os.environ\nsocket.socket()"
    with pytest.raises(Unreadable, match=r"LibreOffice failed .* PermissionError"):
        read(stand_in(tmp_path, monkeypatch, script))


def test_the_time_limit_ends_its_children_too(tmp_path, monkeypatch):
    os.mkfifo(pipe := tmp_path / "pipe")
    script = f"import os, signal\nif not os.fork(): held = open('{pipe}', 'w')\nsignal.pause()"
    wait, ends = subprocess.Popen.wait, []

    def run_out(process, timeout=None):
        """The time is up as soon as the child has the pipe open, however long that takes."""
        if timeout:
            ends.append(pipe.open())
        return wait(process, timeout and 0)

    monkeypatch.setattr(subprocess.Popen, "wait", run_out)
    with pytest.raises(Unreadable, match="in 120 seconds"):
        read(stand_in(tmp_path, monkeypatch, script))
    with ends[0] as end:
        assert end.read() == ""  # which comes only once the child has gone


def test_what_it_makes_has_the_limits_of_any_file(tmp_path, monkeypatch):
    script = (
        "import os, zipfile\nos.mkdir('out')\nwith zipfile.ZipFile('out/file.odt', 'w', 8) as made:\n"
        " made.writestr('content.xml', bytes(101 * 2**20))"
    )
    with pytest.raises(Unreadable, match="unpacks to over 100 MB"):
        read(stand_in(tmp_path, monkeypatch, script))


def test_without_it_the_refusal_names_it(tmp_path, monkeypatch):
    monkeypatch.setattr(libreoffice, "find", lambda: None)
    with pytest.raises(Unreadable) as refusal:
        read(written(tmp_path / "a.rtf", RTF % ARTICLE))
    assert refusal.value.kind == "old_format"
    assert all("LibreOffice" in text and ".docx" in text for text in (refusal.value.cause, refusal.value.chinese))


def test_a_doc_with_a_password(tmp_path, saved_as):
    path = saved_as(written(tmp_path / "a.rtf", RTF % ARTICLE), "doc")
    with closing(olefile.OleFileIO(str(path), write_mode=True)) as container:
        main = bytearray(container.openstream("WordDocument").read())
        struct.pack_into("B", main, 11, main[11] | 1)
        container.write_stream("WordDocument", bytes(main))
    with pytest.raises(Unreadable, match="password"):
        read(path)


@pytest.mark.parametrize("script", ["bytearray(2**30)", "import os\nos.kill(os.getpid(), 9)"])
def test_a_converter_that_is_refused_memory_or_killed_does_not_condemn_the_file(tmp_path, monkeypatch, script):
    with pytest.raises(Unreadable, match="not enough memory"):
        read(stand_in(tmp_path, monkeypatch, script))
