"""The console on the regulations project."""

import signal
from contextlib import closing, contextmanager
from http.client import HTTPConnection

import pytest
from filelock import FileLock

from adjutant.library.readers.files import MOST_BYTES
from tests.running import gone, wait_for
from tests.web.clients import Visitor, secret_of
from tests.web.test_entry_routes import CITED, RULES, fates


@contextmanager
def import_held_up(clerk):
    """An upload whose process cannot finish before this ends, by when the clerk has hung up."""
    server = clerk.server
    others = set(server.children())
    with FileLock(server.home / "import.lock"):
        with closing(HTTPConnection("127.0.0.1", server.port)) as connection:
            body, headers = "洗衣規定\n第一條 每週一收件。".encode(), {"Authorization": f"Bearer {clerk.token}"}
            connection.request("POST", "/console/api/documents/upload?name=laundry.txt", body, headers)
            importer = wait_for(lambda: set(server.children()) - others)
        yield importer


def test_an_import_outlasts_a_clerk_who_hangs_up(clerk):
    with import_held_up(clerk):
        assert clerk.server.healthy()
        assert list(clerk.server.home.glob("upload-*/laundry.txt"))
    wait_for(lambda: not list(clerk.server.home.glob("upload-*")))
    assert [document["name"] for document in clerk.get("documents").json()["documents"]] == ["洗衣規定"]


def test_an_entry_survives_a_reimport_kill_9_in_mid_import_and_a_damaged_index(clerk):
    server, question = clerk.server, "小說能帶回去看多久"
    assert clerk.upload("圖書.txt", RULES.encode()).json()["added"] == ["圖書室管理規定"]
    assert clerk.post("entries/save", {"title": question, "articles": [CITED | {"text": "借期為十四日。"}]}).ok
    assert clerk.upload("圖書.txt", RULES.replace("八時", "九時").encode()).json()["changed"] == ["圖書室管理規定"]
    visitor = Visitor(server.url)
    visitor.say("你好")
    with import_held_up(clerk) as importer:
        server.stop(signal.SIGKILL)
        wait_for(lambda: gone(importer), what="the import to follow")
    for file in server.home.glob("indexes/*/clause/*.npy"):
        file.write_bytes(b"noise")
    server.start()
    assert "is damaged, and is being rebuilt" in server.output
    assert "九時" in server.say("圖書室每日幾點開放")["text"]
    assert not list(server.home.glob("upload-*"))
    clerk.sign_in()
    (passage,) = visitor.say(question)["reply"]["passages"]
    assert passage["article"] == "第二條" and "十四日" in passage["text"]
    assert len(visitor.history()) == 2
    assert server.output.count(secret_of(server)) == 1
    assert fates(clerk) == [None]
    clerk.upload("圖書.txt", RULES.replace("十四日", "七日").encode())
    assert fates(clerk) == ["changed"]
    assert clerk.post("documents/remove", {"name": "圖書室管理規定"}).ok
    assert fates(clerk) == ["gone"]


@pytest.mark.parametrize("path", ["inbox?days=0", "statistics?days=99999", "conversation?turn=99999999999", "articles"])
def test_a_bad_query_is_refused(clerk, path):
    assert clerk.get(path).status_code == 400


def test_a_version_that_is_not_kept_is_not_found(clerk):
    assert [clerk.get("versions/articles", version=each).status_code for each in (10**6, 10**30)] == [404, 400]


def test_the_export_has_pseudonyms_and_masked_numbers_and_no_trials(clerk):
    clerk.server.say("=我的電話0912345678", sender="匯出的人")
    clerk.post("explain", {"text": "只是試問"})
    text = clerk.get("export/conversations.csv").content.decode("utf-8-sig")
    assert "'=我的電話**********" in text
    assert [private for private in ("0912345678", "匯出的人", "只是試問") if private in text] == []


def test_an_upload_stays_in_its_folder_and_leaves_no_file(clerk):
    home = clerk.server.home
    assert clerk.upload("../..\\圖書.txt", RULES.encode("cp950")).json()["added"] == ["圖書室管理規定"]
    assert not [*home.parent.rglob("*圖書.txt"), *home.glob("upload-*")]
    assert [clerk.upload(name, b"x").status_code for name in ("..", "/", "長" * 90, "a\0.txt")] == [400] * 4


def test_an_upload_past_the_limit_is_refused(clerk):
    connection = HTTPConnection("127.0.0.1", clerk.server.port, timeout=120)
    headers = {"Authorization": f"Bearer {clerk.token}", "Content-Length": MOST_BYTES + 1}
    connection.request("POST", "/console/api/documents/upload?name=large.txt", b"x", headers)
    response = connection.getresponse()
    assert response.status == 413 and f"{MOST_BYTES:,}" in response.read().decode()
