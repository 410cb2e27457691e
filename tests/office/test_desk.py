"""Leaving a question, and what becomes of it, with a real database and no server."""

import asyncio
import shutil
import uuid
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import datetime, timedelta

import pytest
import sqlalchemy as sa

from adjutant.office.details import Office, read_office, write_office
from adjutant.reply import Option, Reply
from adjutant.server.backups.backups import back_up, restore
from adjutant.server.channels.retrying import TemporaryError
from adjutant.server.conversations.erasing import erase_everywhere
from adjutant.server.conversations.log import TurnLog
from adjutant.server.office.courier import Courier
from adjutant.server.office.desk import Caller, Desk
from adjutant.server.office.questions import ChangedError
from adjutant.server.office.webhook import Webhook
from adjutant.storage.database import open_database
from tests.office.examples import OFFICE
from tests.server.conftest import postgres  # noqa: F401
from tests.server.stored import stored_bytes
from tests.support import ROOT, adjutant

QUESTION = "懇親日可以帶寵物嗎"
BOTH = pytest.mark.parametrize("counter", ["sqlite", "postgresql"], indirect=True)


class Counter:
    """A desk, and users who walk up to it."""

    def __init__(self, settings):
        self.settings, self.database = settings, open_database(settings)
        self.log = TurnLog(self.database, "adjutant")
        self.log.erase_before(datetime.max)
        self.desk = Desk(settings.data, self.log)
        self.questions = self.desk.questions
        self.set()

    def set(self, **changes):
        write_office(self.database, Office(**OFFICE | changes))

    def say(self, *texts, user="U1", memory=None):
        """The last reply, or None where the message is the assistant's to answer."""
        for text in texts:
            self.step, _ = self.desk.take(self.log.pseudonym("line", user), "line", text, Caller(user), memory)
        return self.step.reply

    def leave(self, question=QUESTION, user="U1"):
        return self.say("留言", question, "送出", user=user)

    def waiting(self):
        return [question.text for question in self.questions.open()]

    def answered(self):
        self.leave()
        (question,) = self.questions.open()
        self.desk.answer(question.id, "不可以。", "王小明")
        return question.id

    def backdate(self, column, **by):
        statement = sa.text(f"UPDATE left_questions SET {column} = :at").bindparams(
            sa.bindparam("at", type_=sa.DateTime)
        )
        with self.database.begin() as connection:
            connection.execute(statement, {"at": datetime.utcnow() - timedelta(**by)})

    def push(self, **pushes):
        async def one_round():
            started = []
            await Courier(self.desk, pushes).round(started.append)
            await asyncio.gather(*started)

        asyncio.run(one_round())


@pytest.fixture
def counter(settings, request):
    if getattr(request, "param", "") == "postgresql":
        settings = settings.copy(update={"database_url": request.getfixturevalue("postgres")})
    return Counter(settings)


@pytest.mark.parametrize(
    ("start", "yes"),
    [
        ("留言", "送出留言"),
        ("我要留言", "好"),
        ("可以留言給承辦人嗎？", "確定送出"),
        ("留個言", "OK"),
        ("留言給承辦人員", "送出"),
    ],
)
def test_a_question_is_left_only_once_it_is_confirmed(counter, start, yes):
    assert counter.say(start).leaving == "typing"
    confirming = counter.say(QUESTION)
    assert QUESTION in confirming.text and "17:00 前回覆" in confirming.text and not counter.waiting()
    assert counter.say(yes).leaving == "left"
    assert counter.waiting() == [QUESTION]
    assert counter.say("婚假幾天") is None


@pytest.mark.parametrize("text", ["在臉書留言罵長官會被處分嗎", "好", "取消", "1"])
def test_other_messages_are_the_assistants(counter, text):
    assert counter.say(text) is None


def test_it_is_off_by_default(counter):
    write_office(counter.database, Office(name="服務中心"))
    assert counter.say("留言") is None
    reply = Reply.plain("chat", "電話").as_json() | {"referral": "request"}
    assert counter.desk.offering("web-1", Caller(), reply) == reply | {"options": []}


