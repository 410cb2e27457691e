"""The library's routes in daily use: uploads that are not waited for, the record, numbers in a search, and trials."""

import json
from contextlib import closing, contextmanager
from http.client import HTTPConnection

import pytest
from filelock import FileLock

from tests.running import wait_for

LAUNDRY = "洗衣規定\n第一條 每週一收件。\n第二條 每週三取件。"
NUMBERED = [
    ("圖書室管理規定", "第 16 條", "每人每次得借書五冊。"),
    ("圖書室管理規定", "第 16-1 條", "逾期者停止借閱七日。"),
    ("圖書室管理規定", "第 23 條", "室內禁止飲食。"),
    ("宿舍公約", "第十六條之一", "訪客應於二十時前離開。"),
    ("宿舍公約", "第二十三條", "每日二十二時熄燈。"),
]


def uploads(clerk):
    return {each["id"]: each for each in clerk.get("uploads").json()}


def finished(clerk, upload_id):
    return wait_for(lambda: uploads(clerk)[upload_id].get("report"), what="the import")


@contextmanager
def new_deeds(clerk):
    """What enters the record meanwhile, without the clerk's name."""
    last, deeds = clerk.get("record").json()["lines"][0]["id"], []
    yield deeds
    for line in clerk.get("record").json()["lines"]:
        if line["id"] == last:
            break
        deeds.insert(0, (line["action"], line["subject"]))


def test_uploads_wait_their_turn_and_tell_how_they_are_going(clerk):
    home = clerk.server.home
    with FileLock(home / "import.lock"):
        assert clerk.upload("舊.txt", LAUNDRY.encode(), id="a", wait=False).status_code == 202
        assert clerk.upload("新.txt", LAUNDRY.replace("週一", "週二").encode(), id="b", wait=False).status_code == 202
        wait_for(lambda: uploads(clerk)["a"].get("step", "").startswith("Waiting"))
        assert uploads(clerk)["b"]["state"] == "waiting"
        assert clerk.post("uploads/dismiss", {"id": "b"}).status_code == 409
    assert finished(clerk, "a")["added"] == ["洗衣規定"]
    (refusal,) = finished(clerk, "b")["refused"]
    assert "標題和文件庫的「洗衣規定」（2 則，上傳自「舊.txt」）相同" in refusal["chinese"]
    wait_for(lambda: not list(home.glob("upload-*")))
    wait_for(lambda: clerk.deeds()[-1][1:] == ("documents/upload", "舊.txt → 洗衣規定"))
    clerk.post("documents/remove", {"name": "洗衣規定", "purge": True})
    assert uploads(clerk) == {}
    assert clerk.upload("舊.txt", b"x", id="../a").status_code == 400


def test_the_record_names_each_document_that_changed_and_has_no_trial_or_refusal(clerk):
    with new_deeds(clerk) as deeds:
        clerk.upload("洗衣.txt", LAUNDRY.encode())
        (clash,) = clerk.upload("別的.txt", "洗衣規定\n第一條 烘乾機投幣十元。".encode()).json()["refused"]
        assert clerk.upload("壞掉.docx", b"x").json()["refused"]
        assert clerk.post("explain", {"text": "試問"}).ok and clerk.post("search", {"text": "試問"}).ok
        (version,) = clerk.post("documents/remove", {"name": "洗衣規定"}).json()["versions"]
        clerk.post("versions/undo", {"version": version})
        (version,) = clerk.upload("洗衣.txt", LAUNDRY.replace("週一", "週二").encode()).json()["versions"]
        clerk.post("versions/purge", {"version": version})
        clerk.post("documents/remove", {"name": "洗衣規定", "purge": True})
    assert "標題和文件庫的「洗衣規定」（2 則，上傳自「洗衣.txt」）相同" in clash["chinese"]
    uploaded = ("documents/upload", "洗衣.txt → 洗衣規定")
    assert deeds == [
        uploaded,
        ("documents/remove", "洗衣規定"),
        ("versions/undo", "洗衣規定"),
        uploaded,
        ("versions/purge", "洗衣規定"),
        ("documents/erase", "洗衣規定"),
    ]


def test_hanging_up_does_not_keep_a_change_out_of_the_record(clerk):
    clerk.upload("洗衣.txt", LAUNDRY.encode())
    server, others = clerk.server, set(clerk.server.children())
    headers = {"Authorization": f"Bearer {clerk.token}", "Content-Type": "application/json"}
    with FileLock(server.home / "import.lock"):
        with closing(HTTPConnection("127.0.0.1", server.port)) as connection:
            connection.request("POST", "/console/api/documents/remove", json.dumps({"name": "洗衣規定"}), headers)
            wait_for(lambda: set(server.children()) - others)
        assert clerk.deeds()[-1][1] == "documents/upload"
    wait_for(lambda: clerk.deeds()[-1][1:] == ("documents/remove", "洗衣規定"))


def test_half_a_file_leaves_nothing(clerk):
    home = clerk.server.home
    with new_deeds(clerk) as deeds:
        with closing(HTTPConnection("127.0.0.1", clerk.server.port)) as connection:
            headers = {"Authorization": f"Bearer {clerk.token}", "Content-Length": 9999}
            connection.request("POST", "/console/api/documents/upload?name=half.txt", LAUNDRY.encode(), headers)
            wait_for(lambda: list(home.glob("upload-*")))
        wait_for(lambda: not list(home.glob("upload-*")))
    assert (deeds, uploads(clerk), clerk.get("documents").json()["sample"]) == ([], {}, True)


def test_the_article_search_reads_a_number_however_it_is_written(clerk):
    rows = (json.dumps({"document": name, "article": label, "text": text}) for name, label, text in NUMBERED)
    clerk.upload("規定.jsonl", "\n".join(rows).encode())
    for typings, positions in (
        (["第二十三條", "第23條", "第 ２３ 条", "23條"], [2, 4]),
        (["第16條之1", "第十六條之一", "第 16-1 條", "第16之1條"], [1, 3]),
        (["第十六條"], [0]),
        (["宿舍第23條", "請問宿舍公約的第二十三條", "第23條 宿舍公約"], [4]),
        (["圖書規定第十六條之一"], [1]),
    ):
        for typed in typings:
            found = clerk.post("search", {"text": typed}).json()[: len(positions)]
            assert {each["text"] for each in found} == {NUMBERED[position][2] for position in positions}, typed


def test_a_trial_goes_on_as_a_conversation_would_and_is_not_logged(clerk):
    before = clerk.messages()
    trials = [clerk.post("explain", {"text": "軍官婚假幾天"}).json()]
    trials.append(clerk.post("explain", {"text": "那喪假呢", "memory": trials[-1]["memory"]}).json())
    (reject,) = (option["payload"] for option in trials[-1]["reply"]["options"] if option["role"] == "reject")
    trials.append(clerk.post("explain", {"text": reject, "memory": trials[-1]["memory"]}).json())
    assert clerk.messages() == before
    replies = clerk.server.talk("軍官婚假幾天", "那喪假呢", reject)
    assert [trial["reply"]["text"] for trial in trials] == [reply["text"] for reply in replies]
    assert trials[1]["explained"] == "軍官喪假幾天" and trials[1]["stages"] and trials[2]["reply"]["rejected"]


@pytest.mark.parametrize("memory", [{"offers": 3}, {"question": {"follows": []}}, "text"])
def test_a_memory_that_no_trial_gave_is_refused(clerk, memory):
    assert clerk.post("explain", {"text": "你好", "memory": memory}).status_code == 400
