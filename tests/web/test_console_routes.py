"""The console on the regulations project."""

import signal
from contextlib import closing, contextmanager
from http.client import HTTPConnection

import pytest
from filelock import FileLock
from rasa.shared.nlu.training_data.formats.rasa_yaml import RasaYAMLReader

from adjutant.evaluation.questions import Gold, read_items
from adjutant.library.readers.files import MOST_BYTES
from tests.running import gone, wait_for
from tests.web.clients import Visitor, secret_of

RULES = "圖書室管理規定\n第一條 圖書室每日八時開放。\n第二條 每人每次得借書五冊。\n借期為十四日。\n"
CITED = {"kind": "article", "document": "圖書室管理規定", "article": "第二條"}


def fates(clerk):
    return [row["fate"] for row in clerk.get("corrections").json()]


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


def test_a_correction_survives_a_reimport_kill_9_in_mid_import_and_a_damaged_index(clerk):
    server, question = clerk.server, "小說能帶回去看多久"
    assert clerk.upload("圖書.txt", RULES.encode()).json()["added"] == ["圖書室管理規定"]
    assert clerk.post("corrections/add", CITED | {"questions": [question], "text": "借期為十四日。"}).ok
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


def test_the_latest_correction_answers_until_it_is_undone(clerk):
    def add(text):
        return clerk.post("corrections/add", {"kind": "answer", "questions": ["可以養烏龜嗎"], "text": text}).json()

    add("不可以。")
    latest = add("要先申請。")
    assert fates(clerk) == [None, "replaced"]
    assert clerk.server.say("可以養烏龜嗎")["passages"][0]["text"] == "要先申請。"
    clerk.post("corrections/undo", latest)
    assert clerk.server.say("可以養烏龜嗎")["passages"][0]["text"] == "不可以。"
    add("最新。")
    assert clerk.post("corrections/redo", latest).ok
    assert fates(clerk) == [None, "replaced", "replaced"]
    assert clerk.post("corrections/redo", {"ids": [10**6]}).status_code == 404


def test_a_correction_follows_a_renumbering_and_a_changed_one_waits_for_the_clerk(clerk):
    question, longer = "小說能帶回去看多久", RULES.replace("第二條", "第二條 室內禁止飲食。\n第三條")
    clerk.upload("圖書.txt", RULES.encode())
    seen = CITED | {"questions": [question], "whole": "每人每次得借書五冊。\n借期為十四日。"}
    assert clerk.post("corrections/add", seen).ok
    clerk.upload("圖書.txt", longer.encode())
    assert clerk.post("corrections/add", seen).status_code == 404
    assert [(row["article"], row["fate"]) for row in clerk.get("corrections").json()] == [("第三條", None)]
    assert clerk.get("export/single.jsonl").json()["gold"][0]["article"] == "第三條"
    clerk.upload("圖書.txt", longer.replace("十四日", "七日").encode())
    (row,) = clerk.get("corrections").json()
    assert row["fate"] == "changed" and not clerk.get("export/single.jsonl").text
    assert clerk.post("corrections/change", row | {"article": row["successor"]["article"]}).ok
    assert fates(clerk) == [None] and "七日" in clerk.server.say(question)["text"]


def test_a_correction_is_for_the_status_of_the_user_who_asked(clerk):
    def reply(status):
        visitor = Visitor(clerk.server.url)
        visitor.say(f"我是{status}")
        return visitor.say("鸚鵡能寄養在哪")["reply"]["text"]

    reply("替代役")
    added = clerk.post("corrections/add", {"kind": "answer", "questions": ["鸚鵡能寄養在哪"], "text": "值星室。"})
    assert "值星室" in reply("替代役") and "值星室" not in reply("軍官")
    assert "值星室" in clerk.post("explain", {"text": added.json()["trial"]}).json()["reply"]["text"]


