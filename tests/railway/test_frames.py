from datetime import datetime

import pytest
from railway.clock import TAIPEI, now
from railway.frames import read_frame
from railway.reading.intents import settle_intent
from railway.reading.mentions import Mention
from railway.reading.situation import Situation

from adjutant.errors import AdjutantError

STATIONS = ("南港", "台北", "板橋", "新竹", "台中", "台南", "左營")
THURSDAY = datetime(2026, 1, 1, 10, 0, tzinfo=TAIPEI)
TRIP = {"origin": "台北", "destination": "左營", "departure_date": "2026-01-02", "departure_hour": "18:00-28:00"}


def frame(message, known=None, asked="", at=THURSDAY, tagged=()):
    """A value that is only a guess is marked with a question mark."""
    slots = (known or {}) | {f"register_{name}": 1 for name in known or {}}
    mentions = read_frame(message, Situation(at, STATIONS, slots, asked), tagged)
    return {mention.name: mention.value + "?" * (mention.confidence < 1) for mention in mentions}


@pytest.mark.parametrize(
    ("message", "day"),
    [
        ("明天", "2026-01-02"),
        ("大後天", "2026-01-04"),
        ("三天後", "2026-01-04"),
        ("100天後", "2026-04-11"),
        ("120天後", "2026-05-01"),
        ("一百二十天後", "2026-05-01"),
        ("兩個禮拜後", "2026-01-15"),
        ("上個月3號", "2025-12-03"),
        ("上上週五", "2025-12-19"),
        ("5號車票", "2026-01-05"),
        ("2號置物櫃", "2026-01-02?"),
        ("明天不行，後天", "2026-01-03"),
        ("週三", "2026-01-07"),
        ("這禮拜天", "2026-01-04"),
        ("下週五", "2026-01-09"),
        ("下下星期一", "2026-01-12"),
        ("一月二十三日", "2026-01-23"),
        ("１／２", "2026-01-02"),
        ("1/9 週五", "2026-01-09"),
        ("2026-01-02", "2026-01-02"),
        ("115年1月2日", "2026-01-02"),
        ("5號", "2026-01-05"),
        ("下個月3號", "2026-02-03"),
        ("明年3月1日", "2027-03-01"),
        ("元旦", "2026-01-01"),
    ],
)
def test_dates(message, day):
    assert frame(message) == {"departure_date": day}


def test_a_date_just_past_is_next_years():
    assert frame("1/2", at=datetime(2025, 12, 30, tzinfo=TAIPEI)) == {"departure_date": "2026-01-02"}


@pytest.mark.parametrize(
    ("message", "name", "window"),
    [
        ("晚上", "departure", "18:00-28:00"),
        ("晚上八點半", "departure", "20:30-"),
        ("下午兩點十五分以後", "departure", "14:15-"),
        ("中午十二點左右", "departure", "11:30-12:30"),
        ("中午一點", "departure", "13:00-"),
        ("三點", "departure", "15:00-"),
        ("7:05 pm", "departure", "19:05-"),
        ("晚上七點到九點", "departure", "19:00-21:00"),
        *[(f"八點{rest}", "departure", "08:00-") for rest in ("兩位", "2人", "十二人", "兩大一小", "一起出發")],
        *[(f"八點{rest}", "departure", "08:05-") for rest in ("五分", "零五", "05")],
        *[(f"八點{rest}", "departure", "08:20-") for rest in ("二十", "二十兩位", "20一個人")],
        *[(short, "departure", "07:55-") for short in ("八點差五分", "差五分八點", "8點差5分鐘", "早上差5分8點")],
        ("晚上八點差一刻", "departure", "19:45-"),
        ("下午一點差十分", "departure", "12:50-"),
        ("八點過五分", "departure", "08:05-"),
        ("八點二十五分後", "departure", "08:25-"),
        *[(late, "departure", "20:00-") for late in ("8pm", "8 PM", "8 p.m.", "pm8:00", "20.00")],
        ("12am", "departure", "00:00-"),
        ("7-9pm", "departure", "19:00-21:00"),
        ("11-1pm", "departure", "11:00-13:00"),
        ("9am到2pm", "departure", "09:00-14:00"),
        ("1800", "departure", "18:00-?"),
        ("晚上0730", "departure", "19:30-?"),
        ("晚上十點前回到", "arrival", "-22:00"),
        ("8點一刻", "departure", "08:15-"),
        ("八點三刻", "departure", "08:45-"),
        ("晚上7到9點", "departure", "19:00-21:00"),
        ("下午3-5點", "departure", "15:00-17:00"),
        ("早上9到下午2點", "departure", "09:00-14:00"),
        ("晚上七八點", "departure", "19:00-20:00"),
        ("差不多一點", "departure", "13:00-"),
        ("最晚九點出發", "departure", "-09:00"),
        ("最晚一點到", "arrival", "-13:00"),
        ("十點一定要到", "arrival", "-10:00"),
        ("八點以前出發", "departure", "-08:00"),
        ("十點到", "arrival", "-10:00"),
        ("中午前要到", "arrival", "-12:00"),
        ("晚上十二點前抵達", "arrival", "-24:00"),
        ("凌晨一點前到", "arrival", "-01:00"),
    ],
)
def test_hours(message, name, window):
    times = {key: value for key, value in frame(message).items() if key not in ("party", "ticket_class")}
    assert times == {f"{name}_hour": window}