def test_the_last_question_is_proposed_and_can_be_retyped(counter):
    asked = Reply("no_answer", "找不到", question="軍官可以養貓嗎").as_json()
    counter.log.append(counter.log.pseudonym("line", "U1"), "line", "那貓呢", asked, None)
    assert counter.say("留言").question == "軍官可以養貓嗎"
    counter.say(QUESTION, "送出")
    assert counter.waiting() == [QUESTION]


@pytest.mark.parametrize("no", ["取消", "不用了", "算了", "取消留言"])
def test_cancelling_twice_spares_an_earlier_question(counter, no):
    counter.leave()
    assert counter.say("留言", "另一個問題", no).leaving == "cancelled"
    counter.say(no)
    assert counter.waiting() == [QUESTION]


def test_a_draft_can_go_to_the_assistant_instead(counter):
    assert counter.say("留言", "婚假幾天", "改用自動查詢") is None
    assert counter.step.ask == "婚假幾天"


def test_a_forgotten_draft_is_not_sent_and_the_user_is_told(counter):
    counter.say("留言", QUESTION)
    assert "沒有等候回覆的留言" in counter.say("送出留言", memory=1e-6).text


def test_a_draft_is_not_sent_once_the_clerk_has_turned_leaving_off(counter):
    counter.say("留言", QUESTION)
    counter.set(takes_questions=False)
    assert "沒有送出" in counter.say("送出").text and not counter.waiting()


def test_hotlines_come_first_and_the_question_can_still_be_left(counter):
    for reply in counter.say("留言", "我不想活了"), counter.say("送出"):
        assert reply.text.index("1925") < reply.text.index("不會馬上有人看到") < reply.text.index("前回覆")
    assert counter.waiting() == ["我不想活了"]


def test_the_offer_takes_the_last_of_four_places_and_its_number(counter):
    options = tuple(Option(title, f"#0000000{n}") for n, title in enumerate("甲乙丙丁"))
    full = Reply("no_answer", "找不到\n1. 甲\n2. 乙\n3. 丙\n4. 丁", "找不到", options=options, referral="no_answer")
    conversation = counter.log.pseudonym("line", "U1")
    reply = counter.desk.offering(conversation, Caller("U1"), full.as_json())
    assert [option["title"] for option in reply["options"]] == [*"甲乙丙", "留言給承辦人員"]
    assert "丁" not in reply["text"]
    counter.log.append(conversation, "line", "問", reply, None)
    assert counter.say("3") is None
    assert counter.say("4").leaving == "typing"


@BOTH
def test_withdrawing_one_of_several_drops_its_address(counter):
    counter.leave("第一個問題"), counter.leave("第二個問題")
    first, _ = counter.questions.open()
    listed = counter.say("撤回留言")
    assert len(counter.waiting()) == 2
    assert counter.say(listed.options[0].payload).leaving == "withdrawn"
    assert counter.waiting() == ["第二個問題"] and counter.questions.get(first.id).address is None
    with pytest.raises(ChangedError):
        counter.desk.answer(first.id, "太遲了", None)
    assert not any(turn.reply["clerk_reply"] for turn in counter.log.turns())


def test_one_user_is_bounded(counter):
    counter.leave()
    assert "已經留過了" in counter.leave().text
    counter.leave("問題二"), counter.leave("問題三")
    assert "最多只能有 3 則" in counter.say("留言").text
    for question in "問題四", "問題五":
        counter.say("撤回第1則", "我的留言")
        assert counter.leave(question).leaving == "left"
    assert "最多只能留言 5 次" in counter.say("撤回第1則", "留言").text


@BOTH
def test_the_whole_is_bounded_also_when_users_send_at_once(counter):
    counter.set(most_waiting=3)
    users = [f"U{number}" for number in range(8)]
    for user in users:
        counter.say("留言", QUESTION, user=user)

    def send(user):
        return counter.desk.take(counter.log.pseudonym("line", user), "line", "送出", Caller(user), None)[0].reply

    with ThreadPoolExecutor(8) as threads:
        refused = [reply for reply in threads.map(send, users) if reply.leaving != "left"]
    assert len(counter.waiting()) == 3 and len(refused) == 5
    assert all("留言太多" in reply.text and "02-2345-6789" in reply.text for reply in refused)


