"""What the console makes of the log of turns."""

import csv
import io
from collections import Counter
from datetime import datetime, timedelta

import pytest

from adjutant.datafiles import read_yaml
from adjutant.library.entries.store import Entries
from adjutant.reply import Option, Passage, Reply
from adjutant.server.console.audiences import Audiences
from adjutant.server.console.forms import Period
from adjutant.server.console.inbox import cases as cases_module
from adjutant.server.console.inbox.grouping import group
from adjutant.server.console.spreadsheets import cell
from adjutant.server.console.statistics.export import conversations_csv
from adjutant.server.console.statistics.figures import statistics
from adjutant.server.conversations.log import LoggedTurn, TurnLog, turns
from adjutant.server.conversations.quotations import Quotations
from adjutant.storage.database import open_database
from tests.entering import enter
from tests.support import ROOT

FILLERS = read_yaml(ROOT / "data/lexicon/fillers.yml")["fillers"]


class Office:
    def __init__(self, settings):
        database = open_database(settings)
        self.quotations = Quotations(settings, database)
        self.log = TurnLog(database, "test")
        self.audiences = Audiences(ROOT / "data", self.log)
        self.inbox = cases_module.Inbox(database, self.log, FILLERS, self.audiences)
        self.database = database

    def turn(self, user, text, kind="no_answer", helpful=None, **reply):
        turn_id = self.log.append(user, "web", text, Reply(kind, "回覆", **{"question": text} | reply).as_json(), None)
        if helpful is not None:
            self.log.rate(user, turn_id, helpful)
        return turn_id

    def reject(self, user, question, kind="clarify", **more):
        return self.turn(user, "不是這個", kind, question=question, rejected=True, **more)

    def listed(self, dismissed=False):
        groups = self.inbox.groups(Period().since, dismissed)["groups"]
        return [([wording["question"] for wording in found["wordings"]], found["count"]) for found in groups]


@pytest.fixture
def office(settings):
    return Office(settings)


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        ("營區可以養寵物嗎", "請問營區能不能養寵物", True),
        ("營區可以養寵物嗎", "营区　可以养宠物吗？", True),
        ("機車可以停在哪裡", "請問機車要停哪", True),
        ("婚假可以請幾天", "喪假可以請幾天", False),
        ("軍官婚假幾天", "軍官喪假幾天", False),
        ("營區可以養寵物嗎", "營區可以叫外送嗎", False),
    ],
)
def test_grouping(one, other, same):
    assert group([one, other], FILLERS) == ([[0, 1]] if same else [[0], [1]])


def test_the_inbox_counts_users_and_puts_the_most_frequent_first(office):
    for user, text in [("a", "請問營區能不能養寵物"), ("b", "營區可以養寵物嗎"), ("c", "營區可以養寵物嗎？")]:
        office.turn(user, text)
    office.turn("a", "婚假幾天", "answer", helpful=False)
    office.reject("a", "婚假幾天")
    office.turn("b", "婚假幾天", "answer")
    office.reject("b", "婚假幾天")
    office.turn("c", "喪假幾天", "answer", helpful=True)
    for _ in range(5):
        office.turn("d", "可以叫外送嗎")
    assert office.listed() == [
        (["營區可以養寵物嗎", "請問營區能不能養寵物"], 3),
        (["婚假幾天"], 2),
        (["可以叫外送嗎"], 1),
    ]


def test_a_question_that_was_only_shown_an_entry_is_listed(office):
    office.turn("a", "可以養貓嗎", "clarify", referral="no_answer")
    office.turn("b", "婚假幾天", "clarify")
    assert office.listed() == [(["可以養貓嗎"], 1)]


def test_a_follow_up_is_listed_with_what_its_user_typed(office):
    office.turn("a", "有停車位嗎", question="可以退費 有停車位嗎")
    office.turn("b", "那喪假呢", question="軍官喪假幾天")
    wordings = [each["wordings"][0] for each in office.inbox.groups(Period().since)["groups"]]
    assert {w["question"]: w["follow_up"] for w in wordings} == {
        "可以退費 有停車位嗎": "有停車位嗎",
        "軍官喪假幾天": None,
    }


def test_an_entry_clears_a_question_until_it_is_undone_or_fails(office):
    office.turn("a", "可以養狗嗎")
    entry = enter(office.database, "可以養狗嗎？", text="不可以。")
    assert office.listed() == []
    office.turn("b", "可以養狗嗎", "answer", helpful=False)
    assert office.listed() == [(["可以養狗嗎"], 1)]
    Entries(office.database).undo(entry)
    assert office.listed() == [(["可以養狗嗎"], 2)]


