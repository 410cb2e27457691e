from concurrent.futures import ThreadPoolExecutor

import pytest
import requests

from tests.web.clients import Visitor


def test_history_is_the_visitors_own_and_shows_options_by_title(chat):
    visitor, other = Visitor(chat.public_url), Visitor(chat.public_url)
    visitor.say("clarify")
    visitor.say("#0000000b")
    assert [turn["text"] for turn in visitor.history()] == ["clarify", "乙"]
    assert other.history() == []


@pytest.mark.parametrize("forge", [lambda _: "", lambda _: "me", lambda t: "x" + t, lambda t: t[:-1], lambda _: "é.é"])
def test_only_the_server_issues_conversations(chat, forge):
    visitor = Visitor(chat.url)
    turn = visitor.say("私事")
    forged = forge(visitor.token)
    visitor.headers["Authorization"] = f"Bearer {forged}".strip()
    assert visitor.post("messages", {"text": "你好"}).status_code == 401
    assert visitor.post("feedback", {"turn": turn["id"], "helpful": False}).status_code == 401
    session = visitor.post("session", {}).json()
    assert session["turns"] == [] and session["token"] not in (forged, visitor.token)


def test_history_and_the_console_follow_the_library(clerk):
    rule = "第一條 寢室內禁止吸菸。\n第二條 熄燈時間為二十二時。"
    assert clerk.upload("寢室管理規定.txt", rule.encode()).ok
    visitor = Visitor(clerk.server.url)
    turn = visitor.say("寢室管理規定第一條")
    assert turn["reply"]["passages"][0]["article_text"] == "寢室內禁止吸菸。"
    assert visitor.history()[0]["reply"] == visitor.say("寢室管理規定第一條", again=True)["reply"] == turn["reply"]
    assert clerk.post("documents/remove", {"name": "寢室管理規定"}).ok
    export = clerk.get("export/conversations.csv").content.decode()
    for shown in (visitor.history(), clerk.get("conversation", turn=turn["id"]).json(), export):
        assert "禁止吸菸" not in str(shown) and "已不在文件庫中" in str(shown)


def test_a_session_says_how_long_the_project_remembers(chat, clerk):
    """The echo project carries its slots over to a new session, so it never forgets."""
    told = [Visitor(url).post("session", {}).json()["memory_seconds"] for url in (chat.url, clerk.server.url)]
    assert told == [None, 3600]


def test_rest_cannot_name_a_web_conversation(chat):
    visitor = Visitor(chat.url)
    visitor.say("一")
    assert chat.say("二", sender=visitor.token)["text"] == "1: 二"
    assert len(visitor.history()) == 1


def test_nobody_rates_anothers_turn(chat):
    visitor = Visitor(chat.url)
    rating = {"turn": visitor.say("answer 十四日")["id"], "helpful": False}
    assert Visitor(chat.url).post("feedback", rating).status_code == 404
    assert visitor.history()[0]["helpful"] is None
    assert visitor.post("feedback", rating).ok
    assert visitor.history()[0]["helpful"] is False


@pytest.mark.parametrize("text", ["/restart", '/affirm{"x":1}'])
def test_slash_text_is_text(chat, text):
    visitor = Visitor(chat.url)
    visitor.say("一")
    assert visitor.say(text)["reply"]["text"] == f"2: ／{text[1:]}"


def test_a_message_sent_again_is_answered_once(chat):
    visitor = Visitor(chat.url)
    with ThreadPoolExecutor() as pool:
        overlapping = list(pool.map(lambda _: visitor.say("sleep 1", again=True), range(2)))
    later = visitor.say("sleep 1", again=True)
    assert {turn["id"] for turn in [*overlapping, later]} == {turn["id"] for turn in visitor.history()} == {later["id"]}
    # The same words after their reply are a new message.
    assert visitor.say("sleep 1", after=later["id"], again=True)["id"] > later["id"]


def test_a_long_message_is_refused_with_the_limit(chat):
    visitor = Visitor(chat.url)
    assert "1,000" in visitor.say("字" * 34_000)["reply"]["text"]
    assert visitor.history() == []


@pytest.mark.parametrize("body", [b"", b"[]", b"{}", b'{"text": 1}', b"\xff", b"[" * 100_000], ids=range(6))
def test_a_malformed_message_is_refused(chat, body):
    headers = Visitor(chat.url).headers | {"Content-Type": "application/json"}
    assert requests.post(f"{chat.url}/chat/messages", body, headers=headers).status_code == 400


def test_new_tokens_do_not_escape_the_rate_limit(chat):
    def refusal(number):
        # The first address is the caller's own word, and the last is the proxy's.
        visitor = Visitor(chat.public_url, **{"X-Forwarded-For": f"caller-{number}, 192.0.2.1"})
        replies = [visitor.post("messages", {"text": " "}) for _ in range(15)]
        return next((reply for reply in replies if reply.status_code == 429), None)

    refused = next(reply for reply in map(refusal, range(100)) if reply is not None)
    assert "200" in refused.json()["reply"]["text"]
    assert Visitor(chat.public_url, **{"X-Forwarded-For": "192.0.2.2"}).say("一")["reply"]["text"] == "1: 一"


@pytest.mark.parametrize(("path", "address"), [("session", "192.0.2.3"), ("feedback", "192.0.2.4")])
def test_the_other_routes_have_a_rate_too(chat, path, address):
    visitor = Visitor(chat.public_url, **{"X-Forwarded-For": address})
    assert any(visitor.post(path, {"turn": 0, "helpful": True}).status_code == 429 for _ in range(2000))


def test_other_origins_are_refused_unless_listed(chat, site):
    def status(origin):
        return requests.post(f"{chat.public_url}/chat/session", json={}, headers={"Origin": origin}).status_code

    assert (status(f"http://localhost:{site[1]}"), status(f"http://127.0.0.1:{site[1]}")) == (200, 403)


def test_the_page_has_a_strict_policy_and_sets_no_cookie(chat, site):
    page = requests.get(chat.public_url)
    policy = page.headers["Content-Security-Policy"]
    assert "default-src 'none'" in policy and "script-src 'self';" in policy and "unsafe" not in policy
    assert policy.endswith(f"frame-ancestors 'self' http://localhost:{site[1]}")
    assert "Set-Cookie" not in requests.post(f"{chat.public_url}/chat/session", json={}).headers
    assert requests.get(chat.public_url, headers={"If-None-Match": page.headers["ETag"]}).status_code == 304


@pytest.mark.parametrize("name", ["..%2Froutes.py", "routes.py", "console.js"])
def test_only_the_chats_own_files_are_served(chat, name):
    assert requests.get(f"{chat.public_url}/chat/static/{name}").status_code == 404
