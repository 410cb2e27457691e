from pathlib import Path

from adjutant.library.options import Choices
from adjutant.reply import Passage, Reply
from adjutant.search.publishing import import_documents, undo_change, withdraw_documents
from adjutant.server.backups.backups import back_up, restore
from adjutant.server.conversations.log import TurnLog
from adjutant.storage.database import open_database
from tests.library.test_importing import rule, texts
from tests.library.test_versions import SECRET, holders, kept


def test_undo_after_a_restore_and_a_purge_that_reaches_the_tables_files(settings, postgres, tmp_path):
    settings = settings.copy(update={"database_url": postgres})

    def table_files():
        with open_database(settings).connect() as connection:
            connection.exec_driver_sql("CHECKPOINT")
            return holders(Path(connection.exec_driver_sql("SHOW data_directory").scalar(), "base"))

    for text in (f"通行碼 {SECRET}。", "婚假十日。"):
        import_documents(settings, [rule(tmp_path / "a.txt", text)], choices=Choices(unrelated="replace"))
    back_up(settings, tmp_path / "backup.db")
    restore(settings, tmp_path / "backup.db")
    undo_change(settings, "請假規定")
    assert SECRET in texts(settings)["請假規定"] and kept(settings) == [("undone", "婚假十日。")]
    quoted = texts(settings)["請假規定"]
    reply = Reply("answer", quoted, passages=(Passage("請假規定", "第一條", quoted, None, article_text=quoted),))
    TurnLog(open_database(settings), "adjutant").append("web-1", "web", "問", reply.as_json(), None)
    assert table_files()
    withdraw_documents(settings, ["請假規定"], purge=True)
    assert not table_files() and not kept(settings)
