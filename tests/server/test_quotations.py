"""What the log keeps of a document, and what is shown of it once the library has changed."""

import asyncio
import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from rasa.shared.core.domain import Domain
from rasa.shared.core.events import BotUttered

from adjutant.library.document import Article, Contents, Document
from adjutant.library.options import Choices
from adjutant.library.store import Library
from adjutant.library.versions import Versions
from adjutant.reply import OMISSION, Option, Passage, Reply
from adjutant.search.publishing import import_documents, purge_versions, withdraw_documents
from adjutant.server.conversations.log import TurnLog
from adjutant.server.conversations.quotations import Quotations
from adjutant.server.rasa.tracker_store import BoundedTrackerStore
from adjutant.storage.database import open_database
from tests.server.stored import stored_bytes

TABLE = "\n".join(f"品名：第{number}項，單價：{number}元" for number in range(5000))
ROW = "品名：第7項，單價：7元"
RULE = "寢室內禁止吸菸。\n違者禁足一日。"
DOCUMENTS = {"價目表": {"表一": TABLE}, "寢室規定": {"第 1 條": RULE}}


def answer(*quoted):
    passages = [Passage(name, label, text, (0, 2), article_text=DOCUMENTS[name][label]) for name, label, text in quoted]
    reply = Reply("answer", "\n".join(passage.text for passage in passages), passages=tuple(passages))
    return json.loads(json.dumps(reply.as_json()))


BOTH = answer(("價目表", "表一", ROW), ("寢室規定", "第 1 條", "寢室內禁止吸菸。"))
WHOLE = answer(("價目表", "表一", TABLE))
TITLES = ("寢室內禁止吸菸。（寢室規定第1條）", "表一（價目表）", "志願役（士官）")


class Office:
    def __init__(self, settings):
        self.database = open_database(settings)
        self.log, self.quotations = TurnLog(self.database, "adjutant"), Quotations(settings, self.database)

    def publish(self, documents):
        library = Library(self.database)
        ids = [
            library.store(Contents(Document(name, name), tuple(Article(*each) for each in articles.items())))
            for name, articles in documents.items()
        ]
        library.publish(library.draft(library.edition(), ids))

    def take(self, reply):
        self.log.append("web-1", "web", "問", reply, None)

    def shown(self):
        return [turn.reply for turn in self.quotations.shown(self.log.history("web-1"))]

    def logged(self):
        return json.dumps([turn.reply for turn in self.log.history("web-1")], ensure_ascii=False)


@pytest.fixture
def office(settings):
    office = Office(settings)
    office.publish(DOCUMENTS)
    return office


def test_the_log_has_no_whole_article_and_the_history_has(office):
    office.take(BOTH)
    office.take(WHOLE)
    assert len(office.logged()) < 2000
    both, whole = office.shown()
    assert both == BOTH
    assert whole["passages"] == WHOLE["passages"] and TABLE in whole["text"]


def test_a_removed_document_is_not_shown_until_it_is_back(office):
    office.take(BOTH)
    office.publish({"價目表": DOCUMENTS["價目表"]})
    (reply,) = office.shown()
    assert "吸菸" not in str(reply) and "禁足" not in str(reply)
    assert reply["passages"][0] == BOTH["passages"][0]
    assert ROW in reply["text"] and "《寢室規定》第 1 條\n這段內容已不在文件庫中" in reply["text"]
    office.publish(DOCUMENTS)
    assert office.shown() == [BOTH]


@pytest.mark.parametrize(
    ("articles", "text", "whole", "notice"),
    [
        ({"第 1 條": RULE, "第 2 條": "新增。"}, "寢室內禁止吸菸。", RULE, ""),
        ({"第 1 條": "新增。", "第 2 條": RULE}, "寢室內禁止吸菸。", RULE, "條次"),
        (
            {"第 1 條": "寢室內禁止吸菸。\n違者禁足三日。"},
            "寢室內禁止吸菸。",
            "寢室內禁止吸菸。\n違者禁足三日。",
            "修改",
        ),
        ({"第 1 條": "得於陽臺抽菸。"}, "", "得於陽臺抽菸。", "不再顯示"),
        ({"如何借書": "請洽櫃臺。"}, "", None, "不再顯示"),
    ],
    ids=["elsewhere", "renumbered", "beside the quotation", "in the quotation", "unrelated"],
)
def test_after_a_new_version_only_wording_that_still_stands_is_shown(office, articles, text, whole, notice):
    office.take(BOTH)
    office.publish(DOCUMENTS | {"寢室規定": articles})
    (reply,) = office.shown()
    passage = reply["passages"][1]
    assert (passage["text"], passage["article_text"], bool(passage["notice"])) == (text, whole, bool(notice))
    assert notice in reply["text"] and ("吸菸" in reply["text"]) == bool(text)


