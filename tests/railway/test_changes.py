"""What a message keeps of the journey in hand, on the sample timetable, from Thursday 2026-01-01 at 10:00."""

import pytest
from railway.reading.intents import only_sets_a_time
from railway.reading.mentions import Mention

from tests.railway.desk import Desk

GOING, DEADLINE = "明天早上8點台北到台南", "明天台北到台南下午三點前要到"
OUT, BACK = "2026/1/2（五）台北到台南", "回程：2026/1/2（五）台南到台北"

pytestmark = pytest.mark.usefixtures("thursday")


def talk(messages):
    desk = Desk()
    return [desk.say(message) for message in messages.split("|")][-1].text


@pytest.mark.parametrize(
    ("words", "heading"),
    [
        ("晚上吃完飯八點半回來", f"{BACK}，20:30"),
        ("晚上跟朋友聚一聚八點半回來", f"{BACK}，20:30"),
        ("晚上在台南吃完飯，八點半回來", f"{BACK}，20:30"),
        ("晚上七點吃完飯八點半回來", f"{BACK}，20:30"),
        ("下午開會，晚上回來", f"{BACK}，18:00"),
        ("早上開會五點回來", f"{BACK}，17:00"),
        ("後天下午開完會晚上七點回來", "回程：2026/1/3（六）台南到台北，19:00"),
    ],
)
def test_what_is_done_before_returning_leaves_the_outbound_leg_alone(words, heading):
    assert talk(f"{GOING}|{words}").startswith(heading)
    assert talk(f"{GOING}|{words}|去程").startswith(f"去程：{OUT}，08:00 以後")


@pytest.mark.parametrize(
    ("messages", "outbound", "back"),
    [
        (f"{GOING}，晚上吃完飯再回來", "08:00 以後", "18:00"),
        (f"{GOING}|下午去八點回來", "12:00 至 18:00", "20:00"),
        (f"{GOING}|九點好了，晚上回來", "09:00 以後", "18:00"),
        ("明天台北到台南|兩點開會，五點回來", "14:00 以前抵達", "17:00"),
    ],
)
def test_each_leg_has_its_own_hour(messages, outbound, back):
    text = talk(messages)
    assert text.startswith(f"去程：{OUT}，{outbound}") and f"\n{BACK}，{back}" in text


@pytest.mark.parametrize(
    ("messages", "limits"),
    [
        (f"{GOING}|我下午三點以前一定要到", "08:00 以後出發，15:00 以前抵達"),
        (f"{DEADLINE}|八點以後出發", "08:00 以後出發，15:00 以前抵達"),
        (f"{GOING}|三點前要到|改九點出發", "09:00 以後出發，15:00 以前抵達"),
        (f"{GOING}|三點前要到|晚半小時到也可以", "08:00 以後出發，15:30 以前抵達"),
        (f"{GOING}|改成三點前到", "15:00 以前抵達"),
        (f"{GOING}|不對，是三點前到", "15:00 以前抵達"),
        (f"{GOING}|十點前要到", "10:00 以前抵達"),
        (f"{DEADLINE}|晚上七點出發", "19:00 以後出發"),
        (f"{GOING}|那再晚個一小時好了", "09:00 以後出發"),
        (f"{GOING}|往前挪半個小時", "07:30 以後出發"),
        (f"{GOING}|推遲20分鐘", "08:20 以後出發"),
        (f"{GOING}|改pm", "20:00 以後出發"),
        (f"{GOING}|不是am是pm", "20:00 以後出發"),
        (f"{GOING}|7-10pm|改 a.m.", "07:00 至 10:00 出發"),
    ],
)
def test_an_hour_is_added_replaced_or_moved(messages, limits):
    assert talk(messages).startswith(f"{OUT}，{limits}，共")


def test_with_both_limits_the_list_begins_at_the_hour_of_leaving():
    assert talk(f"{GOING}|晚上十二點前要到").splitlines()[1] == talk(GOING).splitlines()[1]


@pytest.mark.parametrize("messages", ["明天台北到台南|改pm", "明天晚上台北到台南|改am"])
def test_half_a_day_with_no_hour_in_hand_is_asked_about(messages):
    assert talk(messages).startswith("我無法確定")


@pytest.mark.parametrize(("text", "only"), [("那再晚個一小時好了", True), ("那再晚個一小時要多久", False)])
def test_a_shift_alone_asks_no_new_question(text, only):
    assert only_sets_a_time(text, [Mention("departure_hour", "09:00-", 2, 7)]) == only


@pytest.mark.parametrize(
    ("words", "total"),
    [
        ("去程商務艙回程普通的", "去程商務車廂、回程標準車廂，共 2,800 元"),
        ("去程商務回程不用商務", "去程商務車廂、回程標準車廂，共 2,800 元"),
        ("去程商務回程便宜的", "去程商務車廂、回程標準車廂，共 2,800 元"),
        ("去程一般回程商務", "去程標準車廂、回程商務車廂，共 2,800 元"),
        ("去程商務回程也是", "商務車廂 3,520 元"),
    ],
)
def test_a_class_for_each_leg(words, total):
    assert f"來回合計：{total}" in talk(f"{GOING}，晚上回來|{words}要多少")


@pytest.mark.parametrize(
    ("messages", "heading"),
    [
        ("我下午兩點要在台南開會，從台北出發要搭幾點的|明天", f"{OUT}，14:00 以前抵達"),
        ("明天下午兩點在台南有個會|台北", f"{OUT}，14:00 以前抵達"),
        ("我人在台北，明天兩點要在台南面試", f"{OUT}，14:00 以前抵達"),
        ("明天台北到台南，兩點開會", f"{OUT}，14:00 以前抵達"),
        ("明天兩點要在台南，從台北出發", "請問是到台南嗎"),
        ("我在台北開會，明天五點去台南", f"{OUT}，05:00 以後出發"),
        ("明天兩點在台北上車到台南", f"{OUT}，14:00 以後出發"),
        ("明天兩點開完會從台北到台南", f"{OUT}，14:00 以後出發"),
    ],
)
def test_an_appointment_is_a_deadline_at_the_destination(messages, heading):
    assert talk(messages).startswith(heading)
