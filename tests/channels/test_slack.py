import asyncio
import html
import json

import pytest

from adjutant.server.channels.slack import SlackInput
from adjutant.server.channels.slack.reading import Reader
from adjutant.server.channels.wording import WORDING
from tests.channels.responses import BOOKING, IMAGE, MISSING, respond
from tests.channels.stand_ins.slack import FORM
from tests.running import wait_for
from tests.server.stored import log_of

NOTICE = WORDING["notice"]


@pytest.fixture
def direct(user):
    return "D" + user[1:]


@pytest.fixture
def channel(user):
    return "C" + user[1:]


@pytest.fixture
def post(served, slack):
    def send(*events, headers=None):
        for event in events:
            assert slack.post(served.public_url, event, headers).status_code == 200

    return send


@pytest.fixture
def say(post, slack, user):
    return lambda text, **fields: post(slack.event(user, text, **fields))


def test_the_handshakes(served, slack):
    body = json.dumps({"type": "url_verification", "challenge": "3eZbrw1a"}).encode()
    assert slack.send(served.public_url, body).json() == {"challenge": "3eZbrw1a"}
    assert slack.send(served.public_url, body, headers={"X-Slack-Signature": None}).status_code == 401
    assert slack.send(served.public_url, b"ssl_check=1&token=a", FORM).status_code == 200
    assert slack.send(served.public_url, b"payload=[", FORM).status_code == 400


def test_a_wrong_signature_or_one_over_five_minutes_old_is_refused(served, say, slack, user, direct):
    body = json.dumps(slack.envelope(slack.event(user, "假的"))).encode()
    wrong = [
        slack.signed(body, secret="another"),
        slack.signed(body + b" "),
        slack.signed(body, 310),
        slack.signed(body, -400),
    ]
    for headers in [*wrong, {"X-Slack-Request-Timestamp": "soon"}, {"X-Slack-Signature": "é"}]:
        assert slack.send(served.public_url, body, headers=headers).status_code == 401
    say("真的")
    assert slack.texts(direct, 2) == [NOTICE, "1: 真的"]


def test_a_retry_is_answered_only_if_the_first_delivery_never_came(post, say, slack, user, direct):
    came, lost = slack.event(user, "一"), slack.event(user, "二")
    post(came)
    post(came, lost, headers={"X-Slack-Retry-Num": "1", "X-Slack-Retry-Reason": "http_timeout"})
    say("三")
    assert slack.texts(direct, 4) == [NOTICE, "1: 一", "2: 二", "3: 三"]


def test_bots_and_edits_get_no_answer_and_a_file_gets_a_hint(say, slack, direct):
    say("自己的話", bot_id="B1")
    say("改過的", subtype="message_changed")
    say("", type="reaction_added")
    say("", subtype="file_share", files=[{"id": "F1"}])
    say("問", subtype="file_share", files=[{"id": "F1"}])
    assert slack.texts(direct, 3) == [NOTICE, WORDING["only_text"], "1: 問"]


def test_in_a_channel_a_mention_is_answered_once_and_each_member_has_a_conversation(post, say, slack, user, channel):
    say("私下的")
    mention = slack.mention(user, "clarify", channel)
    post(slack.event(user, "閒聊 <@Uother>", channel), mention | {"type": "message"}, mention)
    slack.shown(channel, 3)
    post(slack.mention("Uother", "問", channel))
    slack.shown(channel, 5)
    post(slack.mention(user, "再問", channel))
    assert slack.texts(channel, 6) == [NOTICE, "哪一個？", WORDING["buttons"], NOTICE, "1: 問", "2: 再問"]


def test_in_slack_channel_every_message_is_answered(post, slack, user):
    post(slack.event(user, "不必標註", "COPEN"))
    assert slack.texts("COPEN", 2) == [NOTICE, "1: 不必標註"]


def test_a_thread_is_answered_in_itself_and_a_tap_speaks_for_whoever_taps(served, post, slack, user, channel):
    post(slack.mention(user, "clarify", channel, thread_ts="1.1"))
    buttons = slack.shown((channel, "1.1"), 3)[-1]
    post(slack.mention(user, "另一串", channel, thread_ts="2.2"))
    assert slack.tap(served.public_url, user, buttons, 1).content == b""
    slack.shown((channel, "1.1"), 4)
    slack.tap(served.public_url, "Uother", buttons, 0)
    assert slack.texts((channel, "1.1"), 6)[3:] == ["2: #0000000b", NOTICE, "1: #0000000a"]
    assert (slack.texts((channel, "2.2"), 1), slack.chats[channel]) == (["1: 另一串"], [])


