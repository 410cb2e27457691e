"""When the assistant gives the office's contact details."""

import pytest

from adjutant.dialogue.assistant import Assistant
from adjutant.office.details import Office, write_office
from adjutant.storage.database import open_database
from tests.dialogue.conftest import Chat, home
from tests.office.examples import OFFICE, UNANSWERABLE

REFERRED = [
    (["轉人工"], "chat", "request"),
    (["你們的服務真差"], "chat", "complaint"),
    ([UNANSWERABLE], "no_answer", "no_answer"),
    (["民法第3條"], "no_answer", "no_answer"),
]


@pytest.fixture(scope="module")
def loaded(tmp_path_factory):
    settings = home(tmp_path_factory.mktemp("referrals"), reranker="off")
    return Assistant(settings), open_database(settings)


@pytest.fixture
def chat_with(loaded):
    def start(**office):
        write_office(loaded[1], Office(**office))
        return Chat(loaded[0])

    return start


@pytest.mark.parametrize(("texts", "kind", "referral"), REFERRED)
def test_the_details_are_given(chat_with, texts, kind, referral):
    reply = chat_with(**OFFICE).say(*texts)
    assert (reply.kind, reply.referral) == (kind, referral)
    assert "02-2345-6789" in reply.contact and "週一至週五" in reply.contact
    assert reply.text.endswith(reply.contact) and reply.message.endswith(reply.contact)
    assert "沒有承辦人員的聯絡方式" not in reply.text


@pytest.mark.parametrize(("texts", "kind", "referral"), REFERRED)
def test_until_they_are_set_the_reply_says_so_once(chat_with, texts, kind, referral):
    reply = chat_with().say(*texts)
    assert (reply.kind, reply.referral, reply.contact) == (kind, referral, None)
    assert reply.text.count("沒有承辦人員的聯絡方式") == 1


def test_the_second_rejection_gives_them_and_the_first_does_not(chat_with):
    chat = chat_with(**OFFICE)
    assert chat.say("軍官婚假幾天").contact is None
    first = chat.say("不是這個")
    assert (first.kind, first.contact) == ("clarify", None)
    assert "02-2345-6789" in chat.say("不是").text


def test_so_does_rejecting_the_answer_to_a_new_try(chat_with):
    reply = chat_with(**OFFICE).say("軍官婚假幾天", "不是這個", "軍官喪假幾天 祖父過世", "不是這個")
    assert reply.referral and "02-2345-6789" in reply.text


def test_hotlines_come_before_them(chat_with):
    chat = chat_with(**OFFICE)
    assert "1925" in chat.say("我不想活了 我要找真人").text
    text = chat.say("我被霸凌了 可以養柴犬嗎").text
    assert text.index("110") < text.index("02-2345-6789")
