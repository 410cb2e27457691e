"""Leaving a question on each channel of a real server."""

import uuid

import pytest
import yaml

from adjutant.errors import AdjutantError
from adjutant.server.settings import ServerSettings
from tests.office.examples import OFFICE, UNANSWERABLE, Served
from tests.projects.older import as_made_by_0_2
from tests.running import Server, wait_for
from tests.server.stored import stored_bytes
from tests.support import ROOT, adjutant
from tests.web.clients import Clerk, Visitor

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    with Served(tmp_path_factory.mktemp("person") / "home") as running:
        running.set_office()
        yield running


@pytest.fixture
def user():
    return f"U{uuid.uuid4().hex}"


def buttons(message):
    return {i["action"]["displayText"]: i["action"]["data"] for i in message.get("quickReply", {}).get("items", ())}


def holds(served, address):
    return str(address).encode() in stored_bytes(served.server.home)


def test_on_line_from_asking_for_a_person_to_the_reply_with_a_restart_between(served, user):
    def tap(message, title):
        return served.on_line(user, type="postback", postback={"data": buttons(message)[title]})

    question = "家屬會客可以帶水果嗎"
    offer = served.on_line(user, "我要找真人")
    assert "02-2345-6789" in offer["text"]
    tap(offer, "留言給承辦人員")
    confirming = served.on_line(user, question)
    assert not holds(served, user)
    assert "17:00 前回覆" in tap(confirming, "送出留言")["text"]
    answer = served.on_line(user, "軍官婚假幾天")
    assert "《" in answer["text"] and holds(served, user)

    served.restart()
    assert user not in served.clerk.get("office/questions").text
    served.reply(question, "可以，請先洗淨。")
    served.once(question, "delivered")
    pushed = served.line.chats[user][-1]["text"]
    assert pushed.startswith("【承辦人員的回覆】") and question in pushed and "可以，請先洗淨。" in pushed
    assert [call for call in served.line.calls_for(user) if call[0] == "push"] == [("push", 200)]
    wait_for(lambda: not holds(served, user), what="the address to go")
    # What was on offer before the reply still is.
    assert "過期" not in tap(answer, "不是這個")["text"]


def test_a_push_past_lines_allowance_is_shown_and_can_be_retried(served, user):
    served.leave_on_line(user, "額度用完的問題")
    served.line.faults[user] = [(429, "You have reached your monthly limit.")]
    served.reply("額度用完的問題", "回覆")
    failed = served.once("額度用完的問題", "failed")
    assert failed["fault"] == "quota" and holds(served, user)
    assert served.clerk.post("office/retry", {"id": failed["id"]}).ok
    served.once("額度用完的問題", "delivered")
    assert served.line.calls_for(user)[-2:] == [("push", 429), ("push", 200)]
    assert served.clerk.post("office/retry", {"id": failed["id"]}).status_code == 409
    recorded = served.clerk.get("record", words=f"#{failed['id']}").json()["lines"]
    assert [line["action"] for line in recorded] == ["office/retry", "office/reply"]
    assert failed["clerk"] == recorded[1]["clerk"]


def test_a_push_whose_response_is_lost_arrives_once(served, user):
    served.leave_on_line(user, "回應遺失的問題")
    served.line.faults[user] = ["lost"]
    served.reply("回應遺失的問題", "😀" * 2000)
    served.once("回應遺失的問題", "delivered")
    assert served.line.calls_for(user)[-2:] == [("push", 200), ("push", 409)]
    assert sum("😀" in message["text"] for message in served.line.chats[user]) == 1


def test_unsending_the_question_takes_it_and_the_address_away(served, user):
    served.on_line(user, "留言")
    served.on_line(user, message={"type": "text", "id": "77", "text": "收回的問題"})
    served.on_line(user, "送出"), served.on_line(user, "我的留言")
    served.line.post(served.server.public_url, served.line.event(user, type="unsend", unsend={"messageId": "77"}))
    wait_for(lambda: not holds(served, user) and not holds(served, "收回的問題"), what="the erasure")
    assert served.question("收回的問題") is None


