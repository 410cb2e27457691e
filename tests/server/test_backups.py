import json
import shutil
import sqlite3
import stat
from contextlib import closing
from pathlib import Path

import pytest

from adjutant.errors import AdjutantError
from adjutant.library.entries.store import Entries
from adjutant.library.store import Library
from adjutant.server.backups.backups import back_up, restore
from adjutant.server.conversations.log import TurnLog
from adjutant.server.conversations.tokens import Tokens
from adjutant.storage.database import open_database
from tests.entering import enter
from tests.running import Server, share_models, wait_for
from tests.server.stored import said_by
from tests.support import adjutant
from tests.web.clients import Visitor

pytestmark = pytest.mark.slow

HOMES = [Path(__file__).with_name("homes") / name for name in ("0.1", "0.2")]  # tests/durability has the later ones


def contents(settings):
    database = open_database(settings)
    turns = [(turn.text, turn.reply, turn.helpful, turn.at) for turn in TurnLog(database, "adjutant").turns()]
    return [c for _, c in Library(database).edition().contents()], Entries(database).all(), turns


@pytest.fixture
def filled(settings):
    shutil.copytree(HOMES[0], settings.home, dirs_exist_ok=True)
    return settings


@pytest.mark.parametrize("home", HOMES, ids=lambda home: home.name)
def test_a_home_of_every_earlier_format_opens_and_answers(settings, home):
    shutil.copytree(home, settings.home, dirs_exist_ok=True)
    share_models(settings.home)
    (document,), (entry,), (turn,) = contents(settings)
    assert (document.document.name, entry.text, len(entry.wordings)) == ("圖書室借閱規定", "請洽一樓服務台。", 1)
    assert (turn[0], turn[1]["kind"], turn[2]) == ("圖書一次可以借幾本", "answer", True)
    library = Library(open_database(settings))
    assert list(library.repeals(library.edition()).values()) == ([] if home.name == "0.1" else ["2024-02-01"])
    log = TurnLog(open_database(settings), "adjutant")
    assert log.tracker(log.pseudonym("rest", "reader"))
    reply = json.loads(adjutant("ask", "圖書室借閱規定第2條", "--json").stdout)
    assert "三本" in reply["passages"][0]["text"]


def test_backup_and_restore_on_a_running_instance(tmp_path):
    question, rules = "圖書室借閱規定第2條", tmp_path / "rules.jsonl"
    rules.write_text(json.dumps({"document": "圖書室借閱規定", "article": "第 2 條", "text": "圖書一次得借閱五本。"}))
    with Server(shutil.copytree(HOMES[0], tmp_path / "home"), env={"ADJUTANT_RERANKER": "off"}) as server:
        server.say("你好", "user")
        assert adjutant("backup", tmp_path, env=server.env).returncode == 0
        (file,) = tmp_path.glob("adjutant-*.db")
        adjutant("documents", "remove", "圖書室借閱規定", env=server.env)
        adjutant("import", rules, env=server.env)
        assert "五本" in server.say(question, "user")["text"]
        assert adjutant("restore", file, env=server.env).returncode == 0
        assert said_by(server, "user", "adjutant") == ["你好"]
        assert "三本" in server.say(question)["text"]
        assert stat.S_IMODE(file.stat().st_mode) == 0o600

        (before,) = server.home.glob("before-restore-*")
        adjutant("restore", before, env=server.env)
        assert said_by(server, "user", "adjutant") == ["你好", question]

        with closing(sqlite3.connect(shutil.copy(HOMES[0] / "adjutant.db", tmp_path / "other.db"))) as other, other:
            other.execute("REPLACE INTO secrets VALUES ('webchat', 'another installation')")
        adjutant("restore", tmp_path / "other.db", env=server.env)
        theirs = Visitor(server.url)
        theirs.headers["Authorization"] = f"Bearer {Tokens('another installation').issue()}"
        wait_for(lambda: theirs.post("messages", {"text": "你好"}).ok, what="the restored key")


def test_a_backup_moves_everything_to_postgresql_and_back(filled, postgres, tmp_path):
    original = contents(filled)
    on_postgres = filled.copy(update={"database_url": postgres})
    back_up(filled, tmp_path / "there.db")
    restore(on_postgres, tmp_path / "there.db")
    assert contents(on_postgres) == original
    added = enter(open_database(on_postgres), kind="slang", title="K書", text="自習")
    assert added > original[1][0].id
    back_up(on_postgres, tmp_path / "back.db")
    restore(filled, tmp_path / "back.db")
    assert contents(filled) == contents(on_postgres)


@pytest.mark.parametrize("spoil", [lambda data: data[: len(data) // 2], lambda data: b"", lambda data: b"text" * 99])
def test_a_damaged_backup_restores_nothing(filled, tmp_path, spoil):
    original, file = contents(filled), tmp_path / "backup.db"
    back_up(filled, file)
    file.write_bytes(spoil(file.read_bytes()))
    with pytest.raises(AdjutantError, match="not a whole Adjutant backup"):
        restore(filled, file)
    assert contents(filled) == original


def test_a_damaged_database_is_named_and_can_be_restored(filled, tmp_path):
    file = tmp_path / "backup.db"
    adjutant("backup", file)
    (filled.home / "adjutant.db").write_bytes(b"noise" * 4096)
    assert "adjutant restore" in adjutant("serve", "--port", 0).stderr
    (secret := filled.home / "console-secret").write_text("known to a clerk who has left")
    restored = adjutant("restore", file)
    assert restored.returncode == 0 and "accounts and record were lost" in restored.stdout + restored.stderr
    assert all(contents(filled)) and not secret.exists()


def test_a_backup_overwrites_no_file(filled, tmp_path):
    (file := tmp_path / "precious").write_text("mine")
    assert "already exists" in adjutant("backup", file).stderr
    assert file.read_text() == "mine"
