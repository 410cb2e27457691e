import os
from pathlib import Path

import pytest

from adjutant.library.options import Choices
from adjutant.reply import Passage, Reply
from adjutant.search.publishing import import_documents, undo_change, withdraw_documents
from adjutant.server.backups.backups import back_up, restore
from adjutant.server.conversations.log import TurnLog
from adjutant.storage.database import open_database
from tests.library.making import written
from tests.library.test_importing import rule, texts
from tests.library.test_originals import files, keys
from tests.library.test_versions import SECRET, holders, kept


def data_folder(settings):
    with open_database(settings).connect() as connection:
        connection.exec_driver_sql("CHECKPOINT")
        return Path(connection.exec_driver_sql("SHOW data_directory").scalar(), "base")


@pytest.mark.parametrize("stored", ["postgres"], indirect=True)
def test_undo_after_a_restore_and_a_purge_that_reaches_the_tables_files(stored, tmp_path):
    for text in (f"通行碼 {SECRET}。", "婚假十日。"):
        import_documents(stored, [rule(tmp_path / "a.txt", text)], choices=Choices(unrelated="replace"))
    back_up(stored, tmp_path / "backup.db")
    restore(stored, tmp_path / "backup.db")
    undo_change(stored, "請假規定")
    assert SECRET in texts(stored)["請假規定"] and kept(stored) == [("undone", "婚假十日。")]
    quoted = texts(stored)["請假規定"]
    reply = Reply("answer", quoted, passages=(Passage("請假規定", "第一條", quoted, None, article_text=quoted),))
    TurnLog(open_database(stored), "adjutant").append("web-1", "web", "問", reply.as_json(), None)
    assert holders(data_folder(stored))
    withdraw_documents(stored, ["請假規定"], purge=True)
    assert not holders(data_folder(stored)) and not kept(stored)


def test_backups_carry_the_kept_files_and_a_purge_leaves_no_key(stored, tmp_path):
    path = written(tmp_path / "a.html", f"<h1>差旅規定</h1><p>第一條　核實報支。</p><!--{os.urandom(2**20).hex()}-->")
    import_documents(stored, [path])
    back_up(stored, tmp_path / "backup.db")
    withdraw_documents(stored, ["差旅規定"], purge=True)
    assert not files(stored)
    restore(stored, tmp_path / "backup.db")
    assert files(stored) == {path.read_bytes()}
    (key,) = keys(stored)
    withdraw_documents(stored, ["差旅規定"], purge=True)
    on_disk = data_folder(stored).rglob("*") if stored.database_url else stored.home.glob("adjutant.db*")
    assert not [file for file in on_disk if file.is_file() and key in file.read_bytes()]