def test_a_group_is_sent_to_the_private_chat_and_rest_gets_only_the_details(served, user):
    mention = {"mentionees": [{"index": 0, "length": 2, "isSelf": True}]}
    for text in "轉人工", "留言":
        message = {"type": "text", "id": "1", "text": f"@副{text}", "mention": mention}
        answer = served.on_line(user, group=f"C{user}", message=message)
        assert "一對一聊天" in answer["text"] and not buttons(answer)
    referred, keyword = served.server.talk("轉人工", "留言")
    assert "02-2345-6789" in referred["text"] and "留言" not in referred["text"] and not referred["options"]
    assert keyword["leaving"] is None


def test_on_telegram_by_keyboard_with_a_block_and_a_retry(served):
    user = 7_654_321_987
    assert served.on_telegram(user, UNANSWERABLE)["keyboard"][-1] == [{"text": "留言給承辦人員"}]
    assert UNANSWERABLE in served.on_telegram(user, "留言給承辦人員")["text"]
    served.on_telegram(user, "送出留言")
    served.telegram.faults[user] = [{"error_code": 403, "description": "Forbidden: bot was blocked by the user"}]
    served.reply(UNANSWERABLE, "不可以<b>養</b>。")
    failed = served.once(UNANSWERABLE, "failed")
    assert failed["fault"] == "blocked"
    served.telegram.faults[user] = [{"error_code": 502, "description": "Bad Gateway"}]
    served.clerk.post("office/retry", {"id": failed["id"]})
    served.once(UNANSWERABLE, "delivered")
    (pushed,) = [message for message in served.telegram.chats[user] if "【承辦人員的回覆】" in message["text"]]
    assert "不可以<b>養</b>。" in pushed["text"] and not {"parse_mode", "reply_markup"} & pushed.keys()
    wait_for(lambda: not holds(served, user), what="the address to go")


def test_on_messenger_a_late_reply_is_shown_as_such_and_goes_once_the_user_writes_again(served):
    facebook, user, question = served.facebook, "5550001", "可以帶吉他入營嗎"
    facebook.post(served.server.public_url, *(facebook.event(user, text) for text in ("留言", question, "送出留言")))
    facebook.shown(user, 4)
    facebook.last_wrote[user] -= 2 * 86400
    served.reply(question, "可以。")
    failed = served.once(question, "failed")
    assert failed["fault"] == "window"
    facebook.post(served.server.public_url, facebook.event(user, "我的留言"))
    assert "可以。" in facebook.texts(user, 5)[-1]
    served.clerk.post("office/retry", {"id": failed["id"]})
    served.once(question, "delivered")
    assert "【承辦人員的回覆】" in facebook.texts(user, 6)[-1]


def test_on_slack_a_reply_is_pushed_and_no_question_is_taken_in_a_channel(served):
    slack, url, question = served.slack, served.server.public_url, "可以帶口琴入營嗎"
    slack.post(url, slack.mention("U1", "留言", "C1"))
    assert "一對一" in slack.texts("C1", 2)[-1]
    for text in ("留言", question, "送出留言"):
        slack.post(url, slack.event("U1", text))
    wait_for(lambda: served.question(question))
    served.reply(question, "<!channel> 可以。")
    served.once(question, "delivered")
    assert any("&lt;!channel&gt; 可以。" in text for text in slack.texts("D1", 1))


