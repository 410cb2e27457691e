"""docs/extending.md from end to end. All of it shares one training."""

import json
import signal
import uuid

import pytest
import requests
from playwright.sync_api import expect

from adjutant.server.conversations.log import TurnLog
from adjutant.server.conversations.reminders import Reminders
from adjutant.settings import Settings
from adjutant.storage.database import open_database
from tests.projects.guide import CONVERSATION
from tests.running import Server, daemon, wait_for
from tests.server.stored import log_of, stored_bytes
from tests.server.test_plain_rasa import RASA, terminal
from tests.spoken import spoken
from tests.support import free_port
from tests.web.clients import PHONE, Clerk, Visitor, ask, fits, press

pytestmark = pytest.mark.slow

BOOKED = {"day": "星期三", "name": "王小明", "phone": "0912345678"}
PERSONAL = ("王小明", "091234567", "0912-345-678")
TYPED = [typed for typed, _ in CONVERSATION]


@pytest.fixture
def user():
    return f"U{uuid.uuid4().hex}"


@pytest.fixture
def bookings(project):
    """Gives what the guide's action has stored during the test."""
    file = project["cwd"] / "bookings.jsonl"
    file.write_text("")
    return lambda: list(map(json.loads, file.read_text().splitlines()))


def call(url, name, path, body):
    return requests.post(f"{url}/conversations/{name}/{path}", json=body, timeout=180)


def history(server, user, channel="rest"):
    log = log_of(server, "adjutant")
    return log.history(log.pseudonym(channel, user))


def test_rasa_test_passes_the_stories_of_init_and_of_the_guide(project):
    report = json.loads((project["cwd"] / "results" / "story_report.json").read_text())
    assert report["conversation_accuracy"]["correct"] == report["conversation_accuracy"]["total"] == 3


def test_rasa_shell_completes_the_form_and_rasas_api_goes_through_the_gate(project, bookings):
    actions, port = free_port(), free_port()
    endpoints = project["cwd"] / "endpoints.yml"
    endpoints.write_text(endpoints.read_text().replace(":5055", f":{actions}"))
    shell = [*RASA, "shell", "-i", "127.0.0.1", "-p", str(port), "--enable-api", "--conversation-id", "me"]
    with daemon([*RASA, "run", "actions", "-p", actions], actions, **project), terminal(shell, **project) as exchange:
        exchange("", "Bot loaded")
        for typed, awaited in CONVERSATION:
            exchange(f"{typed}\r", awaited)
        assert bookings() == [BOOKED]
        exchange("1\r", "到時會提醒你")
        log = TurnLog(open_database(Settings(home=project["cwd"] / "home")), "adjutant")
        wait_for(lambda: log.history(log.pseudonym("rest", "me"))[-1].reply.get("unasked") == "reminder")
        url = f"http://127.0.0.1:{port}"
        triggered = call(
            url, "me", "trigger_intent", {"name": "EXTERNAL_reminder", "entities": {"booked": "星期一"}}
        ).json()
        assert [message["text"] for message in triggered["messages"]] == ["提醒你，星期一有一場諮詢。"]
        assert triggered["tracker"]["latest_message"]["intent"]["name"] == "EXTERNAL_reminder"
        exchange("轉人工\r", "已轉給承辦人員")
        assert call(url, "me", "tracker/events", {"event": "resume"}).json()["paused"] is False
        exchange("我要預約\r", "想約哪一天")


def test_web_chat_completes_the_form_and_is_reminded(counter, new_page, bookings):
    page = new_page(**PHONE)
    page.goto(counter.public_url)
    ask(page, TYPED[0])
    expect(page.locator("#privacy")).to_contain_text("請勿輸入個資")
    press(page, "星期三")
    expect(page.locator("#privacy")).to_contain_text("可以填個資")
    expect(page.locator("#log")).to_contain_text(CONVERSATION[1][1])
    aside = ask(page, TYPED[2])
    expect(aside).to_contain_text(CONVERSATION[2][1])
    expect(aside).to_contain_text(CONVERSATION[1][1])
    for typed, awaited in CONVERSATION[3:]:
        expect(ask(page, typed)).to_contain_text(awaited)
    assert bookings() == [BOOKED]
    expect(page.locator("#privacy")).to_contain_text("請勿輸入個資")
    press(page, "到時提醒我")
    expect(page.locator("#log .reply").last).to_contain_text("提醒你，星期三有一場諮詢。")
    page.reload()
    expect(page.locator("#log .reply")).to_have_count(len(CONVERSATION) + 2)
    assert "***你好，已預約星期三，我們會打 ********** 跟你確認。" in page.locator("#log").inner_text()
    assert fits(page)