@BOTH
def test_of_several_clerks_one_replies_and_of_several_instances_one_pushes(counter):
    counter.leave()
    (question,) = counter.questions.open()
    pushed = []

    async def push(address, text, _key):
        pushed.append((address, text))

    def reply_and_push(number):
        with suppress(ChangedError):
            counter.desk.answer(question.id, f"回覆{number}", None)
        counter.push(line=push)

    with ThreadPoolExecutor(6) as threads:
        list(threads.map(reply_and_push, range(6)))
    (logged,) = [turn.reply["text"] for turn in counter.log.turns() if turn.reply["clerk_reply"]]
    assert pushed == [("U1", logged)]
    after = counter.questions.get(question.id)
    assert (after.state, after.address) == ("delivered", None)


def test_an_outage_is_retried_under_one_key_and_fails_after_an_hour(counter):
    question_id, keys = counter.answered(), []

    async def down(_address, _text, key):
        keys.append(key)
        raise TemporaryError("down", retry_after=600)

    counter.push(line=down), counter.push(line=down)
    assert len(keys) == 1 and counter.questions.get(question_id).state == "sending"
    counter.backdate("push_at", seconds=1), counter.backdate("push_from", hours=2)
    counter.push(line=down)
    failed = counter.questions.get(question_id)
    assert (failed.state, failed.fault, keys) == ("failed", "outage", [keys[0]] * 2)
    assert "不可以。" in counter.say("我的留言").text
    counter.questions.close(question_id, "李大華")
    closed = counter.questions.get(question_id)
    assert (closed.address, closed.clerk) == (None, "王小明")


def test_the_webhook_is_called_once_and_apart_from_the_round_that_finds_the_question(counter):
    webhook, started = Webhook(counter.questions, "http://127.0.0.1:9/"), []
    counter.leave()
    for _ in range(2):
        asyncio.run(webhook.round(started.append))
    (call,) = started
    call.close()


def test_a_reply_that_no_instance_can_push_is_shown_as_failed(counter):
    question_id = counter.answered()
    counter.push()
    assert counter.questions.get(question_id).state == "sending"
    counter.backdate("push_at", minutes=2)
    counter.push()
    assert counter.questions.get(question_id).fault == "off"


@BOTH
def test_a_backup_keeps_the_office_and_its_questions(counter, tmp_path):
    counter.leave()
    back_up(counter.settings, tmp_path / "backup.db")
    counter.say("撤回留言"), counter.set(name="別的單位")
    restore(counter.settings, tmp_path / "backup.db")
    assert read_office(counter.database).name == "雲杉服務中心"
    counter.leave("還原之後的問題")
    assert counter.waiting() == [QUESTION, "還原之後的問題"]
    assert counter.questions.open()[0].address == "U1"


@pytest.mark.parametrize("how", ["erase", "retention"])
def test_erasing_removes_the_address_from_every_file_of_the_home(counter, tmp_path, how):
    user, home = f"U{uuid.uuid4().hex}", counter.settings.home
    counter.leave(user=user)
    back_up(counter.settings, tmp_path / "backup.db")
    aside = restore(counter.settings, tmp_path / "backup.db").before
    shutil.copy(ROOT / "tests/server/homes/0.2/adjutant.db", home / "before-restore-old.db")
    assert user.encode() in aside.read_bytes()
    if how == "erase":
        erased = adjutant("erase", "--user", user, "--channel", "line")
        assert erased.returncode == 0, erased.stderr
    else:
        assert not erase_everywhere(home, counter.log, lambda log: log.erase_before(datetime.utcnow())).faults
    assert not counter.waiting()
    assert user.encode() not in aside.read_bytes() + stored_bytes(home)
