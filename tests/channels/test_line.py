import json
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
import requests

from adjutant.server.channels.wording import WORDING
from tests.channels.responses import BOOKING, IMAGE
from tests.running import Server, wait_for
from tests.server.stored import log_of, stored_bytes
from tests.support import adjutant

NOTICE, HINT = WORDING["notice"], WORDING["only_text"]


@pytest.fixture
def say(served, line, user):
    def post(text=None, **fields):
        assert line.post(served.public_url, line.event(user, text, **fields)).status_code == 200

    return post


def test_a_turn_is_one_reply_call_and_the_notice_comes_once(say, line, user):
    say("婚假幾天\n\n喪假呢")
    say("再問")
    assert line.texts(user, 3) == [NOTICE, "1: 婚假幾天\n\n喪假呢", "2: 再問"]
    assert line.calls_for(user) == [("reply", 200)] * 2


def test_a_new_friend_is_welcomed_and_told_once(say, line, user):
    say(type="follow")
    say("問")
    assert line.texts(user, 3) == [NOTICE, WORDING["welcome"], "1: 問"]


def test_the_consoles_verify_button_gets_200(served, line):
    assert line.post(served.public_url).status_code == 200


@pytest.mark.parametrize("fault", ["missing", "another secret", "another body", "not ascii"])
def test_a_bad_signature_is_refused(served, say, line, user, fault):
    body = json.dumps({"events": [line.event(user, "假的")]}).encode()
    signature = {"another secret": line.sign(body, "x"), "another body": line.sign(body + b" "), "not ascii": "é"}
    headers = {"X-Line-Signature": signature.get(fault)}
    assert requests.post(f"{served.public_url}/webhooks/line/webhook", body, headers=headers).status_code == 401
    say("真的")
    assert line.texts(user, 2) == [NOTICE, "1: 真的"]


@pytest.mark.parametrize(
    ("body", "status"),
    [(b"{", 400), (b"[]", 400), (b'{"events": [1]}', 400), (b"[" * 10**5, 400), (b" " * (2**20 + 1), 413)],
    ids=["broken", "list", "no event", "deep", "large"],
)
def test_a_signed_body_that_is_no_webhook_is_refused(served, line, body, status):
    headers = {"X-Line-Signature": line.sign(body)}
    assert requests.post(f"{served.public_url}/webhooks/line/webhook", body, headers=headers).status_code == status


def test_the_200_waits_for_neither_the_answer_nor_the_database(served, say, line, user):
    with closing(sqlite3.connect(served.home / "adjutant.db", timeout=60)) as busy:
        busy.execute("BEGIN IMMEDIATE")
        say("問")
        assert not line.chats[user]
    assert line.texts(user, 2) == [NOTICE, "1: 問"]


def test_an_option_shows_its_title_and_sends_its_payload(say, line, user):
    say("clarify")
    action = line.shown(user, 2)[-1]["quickReply"]["items"][1]["action"]
    assert action == {"type": "postback", "label": "乙", "displayText": "乙", "data": "#0000000b"}
    say(type="postback", postback={"data": action["data"]})
    assert line.texts(user, 3)[-1] == "2: #0000000b"


def test_a_typed_title_chooses_only_while_it_is_on_offer(say, line, user):
    for text in ("clarify", "甲", "甲"):
        say(text)
    assert line.texts(user, 4)[2:] == ["2: #0000000a", "3: 甲"]


def test_an_expired_token_leads_to_a_push(say, line, user):
    say("問", age=61)
    assert line.texts(user, 2) == [NOTICE, "1: 問"]
    assert line.calls_for(user) == [("reply", 400), ("push", 200)]


def test_what_a_reply_cannot_hold_is_pushed(say, line, user):
    say("long 6000")
    wait_for(lambda: line.chats[user] and "quickReply" in line.chats[user][-1])
    assert "".join(line.texts(user, 1)).count("規定如下。") == 6000
    assert line.calls_for(user) == [("reply", 200), ("push", 200)]


