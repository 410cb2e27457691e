"""Replaced and removed documents are kept for a time: undo, expiry and purging."""

import asyncio
import json
import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import datetime, timedelta
from types import SimpleNamespace

import pytest
from typer.testing import CliRunner

from adjutant.cli.main import app
from adjutant.errors import AdjutantError
from adjutant.library.changes import erasing
from adjutant.library.changes.uploads import upload_folder
from adjutant.library.listing import stored_contents
from adjutant.library.locking import import_lock
from adjutant.library.options import Choices, quietly
from adjutant.library.store import versions
from adjutant.library.versions import NotInLibrary, Versions
from adjutant.search import publishing
from adjutant.search.lexical.segment import term_codes
from adjutant.search.publishing import (
    expire_versions,
    import_documents,
    purge_versions,
    undo_change,
    withdraw_documents,
)
from adjutant.server.backups.backups import back_up, restore
from adjutant.server.processes.upkeep import expire_documents
from adjutant.storage.database import open_database
from adjutant.text.terms import terms
from tests.entering import enter
from tests.library.making import exported, law, written
from tests.library.test_importing import rule, take, texts
from tests.running import wait_for
from tests.search.stocking import best, opened
from tests.support import ROOT, adjutant

SECRET = "quetzalcoatlus"  # one search term, so that an index holds it whole


def kept(settings):
    found = Versions(settings)
    return [(version.reason, found.contents(version).articles[0].text) for version in found.kept()]


def holders(folder):
    traces = SECRET.encode(), term_codes(terms(SECRET)).tobytes()
    return [path.name for path in folder.rglob("*") if path.is_file() and any(t in path.read_bytes() for t in traces)]


def age(settings, days):
    with open_database(settings).begin() as connection:
        connection.execute(versions.update().values(retired=datetime.utcnow() - timedelta(days=days)))


@pytest.fixture
def replaced(settings, tmp_path):
    """A library in which a secret has just been replaced."""
    import_documents(settings, [rule(tmp_path / "a.txt", f"婚假八日，通行碼 {SECRET}。")])
    import_documents(settings, [rule(tmp_path / "a.txt", "婚假十日。")], choices=Choices(unrelated="replace"))
    return settings


def test_undoing_again_goes_further_back_and_loses_nothing(settings, tmp_path):
    for days in "七八九":
        take(settings, rule(tmp_path / "a.txt", f"婚假{days}日。"))
    for days in "八七":
        assert undo_change(settings, "請假規定").changed == ["請假規定"]
        assert best(*opened(settings), "婚假") == f"婚假{days}日。"
    assert kept(settings) == [("undone", "婚假八日。"), ("undone", "婚假九日。")]
    latest = Versions(settings).kept()[0].id
    with pytest.raises(NotInLibrary, match=f"--version {latest}"):
        undo_change(settings, "請假規定")
    undo_change(settings, latest)
    assert texts(settings) == {"請假規定": "婚假八日。"}


def test_two_clerks_who_undo_one_change_undo_it_once(settings, tmp_path):
    take(settings, rule(tmp_path / "a.txt", "八日。"))
    (version,) = take(settings, rule(tmp_path / "a.txt", "十日。")).versions
    with ThreadPoolExecutor() as pool:
        outcomes = [pool.submit(undo_change, settings, version) for _ in range(2)]
    assert {type(outcome.exception()) for outcome in outcomes} == {type(None), NotInLibrary}
    assert (texts(settings), kept(settings)) == ({"請假規定": "八日。"}, [("undone", "十日。")])


@pytest.mark.parametrize(
    ("answer", "expected"),
    [("replace", {"請假規定": "八日。"}), ("keep", {"請假規定": "十日。", "請假規定（2）": "八日。"})],
)
def test_an_undo_asks_before_it_displaces_a_later_import(settings, tmp_path, answer, expected):
    take(settings, rule(tmp_path / "a.txt", "八日。"))
    withdraw_documents(settings, ["請假規定"])
    take(settings, rule(tmp_path / "a.txt", "十日。"))
    (refusal,) = undo_change(settings, "請假規定").refused
    assert "--newer keep" in refusal.advice and texts(settings) == {"請假規定": "十日。"}
    undo_change(settings, "請假規定", Choices(answers={refusal.question: answer}))
    assert texts(settings) == expected
    assert not take(settings, tmp_path / "a.txt").removed