def test_web_chat_stays_usable_while_it_is_paused(counter, new_page):
    page = new_page()
    page.goto(counter.public_url)
    ask(page, "轉人工")
    for _ in range(2):
        page.get_by_role("textbox").fill("有人在嗎")
        page.get_by_role("textbox").press("Enter")
        expect(page.locator(".turn").last).to_contain_text("自動回覆暫停中")
        expect(page.locator("#send")).to_have_attribute("aria-disabled", "false")
    page.reload()
    expect(page.locator(".paused")).to_have_count(1)
    expect(page.locator("#log .reply")).to_have_count(1)
    press(page, "回到自動查詢")
    expect(page.locator("#log")).to_contain_text("可以繼續問我了")
    expect(ask(page, "婚假有幾天")).to_contain_text("示範公司員工手冊")
    expect(page.locator(".paused")).to_have_count(0)


def test_line_completes_the_form_and_is_reminded(counter, stand_in, user, bookings):
    def send(event, awaited):
        before = len(stand_in.chats[user])
        assert stand_in.post(counter.public_url, event).ok
        wait_for(lambda: any(awaited in message["text"] for message in stand_in.chats[user][before:]), what=awaited)

    def tap(number, awaited):
        send(stand_in.tap(user, stand_in.chats[user][-1]["quickReply"]["items"][number]["action"]), awaited)

    send(stand_in.event(user, TYPED[0]), CONVERSATION[0][1])
    tap(1, CONVERSATION[1][1])
    for typed, awaited in CONVERSATION[2:]:
        send(stand_in.event(user, typed), awaited)
    assert bookings() == [BOOKED]
    tap(0, "提醒你，星期三有一場諮詢。")
    assert stand_in.calls_for(user)[-1] == ("push", 200)
    reminder = history(counter, user, "line")[-1]
    assert (reminder.text, reminder.reply["unasked"]) == ("", "reminder")

    # Another program knows the user by the sender_id that an action saw, and its buttons are on offer like any others.
    assert call(counter.url, reminder.conversation, "trigger_intent", {"name": "human"}).ok
    wait_for(lambda: "已轉給承辦人員" in stand_in.chats[user][-1]["text"])
    sent = len(stand_in.chats[user])
    stand_in.post(counter.public_url, stand_in.event(user, "有人在嗎"))
    tap(0, "可以繼續問我了")
    assert len(stand_in.chats[user]) == sent + 1
    assert user.encode() not in stored_bytes(counter.home)


def test_the_real_values_are_nowhere_in_clear(counter, user, bookings):
    texts = [*TYPED[:4], "0922333444 這支可以嗎", *TYPED[4:], "我是王小明 0912345678 婚假幾天"]
    replies = [counter.say(text, user) for text in texts]
    assert bookings() == [BOOKED]
    assert "0912345678" not in json.dumps(replies[-1]), "outside the slot's question, a number stays masked"
    assert [turn.text for turn in history(counter, user)][3:] == [
        "***",
        "********** 這支可以嗎",
        "*********",
        "************",
        "我是*** ********** 婚假幾天",
    ]
    export = Clerk(counter).get("export/conversations.csv")
    assert export.ok and "已預約星期三" in export.content.decode("utf-8-sig")
    for place in (stored_bytes(counter.home), export.content, counter.output.encode()):
        assert [value for value in (*PERSONAL, "0922333444") if value.encode() in place] == []


def test_the_form_is_completed_by_voice(counter, user, bookings):
    heard = ["我要預約。", "第二個。", "婚假有幾天？", "王小明。", "零九幺二，三四五，六七八。"]
    replies = [counter.say(text, user, spoken(text, ["婚假"] * ("婚假" in text))) for text in heard]
    assert "你是要問" not in replies[2]["text"], "its yes would be taken for the name"
    assert bookings() == [BOOKED]
    assert [turn.text for turn in history(counter, user)][3:] == ["***。", "*" * 12 + "。"]
    for place in (stored_bytes(counter.home), counter.output.encode()):
        assert [value for value in (*PERSONAL, "三四五") if value.encode() in place] == []


def test_a_payload_works_only_for_whom_it_was_just_offered(counter, user):
    payload = counter.say("我要預約", user)["options"][0]["payload"]
    assert "大名" not in counter.say(payload)["text"]
    assert "哪一天" not in counter.say("/book")["text"]
    assert "只有星期一和星期三" in counter.say('/inform{"day": "星期日"}', user)["text"]
    assert "大名" in counter.say(payload, user)["text"]
    assert "沒有預約" not in counter.say("/cancel", user)["text"]
    assert "沒有預約" in counter.say("不約了", user)["text"]


@pytest.mark.parametrize("text", ["公司可以從薪水扣違約金嗎", "特休可以取消嗎？主管說要我改天再休", "面談時可以錄音嗎"])
def test_a_question_is_not_lost_to_the_new_intents(counter, text):
    assert counter.say(text)["question"] == text


def test_a_form_takes_neither_an_option_nor_a_cry_for_help_as_its_value(counter, user):
    *_, answer = [counter.say(text, user) for text in TYPED[:3]]
    assert answer["afterword"] == "請問你的大名？" and answer["text"].endswith("請問你的大名？")
    assert counter.say(answer["options"][-1]["payload"], user)["afterword"] == "請問你的大名？"
    assert "1925" in counter.say("我不想活了", user)["text"]
    # More turns than the tracker keeps.
    assert "手機號碼" in counter.say("林美", user)["text"]
    assert all("09 開頭" in counter.say("123", user)["text"] for _ in range(6))
    assert "林美你好，已預約星期三" in counter.say("０９１２３４５６７８", user)["text"]


