import re
import signal
import time
from http import HTTPStatus

import pytest
import requests

from adjutant.server.channels.messenger import WORDING
from tests.running import Server, wait_for

NOTICE = WORDING["notice"]


def error(status, **more):
    return {"error_code": status, "description": HTTPStatus(status).phrase} | more


@pytest.fixture
def say(served, telegram, number):
    def post(text=None, **fields):
        assert telegram.post(served.public_url, telegram.update(number, text, **fields)).status_code == 200

    return post


def test_the_webhook_is_registered_with_a_secret_although_none_was_given(served, telegram):
    webhook = wait_for(lambda: telegram.webhook)
    assert webhook["url"] == "https://assistant.example/webhooks/telegram/webhook"
    assert re.fullmatch(r"[A-Za-z0-9_-]{32,256}", webhook["secret_token"])


@pytest.mark.parametrize("secret", [None, "", "wrong", "é"])
def test_the_webhook_requires_the_secret_token(served, say, telegram, number, secret):
    for url in (served.url, served.public_url):
        headers = {"X-Telegram-Bot-Api-Secret-Token": secret}
        update = telegram.update(number, "假的")
        assert requests.post(f"{url}/webhooks/telegram/webhook", json=update, headers=headers).status_code == 401
    say("真的")
    assert telegram.texts(number, 2) == [NOTICE, "1: 真的"]


def test_no_caller_can_have_the_webhook_set(served):
    assert requests.get(f"{served.public_url}/webhooks/telegram/set_webhook").status_code == 404


def test_an_option_is_a_key_whose_title_chooses_it(say, telegram, number):
    say("clarify")
    assert telegram.shown(number, 2)[-1]["keyboard"] == [[{"text": "甲"}], [{"text": "乙"}]]
    say("乙")
    chosen = telegram.shown(number, 3)[-1]
    assert (chosen["text"], chosen["remove_keyboard"]) == ("2: #0000000b", True)


def test_text_is_sent_as_text_in_one_message(say, telegram, number):
    say("answer <b>*一*</b>\n\n二")
    message = telegram.shown(number, 2)[-1]
    assert message["text"] == "<b>*一*</b>\n\n二"
    assert "parse_mode" not in message


def test_a_long_answer_arrives_whole_with_its_buttons_last(say, telegram, number):
    say("long 1000")
    first, second = telegram.shown(number, 3)[1:]
    assert first["text"] + second["text"] == "規定如下。" * 1000
    assert ("keyboard" in first, "keyboard" in second) == (False, True)


def test_start_stickers_and_slashes(served, say, telegram, number):
    say("/start")
    say(sticker={"file_id": "a"})
    say(pinned_message={})
    assert telegram.post(served.public_url, {"update_id": 0, "my_chat_member": {}}).ok
    say("/restart")
    assert telegram.texts(number, 4) == [NOTICE, WORDING["welcome"], WORDING["only_text"], "1: ／restart"]


def test_a_repeated_update_is_answered_once(served, say, telegram, number):
    update = telegram.update(number, "一")
    for _ in range(2):
        telegram.post(served.public_url, update)
    say("二")
    assert telegram.texts(number, 3) == [NOTICE, "1: 一", "2: 二"]


def test_in_a_group_a_button_speaks_for_the_member_who_taps_it(served, say, telegram, number):
    group = -number
    say("閒聊", group=group)
    say("@Rules_Bot clarify", group=group)
    button = telegram.shown(group, 2)[-1]["inline_keyboard"][0][0]
    for member, shown in ((number, 3), (7, 5)):
        update = telegram.update(telegram.BOT, "哪一個？", group)
        tap = {"id": f"tap{member}", "from": {"id": member}, "data": button["callback_data"]}
        telegram.post(served.public_url, {"callback_query": tap | {"message": update.pop("message")}} | update)
        telegram.shown(group, shown)
    assert telegram.texts(group, 5) == [NOTICE, "哪一個？", "2: #0000000a", NOTICE, "1: #0000000a"]
    assert ("answerCallbackQuery", {"callback_query_id": "tap7"}) in telegram.calls


def test_flood_control_is_waited_out_each_time(say, telegram, number):
    telegram.faults[number] = [error(429, parameters={"retry_after": 2})] * 2
    start = time.monotonic()
    say("問")
    assert telegram.texts(number, 2) == [NOTICE, "1: 問"]
    assert time.monotonic() - start >= 4


@pytest.mark.parametrize(
    "faults", [[error(500), error(502), "cut"], [None, "cut"], [None, None, error(503)], [error(429)]], ids=range(4)
)
def test_a_passing_fault_neither_loses_nor_doubles_nor_reorders_a_part(say, telegram, number, faults):
    telegram.faults[number] = list(faults)
    say("long 1000")
    say("二")
    notice, first, second, last = telegram.texts(number, 4)
    assert (notice, first + second, last) == (NOTICE, "規定如下。" * 1000, "2: 二")


def test_in_a_group_a_delayed_answer_is_not_split_by_anothers(served, say, telegram, number):
    group = -number
    telegram.faults[group] = [None, None, error(502)]
    say("@rules_bot long 1000", group=group)
    telegram.shown(group, 2)
    telegram.post(served.public_url, telegram.update(7, "@rules_bot 問", group))
    assert telegram.texts(group, 5)[3:] == [NOTICE, "1: 問"]


def test_an_answer_follows_a_group_that_became_a_supergroup(say, telegram, number):
    telegram.faults[-number] = [None, error(400, parameters={"migrate_to_chat_id": -number - 1})]
    say("@rules_bot 問", group=-number)
    assert telegram.texts(-number - 1, 1) == ["1: 問"]


def test_what_a_killed_server_had_acknowledged_is_answered_by_the_next(served, project, telegram, number):
    telegram.faults[number] = [error(429, parameters={"retry_after": 600})]
    with Server(served.home, project) as other:
        for text in ("一", "我是A123456789"):
            telegram.post(other.url, telegram.update(number, text))
        wait_for(lambda: not telegram.faults[number])
        other.stop(signal.SIGKILL)
        owed = [file for file in served.home.glob("outbox/*/*.json") if str(number) in file.read_text()]
        assert len(owed) == 2 and not any("A123456789" in file.read_text() for file in owed)
        other.start()
        assert telegram.texts(number, 3) == [NOTICE, "1: 一", "2: 我是**********"]
    assert not list(served.home.glob("outbox/*/*.json"))


def test_a_refusal_by_telegram_is_logged_without_secrets(served, say, telegram, number):
    telegram.faults[number] = [{"error_code": 403, "description": "Forbidden: bot was blocked by the user"}]
    say("不該進日誌的話")
    wait_for(lambda: "bot was blocked" in served.output)
    assert not any(secret in served.output for secret in ("不該進日誌的話", str(number), telegram.TOKEN))
