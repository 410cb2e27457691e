import json
import uuid
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection

import pytest
import requests

from adjutant.server.channels.rest import PATH
from adjutant.server.rasa.tracker_store import TURNS_KEPT
from adjutant.server.settings import ServerSettings
from tests.running import ECHO, Server
from tests.server.stored import log_of, said_by, stored_bytes

pytestmark = pytest.mark.slow


@pytest.fixture
def sender():
    return uuid.uuid4().hex


@pytest.fixture(scope="module")
def strict(tmp_path_factory):
    env = {"ADJUTANT_REST_RATE_LIMIT": "5", "ADJUTANT_TURN_TIMEOUT": "6"}
    with Server(tmp_path_factory.mktemp("strict") / "home", ECHO, env) as server:
        yield server


def tracker(server, sender, **options):
    return json.loads(server.say("tracker", sender, **options)["text"])


def test_a_reply_is_text_with_buttons_and_then_its_data(echo):
    text, custom = echo.post({"sender": "shape", "message": "answer 甲[0]\n\n{乙}"}).json()
    buttons = [{"title": "不是這個", "payload": "不是這個"}]
    assert text == {"recipient_id": "shape", "text": "甲[0]\n\n{乙}", "buttons": buttons}
    assert custom["custom"]["data"]["passages"][0]["article"] == "第 1 條"


def test_a_response_of_the_domain_gets_a_reply_too(echo):
    reply = echo.say("hello")
    assert (reply["kind"], reply["text"]) == ("chat", "hello yourself")


@pytest.mark.parametrize("text", ["", " \u3000\n", None, "\0"])
def test_empty_input_gets_a_prompt(echo, text):
    assert echo.say(text)["reason"] == "empty"


def test_overlong_input_is_refused_with_the_limit(echo):
    assert echo.say("長" * 1000)["kind"] == "chat"
    for length in (1001, 100_000):
        reply = echo.say("長" * length)
        assert reply["kind"] == "error"
        assert "1,000" in reply["text"]


@pytest.mark.parametrize("text", ["/restart", " /greet", '/greet{"count": 9}', "\0/session_start"])
def test_slash_text_is_plain_text(echo, text):
    assert echo.talk("one", text)[1]["text"].startswith("2: ／")


def test_a_failed_action_gets_a_reply_and_changes_nothing(echo, sender):
    replies = [echo.say(text, sender) for text in ("one", "fail 我的秘密", "two")]
    assert [reply["kind"] for reply in replies] == ["chat", "error", "chat"]
    assert replies[2]["text"] == "2: two"
    assert said_by(echo, sender) == ["one", "fail 我的秘密", "two"]
    assert "ValueError" in echo.output
    assert "我的秘密" not in echo.output + str(replies[1])


def test_metadata_reaches_the_tracker_under_the_servers_channel(echo, sender):
    metadata = {"asr_confidence": 0.4, "site": "台北", "channel": "line"}
    assert tracker(echo, sender, metadata=metadata)["latest_message"]["metadata"] == metadata | {"channel": "rest"}


def test_a_rest_caller_cannot_name_another_channels_user(echo):
    log = log_of(echo)
    theirs = log.pseudonym("line", "U1")
    log.append(theirs, "line", "theirs", {"kind": "chat"}, None)
    for name in ("U1", "line:U1", theirs):
        reply = echo.post({"sender": name, "message": "tracker", "input_channel": "line"}).json()[0]
        assert json.loads(reply["text"])["sender_id"].startswith("rest-")
    assert [turn.text for turn in log.history(theirs)] == ["theirs"]


def test_personal_numbers_and_sender_ids_are_never_stored(echo):
    sender = "0987654321"
    echo.say("我是B123456780，電話0911222333", sender, {"caller": "0922333444"})
    assert tracker(echo, sender)["slots"]["first"] == "我是**********，電話**********"
    stored = stored_bytes(echo.home) + echo.output.encode()
    assert "我是*".encode() in stored
    assert not [number for number in (sender, "B123456780", "0911222333", "0922333444") if number.encode() in stored]


def test_the_tracker_is_bounded_and_the_log_is_not(echo, sender):
    texts = [f"turn {number}" for number in range(30)]
    for text in texts:
        echo.say(text, sender)
    state = tracker(echo, sender)
    assert [event["text"] for event in state["events"] if event["event"] == "user"][:-1] == texts[-TURNS_KEPT:]
    assert (state["slots"]["first"], state["slots"]["count"]) == ("turn 0", 30)
    assert said_by(echo, sender) == [*texts, "tracker"]


def test_overlapping_messages_of_one_sender_each_get_their_turn(echo, sender):
    with ThreadPoolExecutor(8) as pool:
        replies = list(pool.map(lambda number: echo.say(f"m{number}", sender)["text"].split(": "), range(8)))
    assert [text for _, text in replies] == [f"m{number}" for number in range(8)]
    assert sorted(int(count) for count, _ in replies) == list(range(1, 9))


def test_a_caller_who_hangs_up_loses_no_turn(echo, sender, tmp_path):
    body = json.dumps({"sender": sender, "message": f"await {tmp_path}/go"})
    with closing(HTTPConnection("127.0.0.1", echo.port)) as connection:
        connection.request("POST", PATH, body, {"Content-Type": "application/json"})
        echo.wait_for_turns_in_hand()
    assert echo.healthy()
    (tmp_path / "go").touch()
    assert echo.say("next", sender)["text"] == "2: next"


def test_fifty_users_at_once_each_get_their_own_replies(echo):
    def user(number):
        return [reply["text"] for reply in echo.talk(*[f"user {number}"] * 3)]

    with ThreadPoolExecutor(50) as pool:
        users = list(pool.map(user, range(50)))
    assert users == [[f"{turn}: user {number}" for turn in (1, 2, 3)] for number in range(50)]


def test_past_the_rate_one_sender_is_refused_and_others_are_not(strict, sender):
    responses = [strict.post({"sender": sender, "message": ""}) for _ in range(7)]
    assert [response.status_code for response in responses[:5]] == [200] * 5
    assert responses[-1].status_code == 429
    assert "每分鐘最多 5 則" in responses[-1].json()[0]["text"]
    assert strict.say("other")["text"] == "1: other"


def test_slow_turns_hold_up_no_one_until_capacity(echo, tmp_path):
    capacity, go = ServerSettings.__fields__["capacity"].default, tmp_path / "go"
    with ThreadPoolExecutor(capacity) as pool:
        try:
            slow = [pool.submit(echo.say, f"await {go}") for _ in range(capacity - 1)]
            echo.wait_for_turns_in_hand(capacity - 1)
            assert echo.say("quick")["text"] == "1: quick"
            slow.append(pool.submit(echo.say, f"await {go}"))
            echo.wait_for_turns_in_hand(capacity)
            assert echo.say("one more")["reason"] == "busy"
        finally:
            go.touch()
        assert {turn.result()["kind"] for turn in slow} == {"chat"}


def test_a_turn_that_times_out_changes_nothing(strict):
    assert strict.say("sleep 600", "slow")["reason"] == "slow"
    assert strict.say("again", "slow")["text"] == "1: again"


def test_metrics_count_turns_and_refusals(echo):
    echo.talk("decline", "")
    metrics = requests.get(f"{echo.url}/metrics").text
    assert 'adjutant_turns_total{channel="rest",kind="no_answer"}' in metrics
    assert 'adjutant_refusals_total{reason="empty"}' in metrics
