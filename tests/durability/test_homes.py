"""The home and the backup that `keep_home` had version 0.3 write. Every later version must open them whole."""

import shutil
import sqlite3
from contextlib import closing

import pytest

from adjutant.library.originals import Originals, file_digest
from adjutant.library.scans.store import Scans
from adjutant.server.backups.backups import restore
from adjutant.server.console.accounts import passwords
from adjutant.server.console.accounts.clerks import Clerks
from tests.durability.story import PASSWORD, QUESTION, Unit, seen
from tests.server.conftest import postgres, stored  # noqa: F401
from tests.support import ROOT, SAMPLES
from tests.updates.stand_in import STAFF

HOME = ROOT / "tests" / "server" / "homes" / "0.3"


@pytest.fixture
def unit(tmp_path, monkeypatch):
    monkeypatch.setenv("ADJUTANT_KEEP_VERSIONS_DAYS", "36500")
    return Unit(tmp_path, SAMPLES / "scan.pdf")


def check(unit):
    now = seen(unit)
    documents, found, occasions, following, entries = now["library"]
    files = {name: file for name, file, _ in documents}
    assert {name for name, file in files.items() if file} == {"宿舍規約", "寢室須知", "體育館使用規定"}
    assert {name for name, file in files.items() if file is None} == {"請假法", "規費辦法", "考績規則"}
    assert {"寢室內不得飼養動物，違者記點三點。", "項目：影印\n金額：10元"} <= set(found)
    assert len(occasions) == 7 and following.subscription.categories == (STAFF,) and now["export"] == [True, True]
    assert [(list(wordings), cited) for wordings, cited in entries] == [(["幾點關燈"], ["寢室須知"])]
    assert {name: file for name, _, (_, file, _) in now["versions"]} == dict.fromkeys(
        ("宿舍規約", "寢室須知", "體育館使用規定"), True
    )
    assert "訪客離開時間" in now["gists"] and now["office"].name == "雲杉服務中心"
    turns, dismissed, questions, reminded, (users, (first_round, _), messages) = now["conversations"]
    assert (turns[0], turns[-1]) == (("幾點熄燈", "answer", False), ("寢室須知第1條", "answer", True))
    assert (dismissed, questions, reminded) == (1, [(QUESTION, "failed", "不可以。")], True)
    assert (users, messages, first_round) == (2, 6, {"satisfied": 1, "unsatisfied": 1, "silent": 0})
    assert (now["record"].count("#1"), now["receipts"], now["origins"]) == (1, 1, 1) and now["tracker"]
    assert passwords.matches(PASSWORD, Clerks(unit.database).find("王小明").password)
    scans = Scans(unit.database)
    (file,) = scans.files()
    (mended,) = scans.of(file, scans.mends(file)).values()
    assert scans.scan(mended.token).lines[1].text.endswith("（已校對）")
    assert file_digest(Originals(unit.database).data(file)) == file


def test_the_home_has_something_in_every_table_and_opens_whole(settings, unit):
    shutil.copy(HOME / "adjutant.db", settings.home)
    with closing(sqlite3.connect(settings.home / "adjutant.db")) as file:
        tables = [name for (name,) in file.execute("SELECT name FROM sqlite_master WHERE type = 'table'")]
        assert [table for table in tables if not file.execute(f"SELECT 1 FROM {table}").fetchone()] == []
    check(unit)


def test_its_backup_is_restored_whole(stored, unit):  # noqa: F811
    assert restore(stored, HOME / "backup.db").verified
    check(unit)
