import re
import signal
import time
from http import HTTPStatus

import pytest
import requests

from adjutant.server.channels.wording import WORDING
from tests.channels.responses import BOOKING, IMAGE, MISSING, respond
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
        telegram.post(served.public_url, telegram.tap(member, button, group))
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
    with Server(served.home, project, served.env) as other:
        for text in ("一", "我是A123456789"):
            telegram.post(other.url, telegram.update(number, text))
        wait_for(lambda: not telegram.faults[number])
        other.stop(signal.SIGKILL)
        owed = [file.read_text() for file in served.home.glob("outbox/telegram-*/*.json")]
        assert len(owed) == 2 and not any(secret in "".join(owed) for secret in ("A123456789", str(number)))
        other.start()
        assert telegram.texts(number, 3) == [NOTICE, "1: 一", "2: 我是**********"]
    assert not list(served.home.glob("outbox/telegram-*/*.json"))


def test_a_refusal_by_telegram_is_logged_without_secrets(served, say, telegram, number):
    telegram.faults[number] = [{"error_code": 403, "description": "Forbidden: bot was blocked by the user"}]
    say("不該進日誌的話")
    wait_for(lambda: "bot was blocked" in served.output)
    assert not any(secret in served.output for secret in ("不該進日誌的話", str(number), telegram.TOKEN))


def test_a_reaction_is_no_new_question_and_a_real_edit_is(served, say, telegram, number):
    asked, never_seen = telegram.update(number, "婚假"), telegram.update(number, "很久以前")
    changed = [telegram.edit(asked, text="喪假") for _ in range(2)]
    for update in (asked, telegram.edit(asked), telegram.edit(never_seen), *changed):
        telegram.post(served.public_url, update)
    say("婚假")
    assert telegram.texts(number, 4) == [NOTICE, "1: 婚假", "2: 喪假", "3: 婚假"]


def test_in_a_forum_each_topic_has_its_own_answers_and_conversation(served, say, telegram, number):
    group = -number
    opening = {"from": {"id": telegram.BOT}, "forum_topic_created": {"name": "請假"}}
    first, second = ({"is_topic_message": True, "message_thread_id": n, "reply_to_message": opening} for n in (5, 6))
    say("閒聊", group=group, **first)
    say("/ask clarify", group=group, **first)
    button = telegram.shown((group, 5), 2)[-1]["inline_keyboard"][1][0]
    say("/ask 問", group=group, **second)
    telegram.post(served.public_url, telegram.tap(number, button, group, **first))
    # In General, a reply has a thread's id that is no topic's.
    say("回覆", group=group, message_thread_id=77, reply_to_message={"from": {"id": telegram.BOT}})
    assert telegram.texts((group, 5), 3) == [NOTICE, "哪一個？", "2: #0000000b"]
    assert telegram.texts((group, 6), 1) == ["1: 問"]
    assert telegram.texts(group, 1) == ["1: 回覆"]


def test_with_privacy_mode_on_a_group_can_ask_by_command_and_by_reply(served, telegram, number):
    group, answer = -number, {"reply_to_message": {"from": {"id": telegram.BOT}}}
    said = [("@rules_bot 收不到", {}), ("/ask@rules_bot 婚假", {}), ("/ask", {}), ("喪假", answer), ("/ask 病假", {})]
    for update in (telegram.update(number, text, group, **fields) for text, fields in said):
        if telegram.passes_privacy_mode(update):
            telegram.post(served.public_url, update)
    assert telegram.texts(group, 5) == [NOTICE, "1: 婚假", WORDING["ask_by_reply"], "2: 喪假", "3: 病假"]
    menu = wait_for(lambda: telegram.commands.get("all_group_chats"))
    assert [command["command"] for command in menu] == ["hours", "ask"]


def test_bots_and_commands_for_them_are_ignored_and_anonymous_writers_share_nothing(served, say, telegram, number):
    group = -number
    say("/ask@other_bot 問", group=group)
    say("/ask 問", group=group, **{"from": {"id": 9, "is_bot": True}})
    for _ in range(2):
        say("/ask 匿名", group=group, sender_chat={"id": group}, **{"from": {"id": 1087968824, "is_bot": True}})
    assert telegram.texts(group, 4) == [NOTICE, "1: 匿名"] * 2


def test_a_rasa_response_shows_its_image_and_a_payload_over_64_bytes_is_still_chosen(served, say, telegram, number):
    group = -number
    say(f"/ask {BOOKING}", group=group)
    _, text, image = telegram.shown(group, 3)
    assert (text["text"], image["photo"]) == ("哪一天？", IMAGE)
    telegram.post(served.public_url, telegram.tap(number, image["inline_keyboard"][1][0], group))
    assert telegram.shown(group, 4)[-1]["text"] == "hello yourself"


def test_an_image_that_cannot_be_fetched_is_a_link_and_keys_with_one_title_differ(say, telegram, number):
    say(respond({"image": MISSING, "buttons": [{"title": "選", "payload": payload} for payload in "甲乙"]}))
    link = telegram.shown(number, 3)[-1]
    assert link["text"] == MISSING
    say(link["keyboard"][1][0]["text"])
    assert telegram.texts(number, 4)[-1] == "1: 乙"
