"""No page is read twice, and a clerk's mends go with the version that was read with them."""

from datetime import timedelta

import pytest

from adjutant.library.options import Choices, quietly
from adjutant.library.originals import file_digest
from adjutant.library.readers.ocr import engine
from adjutant.library.readers.ocr.scan import Scan, ScannedLine
from adjutant.library.scans import reading
from adjutant.library.scans.store import Scans
from adjutant.library.store import Library
from adjutant.library.versions import Versions
from adjutant.search.publishing import (
    import_documents,
    purge_versions,
    read_again,
    rename_document,
    undo_change,
    withdraw_documents,
)
from adjutant.server.backups.backups import back_up, restore
from adjutant.server.console.scans.work import save
from adjutant.storage.database import open_database
from tests.library.making import written
from tests.library.scanning import page, saved
from tests.library.test_versions import SECRET, holders

pytestmark = pytest.mark.slow

NAME = "球場借用辦法"
PAGES = {
    800: [NAME, "第一條　押金八百元。", "第二條　雨天停用。", "污點"],
    801: [f"第三條　通行碼 {SECRET}。", "第四條　自發布日施行。"],
}


@pytest.fixture
def readings(monkeypatch):
    """The pages that OCR was asked for. It tells them by their width."""
    asked = []

    def scan_of(picture):
        asked.append(picture.width)
        lines = (
            ScannedLine((90, 200 + 50 * at, 90 + 32 * len(text), 232 + 50 * at), text, doubtful="八" in text)
            for at, text in enumerate(PAGES[picture.width])
        )
        return Scan(1600, 2245, (2245, 0, 0, 0, 2245, 0, 0, 0, 1), 2245, tuple(lines))

    monkeypatch.setattr(engine, "scan_of", scan_of)
    return asked


@pytest.fixture
def scan(tmp_path, readings):
    return saved(tmp_path / "a.tif", *(page([], (width, 8)) for width in PAGES))


def shown(settings, path):
    scans, file = Scans(open_database(settings)), file_digest(path.read_bytes())
    return scans.of(file, scans.mends(file))


def mend(settings, path, spot, *lines, token=None, **flags):
    edit = {"spot": spot, "token": token or shown(settings, path)[spot].token, "lines": lines, **flags}
    return save(settings, quietly, file_digest(path.read_bytes()), [edit])


def articles(settings):
    ((_, contents),) = Library(open_database(settings)).edition().contents()
    return contents.articles


def deposit(settings):
    return articles(settings)[0].text


def test_no_page_is_read_twice_until_the_engine_changes(settings, scan, readings, tmp_path, monkeypatch):
    import_documents(settings, [written(tmp_path / "b.txt", f"{NAME}\n第一條　免費。")])
    (refusal,) = import_documents(settings, [scan]).refused
    import_documents(settings, [scan], choices=Choices(answers={refusal.question: "replace"}))
    assert import_documents(settings, [scan]).unchanged == read_again(settings, [NAME]).unchanged == [NAME]
    assert readings == [800, 801]
    mend(settings, scan, "1", {"line": 1, "text": "第一條　押金六百元。"})
    monkeypatch.setattr(reading, "engine_digest", lambda: "newer")
    read_again(settings, [NAME])
    assert readings == [800, 801, 801] and deposit(settings) == "押金六百元。"


def test_a_dry_run_keeps_nothing_and_a_refused_file_is_forgotten_in_time(settings, scan, tmp_path, monkeypatch):
    database = open_database(settings)
    reading.file_reader(database, quietly, keep=False)(scan)
    assert not Scans(database).files()
    reading.file_reader(database, quietly)(scan)
    assert Scans(database).files()
    monkeypatch.setattr(reading, "_AWAITED", timedelta(0))
    reading.file_reader(database, quietly)(scan)
    assert not Scans(database).files()


def test_lines_are_mended_added_and_deleted_and_a_checked_page_says_so(settings, scan):
    import_documents(settings, [scan])
    assert ["沒把握" in article.notice for article in articles(settings)] == [True, False, False, False]
    edits = [
        {"line": 1, "text": "第一條　押金六百元。"},
        {"line": 3, "text": ""},
        {"x": 90, "y": 291, "text": "學生減半。"},
    ]
    assert mend(settings, scan, "1", *edits, checked=True).changed == [NAME]
    assert [article.text for article in articles(settings)[:2]] == ["押金六百元。\n學生減半。", "雨天停用。"]
    assert ["已由承辦人員" in article.notice for article in articles(settings)] == [True, True, False, False]
    assert all(article.ocr for article in articles(settings))
    (warning,) = import_documents(settings, [scan]).warnings
    assert warning.caution.english.startswith("page 2: read by OCR")