def test_an_option_does_not_quote_a_removed_document(office):
    options = tuple(map(Option, TITLES, "abc", [None] * 3, ("寢室規定", "價目表", None)))
    office.take(Reply("clarify", "\n".join(TITLES), options=options).as_json())
    office.publish({"價目表": DOCUMENTS["價目表"]})
    (reply,) = office.shown()
    assert [option["title"] for option in reply["options"]] == ["（已移除的文件）", *TITLES[1:]]
    assert "吸菸" not in reply["text"]


def test_purging_a_version_erases_what_the_log_quoted_from_it_alone(settings, tmp_path):
    def load(rule):
        rows = [("價目表", "表一", ROW), ("寢室規定", "第 1 條", rule)]
        lines = (json.dumps({"document": name, "article": label, "text": text}) for name, label, text in rows)
        (tmp_path / "rules.jsonl").write_text("\n".join(lines))
        import_documents(settings, [tmp_path / "rules.jsonl"], choices=Choices("replace", "replace"))

    load(RULE)
    office = Office(settings)
    office.take(BOTH)
    office.take(answer(("寢室規定", "第 1 條", f"{OMISSION}\n違者禁足一日。")))
    office.take(
        Reply("clarify", "禁足（寢室規定）", options=(Option("禁足（寢室規定）", "a", None, "寢室規定"),)).as_json()
    )
    office.take(Reply("clarify", TITLES[0], options=(Option(TITLES[0], "a", None, "寢室規定"),)).as_json())
    load("得於陽臺抽菸。\n違者禁足一日。")
    assert "吸菸" in office.logged()
    purge_versions(settings, [version.id for version in Versions(settings).kept()])
    assert "吸菸".encode() not in stored_bytes(settings.home)
    assert "禁足一日" in office.shown()[1]["text"] and "禁足" in office.shown()[2]["text"]
    withdraw_documents(settings, ["寢室規定"], purge=True)
    assert "禁足".encode() not in stored_bytes(settings.home)
    both, _, asking, _ = office.shown()
    assert ROW in both["text"] and "已不在文件庫中" in both["text"]
    assert asking["options"][0]["title"] == "（已移除的文件）"


def test_a_project_with_no_library_keeps_its_quotations(settings):
    (office := Office(settings)).take(BOTH)
    assert office.shown()[0]["text"] == BOTH["text"]


def test_a_tracker_keeps_no_quotation(office):
    store = BoundedTrackerStore(office.log)
    store.domain = Domain.empty()
    tracker = store.init_tracker("web-1")
    for reply in (WHOLE, Reply.plain("chat", "你好").as_json()):
        tracker.update(BotUttered(reply["text"]))
        tracker.update(BotUttered(data={"custom": {"data": reply}}))
    asyncio.run(store.save(tracker))
    assert [event["text"] for event in json.loads(office.log.tracker("web-1"))] == ["", "你好"]


def test_the_turns_that_an_earlier_version_logged_are_treated_alike(settings):
    shutil.copytree(Path(__file__).with_name("homes") / "0.2", settings.home, dirs_exist_ok=True)
    options = [{"title": title, "payload": "#0"} for title in TITLES]
    asking = {"kind": "clarify", "text": "\n".join(TITLES), "options": options}
    with closing(sqlite3.connect(settings.home / "adjutant.db")) as old, old:
        old.executemany(
            "INSERT INTO turns SELECT NULL, project, 'web-1', channel, text, kind, at, 0, ? FROM turns WHERE id = 1",
            [[json.dumps(reply)] for reply in (asking, BOTH, WHOLE)],
        )
    office = Office(settings)
    assert len(office.logged()) < 2500
    (first,) = office.quotations.shown(office.log.history(reader := office.log.pseudonym("rest", "reader")))
    assert first.reply["passages"][0]["article_text"] == "圖書每人一次得借閱三本，借期十四日。"
    assert "三本" not in office.log.tracker(reader)
    office.publish(DOCUMENTS)
    assert office.shown()[1] == BOTH
    assert office.shown()[2]["passages"] == WHOLE["passages"]
    office.publish({"價目表": DOCUMENTS["價目表"]})
    assert "吸菸" not in str(office.shown())
    assert [option["title"] for option in office.shown()[0]["options"]][1:] == list(TITLES[1:])
