import asyncio

import pytest
import requests

from adjutant.server.channels.facebook import FacebookInput
from adjutant.server.channels.retrying import DeliveryError
from adjutant.server.channels.wording import WORDING
from tests.channels.responses import BOOKING, IMAGE, MISSING, respond
from tests.running import wait_for
from tests.server.stored import log_of

NOTICE = WORDING["notice"]


@pytest.fixture
def user(number):
    return str(number)


@pytest.fixture
def webhook(served):
    return f"{served.public_url}/webhooks/facebook/webhook"


@pytest.fixture
def say(served, facebook, user):
    def post(text=None, **fields):
        assert facebook.post(served.public_url, facebook.event(user, text, **fields)).status_code == 200

    return post


def test_the_handshake_repeats_the_challenge_only_for_the_verify_token(webhook, facebook):
    query = {"hub.mode": "subscribe", "hub.challenge": "<1158201444>"}
    right = requests.get(webhook, query | {"hub.verify_token": facebook.VERIFY})
    assert (right.text, right.headers["Content-Type"][:10]) == ("<1158201444>", "text/plain")
    assert requests.get(webhook, query | {"hub.verify_token": "é"}).status_code == 403
    assert requests.get(webhook, query).status_code == 403


def test_only_a_signed_body_is_answered(webhook, facebook, user):
    body = facebook.body(facebook.event(user, "假的"))
    wrong = facebook.sign(body, "another"), facebook.sign(body + b" "), facebook.sign(body, method="md5"), "é", None
    for signature in wrong:
        for header in ("X-Hub-Signature-256", "X-Hub-Signature"):
            assert requests.post(webhook, body, headers={header: signature}).status_code == 401
    body = facebook.body(facebook.event(user, "真的"))
    assert requests.post(webhook, body, headers={"X-Hub-Signature": facebook.sign(body, method="sha1")}).ok
    assert facebook.texts(user, 2) == [NOTICE, "1: 真的"]
    assert requests.post(webhook, b"[]", headers={"X-Hub-Signature-256": facebook.sign(b"[]")}).status_code == 400


def test_a_blank_line_does_not_split_a_message(say, facebook, user):
    say("問\n\n再問")
    assert facebook.texts(user, 2) == [NOTICE, "1: 問\n\n再問"]


def test_a_whole_batch_is_answered_once_in_the_order_of_writing(served, say, facebook, user):
    first, second = (facebook.event(user, text) | {"timestamp": at} for at, text in enumerate("一二"))
    for _ in range(2):
        facebook.post(served.public_url, second, facebook.event(user + "0", "別人"), first)
    say("三")
    assert facebook.texts(user, 4) == [NOTICE, "1: 一", "2: 二", "3: 三"]
    assert facebook.texts(user + "0", 2)[:2] == [NOTICE, "1: 別人"]


def test_echoes_receipts_and_standby_get_no_answer_and_what_is_not_text_a_hint(served, say, facebook, user):
    say("回聲", is_echo=True)
    for kind in ("delivery", "read", "reaction"):
        facebook.post(served.public_url, {"sender": {"id": user}, kind: {}})
    facebook.post(served.public_url, facebook.event(user, "有人在接手"), under="standby")
    say(postback="GET_STARTED")
    say(attachments=[{"type": "image", "payload": {"url": IMAGE}}])
    say(postback="選單")
    assert facebook.texts(user, 4) == [NOTICE, WORDING["welcome"], WORDING["only_text"], "1: 選單"]


@pytest.mark.parametrize(("sentences", "messages"), [(200, 1), (500, 2)])
def test_a_text_over_640_characters_arrives_whole_with_its_options(say, facebook, user, sentences, messages):
    say(f"long {sentences}")
    shown = facebook.shown(user, 1 + messages)[1:]
    assert "".join(message["text"] for message in shown) == "規定如下。" * sentences
    assert [reply["title"] for reply in shown[-1]["quick_replies"]] == ["甲"]


@pytest.mark.parametrize("count", [4, 15])
def test_four_options_or_more_can_all_be_read_and_a_tap_sends_its_payload(served, say, facebook, user, count):
    titles = [f"{'很長的規定' * 5}{n}" for n in range(count)]
    say(respond({"text": "哪個？", "buttons": [{"title": title, "payload": title[-3:]} for title in titles]}))
    message = facebook.shown(user, 2)[-1]
    assert message["text"].splitlines()[-count:] == [f"{n}. {title}" for n, title in enumerate(titles, 1)]
    assert len(message["quick_replies"]) == min(count, 13)
    facebook.post(served.public_url, facebook.tap(user, message["quick_replies"][3]))
    assert facebook.texts(user, 3)[-1] == "1: 規定3"


def test_a_rasa_response_shows_its_image_and_a_long_payload_is_still_chosen(served, say, facebook, user):
    say(BOOKING)
    image = facebook.shown(user, 3)[-1]
    assert image["attachment"] == {"type": "image", "payload": {"url": IMAGE}}
    facebook.post(served.public_url, facebook.tap(user, image["quick_replies"][1]))
    say(respond({"image": MISSING}, {"json_message": {"text": "自訂"}}))
    assert [message["text"] for message in facebook.shown(user, 6)[3:]] == ["hello yourself", MISSING, "自訂"]


@pytest.mark.parametrize("faults", [[613], [None, (1, None, 500)], [None, None, "cut"]], ids=range(3))
def test_a_passing_fault_neither_loses_nor_doubles_nor_reorders_a_part(say, facebook, user, faults):
    facebook.faults[user] = list(faults)
    say("long 500")
    say("二")
    notice, first, second, last = facebook.texts(user, 4)
    assert (notice, first + second, last) == (NOTICE, "規定如下。" * 500, "2: 二")


def test_a_refusal_is_logged_without_secrets(served, say, facebook, user):
    facebook.faults[user] = [190]
    say("不該進日誌的話")
    wait_for(lambda: "set page-access-token" in served.output)
    assert not any(secret in served.output for secret in ("不該進日誌的話", user, facebook.TOKEN, facebook.SECRET))


def test_a_deleted_message_is_erased(served, say, facebook, user):
    say("收回", mid=user)
    say(mid=user, is_deleted=True)
    say("二")
    assert facebook.texts(user, 3)[-1] == "1: 二"
    log = log_of(served)
    assert [turn.text for turn in log.history(log.pseudonym("facebook", user))] == ["二"]


@pytest.mark.parametrize(
    ("days", "granted", "fault", "outcome"),
    [
        (0, False, None, None),
        (2, True, None, None),
        (2, False, None, "window"),
        (8, True, None, "window"),
        (0, False, 551, "blocked"),
    ],
)
def test_a_clerks_reply_goes_for_as_long_as_meta_allows(settings, facebook, user, days, granted, fault, outcome):
    given = {"verify": "a", "secret": facebook.SECRET, "page-access-token": facebook.TOKEN, "api_url": facebook.url}
    facebook.event(user, "問")
    facebook.last_wrote[user] -= days * 86400
    facebook.grants_human_agent, facebook.faults[user], reason = granted, [fault], None
    try:
        asyncio.run(FacebookInput.from_credentials(given).push(user, "回覆", "key"))
    except DeliveryError as error:
        reason = error.reason
    assert (reason, facebook.chats[user]) == (outcome, [] if outcome else [{"text": "回覆"}])
