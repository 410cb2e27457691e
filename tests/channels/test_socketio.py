import json

import jwt
import pytest
import requests
import websocket

from tests.channels.clients import Client
from tests.running import Server, wait_for

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("transport", ["websocket", "polling"])
def test_a_real_client_gets_text_and_buttons(served, transport):
    with Client(served.public_url, transport) as client:
        session = client.session()
        question = client.send({"message": "clarify", "session_id": session})
        assert question["text"] == "哪一個？"
        assert [option["title"] for option in question["quick_replies"]] == ["甲", "乙"]
        assert client.say(question["quick_replies"][1]["payload"], session) == "2: #0000000b"


def test_a_second_client_that_names_a_session_neither_hears_nor_steers_it(served):
    with Client(served.public_url) as first, Client(served.public_url) as second, Client(served.public_url) as third:
        session = first.session()
        assert second.session(session) != session
        assert first.say("私事", session) == "1: 私事"
        assert second.say("插話", session) == "1: 插話"
        assert third.say("沒有先要求", session) == "1: 沒有先要求"
        assert first.say("再問", session) == "2: 再問"
        assert all(client.received.empty() for client in (first, second, third))


@pytest.mark.parametrize("chosen", ["default", "a" * 32 + "." + "b" * 32, "甲\ud800", 7, ["a"]], ids=ascii)
def test_a_client_cannot_choose_its_id(served, chosen):
    for _ in range(2):
        with Client(served.public_url) as client:
            assert client.session(chosen) != chosen
            assert client.say("問", chosen) == "1: 問"


def test_an_issued_id_resumes_its_conversation_once_it_is_free(served):
    with Client(served.public_url) as client:
        session = client.session()
        client.say("一", session)
    with Client(served.public_url) as client:
        wait_for(lambda: client.session(session) == session)
        assert client.say("二", session) == "2: 二"
    assert served.say("REST", sender=session)["text"] == "1: REST"


@pytest.mark.parametrize(("origin", "allowed"), [("https://listed.example", True), ("https://other.example", False)])
def test_other_origins_are_refused_unless_listed(served, origin, allowed):
    address = f"{served.public_url}/socket.io/?EIO=4&transport="
    polled = requests.get(address + "polling", headers={"Origin": origin})
    assert polled.status_code == (200 if allowed else 403)
    assert polled.headers.get("Access-Control-Allow-Origin") == (origin if allowed else None)
    try:
        socket = websocket.create_connection(address.replace("http", "ws") + "websocket", 60, origin=origin)
        status = socket.status
        socket.close()
    except websocket.WebSocketBadStatusException as refusal:
        status = refusal.status_code
    assert status == (101 if allowed else 403)


def test_socketio_passes_the_gate(served):
    with Client(served.public_url) as client:
        assert client.say("/restart") == "1: ／restart"
        assert "太長" in client.say("長" * 1001)
        state = json.loads(client.send({"message": "tracker", "metadata": '{"channel": "line", "site": "a"}'})["text"])
        assert state["sender_id"].startswith("socketio-")
        assert state["latest_message"]["metadata"] == {"channel": "socketio", "site": "a"}
        assert any("太快" in client.say("") for _ in range(200))


def test_new_sessions_do_not_escape_the_rate_limit(served):
    def refused(client):
        client.session()
        # Without waiting for each reply, which on a slow machine would keep within the rate.
        for _ in range(50):
            client.emit({"message": ""})
        return "600" in "".join(client.received.get(timeout=120)["text"] for _ in range(50))

    with Client(served.public_url, headers={"X-Forwarded-For": "192.0.2.1"}) as client:
        assert any(refused(client) for _ in range(100))
    with Client(served.public_url) as client:
        assert client.say("問") == "1: 問"


@pytest.mark.parametrize(
    "data",
    ["問", {"message": 1}, *({"message": "問", "metadata": m} for m in ("{", [], {"a": "a" * 3000}, "[" * 10**5))],
    ids=["text", "number", "broken", "list", "large", "deep"],
)
def test_a_malformed_message_is_refused_aloud(served, data):
    with Client(served.public_url) as client:
        assert client.send(data)["error"]
        assert client.say("問") == "1: 問"


def test_rasas_own_options_hold_and_a_stop_finishes_its_turn(project_with):
    key = "k" * 32
    project = project_with({"socketio": {"namespace": "/chat", "jwt_key": key}})
    auth = {"token": jwt.encode({"user": "a"}, key)}
    with Server(project.with_name("home"), project) as server:
        with Client(server.url, namespace="/chat") as stranger:
            assert not stranger.admitted
        with Client(server.url, namespace="/chat", auth=auth) as client:
            session = client.session()
            assert client.say("一") == "1: 一"
            # Without session_persistence, no session is ever resumed.
            assert client.session(session) != session
            client.emit({"message": "sleep 2"})
            client.session()
            assert server.stop() == 0
            assert client.received.get(timeout=120)["text"] == "1: sleep 2"