def test_mends_go_with_the_version(settings, scan):
    import_documents(settings, [scan])
    for figure in "六七":
        mend(settings, scan, "1", {"line": 1, "text": f"第一條　押金{figure}百元。"})
    undo_change(settings, NAME)
    assert import_documents(settings, [scan]).unchanged == [NAME] and deposit(settings) == "押金六百元。"
    undo_change(settings, Versions(settings).kept()[0].id)
    assert read_again(settings, [NAME]).unchanged == [NAME] and deposit(settings) == "押金七百元。"
    withdraw_documents(settings, [NAME])
    import_documents(settings, [scan])
    rename_document(settings, NAME, "球場辦法")
    assert read_again(settings, ["球場辦法"]).unchanged and deposit(settings) == "押金七百元。"
    mend(settings, scan, "1", reset=True)
    assert deposit(settings) == "押金八百元。"


def test_undoing_one_document_of_a_compendium_leaves_the_mends_of_the_other(settings, scan, monkeypatch):
    monkeypatch.setitem(PAGES, 801, ["宿舍管理規定", "第一條　押金九百元。", "第二條　十時熄燈。"])
    assert len(import_documents(settings, [scan]).added) == 2
    for spot in "12":
        mend(settings, scan, spot, {"line": 1, "text": "第一條　押金六百元。"})
    undo_change(settings, NAME)
    assert len(read_again(settings, [NAME]).unchanged) == 2
    assert [bool(kept.engine) for kept in shown(settings, scan).values()] == [True, False]


def test_two_clerks_may_mend_two_pages_but_not_one(settings, scan):
    import_documents(settings, [scan])
    before = shown(settings, scan)
    mend(settings, scan, "1", {"line": 1, "text": "第一條　押金六百元。"})
    (refusal,) = mend(settings, scan, "1", {"line": 2, "text": ""}, token=before["1"].token).refused
    assert "第 1 頁" in refusal.chinese and len(articles(settings)) == 4
    assert mend(settings, scan, "2", {"line": 1, "text": ""}, token=before["2"].token).changed
    assert deposit(settings) == "押金六百元。" and len(articles(settings)) == 3


def test_a_mend_that_leaves_no_text_changes_nothing(settings, scan):
    import_documents(settings, [scan])
    mend(settings, scan, "2", *({"line": line, "text": ""} for line in range(2)), checked=True)
    before = shown(settings, scan)
    assert mend(settings, scan, "1", *({"line": line, "text": ""} for line in range(4))).refused
    assert shown(settings, scan) == before and len(articles(settings)) == 2


def test_erasing_takes_a_versions_mends_and_with_the_last_the_scans(settings, scan, tmp_path):
    import_documents(settings, [scan])
    mend(settings, scan, "1", {"line": 2, "text": "第二條　口令 pterodactylus。"})
    undo_change(settings, NAME)
    purge_versions(settings, [version.id for version in Versions(settings).kept()])
    assert not any(b"pterodactylus" in file.read_bytes() for file in settings.home.glob("adjutant.db*"))
    assert len(shown(settings, scan)) == 2
    withdraw_documents(settings, [NAME], purge=True)
    assert not Scans(open_database(settings)).files() and not holders(settings.home)


def keeps_mends_through_a_backup(settings, scan, tmp_path):
    import_documents(settings, [scan])
    mend(settings, scan, "1", {"line": 1, "text": "第一條　押金六百元。"})
    back_up(settings, tmp_path / "backup.db")
    withdraw_documents(settings, [NAME], purge=True)
    assert not shown(settings, scan)
    restore(settings, tmp_path / "backup.db")
    withdraw_documents(settings, [NAME])
    import_documents(settings, [scan])
    purge_versions(settings, [version.id for version in Versions(settings).kept()])
    assert read_again(settings, [NAME]).unchanged and deposit(settings) == "押金六百元。"


def test_a_backup_holds_the_mends(settings, scan, tmp_path):
    keeps_mends_through_a_backup(settings, scan, tmp_path)
