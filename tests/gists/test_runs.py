import json
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from typer.testing import CliRunner

from adjutant.cli.main import app
from adjutant.dialogue.assistant import Assistant
from adjutant.errors import AdjutantError
from adjutant.gists import applying
from adjutant.gists.applying import count_gists, delete_gists
from adjutant.gists.runs import Runs
from adjutant.gists.settings import GistSettings
from adjutant.gists.writing import write_gists
from adjutant.search import indexes
from adjutant.search.publishing import undo_change, withdraw_documents
from adjutant.search.snapshot import Snapshots
from adjutant.server.backups import backups
from tests.gists.stand_in import DORM
from tests.running import share_models
from tests.search.stocking import stock
from tests.support import ROOT

pytestmark = pytest.mark.slow


def titles(settings):
    snapshot = Snapshots(settings).current()
    return [profile.gist.title for profile in snapshot.warm() if profile.gist]


def test_a_running_assistant_answers_a_lay_question_once_its_gist_is_written(model, monkeypatch):
    settings = GistSettings.load().copy(update={"reranker": "off"})
    share_models(settings.home)
    stock(settings, DORM, "宿舍規約")
    assistant = Assistant(settings)
    assert assistant.hear("我能帶貓咪來住嗎")[0].kind == "no_answer"
    write_gists(settings)
    with monkeypatch.context() as patch:
        patch.delattr(indexes, "entries")  # so that a turn could not build an index
        reply, _ = assistant.hear("我能帶貓咪來住嗎")
    assert (reply.kind, [passage.text for passage in reply.passages]) == ("answer", [DORM.splitlines()[3][4:]])
    assert "貓咪" not in reply.text
    delete_gists(settings)
    assert assistant.hear("我能帶貓咪來住嗎")[0].kind == "no_answer"


def test_only_changed_articles_are_sent_again(dorm, model):
    status = write_gists(dorm)
    assert (status.phase, status.written, status.needless) == ("finished", 3, 1)
    stock(dorm, DORM.replace("二十二時", "二十一時").replace("第四條", "第三條之一"), "宿舍規約")
    assert titles(dorm) == ["寢室禁養動物", "高耗電器具"]
    model.requests.clear()
    write_gists(dorm)
    assert ["二十一時" in article for article in model.articles] == [True]
    edition = Snapshots(dorm).current().edition.token
    assert write_gists(dorm).total == 0
    assert Snapshots(dorm).current().edition.token == edition


def test_the_projects_own_gists_are_kept_and_other_documents_are_not_sent(dorm, model):
    stock(dorm, "第一條　訪客不得進入機房。", "機房守則")
    stock(dorm, "第一條　訪客應換證，離開時繳回。\n第二條　" + "動物" * 30, "門禁要點")
    (folder := dorm.data / "gists").mkdir(parents=True)
    own = {"document": "門禁要點", "article": "第一條", "title": "換證", "questions": ["要押證件嗎"]}
    (folder / "own.jsonl").write_text(json.dumps(own))
    write_gists(dorm, ["門禁要點"])
    assert ["動物動物" in article for article in model.articles] == [True]
    assert titles(dorm) == ["換證", "寢室禁養動物"]


def test_a_stop_does_not_wait_for_the_model(dorm, model):
    model.hangs_on, runs = "動物", Runs(dorm.home)
    with ThreadPoolExecutor() as pool:
        run = pool.submit(write_gists, dorm)
        assert model.hanging.wait(60)
        assert runs.status().describe().startswith("Writing gists (article 3 of 4")
        assert (count_gists(dorm), titles(dorm)) == ((0, 1), [])
        with pytest.raises(AdjutantError, match="already being written"):
            write_gists(dorm)
        assert "stopping" in CliRunner().invoke(app, ["gists", "--stop"]).output
        assert run.result(60).phase == "stopped"
    assert titles(dorm) == ["訪客離開時間"]
    model.hangs_on = None
    assert write_gists(dorm).written == 2


@pytest.mark.parametrize(("blow", "phase", "counts"), [("SIGKILL", "killed", (0, 1)), ("SIGINT", "stopped", (1, 0))])
def test_a_run_goes_on_where_it_was_cut_short(dorm, model, monkeypatch, blow, phase, counts):
    monkeypatch.setenv("ADJUTANT_PROJECT", str(dorm.project))
    model.hangs_on = "動物"
    with subprocess.Popen([sys.executable, "-m", "adjutant", "gists"], cwd=ROOT, stderr=subprocess.PIPE) as process:
        hung = model.hanging.wait(120)
        process.send_signal(getattr(signal, blow))
        assert b"Writing gists (article 1 of 4)" in process.communicate()[1] and hung
    assert (Runs(dorm.home).status().phase, count_gists(dorm)) == (phase, counts)
    model.hangs_on = None
    assert "Written gists in use: 3." in CliRunner().invoke(app, ["gists"]).output
    assert sum("訪客" in article for article in model.articles) == 1


def test_a_document_purged_during_a_run_is_sent_no_more_and_leaves_no_gist(dorm, model):
    def purge(article):
        if "動物" in article:
            withdraw_documents(dorm, ["宿舍規約"], purge=True)

    model.instead = purge
    assert write_gists(dorm).phase == "finished"
    assert not any("電磁爐" in article for article in model.articles)
    stored = b"".join(path.read_bytes() for path in dorm.home.rglob("*") if path.is_file())
    assert not any(title.encode() in stored for title in ("訪客離開時間", "寢室禁養動物"))


def test_gists_come_back_with_their_document_and_expire_with_it(dorm):
    write_gists(dorm)
    withdraw_documents(dorm, ["宿舍規約"])
    undo_change(dorm, "宿舍規約")
    stock(dorm)
    assert len(titles(dorm)) == 3
    withdraw_documents(dorm.copy(update={"keep_versions_days": 0}), ["宿舍規約"])
    assert "訪客離開時間".encode() not in (dorm.home / "adjutant.db").read_bytes()
    stock(dorm, DORM, "宿舍規約")
    assert titles(dorm) == []


def test_a_backup_carries_them_and_deleting_asks_first(dorm, tmp_path, monkeypatch):
    monkeypatch.setenv("ADJUTANT_PROJECT", str(dorm.project))
    write_gists(dorm)
    backups.back_up(dorm, tmp_path / "backup.db")
    CliRunner().invoke(app, ["gists", "--delete"], input="n\n")
    assert "has no written gists" in str(CliRunner().invoke(app, ["gists", "--delete", "--yes", "宿舍"]).exception)
    assert count_gists(dorm) == (3, 0)
    CliRunner().invoke(app, ["gists", "--delete", "宿舍規約"], input="y\n")
    assert (count_gists(dorm), titles(dorm)) == ((0, 0), [])
    backups.restore(dorm, tmp_path / "backup.db")
    assert len(titles(dorm)) == 3


def test_an_edition_keeps_its_gists_if_the_next_cannot_be_indexed(dorm, monkeypatch):
    def full(*_):
        raise OSError("No space left on device")

    write_gists(dorm)
    with monkeypatch.context() as patch, pytest.raises(AdjutantError, match="No space left"):
        patch.setattr(applying, "build_index", full)
        delete_gists(dorm)
    assert len(titles(dorm)) == 3
    assert write_gists(dorm).written == 3