@pytest.mark.parametrize(
    ("use_threads", "granularity", "channel", "chat", "sender"),
    [
        (False, None, "C1", "C1", "C1 U1"),
        (True, None, "C1", "C1/9.9", "C1/9.9 U1"),
        (True, None, "D1", "D1/9.9", "U1"),
        (True, "sender", "C1", "C1/9.9", "C1 U1"),
        (True, "thread", "D1", "D1/9.9", "D1/9.9 U1"),
    ],
)
def test_rasas_options_for_threads(slack, use_threads, granularity, channel, chat, sender):
    event = Reader(None, use_threads, granularity).read(slack.envelope(slack.mention("U1", "問", channel, ts="9.9")))
    assert (event.chat, event.sender) == (chat, sender)


def test_text_is_read_as_typed_and_cannot_become_a_mention_or_markup(say, slack, direct):
    say("&lt;!channel&gt; &lt;@U1&gt; *粗* &amp;amp; <http://a.example|a.example> <https://b.example><@U2><!here>")
    message = slack.shown(direct, 2)[-1]
    assert html.unescape(message["text"]) == "1: <!channel> <@U1> *粗* &amp; a.example https://b.example"
    say(respond({"text": "&lt;" * 900}).replace("&lt;" * 900, "<" * 900))
    say(respond({"buttons": [{"title": "&lt;!here&gt;" + "&" * 30, "payload": "甲"}]}))
    wait_for(lambda: "blocks" in slack.chats[direct][-1])
    assert html.unescape("".join(slack.texts(direct, 1))).count("<") == 900 + 3
    assert (message["mrkdwn"], message["unfurl_links"], slack.mentions) == (False, False, [])


def test_a_rasa_response_shows_its_image_and_buttons(served, say, slack, user, direct):
    say(BOOKING)
    _, text, image, buttons = slack.shown(direct, 4)
    assert (text["text"], image["blocks"][0]["image_url"]) == ("哪一天？", IMAGE)
    slack.tap(served.public_url, user, buttons, 1)
    say(respond({"image": MISSING}, {"json_message": {"text": "*自訂*"}}))
    assert slack.texts(direct, 7)[4:] == ["hello yourself", MISSING, "*自訂*"]


@pytest.mark.parametrize("faults", [[429], [None, "internal_error"], [None, None, "cut", 503]], ids=range(3))
def test_a_passing_fault_neither_loses_nor_doubles_nor_reorders_a_part(say, slack, direct, faults):
    slack.faults[direct] = list(faults)
    say("long 1000")
    say("二")
    notice, first, second, _buttons, last = slack.texts(direct, 5)
    assert (notice, first + second, last) == (NOTICE, "規定如下。" * 1000, "2: 二")


def test_a_refusal_is_logged_without_secrets(served, say, slack, user, direct):
    slack.faults[direct] = ["token_revoked"]
    say("不該進日誌的話")
    wait_for(lambda: "set slack_token" in served.output)
    assert not any(secret in served.output for secret in ("不該進日誌的話", user[1:], slack.TOKEN, slack.SECRET))


def test_a_deleted_message_is_erased(served, post, say, slack, user, direct):
    sent = slack.event(user, "收回")
    deleted = {"subtype": "message_deleted", "deleted_ts": sent["ts"], "previous_message": sent}
    post(sent, {"type": "message", "channel": direct, "ts": slack.ts()} | deleted)
    say("二")
    assert slack.texts(direct, 3)[-1] == "1: 二"
    log = log_of(served)
    assert [turn.text for turn in log.history(log.pseudonym("slack", user))] == ["二"]


def test_a_clerks_reply_is_text_too(settings, slack, direct):
    given = {"slack_token": slack.TOKEN, "slack_signing_secret": slack.SECRET, "api_url": slack.url}
    asyncio.run(SlackInput.from_credentials(given).push(direct, "<!channel> 可以", "key"))
    assert slack.texts(direct, 1) == ["&lt;!channel&gt; 可以"]


@pytest.mark.parametrize(
    ("text", "answered"), [("<@U0BOT|副官> 問", True), ("<@U0BOT2> 問", False), ("<@U9> 問", False)]
)
def test_only_a_mention_of_the_bot_itself_counts(slack, text, answered):
    body = slack.envelope(slack.event("U1", text, "C1"))
    body["authorizations"].append({"user_id": "U9", "is_bot": False})
    assert bool(Reader(None, False, None).read(body)) == answered