def test_a_web_reply_goes_to_its_own_conversation_and_a_resend_leaves_once(served):
    visitor, other = Visitor(served.server.public_url), Visitor(served.server.public_url)
    visitor.say("留言")
    confirming = visitor.say("請回電 0912345678")
    left = visitor.say("送出")
    question = "請回電 **********"
    assert "已經遮蔽" in confirming["reply"]["text"] and visitor.post("replies", {}).json()["waiting"]
    served.reply(question, "請打 02-2345-6789。")
    assert visitor.say("送出", after=confirming["id"], again=True)["id"] == left["id"]
    assert other.post("replies", {}).json() == {"waiting": None, "expecting": False, "turns": []}
    assert served.question(question)["state"] == "unread"
    news = visitor.post("replies", {"after": left["id"]}).json()
    assert [turn["reply"]["clerk_reply"] for turn in news["turns"]] == ["請打 02-2345-6789。"] and not news["waiting"]
    assert served.question(question)["state"] == "delivered"
    assert "【承辦人員的回覆】" in served.clerk.get("export/conversations.csv").content.decode()


def test_someone_in_distress_stands_first(served, user):
    served.leave_on_line(f"{user}1", "先來的問題")
    assert "1925" in served.leave_on_line(user, "我撐不下去了")["text"]
    first = served.clerk.get("office/questions").json()["open"][0]
    assert (first["text"], first["urgent"]) == ("我撐不下去了", True)


def test_a_webhook_that_hangs_is_given_up_and_is_told_no_words(served, user):
    served.on_line(user, "留言"), served.on_line(user, "通知的問題")
    served.hook.calls.clear(), served.hook.open.clear()
    served.on_line(user, "送出")
    wait_for(lambda: served.hook.calls, what="the webhook")
    assert "1 則" in served.on_line(user, "我的留言")["text"]
    wait_for(lambda: "did not answer within 5 s" in served.server.output, what="the timeout")
    served.hook.open.set()
    call = served.hook.calls[0]
    assert call.keys() == {"event", "new", "waiting", "text"} and "通知的問題" not in call["text"]
    assert "office-hook-token" not in served.server.output


def test_a_webhook_that_is_no_web_address_is_refused(settings, monkeypatch):
    monkeypatch.setenv("ADJUTANT_OFFICE_WEBHOOK_URL", "hooks.example.org/secret")
    with pytest.raises(AdjutantError, match="ADJUTANT_OFFICE_WEBHOOK_URL: it is not an address"):
        ServerSettings.load()


@pytest.mark.parametrize(
    ("path", "body", "status"),
    [
        ("office", OFFICE | {"name": "甲\0"}, 400),
        ("office", OFFICE | {"hours": {}}, 400),
        ("office", OFFICE | {"hours": {"time_zone": "\ud800"}}, 400),
        ("office/reply", {"id": 1, "text": " "}, 400),
        ("office/reply", {"id": 10**6, "text": "回覆"}, 409),
        ("office/close", {"id": 10**6}, 409),
    ],
)
def test_the_console_refuses(served, path, body, status):
    assert served.clerk.post(path, body).status_code == status


def test_a_project_from_before_the_office_has_it_too(tmp_path):
    project = tmp_path / "project"
    assert adjutant("init", project).returncode == 0
    wording = project / "data" / "wording.yml"
    older = (ROOT / "data" / "wording.yml").read_text().partition("# The office's contact details")[0]
    assert "human" in yaml.safe_load(older) and "leave" not in yaml.safe_load(older)
    wording.write_text(older)
    # Nor has such a project any examples of a complaint or of a request for a person.
    as_made_by_0_2(project)
    (project / "data" / "nlu" / "service.yml").unlink()
    with Server(tmp_path / "home", project, {"ADJUTANT_RERANKER": "off"}) as server:
        clerk, visitor = Clerk(server), Visitor(server.url)
        clerk.post("office", OFFICE)
        steps = [visitor.say(text)["reply"]["leaving"] for text in ("留言", "識別證可以借人嗎", "送出")]
        assert steps == ["typing", "confirming", "left"]
        for text, kind in (UNANSWERABLE, "no_answer"), ("轉人工", "chat"), ("這個系統很難用", "chat"):
            reply = visitor.say(text)["reply"]
            assert reply["kind"] == kind and "02-2345-6789" in reply["text"]
