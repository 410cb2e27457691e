"""The short cuts of every turn give what the long ways do."""

from dataclasses import asdict

from adjutant.reply import Link, Option, Passage, Reply
from adjutant.server.conversations.log import TurnLog
from adjutant.storage.database import open_database


def test_one_query_gives_the_tracker_and_what_is_on_offer(stored):
    log = TurnLog(open_database(stored), "echo")
    log.append("other", "rest", "別人", {"kind": "chat"}, "[0]")
    assert log.before_a_turn("own") == (None, None)
    log.keep_tracker("own", "[1]")
    assert log.before_a_turn("own") == ("[1]", None)
    asked = log.append("own", "rest", "問", {"kind": "clarify"}, "[2]")
    # Neither a failed turn nor a clerk's reply takes the options away.
    for text, kind in (("再問", "error"), ("", "chat")):
        log.append("own", "rest", text, {"kind": kind}, None)
        assert log.before_a_turn("own") == ("[2]", log.on_offer("own"))
        assert log.on_offer("own").id == asked


def test_a_reply_as_json_has_every_field_and_shares_nothing_that_can_change():
    passage = Passage("規定", "第 1 條", "甲", (0, 1), attachments=(Link("附表", "https://a.example"),))
    reply = Reply("answer", "甲", entities=({"type": "unit"},), passages=(passage,), options=(Option("乙", "#1"),))
    whole, data = asdict(reply), reply.as_json()
    assert data == whole
    for part in (data["entities"][0], data["options"][0], data["passages"][0]["attachments"][0], data["passages"][0]):
        part.clear()
    assert asdict(reply) == whole