@pytest.mark.parametrize(
    ("details", "reason"),
    [
        ({"questions": ["借書", "我不想活了"]}, "distress"),
        ({"questions": ["第2個"]}, "option"),
        ({"questions": ["替代役能借書嗎"], "audience": {"status": ["軍校生"]}}, "audience"),
        ({"questions": ["借書"], "audience": {"status": ["替代役", "外星人"]}}, "audience"),
    ],
)
def test_a_correction_that_could_never_apply_is_refused_with_the_reason(clerk, details, reason):
    response = clerk.post("corrections/add", {"kind": "answer", "text": "好"} | details)
    assert (response.status_code, response.json()["reason"], fates(clerk)) == (400, reason, [])


@pytest.mark.parametrize(
    ("form", "status"),
    [
        (CITED | {"questions": ["借書"]}, 404),
        (
            {
                "kind": "article",
                "questions": ["問"],
                "document": "雲杉訓練中心任務清單",
                "article": "第 1 條",
                "text": "假",
            },
            404,
        ),
        ({"kind": "answer", "questions": ["借書"], "text": " "}, 400),
        ({"kind": "answer", "questions": ["借書"], "text": "字" * 2001}, 400),
        ({"kind": "answer", "questions": ["借書"], "text": "\ud800"}, 400),
        ({"kind": "answer", "questions": ["？"], "text": "好"}, 400),
        ({"kind": "answer", "questions": [], "text": "好"}, 400),
        ({"kind": "glossary", "questions": ["假"], "text": "婚假"}, 400),
        ({"kind": "other", "questions": ["借書"], "text": "好"}, 400),
    ],
)
def test_a_bad_correction_is_refused(clerk, form, status):
    assert clerk.post("corrections/add", form).status_code == status
    assert fates(clerk) == []


@pytest.mark.parametrize("path", ["inbox?days=0", "statistics?days=99999", "conversation?turn=99999999999", "articles"])
def test_a_bad_query_is_refused(clerk, path):
    assert clerk.get(path).status_code == 400


def test_corrections_export_as_data_that_rasa_and_evaluate_read(clerk, tmp_path):
    place = {"document": "雲杉訓練中心軍官士官請假規定", "article": "第 5 條"}
    found = clerk.post("search", {"text": "軍官喪假幾天"}).json()
    clause = next(article for article in found if place.items() <= article.items())["clauses"][1]
    assert clause["own"] != clause["quoted"]
    for form in (
        {"kind": "article", "questions": ["軍官爸爸過世可以放幾天"], "text": clause["quoted"], **place},
        {"kind": "answer", "questions": ["/greet [狗](person)\n- intent: ${HOME} 🙏"], "text": "不可以。"},
        {"kind": "glossary", "questions": ["紅色炸彈"], "text": "婚假 結婚"},
    ):
        assert clerk.post("corrections/add", form).ok
    data = RasaYAMLReader().reads(clerk.get("export/corrections.yml").content.decode())
    examples = {example.get("text"): example.get("intent") for example in data.training_examples}
    assert set(examples) == {"軍官爸爸過世可以放幾天", "／greet ［狗］(person) - intent: $｛HOME｝ 🙏"}
    assert examples["軍官爸爸過世可以放幾天"] == "when" and data.entity_examples
    assert data.entity_synonyms == {"紅色炸彈": "婚假"}
    (tmp_path / "single.jsonl").write_bytes(clerk.get("export/single.jsonl").content)
    (item,) = read_items(tmp_path)
    assert (item.question, item.intent, item.gold) == (
        "軍官爸爸過世可以放幾天",
        "when",
        (Gold(**place, answer=clause["own"]),),
    )


def test_the_export_has_pseudonyms_and_masked_numbers_and_no_trials(clerk):
    clerk.server.say("=我的電話0912345678", sender="王小明")
    clerk.post("explain", {"text": "只是試問"})
    text = clerk.get("export/conversations.csv").content.decode("utf-8-sig")
    assert "'=我的電話**********" in text
    assert not any(private in text for private in ("0912345678", "王小明", "只是試問"))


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
