"""Corrections that 0.2 stored, and the copies of their wordings in other users' conversations."""

import json
from datetime import datetime, timedelta

import pytest
import sqlalchemy as sa
from alembic import command
from alembic.config import Config

from adjutant.dialogue.entries.review import Reviewer
from adjutant.library.entries.entry import Entry, Wording
from adjutant.library.entries.following import documents_of
from adjutant.library.entries.store import Entries
from adjutant.library.store import Library
from adjutant.ranking.facets import Facets
from adjutant.storage.database import database_url, open_database
from tests.support import ROOT

MADE = datetime(2026, 6, 1)
KEPT, UNDONE = "陳大文可以養綠鬣蜥或鸚鵡嗎", "住中正路的林小華想叫外送披薩"
PAYLOADS = {KEPT: "#3a70330c", UNDONE: "#64ee71aa"}  # as 0.2.0 gave them to corrections 1 and 2
WATCH, SMOKING, TIDY = "衛哨人員得補眠二小時。", "寢室內禁止吸菸。", "寢室應保持整潔。"


def fill(connection):
    schema = sa.MetaData()
    schema.reflect(connection)

    def insert(table, **row):
        connection.execute(schema.tables[table].insert().values(row))

    def turn(user, said, days, **reply):
        reply = json.dumps({"kind": "answer", "text": "", "question": said} | reply, ensure_ascii=False)
        row = {"project": "adjutant", "channel": "web", "kind": "answer", "rejected": False}
        insert("turns", **row, conversation=user, text=said, at=MADE + timedelta(days), reply=reply)

    def tracker(user, *events):
        insert("trackers", conversation=user, project="adjutant", at=MADE, events=json.dumps(events))

    for number, texts in ((1, (TIDY, WATCH)), (2, (TIDY, SMOKING, WATCH))):
        fields = {"name": "寢室規定", "source": "rules.txt", "attachments": []}
        insert("documents", id=number, digest="", fields=fields)
        insert("editions", number=number, token=f"token{number}", document_ids=[number])
        for i, text in enumerate(texts):
            insert("articles", document_id=number, position=i, label=f"第{i + 1}條", text=text, heading="")
    insert("corrections", id=1, kind="answer", question=KEPT, document="", article="", text="不可以。", created=MADE)
    for number, (question, label, clause, quoted) in enumerate(
        [
            ("要掃地嗎", "第1條", "", None),
            ("能補眠嗎", "第2條", WATCH, None),
            ("能瞇一下嗎", "第2條", "", WATCH),
            ("能睡回來嗎", "第2條", "", SMOKING),
            ("能躺著嗎", "第2條", "", None),
        ],
        3,
    ):
        place = {"document": "寢室規定", "article": label}
        insert("corrections", id=number, kind="article", question=question, **place, text=clause, created=MADE)
        if quoted:
            turn("reader", question, 1, passages=[place | {"text": quoted}])
    insert("corrections", id=8, kind="glossary", question="呼一口", document="", article="", text="吸菸", created=MADE)
    turn("asker", KEPT, -1)
    tracker("asker", {"event": "slot", "name": "status", "value": {"status": ["替代役"]}})
    for wording, payload in PAYLOADS.items():
        text, options = f"找不到。\n1. {wording}", [{"title": wording, "payload": payload}]
        turn(payload, "寵物", 1, text=text, options=options)
        turn(payload, payload, 1, passages=[{"document": "答覆", "article": wording, "text": "不可以。", "own": True}])
        offers = {"event": "slot", "name": "offers", "value": [{"title": wording, "does": "own", "text": "1"}]}
        tracker(payload, {"event": "bot", "text": text, "data": {"buttons": options}}, offers)


@pytest.mark.parametrize("server", ["sqlite", "postgres"])
def test_corrections_of_0_2_keep_their_meaning_and_leave_others_conversations(settings, request, server):
    if server == "postgres":
        settings = settings.copy(update={"database_url": request.getfixturevalue("postgres")})
    config = Config()
    config.set_main_option("script_location", str(ROOT / "adjutant/storage/migrations"))
    with sa.create_engine(database_url(settings), future=True).begin() as connection:
        config.attributes["connection"] = connection
        command.upgrade(config, "0006")
        fill(connection)

    database = open_database(settings)
    own, *cited, slang = Entries(database).all()
    assert (own.wordings, own.text, own.created) == ((Wording(KEPT, MADE, ("asker",)),), "不可以。", MADE)
    assert (own.title, own.audience) == ("", {"status": ["替代役"]})
    assert (slang.kind, slang.title, slang.text) == ("slang", "呼一口", "吸菸")
    assert Entries(database).save([Entry("新的", "答覆")]) > [slang.id]
    documents = documents_of(Library(database).edition())
    standings = Reviewer(settings.data, Facets(settings.data / "facets.yml")).review(cited, documents, False)
    # The last two have the same answer, and so become one entry.
    assert [(s.entry.questions, s.fate or s.text) for s in standings] == [
        (["要掃地嗎"], TIDY),
        (["能補眠嗎"], WATCH),
        (["能瞇一下嗎"], WATCH),
        (["能睡回來嗎", "能躺著嗎"], "changed"),
    ]
    with database.connect() as connection:
        others = "SELECT reply FROM turns WHERE conversation != 'asker' UNION ALL SELECT events FROM trackers"
        stored = repr([json.loads(text) for text in connection.scalars(sa.text(others))])
    assert "找不到" in stored and KEPT not in stored and UNDONE not in stored