def test_an_entry_for_one_status_leaves_the_others_cases_in_the_inbox(office):
    office.turn("a", "我是替代役", "chat")
    office.turn("a", "加班費怎麼算")
    office.turn("a", "我是軍官", "chat")
    office.turn("b", "我哥是替代役", "chat")
    office.turn("b", "婚假幾天", "answer", status="軍校生")
    office.turn("b", "加班費怎麼算")
    asking = office.audiences.asking(["加班費怎麼算"])["加班費怎麼算"]
    assert office.audiences.of(asking) == {"status": {"替代役", "軍校生"}}
    enter(office.database, "加班費怎麼算", text="沒有。", audience={"status": ["替代役"]})
    (left,) = office.inbox.groups(Period().since)["groups"]
    assert [case["user"] for case in left["cases"]] == ["b"]


def test_dismissing_can_be_undone_and_goes_with_an_erased_user(office):
    turn = office.turn("a", "今天天氣")
    for dismissed in (True, True, False, True):
        cases_module.dismiss(office.log, [turn, turn + 1], dismissed)
        assert (office.listed(dismissed), office.listed(not dismissed)) == ([(["今天天氣"], 1)], [])
    office.log.erase_user("a")
    assert office.listed(True) == [] and office.inbox.conversation(turn, office.quotations) is None


def test_an_overfull_inbox_shows_the_latest_and_says_so(office, monkeypatch):
    monkeypatch.setattr(cases_module, "MOST_TURNS", 2)
    for text, truncated in (("甲", False), ("乙", False), ("丙", True)):
        office.turn("a", text)
        assert office.inbox.groups(Period().since)["truncated"] == truncated
    assert sorted(office.listed()) == [(["丙"], 1), (["乙"], 1)]


def test_a_conversation_holds_one_users_turns(office):
    office.turn("a", "請假", "clarify", options=(Option("婚假", "#1"),))
    office.turn("b", "別人的事")
    turn = office.turn("a", "#1")
    office.turn("a", "謝謝", "chat")
    assert [each["text"] for each in office.inbox.conversation(turn, office.quotations)["turns"]] == [
        "請假",
        "婚假",
        "謝謝",
    ]


def test_satisfaction_after_one_and_two_rounds(office):
    office.turn("at once", "甲", "answer", helpful=True)
    office.turn("silent", "甲", "answer")
    office.turn("second round", "甲", "answer", helpful=False)
    office.reject("second round", "甲")
    office.turn("second round", "#1", "answer", helpful=True, question="甲")
    office.turn("third round", "甲", "answer")
    office.reject("third round", "甲", "answer")
    office.reject("third round", "甲", "answer", helpful=True)
    office.turn("moved on", "甲", "answer", helpful=False)
    office.turn("moved on", "乙", "answer", helpful=True)
    office.turn("never answered", "丙")
    figures = statistics(office.log, Period(days=2))
    assert figures["satisfaction"] == [
        {"satisfied": 2, "unsatisfied": 3, "silent": 1},
        {"satisfied": 3, "unsatisfied": 2, "silent": 1},
    ]
    assert figures["users"] == 6
    assert sum((Counter(day["kinds"]) for day in figures["days"]), Counter()) == {
        "answer": 9,
        "clarify": 1,
        "no_answer": 1,
    }


def test_days_begin_at_the_clerks_midnight(office, monkeypatch):
    period = Period(days=3, offset=480)
    monkeypatch.setattr(Period, "since", period.since)  # or it would move, were midnight to pass meanwhile
    assert (period.since.hour, period.since.minute) == (16, 0)
    for at in (period.since, period.since - timedelta(microseconds=1)):
        turn = turns.c.id == office.turn("a", "問", "chat")
        with office.database.begin() as connection:
            connection.execute(turns.update().where(turn).values(at=at))
    assert [day["kinds"] for day in statistics(office.log, period)["days"]] == [{"chat": 1}, {}, {}]


@pytest.mark.parametrize(
    "text", ["=1+1", "+1", "-1+2", "@SUM(1)", "\t=1", "\r\n=1", " =1", "＝1+1", '";=1', "3/4", "007", "1e5", "10月1日"]
)
def test_what_excel_would_run_or_convert_stays_text(text):
    assert cell(text) == f"'{text}"


@pytest.mark.parametrize("text", ["婚假幾天", "第 16-1 條", "web-12ab", "1", "3天夠嗎", "「婚假」", ""])
def test_other_cells_are_untouched(text):
    assert cell(text) == text


def test_the_csv_reads_back():
    reply = Reply("answer", '他說："好",\n=1', passages=(Passage("=規定", "第 1 條", ""),)).as_json()
    logged = [LoggedTurn(n, "web-1", "web", datetime(2025, 1, 1, 20), "=1+1𠀋", reply, False) for n in range(1200)]
    data = b"".join(conversations_csv(logged, Period(offset=480)))
    assert data.startswith(b"\xef\xbb\xbf") and data.count(b"\xef\xbb\xbf") == 1
    header, *rows = csv.reader(io.StringIO(data.decode("utf-8-sig"), newline=""))
    row = ["2025-01-02 04:00:00", "web-1", "web", "'=1+1𠀋", "已回答", reply["text"], "'=規定", "第 1 條", "沒有幫助"]
    assert len(header) == len(row) and rows == [row] * 1200