@pytest.mark.parametrize(
    ("faults", "age", "calls"),
    [
        ([500], 0, [("reply", 500), ("reply", 200)]),
        (["lost"], 0, [("reply", 200), ("reply", 400)]),
        ([500] * 3, 0, [("reply", 500)] * 3 + [("push", 200)]),
        ([None, "lost"], 61, [("reply", 400), ("push", 200), ("push", 409)]),
        ([500], 61, [("reply", 500), ("reply", 400), ("push", 200)]),
        ([429], 0, [("reply", 429), ("reply", 200)]),
        ([None, 503, 429, 500], 61, [("reply", 400), ("push", 503), ("push", 429), ("push", 500), ("push", 200)]),
    ],
)
def test_a_fault_at_line_neither_loses_nor_doubles_the_answer(say, line, user, faults, age, calls):
    line.faults[user] = list(faults)
    say("一", age=age)
    say("二")
    assert line.texts(user, 3) == [NOTICE, "1: 一", "2: 二"]
    assert line.calls_for(user) == [*calls, ("reply", 200)]


def test_a_refusal_by_line_is_logged_without_secrets_and_the_notice_is_still_owed(served, say, line, user):
    line.faults[user] = [401]
    say("不該進日誌的話")
    say("二")
    assert line.texts(user, 2) == [NOTICE, "2: 二"]
    assert "Issue a new channel access token" in served.output
    assert not any(secret in served.output for secret in ("不該進日誌的話", user, line.TOKEN, line.SECRET))


def test_a_used_up_allowance_is_not_waited_for(served, say, line, user):
    line.faults[user] = [None, (429, "You have reached your monthly limit.")]
    say("一", age=61)
    say("二")
    assert line.texts(user, 2) == [NOTICE, "2: 二"]
    assert "message allowance" in served.output


def test_a_redelivered_event_is_answered_once(served, say, line, user):
    event = line.event(user, "一")
    again = event | {"deliveryContext": {"isRedelivery": True}}
    line.post(served.public_url, event, again)
    line.shown(user, 2)
    line.post(served.public_url, again)
    say("二")
    assert line.texts(user, 3) == [NOTICE, "1: 一", "2: 二"]


def test_a_redelivery_of_what_never_arrived_is_answered(say, line, user):
    say("問", deliveryContext={"isRedelivery": True})
    assert line.texts(user, 2)[-1] == "1: 問"


def test_a_later_process_and_two_at_once_answer_once_and_a_stop_finishes_its_turn(served, project, say, line, user):
    before, both = line.event(user, "一"), line.event(user, "二")
    line.post(served.url, before)
    line.shown(user, 2)
    with Server(served.home, project, served.env) as second, ThreadPoolExecutor() as pool:
        line.post(second.url, before)
        assert all(answer.ok for answer in pool.map(line.post, (served.url, second.url), (both, both)))
        line.shown(user, 3)
        # The second is acknowledged before the stop, and reaches the gate after it.
        line.post(second.url, line.event(user, "sleep 2"), line.event(user, "四"))
    assert [message["text"] for message in line.chats[user]] == [NOTICE, "1: 一", "2: 二", "3: sleep 2", "4: 四"]
    assert line.calls_for(user) == [("reply", 200)] * 4


@pytest.mark.parametrize("kind", ["sticker", "image", "video", "audio", "file", "location"])
def test_what_is_not_text_gets_a_hint(say, line, user, kind):
    say(message={"type": kind, "id": "1"})
    assert line.texts(user, 2) == [NOTICE, HINT]


def test_what_calls_for_no_answer_gets_none(say, line, user):
    say(type="unfollow")
    say(type="unsend", unsend={"messageId": "1"})
    say(type="somethingNew")
    say("有人在接手", mode="standby")
    say(message={"type": "image", "id": "1", "imageSet": {"id": "a", "index": 2, "total": 2}})
    say("問")
    assert line.texts(user, 2) == [NOTICE, "1: 問"]


def test_one_users_events_keep_their_order_and_a_flood_is_told_to_wait(served, line, user):
    line.post(served.public_url, *(line.event(user, f"第{n}") for n in range(1, 13)))
    texts = line.texts(user, 13)
    assert [text for text in texts if "第" in text] == [f"{n}: 第{n}" for n in range(1, 11)]
    assert sum("忙碌" in text for text in texts) == 2


