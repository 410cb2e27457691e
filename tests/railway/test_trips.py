"""The two legs of a trip, on the sample timetable, from Thursday 2026-01-01 at 10:00."""

import json
import re

import pytest

from tests.railway.desk import Desk

GOING = "明天早上8點台北到台南"  # the first train is 9005, in at 11:05
OUT, BACK = "2026/1/2（五）台北到台南", "回程：2026/1/2（五）台南到台北"

pytestmark = pytest.mark.usefixtures("thursday")


def talk(*messages, slots=None):
    desk = Desk(slots)
    for message in messages:
        reply = desk.say(message)
        desk.slots = json.loads(json.dumps(desk.slots))
    return reply


def departures(reply):
    return re.findall(r"\d+次 (\d\d:\d\d)→", reply.text)


@pytest.mark.parametrize(
    ("messages", "heading"),
    [
        ("那回程呢|回程晚上七點", f"{BACK}，19:00 以後"),
        ("那回程呢|回程晚上七點|去程改成九點", f"去程：{OUT}，09:00 以後"),
        ("回程晚上七點|去程改成九點|回程|回程", f"{BACK}，19:00 以後"),
        ("回程晚上七點|去程|去程", f"去程：{OUT}，08:00 以後"),
        ("回程七點", f"{BACK}，19:00 以後"),
        ("晚上回台北", f"{BACK}，18:00 以後"),
        ("我在台南，晚上回台北", f"{BACK}，18:00 以後"),
        ("晚上從台南出發", f"{BACK}，18:00 以後"),
        ("晚上去台北", f"{BACK}，18:00 以後"),
        ("晚上台南到台北", f"{BACK}，18:00 以後"),
        ("明天晚上台南到台北的回程", f"{BACK}，18:00 以後"),
        ("晚上十點前回到台北", f"{BACK}，22:00 以前抵達"),
        ("晚上回台北|台北到台南十點", f"去程：{OUT}，10:00 以後"),
        ("晚上回台北|不是回程，是去程", f"去程：{OUT}，08:00 以後"),
        ("晚上回台北|回程不變，去程改十一點", f"去程：{OUT}，11:00 以後"),
        ("晚上回台北|改成早上十點去", f"去程：{OUT}，10:00 以後"),
        ("晚上回台北|去是十點", f"去程：{OUT}，10:00 以後"),
        ("回程末班車|回程延後一小時", "我無法確定"),
        ("晚上回台北|不用回程了", f"{OUT}，08:00 以後"),
        ("回程只要跳站車|去程", f"去程：{OUT}，08:00 以後出發，共"),
        # Stations
        ("晚上回台北|去程改到台中|回程", "回程：2026/1/2（五）台中到台北，18:00"),
        ("回程從左營出發|去程改到台中|回程", "回程：2026/1/2（五）左營到台北"),
        ("晚上回板橋|去程", f"去程：{OUT}"),
        ("回程改成左營", "回程：請問是從左營出發嗎"),
        ("回程改成板橋|對", "回程：2026/1/2（五）台南到板橋"),
        # Days
        ("隔天回來|隔天回來", "回程：2026/1/3（六）台南到台北"),
        ("隔天回來|隔天呢", "回程：2026/1/4（日）台南到台北"),
        ("隔天回來|回程改當天", BACK),
        ("回程呢|去程改下週一|回程", "回程：2026/1/5（一）台南到台北"),
        ("回程後天|去程改今天|回程", "回程：2026/1/3（六）台南到台北"),
        ("去程改下週五|週日回來", "回程：2026/1/11（日）台南到台北"),
        ("去程改1月30日|回程2號", "回程：2026/2/2（一）台南到台北"),
        ("住兩晚再回來", "回程：2026/1/4（日）台南到台北"),
        ("三天後回來", "回程：請問是2026/1/5（一）出發嗎"),
        ("去程晚上十一點|回程呢", "回程：2026/1/3（六）台南到台北"),
        # Other questions
        ("回程多少錢", "回程：台南到台北，單程全票：標準車廂 1,040 元"),
        ("回程晚上七點|去程|回程第一班要多久", f"{BACK}，19:00 以後出發，第 1 班：\n9018次"),
        ("第二班要多久|回程呢|去程呢", f"去程：{OUT}，08:00 以後出發，第 2 班"),
        ("第二班要多久|回程呢|去程有哪些車", f"去程：{OUT}，08:00 以後出發，共 7 班"),
        # Another trip
        ("後天回來|下週一板橋到左營", "2026/1/5（一）板橋到左營，共 8 班"),
        ("後天晚上回來|下週一板橋到左營|回程", "回程：2026/1/5（一）左營到板橋，共 7 班"),
        ("晚上回台北|明天早上6點台南到台北", "2026/1/2（五）台南到台北，06:00 以後出發，共 8 班"),
        ("不對，是台南到台北", "2026/1/2（五）台南到台北，08:00 以後出發，共 7 班"),
    ],
)
def test_a_message_selects_its_leg(messages, heading):
    assert talk(GOING, *messages.split("|")).text.startswith(heading)


