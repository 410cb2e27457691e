import re

import pytest
import requests

from adjutant.server.channels.messenger import WORDING
from tests.running import wait_for

NOTICE = WORDING["notice"]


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


def test_flood_control_is_waited_out(say, telegram, number):
    telegram.faults[number] = [
        {"error_code": 429, "description": "Too Many Requests", "parameters": {"retry_after": 1}}
    ]
    say("問")
    assert telegram.texts(number, 2) == [NOTICE, "1: 問"]


def test_a_refusal_by_telegram_is_logged_without_secrets(served, say, telegram, number):
    telegram.faults[number] = [{"error_code": 403, "description": "Forbidden: bot was blocked by the user"}]
    say("不該進日誌的話")
    wait_for(lambda: "bot was blocked" in served.output)
    assert not any(secret in served.output for secret in ("不該進日誌的話", str(number), telegram.TOKEN))
