"""The charts' figures, which triggers keep, against a plain reading of the whole log."""

import csv
import io
import json
import random
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime, timedelta
from types import SimpleNamespace

import pytest
import sqlalchemy as sa
from alembic import command
from alembic.config import Config

from adjutant.reply import Option, Reply
from adjutant.server.backups.backups import back_up, restore
from adjutant.server.console.forms import Period
from adjutant.server.console.statistics.export import conversations_csv
from adjutant.server.console.statistics.figures import statistics
from adjutant.server.conversations import transcript
from adjutant.server.conversations.log import TurnLog, feedback, turns
from adjutant.server.conversations.quotations import Quotations
from adjutant.storage.database import database_url, open_database

PERIODS = [
    Period(days=days, offset=offset)
    for days, offset in ((1, 480), (3, 0), (2, -300), (4, 345), (3, 7), (30, -840), (2, 720), (3, 570), (3, -571))
]
QUESTIONS = ["婚假幾天", '說"不"\\', "有\0的", None]
VERDICTS = {True: "satisfied", False: "unsatisfied", None: "silent"}


@pytest.fixture(autouse=True)
def _periods_stand_still(monkeypatch):
    """Or one of their midnights might pass between two readings."""
    now = datetime.utcnow()
    monkeypatch.setattr("adjutant.server.console.forms.datetime", SimpleNamespace(utcnow=lambda: now))


def read_plainly(log, period):
    logged, own = list(log.turns()), defaultdict(list)
    for turn in logged:
        own[turn.conversation].append(turn)
    firsts = [rounds for each in own.values() for at, rounds in rounds_of(each) if at >= period.since]
    logged = [turn for turn in logged if turn.at >= period.since]
    dates = [(period.local(period.since) + timedelta(days=n)).date() for n in range(period.days)]
    after = [Counter(rounds[:number][-1] for rounds in firsts) for number in (1, 2)]
    return {
        "days": [
            {"date": str(day), "kinds": Counter(t.reply["kind"] for t in logged if period.local(t.at).date() == day)}
            for day in dates
        ],
        "users": len({turn.conversation for turn in logged}),
        "satisfaction": [{name: counts[verdict] for verdict, name in VERDICTS.items()} for counts in after],
    }


def rounds_of(conversation):
    """For each question that had an answer: when it first had, and the verdict on each of its answers."""
    found, rounds, subject = [], None, None
    for turn in conversation:
        if rounds and turn.reply["rejected"]:
            rounds[-1] = False
        elif turn.reply["question"] not in (None, subject):
            rounds = None
        if turn.reply["kind"] == "answer":
            if not (rounds and rounds[-1] is False):
                found.append((turn.at, rounds := []))
            rounds.append(turn.helpful)
            subject = turn.reply["question"]
    return found


def check(log):
    for period in PERIODS:
        assert statistics(log, period) == read_plainly(log, period), period


def reply(dice):
    kind = dice.choice(["answer"] * 4 + ["clarify", "no_answer", "chat", "error"])
    return {"kind": kind, "text": "", "question": dice.choice(QUESTIONS), "rejected": dice.random() < 0.3}


def write_directly(database, dice, count):
    """In one transaction, for two projects whose users have the same names, and in no order of time."""
    rows = [
        {"project": dice.choice("aab"), "conversation": f"web-{dice.randrange(count // 12)}", "channel": "web"}
        | {"at": datetime.utcnow() - timedelta(days=5 * dice.random()), "text": "問", "reply": json.dumps(said)}
        | {"kind": said["kind"], "rejected": said["rejected"]}
        for said in (reply(dice) for _ in range(count))
    ]
    with database.begin() as connection:
        last = connection.scalar(sa.select(sa.func.max(turns.c.id))) or 0
        connection.execute(turns.insert(), rows)
        ids = connection.scalars(sa.select(turns.c.id).where(turns.c.id > last)).all()
        connection.execute(feedback.insert(), [{"turn_id": i, "helpful": dice.random() < 0.4} for i in ids[::3]])


def summaries(database):
    with database.connect() as connection:
        tables = ("tallies", "last_turns", "verdicts", "tally_changes")
        return [row for table in tables for row in connection.exec_driver_sql(f"SELECT * FROM {table}")]