@pytest.mark.parametrize(
    ("messages", "outbound", "back"),
    [
        (f"{GOING}，晚上七點回來", f"{OUT}，08:00", f"{BACK}，19:00"),
        (f"{GOING}晚上七點回台北", f"{OUT}，08:00", f"{BACK}，19:00"),
        (f"{GOING}|去程九點回程八點", f"{OUT}，09:00", f"{BACK}，20:00"),
        (f"{GOING}|回程晚上七點，去程早上十點", f"{OUT}，10:00", f"{BACK}，19:00"),
        (f"{GOING}|晚上六點回來，早上七點去", f"{OUT}，07:00", f"{BACK}，18:00"),
        ("台北到台南來回，明天去後天回", OUT, "回程：2026/1/3（六）台南到台北"),
        ("明天去台南，後天下午回台北", OUT, "回程：2026/1/3（六）台南到台北，12:00"),
        ("明天台北回台南，週日晚上回台北", OUT, "回程：2026/1/4（日）台南到台北，18:00"),
        ("明天早上台北出發，晚上從台南回來", f"{OUT}，05:00", f"{BACK}，18:00"),
        ("早上八點台北到台南，晚上回來|明天", f"{OUT}，08:00", f"{BACK}，18:00"),
        ("台北台南來回多少錢", "台北到台南，單程", "來回合計：標準車廂 2,080 元，商務車廂 3,520 元"),
    ],
)
def test_both_legs_in_one_message(messages, outbound, back):
    text = talk(*messages.split("|")).text
    assert text.startswith(f"去程：{outbound}") and f"\n{back}" in text


@pytest.mark.parametrize(
    ("messages", "first"),
    [
        ("那回程呢", "11:26"),
        ("回程早上六點", "11:26"),
        ("回程首班車", "11:26"),
        ("第二班|回程呢", "15:26"),
        ("回程中午以後|去程改下午三點|回程", "17:26"),
        ("去程改成下午一點前到|回程", "15:26"),
        ("後天回來", "09:56"),
    ],
)
def test_no_return_train_leaves_before_the_outbound_one_arrives(messages, first):
    assert departures(talk(GOING, *messages.split("|")))[0] == first


@pytest.mark.parametrize(
    "messages",
    ["回程今天", "回程早上十點前出發", "回程車次9006", "後天回來|去程改下週一|回程", "去程晚上十一點|回程明天"],
)
def test_a_return_before_the_outbound_leg_is_refused(messages):
    reply = talk(GOING, *messages.split("|"))
    assert reply.kind == "no_answer" and "沒有來得及搭的班次" in reply.text and not departures(reply)


def test_moving_the_outbound_leg_past_the_return_is_pointed_out():
    assert "原本的回程" in talk(GOING, "後天回來", "去程改下週一").text
    assert "原本的回程" not in talk(GOING, "後天回來", "去程改十點").text


@pytest.mark.parametrize("opening", [[GOING], [GOING, "回程晚上七點"], [GOING, "回程晚上七點", "去程"]])
@pytest.mark.parametrize(
    "refused",
    [
        "回程到花蓮",
        "去程改九點到花蓮",
        "中秋節回來",
        "回程25點",
        "後天板橋到花蓮多少錢",
        "回程可以退票嗎",
        "改2024/1/1下午",
    ],
)
def test_a_refused_message_changes_nothing(opening, refused):
    assert talk(*opening, refused).kind in ("no_answer", "chat")
    for following in ("第一班", "回程", "去程"):
        assert talk(*opening, refused, following) == talk(*opening, following)


def test_a_refused_day_for_the_return_is_taken_back():
    assert talk(GOING, "回程今天", "回程晚上七點").text.startswith(f"{BACK}，19:00")


@pytest.mark.parametrize(
    ("messages", "heading"),
    [
        ("回程呢", "回程：請問從哪一站出發"),
        ("回程晚上七點|台南到台北|明天", f"{BACK}，19:00"),
        ("回程晚上七點|台南到台北|明天|去程早上八點|明天", f"去程：{OUT}，08:00"),
        ("明天晚上從台南回台北", "2026/1/2（五）台南到台北，18:00"),
        ("明天晚上從台南回台北|去程早上八點|明天", f"去程：{OUT}，08:00"),
        ("明天早上從台北回台南|回程晚上", f"{BACK}，18:00"),
        ("明天去台南|晚上回台北", f"{BACK}，18:00"),
        ("明天從台北去台南回家", OUT),
    ],
)
def test_a_return_with_no_outbound_leg_yet(messages, heading):
    assert talk(*messages.split("|")).text.startswith(heading)


def test_slots_with_no_trip_in_them_are_the_outbound_leg():
    values = {"origin": "台北", "destination": "台南", "departure_date": "2026-01-02", "departure_hour": "08:00-"}
    slots = values | {f"register_{name}": 1 for name in values} | {"listed": [570], "trip": None}
    assert talk("回程晚上七點", slots=slots).text.startswith(f"{BACK}，19:00")
    assert talk("回程晚上七點", "去程", slots=slots).text.startswith(f"去程：{OUT}，08:00")