@pytest.mark.parametrize(
    ("path", "body"),
    [
        ("tracker/events", {"event": "resume"}),
        ("execute", {"name": "action_resume"}),
        ("trigger_intent", {"name": "resume"}),
    ],
)
def test_a_paused_conversation_is_silent_until_it_is_resumed(counter, user, path, body):
    counter.say("轉人工", user)
    for text in ["婚假有幾天", "/restart", *["在嗎"] * 5]:
        reply = counter.say(text, user)
        assert (reply["kind"], reply["text"], reply["paused"]) == ("chat", "", True)
    assert "1925" in counter.say("我不想活了", user)["text"]
    assert call(counter.url, user, "trigger_intent", {"name": "book"}).json()["messages"] == []
    assert call(counter.url, user, path, body).ok
    assert "哪一天" in counter.say("我要預約", user)["text"]


def test_a_form_takes_neither_a_reminder_nor_a_pause_as_its_value(counter, user, bookings):
    assert [counter.say(text, user).get("personal") for text in TYPED[:2]] == [None, True]
    reminder = {"name": "EXTERNAL_reminder", "entities": {"booked": "星期一"}}
    messages = call(counter.url, user, "trigger_intent", reminder).json()["messages"]
    assert [message["text"] for message in messages] == ["提醒你，星期一有一場諮詢。", "請問你的大名？"]
    assert counter.say("轉人工", user)["paused"]
    assert counter.say("麻煩快一點", user)["text"] == ""
    assert counter.say("回到自動查詢", user)["text"] == "可以繼續問我了。\n請問你的大名？"
    for text in TYPED[3:]:
        counter.say(text, user)
    assert bookings() == [BOOKED]


def test_an_answer_in_which_no_entity_is_found_stays_out_of_the_log(counter, user):
    counter.say("你好", user)
    call(counter.url, user, "trigger_intent", {"name": "deliver"})
    assert counter.say("陳大文 台北市仁愛路9號", user)["text"].endswith("寄到哪裡？")
    assert history(counter, user)[-1].text == "*" * len("陳大文 台北市仁愛路9號")
    assert [word for word in ("陳大文", "台北市") if word in str(history(counter, user))] == []


def test_a_story_is_followed_in_the_middle_of_a_conversation(counter, user):
    counter.say("明天婚假有幾天", user)
    assert call(counter.url, user, "trigger_intent", {"name": "survey"}).json()["messages"][0]["text"] == "滿意嗎？"
    assert counter.say("對", user)["text"] == "謝謝你的意見。"
    assert counter.say("婚假有幾天", user)["kind"] == "answer"
    call(counter.url, user, "trigger_intent", {"name": "survey"})
    restarted = counter.say("1", user)
    assert (restarted["kind"], restarted["text"]) == ("chat", "")
    assert requests.get(f"{counter.url}/conversations/{user}/tracker").json()["slots"]["question"] is None


def test_the_api_refuses_what_it_cannot_do(counter, user):
    assert call(counter.url, user, "trigger_intent", {"name": "book"}).status_code == 404
    counter.say("你好", user)
    assert call(counter.public_url, user, "trigger_intent", {"name": "book"}).status_code == 404
    for path, body, status in [
        ("trigger_intent", {"name": "unknown"}, 404),
        ("trigger_intent", {"name": "book", "entities": [{}]}, 400),
        ("execute", {}, 400),
        ("tracker/events", {"event": "unknown"}, 400),
        ("tracker/events", ["resume"], 400),
        ("tracker/events", {"event": "slot", "name": "unknown", "value": 1}, 400),
    ]:
        assert call(counter.url, user, path, body).status_code == status, body


def test_offers_and_reminders_pass_to_an_instance_that_starts_later(counter, user):
    counter.say("我要預約", user)
    earlier = {turn.conversation for turn in log_of(counter, "adjutant").turns()}
    visitor = Visitor(counter.url)
    for text in [*TYPED, "1"]:
        visitor.say(text)
    counter.stop(signal.SIGKILL)
    with Server(counter.home, counter.home.parent, {"ADJUTANT_RERANKER": "off"}) as other:
        visitor.url = other.url
        wait_for(lambda: "提醒你，" in visitor.history()[-1]["reply"]["text"])
        conversations = {turn.conversation for turn in log_of(other, "adjutant").turns()}
        assert not any(map(Reminders(log_of(other, "adjutant")).awaited, conversations - earlier))
        assert sum("提醒你，" in turn["reply"]["text"] for turn in visitor.history()) == 1
        assert "大名" in other.say("1", user)["text"]
        assert call(other.url, user, "trigger_intent", {"name": "book"}).status_code == 403