def test_the_figures_follow_every_change_of_the_log(stored):
    database, dice = open_database(stored), random.Random(1)
    log = TurnLog(database, "a", erased_at_once=40)
    write_directly(database, dice, 400)
    check(log)
    for number in range(12):
        some = turns.c.id.in_(dice.sample(range(1, 400), 12))
        said = reply(dice)
        changes = (
            turns.delete().where(some),
            turns.update().where(some).values(at=datetime.utcnow() - timedelta(days=4 * dice.random())),
            turns.update().where(some).values(kind=said["kind"], rejected=said["rejected"], reply=json.dumps(said)),
            turns.update().where(some).values(conversation="web-1"),
            feedback.update().where(feedback.c.turn_id % 7 == 1).values(helpful=~feedback.c.helpful),
            feedback.delete().where(feedback.c.turn_id % 11 == number),
        )
        with database.begin() as connection:
            connection.execute(changes[number % len(changes)])
        assert statistics(log, PERIODS[3]) == read_plainly(log, PERIODS[3]), number
    log.try_turn("web-2")
    assert log.erase_user("web-1") and "web-1" not in {value for row in summaries(database) for value in row}
    assert log.erase_before(datetime.utcnow() - timedelta(days=2)) > 80
    check(log)
    check(TurnLog(database, "b"))
    for project in "ab":
        TurnLog(database, project).erase_before(datetime.max)
    assert summaries(database) == []


def test_instances_that_write_rate_and_erase_at_once_lose_no_count(stored):
    def work(seed):
        log, dice = TurnLog(open_database(stored), "a"), random.Random(seed)
        for _ in range(30):
            user = f"web-{dice.randrange(3)}"
            turn = log.append(user, "web", "問", reply(dice), "[]")
            if dice.random() < 0.5:
                log.rate(user, turn, dice.random() < 0.4)
            if dice.random() < 0.2:
                log.erase_turns([turn - 3])
        return log

    open_database(stored)
    with ThreadPoolExecutor(4) as pool:
        log, *_ = pool.map(work, range(4))
    check(log)


def test_a_restore_brings_its_own_figures_which_go_on_being_kept(stored, tmp_path):
    database, dice = open_database(stored), random.Random(2)
    log = TurnLog(database, "a")
    write_directly(database, dice, 60)
    before = statistics(log, PERIODS[5])
    back_up(stored, tmp_path / "backup.db")
    write_directly(database, dice, 60)
    aside = restore(stored, tmp_path / "backup.db").before
    assert statistics(log, PERIODS[5]) == before
    for each in (database, open_database(stored.copy(update={"database_url": f"sqlite:///{aside}"}))):
        write_directly(each, dice, 60)
        check(TurnLog(each, "a"))


def test_an_upgrade_counts_the_turns_that_are_there(stored):
    older, config = sa.create_engine(database_url(stored), future=True), Config()
    config.set_main_option("script_location", "adjutant.storage:migrations")
    with older.begin() as config.attributes["connection"]:
        command.upgrade(config, "0019")
    write_directly(older, random.Random(3), 300)
    older.dispose()
    check(TurnLog(open_database(stored), "a"))


@pytest.mark.parametrize("held", [1, 1000])
def test_the_export_titles_a_choice_however_far_back_its_options_are(stored, monkeypatch, held):
    monkeypatch.setattr(transcript, "_MOST_CONVERSATIONS", held)
    monkeypatch.setattr("adjutant.server.conversations.log._PAGE", 2)
    log = TurnLog(database := open_database(stored), "a")
    for user in "甲乙丙":
        log.append(user, "web", "請假", Reply("clarify", "", options=(Option(f"{user}假", "#1"),)).as_json(), None)
        if user == "甲":
            since = datetime.utcnow()
    for user in "甲乙丙丁":
        log.append(user, "web", "#1", Reply("answer", "").as_json(), None)
    shown = transcript.transcript(log, Quotations(stored, database), since)
    _, *rows = csv.reader(io.StringIO(b"".join(conversations_csv(shown, Period())).decode()))
    assert [row[3] for row in rows] == ["請假", "請假", "甲假", "乙假", "丙假", "#1"]
