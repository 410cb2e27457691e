"""The same conversations through a running Rasa and action server, where memory lives in slots."""

import pytest

from adjutant.datafiles import read_yaml
from adjutant.dialogue.memory import Memory
from tests.dialogue.conftest import Chat
from tests.support import ROOT


def test_the_domain_has_a_slot_for_each_field_of_memory():
    assert set(Memory.__fields__) <= set(read_yaml(ROOT / "domain.yml")["slots"])


@pytest.mark.parametrize(
    "turns",
    [
        ("你好", "軍官婚假幾天", "那喪假呢", "志願士兵的呢", "不是這個", "1", "謝謝"),
        ("婚假有幾天", "我志願役中士", "病假可以請幾天", "更改身分", "志願士兵"),
        ("要多久", "軍官婚假", "今天台股漲多少", "雲杉訓練中心值勤規定第14條", "我不想活了"),
        ("婚假", "2", "3"),
        ("看不懂", "婚假有幾天", "轉人工", "爛死了", "我志願役中士", "可以講白話一點嗎", "那喪假呢"),
    ],
)
def test_rasa_replies_as_the_engine_does(server, on_handbook, turns):
    chat = Chat(on_handbook)
    expected = [chat.say(turn) for turn in turns]
    assert [(reply["kind"], reply["text"]) for reply in server.talk(*turns)] == [(r.kind, r.text) for r in expected]
