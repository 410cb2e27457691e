"""What a restore must not lose, accept or leave behind."""

import shutil
import signal
import sqlite3
import subprocess
import sys
import threading
from contextlib import closing
from datetime import datetime
from itertools import count
from pathlib import Path

import pytest

from adjutant.errors import AdjutantError
from adjutant.server.backups.backups import back_up, restore
from adjutant.server.backups.working_copies import delete_abandoned
from adjutant.server.conversations.erasing import erase_everywhere
from adjutant.server.conversations.log import TurnLog
from adjutant.storage.database import open_database
from tests.running import ECHO
from tests.support import adjutant

HOMES = [Path(__file__).with_name("homes") / name for name in ("0.1", "0.2")]  # tests/durability has the later ones
KILLED = """
import os, signal, sys
from pathlib import Path
from adjutant.server.backups import backups
from adjutant.server.backups import checksums
from adjutant.settings import Settings
checksums.write = lambda _: os.kill(os.getpid(), signal.SIGKILL)
getattr(backups, sys.argv[1])(Settings.load(), Path(sys.argv[2]))
"""


def log_of(settings):
    return TurnLog(open_database(settings), "echo")


def say(settings, text, user="U1"):
    log = log_of(settings)
    log.append(log.pseudonym("line", user), "line", text, {"kind": "chat"}, f'["{text}"]')


def texts(settings):
    return [turn.text for turn in log_of(settings).turns()]


def run(file, statements):
    with closing(sqlite3.connect(file)) as connection:
        connection.executescript(statements)


def holding(folder, words):
    """Searched by another process, because closing a file would drop the locks that this one's SQLite holds on it."""
    return subprocess.run(["grep", "-rl", words, folder], capture_output=True, text=True).stdout.split()


@pytest.fixture
def file(settings, tmp_path):
    shutil.copytree(HOMES[-1], settings.home, dirs_exist_ok=True)
    say(settings, "forget-me")
    say(settings, "keep-me", "U2")
    back_up(settings, tmp_path / "backup.db")
    return tmp_path / "backup.db"


def test_each_turn_taken_during_a_restore_is_in_the_database_or_set_aside(stored, tmp_path):
    log, taken, started, done = log_of(stored), [], threading.Event(), threading.Event()
    back_up(stored, tmp_path / "backup.db")

    def talk():
        for number in count():
            last = done.wait(0.002)
            log.append("line-1", "line", str(number), {"kind": "chat"}, "[]")
            taken.append(str(number))
            started.set()
            if last:
                return

    (talking := threading.Thread(target=talk)).start()
    started.wait(60)
    try:
        before = restore(stored, tmp_path / "backup.db").before
    finally:
        done.set()
        talking.join()
    later = texts(stored)
    restore(stored, before)
    assert later and texts(stored) and texts(stored) + later == taken


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ("UPDATE articles SET text = replace(text, '三本', '五本')", "articles"),
        ("UPDATE turns SET text = text || char(0) || 'x' WHERE id = 2", "turns"),
        ("UPDATE turns SET text = channel, channel = text", "turns"),
        ("UPDATE articles SET notice = '' WHERE notice IS NULL", "articles"),
        ("DELETE FROM feedback", "feedback"),
        ("INSERT INTO secrets VALUES ('a', 'b')", "secrets"),
        ("DROP TABLE receipts", "receipts"),
        ("UPDATE alembic_version SET version_num = '0006'", "alembic_version"),
        ("DROP TABLE backup_checksums", "no checksums"),
    ],
)
def test_a_changed_backup_restores_nothing(settings, file, change, cause):
    say(settings, "later")
    run(file, change)
    with pytest.raises(AdjutantError, match=cause):
        restore(settings, file)
    assert texts(settings)[-1] == "later"
    assert not list(settings.home.glob("before-restore*"))


def test_a_backup_that_was_only_compacted_is_verified_and_carries_every_table(settings, tmp_path):
    database = open_database(settings)
    with database.begin() as connection:
        connection.exec_driver_sql('CREATE TABLE "order" ("group" TEXT PRIMARY KEY, data BLOB)')
        connection.exec_driver_sql("""INSERT INTO "order" VALUES ('b', x'00ff'), ('a', NULL)""")
    back_up(settings, file := tmp_path / "backup.db")
    run(file, "VACUUM")
    with database.begin() as connection:
        connection.exec_driver_sql('DELETE FROM "order"')
    assert restore(settings, file).verified
    with database.connect() as connection:
        assert connection.exec_driver_sql('SELECT * FROM "order"').all() == [("b", b"\0\xff"), ("a", None)]


@pytest.mark.parametrize("home", HOMES, ids=lambda home: home.name)
def test_a_backup_from_before_checksums_is_restored_unverified(stored, home):
    assert not restore(stored, home / "adjutant.db").verified
    (turn,) = TurnLog(open_database(stored), "adjutant").turns()
    assert (turn.text, turn.helpful) == ("圖書一次可以借幾本", True)


@pytest.mark.parametrize("command", ["back_up", "restore"])
def test_what_a_killed_command_leaves_is_deleted(settings, file, tmp_path, command):
    (elsewhere := tmp_path / "elsewhere").mkdir()
    (mine := settings.home / "tmp12345678").mkdir()
    (mine / "notes").touch()
    target = file if command == "restore" else elsewhere / "new.db"
    assert subprocess.run([sys.executable, "-c", KILLED, command, target]).returncode == -signal.SIGKILL
    assert [name for name in holding(tmp_path, "forget-me") if Path(name).parent.name.startswith("tmp")]
    if command == "back_up":
        delete_abandoned(settings.home)
        assert not list(elsewhere.iterdir())
    erase_everywhere(settings.home, log_of(settings), lambda log: log.erase_user(log.pseudonym("line", "U1")))
    assert holding(tmp_path, "forget-me") == [str(file)]
    assert (texts(settings), list(settings.home.glob("tmp*"))) == (["keep-me"], [mine])


def test_erasing_reaches_what_a_restore_set_aside_which_can_still_be_restored(settings, file):
    before = restore(settings, file).before
    # Another installation's backup has its own key, and the user's turns are now only in the two files.
    restore(settings, HOMES[0] / "adjutant.db")
    said = adjutant("erase", "--user", "U1", "--channel", "line", "--project", ECHO).stdout
    assert "2 in the before-restore files" in said
    assert not holding(settings.home, "forget-me")
    assert restore(settings, before).verified
    assert texts(settings) == ["keep-me"]


def test_erasing_names_a_file_that_it_cannot_change_and_vouches_for_no_changed_one(settings, file):
    before = restore(settings, file).before
    run(before, "DELETE FROM entries")
    (damaged := settings.home / "before-restore-0.db").write_bytes(b"noise" * 999)
    erased = erase_everywhere(settings.home, log_of(settings), lambda log: log.erase_before(datetime.max))
    assert (erased.turns, erased.set_aside) == (2, 2)
    assert str(damaged) in erased.faults[0]
    with pytest.raises(AdjutantError, match="entries"):
        restore(settings, before)
