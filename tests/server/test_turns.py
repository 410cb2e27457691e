from datetime import datetime, timedelta

import pytest

from adjutant.library.entries.store import Entries
from adjutant.server.conversations.log import TurnLog, turns
from adjutant.storage.database import open_database
from tests.entering import enter
from tests.running import ECHO, Server, wait_for
from tests.server.stored import stored_bytes
from tests.support import adjutant

pytestmark = pytest.mark.slow


@pytest.fixture
def log(settings):
    return TurnLog(open_database(settings), "echo")


@pytest.fixture
def add(settings, log):
    def add(sender, text, days_ago=0, log=log):
        turn_id = log.append(log.pseudonym("line", sender), "line", text, {"kind": "chat"}, f'["{text}"]')
        with open_database(settings).begin() as connection:
            then = datetime.utcnow() - timedelta(days=days_ago)
            connection.execute(turns.update().where(turns.c.id == turn_id).values(at=then))
        return turn_id

    return add


def texts(log):
    return [turn.text for turn in log.turns()]


def test_projects_in_one_home_do_not_mix(settings, log, add):
    other = TurnLog(open_database(settings), "railway")
    add("U1", "regulations")
    add("U1", "trains", log=other)
    assert log.pseudonym("line", "U1") != other.pseudonym("line", "U1")
    assert (texts(log), texts(other)) == (["regulations"], ["trains"])
    log.erase_before(datetime.max)
    assert (texts(log), texts(other)) == ([], ["trains"])


def test_only_its_own_conversation_rates_a_turn(log, add):
    turn_id, own = add("U1", "one"), log.pseudonym("line", "U1")
    assert not log.rate(log.pseudonym("line", "U2"), turn_id, True)
    assert not log.rate(own, 10**30, True)
    assert log.history(own)[0].helpful is None
    assert log.rate(own, turn_id, True)
    assert log.rate(own, turn_id, False)
    assert log.history(own)[0].helpful is False


def test_turns_are_read_across_pages(log):
    for number in range(1100):
        log.append("line-1", "line", str(number), {"kind": "chat"}, None)
    assert texts(log) == [str(number) for number in range(1100)]
    assert [turn.text for turn in log.history("line-1", 2)] == ["1098", "1099"]


@pytest.mark.parametrize("by_pseudonym", [True, False])
def test_erasing_a_user_leaves_no_trace_on_disk(settings, log, add, by_pseudonym):
    pseudonym = log.pseudonym("line", "U1")
    log.rate(pseudonym, add("U1", "forget-me"), True)
    add("U2", "keep-me")
    who = ["--user", pseudonym] if by_pseudonym else ["--user", "U1", "--channel", "line"]
    assert "Erased 1 turn." in adjutant("erase", *who, "--project", ECHO).stdout
    assert texts(log) == ["keep-me"]
    assert b"keep-me" in stored_bytes(settings.home)
    assert b"forget-me" not in stored_bytes(settings.home)


def test_a_telegram_user_is_erased_by_id_and_their_groups_are_said_to_be_left(log):
    for sender in ("7 7", "-100 7", "8 8"):
        log.append(log.pseudonym("telegram", sender), "telegram", sender, {"kind": "chat"}, None)
    assert "in groups is left" in adjutant("erase", "--user", 7, "--channel", "telegram", "--project", ECHO).stdout
    assert texts(log) == ["-100 7", "8 8"]
    adjutant("erase", "--user", "-100 7", "--channel", "telegram", "--project", ECHO)
    assert texts(log) == ["8 8"]


def test_erasing_a_user_takes_their_words_out_of_entries_and_leaves_the_answers(settings, log, add):
    database, user = open_database(settings), log.pseudonym("line", "U1")
    add("U1", "我是王小明，可以養烏龜嗎？")
    enter(database, "我是王小明 可以養烏龜嗎", text="烏龜不行。")
    Entries(database).undo(enter(database, "王小明的舊問題", text="已撤銷。", askers=[user]))
    enter(database, "可以養貓嗎", text="貓不行。", askers=[user, "another"])
    enter(database, "可以養狗嗎", text="狗不行。")
    enter(database, "王小明的兔子", title="可以養兔子嗎", text="兔子不行。", askers=[user])
    add("U1", "可以養狗嗎")
    for asker in ("U1", "U2"):
        add(asker, "可以養魚嗎")
    enter(database, "可以養魚嗎", text="魚不行。")
    said = adjutant("erase", "--user", "U1", "--channel", "line", "--project", ECHO).stdout
    assert "'烏龜不行。' held this user's words" in said and "狗" not in said
    left = [(entry.questions, entry.text) for entry in Entries(database).all()]
    assert left == [
        ([], "烏龜不行。"),
        (["可以養貓嗎"], "貓不行。"),
        (["可以養狗嗎"], "狗不行。"),
        (["可以養兔子嗎"], "兔子不行。"),
        (["可以養魚嗎"], "魚不行。"),
    ]
    assert "王小明".encode() not in stored_bytes(settings.home)


def test_erasing_before_a_date_also_clears_the_tracker_that_remembers(log, add):
    add("U1", "old", days_ago=10)
    add("U1", "new")
    add("U2", "other")
    adjutant("erase", "--before", f"{datetime.now() - timedelta(days=5):%Y-%m-%d}", "--project", ECHO)
    assert texts(log) == ["new", "other"]
    assert log.conversations() == [log.pseudonym("line", "U2")]


@pytest.mark.parametrize("arguments", [[], ["--user", "nobody"], ["--user", "U1", "--before", "2999-01-01"]])
def test_an_unclear_erase_erases_nothing_and_says_so(log, add, arguments):
    add("U1", "kept")
    assert adjutant("erase", *arguments, "--project", ECHO).returncode == 1
    assert texts(log) == ["kept"]


def test_the_server_applies_the_retention_setting(settings, log, add):
    add("U1", "old", days_ago=31)
    add("U2", "recent", days_ago=29)
    with Server(settings.home, ECHO, {"ADJUTANT_RETENTION_DAYS": "30"}):
        wait_for(lambda: "old" not in texts(log))
    assert texts(log) == ["recent"]
    assert log.tracker(log.pseudonym("line", "U1")), "a tracker in use within the hour stays"