def test_an_undo_leaves_other_documents_as_they_now_are(settings, tmp_path):
    take(settings, rule(tmp_path / "a.txt", "八日。"))
    withdraw_documents(settings, ["請假規定"])
    take(settings, rule(tmp_path / "a.txt", "禁止吸菸。", "寢室規定"))
    assert undo_change(settings, "請假規定").added == ["請假規定"]
    assert take(settings, tmp_path / "a.txt").unchanged == ["寢室規定"]
    assert texts(settings) == {"請假規定": "八日。", "寢室規定": "禁止吸菸。"}


def test_undoing_a_new_title_takes_the_retitled_one_away(settings, tmp_path):
    take(settings, rule(tmp_path / "a.txt", "八日。"))
    take(settings, rule(tmp_path / "a.txt", "十日。", "休假規定"))
    undo_change(settings, "請假規定")
    assert (texts(settings), kept(settings)) == ({"請假規定": "八日。"}, [("undone", "十日。")])


def test_a_move_leaves_no_version(settings, tmp_path):
    take(settings, rule(tmp_path / "a.txt", "八日。"))
    assert not take(settings, (tmp_path / "a.txt").rename(tmp_path / "b.txt")).versions


def test_a_repealed_regulation_comes_back_saying_so(settings, tmp_path):
    for date, note in (("2024/1/1", ""), ("2024/2/1", "廢")):
        take(settings, exported(tmp_path / "a.json", [law("甲法", [("第 1 條", "甲。")], LawAbandonNote=note)], date))
    assert kept(settings) == [("repealed", "甲。")]
    undo_change(settings, "甲法")
    assert "廢止" in stored_contents(settings, "甲法").articles[0].notice


def test_a_purge_leaves_the_text_in_no_file(replaced):
    written(replaced.home / "upload-killed" / "a.txt", SECRET)
    assert len(holders(replaced.home)) > 2
    with upload_folder(replaced.home) as in_use:
        assert len(purge_versions(replaced, [version.id for version in Versions(replaced).kept()])) == 1
        assert in_use.exists()
    assert not holders(replaced.home) and not kept(replaced)
    assert best(*opened(replaced), "婚假") == "婚假十日。"


def test_a_purge_clears_a_copy_in_the_unused_part_of_a_page(replaced):
    """SQLite leaves one now and then when it moves a row. Deleting without zeroing leaves one for certain."""
    with closing(sqlite3.connect(replaced.home / "adjutant.db")) as connection:
        connection.executescript(
            f"""PRAGMA secure_delete=OFF;
            INSERT INTO articles SELECT MAX(id), 6, '', '{"x" * 3000}', '', NULL, NULL, NULL, 0, NULL FROM documents;
            INSERT INTO articles SELECT MAX(id), 7, '', '{"x" * 3000}', '', NULL, NULL, NULL, 0, NULL FROM documents;
            INSERT INTO articles SELECT MAX(id), 9, '', '{SECRET * 50}', '', NULL, NULL, NULL, 0, NULL FROM documents;
            DELETE FROM articles WHERE position = 9"""
        )
    purge_versions(replaced, [version.id for version in Versions(replaced).kept()])
    assert not holders(replaced.home)


def test_so_it_does_among_the_entries_which_keep_their_checks(replaced):
    entry = enter(open_database(replaced), "婚假幾天", text="請洽人事室。")
    with closing(sqlite3.connect(replaced.home / "adjutant.db")) as connection:
        connection.executescript(
            f"""PRAGMA secure_delete=OFF;
            INSERT INTO entry_checks VALUES ({entry}, '{{}}');
            INSERT INTO entries (id, kind, title, text, created, stamp) VALUES (99, '', '', '{SECRET * 50}', '', 0);
            DELETE FROM entries WHERE id = 99"""
        )
        purge_versions(replaced, [version.id for version in Versions(replaced).kept()])
        assert connection.execute("SELECT entry_id FROM entry_checks").fetchall() == [(entry,)]
    assert not holders(replaced.home)