def test_in_a_group_only_a_mention_is_answered_and_each_member_has_a_conversation(served, line, user):
    group = "C" + user[1:]
    mention = {"mentionees": [{"index": 2, "length": 4, "type": "user", "isSelf": True}]}
    message = {"type": "text", "id": "1", "text": "😀@副官 婚假(cony)", "mention": mention}
    message["emojis"] = [{"index": 8, "length": 6}]
    line.post(served.public_url, line.event(user, "私下的"), line.event(user, "閒聊", group))
    for member in (user, "Uother", None, None):
        line.post(served.public_url, line.event(member, group=group, message=message, age=61))
    assert sorted(line.texts(group, 8)) == ["1: 😀婚假"] * 4 + [NOTICE] * 4
    assert line.texts(user, 2) == [NOTICE, "1: 私下的"]


def test_an_unsent_message_is_erased_with_the_tracker_that_remembers_it(served, say, line, user):
    for number, text in enumerate(("留著", "我住在幸福路九號")):
        say(message={"type": "text", "id": str(number), "text": text})
    say(type="unsend", unsend={"messageId": "1"})
    say("三")
    assert line.texts(user, 4)[-1] == "1: 三"
    log = log_of(served)
    assert [turn.text for turn in log.history(log.pseudonym("line", user))] == ["留著", "三"]
    assert "幸福路".encode() not in stored_bytes(served.home)


def test_erasing_a_user_reaches_what_they_wrote_in_groups(served, project, line, user):
    group, mention = "C" + user[1:], {"mentionees": [{"index": 0, "length": 3, "type": "user", "isSelf": True}]}
    for member in (user, "Uother"):
        message = {"type": "text", "id": member, "text": "@副官 問", "mention": mention}
        line.post(served.public_url, line.event(member, group=group, message=message))
    line.shown(group, 4)
    said = adjutant("erase", "--user", user, "--channel", "line", "--project", project, env=served.env).stdout
    log = log_of(served)
    assert "Erased 1 turn." in said
    assert [len(log.history(log.pseudonym("line", f"{group} {member}"))) for member in (user, "Uother")] == [0, 1]


def test_line_passes_the_gate(served, say, line, user):
    served.say("REST 的話", sender=user)
    for text in ('/restart{"count": 9}', "我是A123456789", "長" * 1001, "fail"):
        say(text)
    slash, masked, long, failed = line.texts(user, 5)[1:]
    assert (slash, masked) == ('1: ／restart{"count": 9}', "2: 我是**********")
    assert "太長" in long
    assert "無法回答" in failed
    with closing(sqlite3.connect(served.home / "adjutant.db")) as database:
        assert user not in "".join(database.iterdump())


def in_group(line, member, group, text):
    mention = {"mentionees": [{"index": 0, "length": 3, "type": "user", "isSelf": True}]}
    return line.event(
        member, group=group, message={"type": "text", "id": "1", "text": f"@副官 {text}", "mention": mention}
    )


def test_in_a_group_an_option_reaches_its_own_members_conversation_and_no_others(served, line, user):
    group = "C" + user[1:]
    line.post(served.public_url, in_group(line, user, group, "clarify"))
    action = line.shown(group, 2)[-1]["quickReply"]["items"][1]["action"]
    line.post(served.public_url, line.tap("Uanother", action, group))
    assert line.texts(group, 4)[-1] == WORDING["not_on_offer"]
    line.post(served.public_url, line.event(user, "乙", group), line.event(user, "2", group))
    line.post(served.public_url, line.tap(user, action, group))
    assert line.texts(group, 5)[-1] == "2: #0000000b"
    log = log_of(served)
    assert [len(log.history(log.pseudonym("line", f"{group} {member}"))) for member in (user, "Uanother")] == [2, 0]


def test_a_rasa_response_shows_its_image_and_a_payload_too_long_for_line_is_still_chosen(served, say, line, user):
    say(BOOKING)
    _, text, image = line.shown(user, 3)
    assert text["text"].endswith("\n1. 星期一\n2. 很長的")
    assert image["originalContentUrl"] == IMAGE
    short, long = (item["action"] for item in image["quickReply"]["items"])
    assert short["data"] == '/greet{"day":"一"}'
    for _ in range(2):
        line.post(served.public_url, line.tap(user, long))
    assert [message["text"] for message in line.shown(user, 5)[3:]] == ["hello yourself", WORDING["not_on_offer"]]