@pytest.mark.parametrize(
    ("message", "day", "hour"),
    [
        ("兩小時後", "01", "12:00"),
        ("今天2個小時以後", "01", "12:00"),
        ("半個鐘頭後", "01", "10:30"),
        ("一個半小時之後", "01", "11:30"),
        ("1.5小時後", "01", "11:30"),
        ("一小時二十分鐘後", "01", "11:20"),
        ("再過45分鐘", "01", "10:45"),
        ("100分鐘後", "01", "11:40"),
        ("二十小時後", "02", "06:00"),
    ],
)
def test_a_time_from_now(message, day, hour):
    assert frame(message) == {"departure_date": f"2026-01-{day}", "departure_hour": f"{hour}-"}


@pytest.mark.parametrize(
    ("message", "expected"),
    [
        ("明天晚上從台北到左營", TRIP),
        ("明晚臺北→高雄", TRIP),
        ("去高雄，明天晚上，台北上車", TRIP),
        ("板橋 台南", {"origin": "板橋", "destination": "台南"}),
        ("週五十點", {"departure_date": "2026-01-02", "departure_hour": "10:00-"}),
        ("今天八點", {"departure_date": "2026-01-01", "departure_hour": "20:00-"}),
        ("明天十點前到台中", {"arrival_date": "2026-01-02", "arrival_hour": "-10:00", "destination": "台中"}),
        ("三點到台中", {"arrival_hour": "-15:00?", "destination": "台中"}),
        ("台中", {"destination": "台中?"}),
        ("台北到花蓮", {"origin": "台北", "uncovered": "station"}),
        ("台北到瑞穗多少錢", {"origin": "台北", "uncovered": "station"}),
        ("從玉里到台北", {"destination": "台北", "uncovered": "station"}),
        ("到彰化", {"uncovered": "station"}),
        ("2月30日", {"uncovered": "time"}),
        ("0001-01-01", {"uncovered": "time"}),
        ("中秋節", {"uncovered": "time"}),
        *[(adrift, {"uncovered": "time"}) for adrift in ("晚半小時", "八點差70分")],
        ("兩小時內會到嗎", {}),
        ("0803幾點開", {"order_number": "#0803"}),
        ("25點", {"uncovered": "time"}),
        ("商務車廂的學生票", {"ticket_class": "concession"}),
        *[(vague, {"uncovered": "time"}) for vague in ("1月2到4號", "下週三四", "農曆1月2日")],
        ("週五六點", {"departure_date": "2026-01-02", "departure_hour": "06:00-"}),
        *[(other, {}) for other in ("2號出口", "3日券", "三日遊", "2號月台", "第3月台", "12號座位", "國道3號")],
        *[(other, {}) for other in ("好像可以快一點", "有一點貴", "多一點", "wıfı")],
        ("晚上不行", {"unread": "time"}),
    ],
)
def test_a_first_message(message, expected):
    assert frame(message) == expected


@pytest.mark.parametrize(
    ("message", "asked", "expected"),
    [
        ("改成台中", "", {"destination": "台中"}),
        ("台北改成板橋", "", {"origin": "板橋"}),
        ("不是台北，是南港", "", {"origin": "南港"}),
        ("不是，是南港", "origin", {"deny": "不是", "origin": "南港"}),
        ("不對，新竹", "journey", {"deny": "不对", "destination": "新竹?"}),
        ("八點呢", "", {"departure_hour": "20:00-"}),
        ("那後天八點呢", "", {"departure_date": "2026-01-03", "departure_hour": "20:00-"}),
        ("明天八點從台北到左營", "", TRIP | {"departure_hour": "08:00-"}),
        ("最晚的呢", "", {"order_number": "last"}),
        ("不是明天，是後天", "", {"departure_date": "2026-01-03"}),
        ("隔天呢", "", {"departure_date": "2026-01-03"}),
        ("晚半小時", "", {"departure_hour": "18:30-28:30"}),
        ("提早兩天", "", {"departure_date": "2025-12-31"}),
        ("晚一點", "", {"departure_hour": "19:01-"}),
        ("早一點", "", {"departure_hour": "-17:59"}),
        ("下一班", "", {"order_number": "3"}),
        ("末班車", "", {"order_number": "last", "departure_hour": "00:00-"}),
        ("車次609有停台中嗎", "", {"order_number": "#0609"}),
        ("第二班是直達車嗎", "", {"order_number": "2"}),
        ("不要站站停", "", {"train_type": "-local"}),
    ],
)
def test_a_follow_up(message, asked, expected):
    assert frame(message, TRIP | {"listed": [18 * 60, 19 * 60], "position": 2}, asked) == expected


def test_what_only_the_crf_finds_is_not_passed_over():
    assert frame("改成池上", TRIP, tagged=[Mention("station", "池上", 2, 4, 0.9)]) == {"uncovered": "station"}


def test_talk_of_something_else_leaves_the_journey_alone():
    mentions = [Mention("destination", "台北", 0, 2)]
    assert settle_intent({"out_of_scope": 0.9, "inform": 0.1}, mentions) == ("out_of_scope", 0.9, [])


def test_the_clock_is_taipeis(monkeypatch):
    monkeypatch.setenv("RAILWAY_NOW", "2026-01-01T17:00:00Z")
    assert f"{now():%d %H:%M}" == "02 01:00"
    monkeypatch.setenv("RAILWAY_NOW", "tomorrow")
    with pytest.raises(AdjutantError, match="RAILWAY_NOW"):
        now()