def test_a_removal_that_purges_takes_the_earlier_versions_and_no_others(replaced, tmp_path):
    take(replaced, rule(tmp_path / "b.txt", "週日。", "會客規定"))
    withdraw_documents(replaced, ["會客規定"])
    withdraw_documents(replaced, ["請假規定"], purge=True)
    assert not holders(replaced.home) and kept(replaced) == [("removed", "週日。")]


@pytest.mark.parametrize(
    ("module", "step", "command"),
    [(erasing, "_overwrite", ["purge", "請假規定"]), (publishing, "drop_other_indexes", ["list"])],
)
def test_a_purge_that_is_cut_short_says_so_and_is_finished_later(replaced, monkeypatch, module, step, command):
    def failing(*_, **__):
        raise AdjutantError("it is busy")

    with monkeypatch.context() as patch, pytest.raises(AdjutantError, match="not wholly erased yet"):
        patch.setattr(module, step, failing)
        purge_versions(replaced, [Versions(replaced).kept()[0].id])
    assert holders(replaced.home) and not kept(replaced)
    CliRunner().invoke(app, ["documents", *command])
    assert not holders(replaced.home) and not Versions(replaced).any_due()


def by_the_server(settings):
    async def until_done():
        chore = asyncio.create_task(expire_documents(SimpleNamespace(settings=settings)))
        await asyncio.to_thread(wait_for, lambda: not Versions(settings).any_due())
        chore.cancel()

    asyncio.run(until_done())


@pytest.mark.parametrize(
    "occasion",
    [
        by_the_server,
        lambda settings: import_documents(settings, [rule(settings.home.parent / "b.txt", "週日。", "會客規定")]),
        lambda _: adjutant("documents", "list"),
        lambda settings: adjutant("backup", settings.home),
    ],
    ids=["server", "import", "list", "backup"],
)
def test_a_version_is_erased_when_it_expires(replaced, occasion):
    age(replaced, 29.9)
    expire_versions(replaced)
    assert kept(replaced)
    age(replaced, 30.1)
    assert not kept(replaced)
    occasion(replaced)
    assert not holders(replaced.home)


def test_expiry_does_not_wait_for_an_import(replaced):
    age(replaced, 31)
    with import_lock(replaced, quietly):
        expire_versions(replaced)
    assert Versions(replaced).any_due()


def test_with_no_days_nothing_is_kept(replaced):
    withdraw_documents(replaced.copy(update={"keep_versions_days": 0}), ["請假規定"])
    assert not holders(replaced.home) and not kept(replaced)


def test_a_backup_holds_the_kept_versions(replaced, tmp_path):
    back_up(replaced, tmp_path / "backup.db")
    withdraw_documents(replaced, ["請假規定"], purge=True)
    restore(replaced, tmp_path / "backup.db")
    undo_change(replaced, "請假規定")
    assert SECRET in texts(replaced)["請假規定"]


@pytest.mark.parametrize("home", ["0.1", "0.2"])
def test_a_document_of_an_earlier_home_is_kept_too(settings, home):
    shutil.copytree(ROOT / "tests/server/homes" / home, settings.home, dirs_exist_ok=True)
    before = texts(settings)
    withdraw_documents(settings, list(before))
    undo_change(settings, "圖書室借閱規定")
    assert texts(settings) == before


def test_the_commands(replaced):
    row = json.loads(adjutant("documents", "versions", "--json").stdout)
    assert datetime.fromisoformat(row["expires"]) - datetime.fromisoformat(row["retired"]) == timedelta(days=30)
    assert SECRET in adjutant("documents", "show", "--version", str(row["version"])).stdout
    assert "Brought back: 請假規定" in adjutant("documents", "undo", "請假規定").stdout
    assert "--all" in adjutant("documents", "purge").stderr and kept(replaced)
    aside = written(replaced.home / "before-restore-1.db", "")
    said = adjutant("documents", "purge", "請假規定").stdout
    assert "Erased: 請假規定" in said and aside.name in said
    assert not kept(replaced) and SECRET in texts(replaced)["請假規定"]
