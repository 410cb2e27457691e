"""Travellers' conversations through a running Rasa, checked against the operator's files by a reading of our own."""

import csv
import json
import re
import uuid
from pathlib import Path

import pytest
import requests
from railway.wording import say

from adjutant.datafiles import read_yaml
from tests.running import Server
from tests.support import ROOT

CONVERSATIONS = read_yaml(Path(__file__).with_name("conversations.yml"))
LEG = re.compile(r"(\d+)次 (\d\d:\d\d)→(\d\d:\d\d)")


@pytest.fixture(scope="module")
def data(outside):
    return outside / "thsr"


@pytest.fixture(scope="module")
def railway(tmp_path_factory, data):
    env = {"RAILWAY_DATA": str(data), "RAILWAY_NOW": "2026-01-01T10:00"}
    with Server(tmp_path_factory.mktemp("railway") / "home", ROOT / "examples" / "railway", env) as server:
        yield server


def trains(data, expected):
    """Each as its number, departure and arrival, and then the stations between."""
    found = []
    if outbound := expected.get("after_arrival_of"):
        expected = expected | {"after": trains(data, outbound)[0][0][2]}
    for train in json.loads((data / "thsr_timetable_2026-01-02.json").read_bytes()):
        stops = train["StopTimes"]
        names = [stop["StationName"]["Zh_tw"] for stop in stops]
        first, last = (names.index(name) if name in names else None for name in expected["trains"])
        if first is not None and last is not None and first < last and len(stops) <= expected.get("most_stops", 99):
            times = stops[first]["DepartureTime"], stops[last]["ArrivalTime"]
            if expected.get("after", "") <= times[0] <= expected.get("before", "24") and times[1] <= expected.get(
                "by", "24"
            ):
                found.append(((train["DailyTrainInfo"]["TrainNo"], *times), names[first + 1 : last]))
    return sorted(found, key=lambda train: train[0][1:])


def minutes(leg):
    return sum(sign * (int(time[:2]) * 60 + int(time[3:])) for sign, time in zip((-1, 1), leg[1:], strict=True))


def stated_minutes(text, label):
    hours, rest = re.search(rf"{label} (?:(\d+) 小時 )?(\d+) 分", text).groups("0")
    return int(hours) * 60 + int(rest)


def fare(data, origin, destination, ticket_class):
    stations = [station["StationName"]["Zh_tw"] for station in json.loads((data / "thsr_stations.json").read_bytes())]
    table = list(csv.reader((data / "tickets.csv").read_text().splitlines()))
    row, column = sorted(map(stations.index, (origin, destination)), reverse=ticket_class == "standard")
    return int(re.sub(r"\D", "", table[row + 1][column + 1]))


def check(reply, expected, data):
    text = reply["text"]
    if "fare" in expected:
        origin, destination, ticket_class = expected["fare"]
        name = {"standard": "標準車廂", "business": "商務車廂"}[ticket_class]
        assert f"{origin}到{destination}，單程全票：{name} {fare(data, *expected['fare']):,} 元" in text
    elif "trains" in expected:
        assert "2026/1/2（五）{}到{}".format(*expected["trains"]) in text
        found = trains(data, expected)
        if "fastest" in expected:
            assert stated_minutes(text, "最快") == min(minutes(leg) for leg, _ in found)
        elif "train" in expected:
            leg, between = found[expected["train"] - (expected["train"] > 0)]
            assert LEG.findall(text) == [leg]
            assert "duration" not in expected or stated_minutes(text, "行車時間") == minutes(leg)
            assert "stops" not in expected or f"中途停靠{'、'.join(between)}。" in text
        else:
            assert LEG.findall(text) == [leg for leg, _ in (found[-5:] if "by" in expected else found[:5])]
    else:
        assert expected.get("asks", expected.get("declines", "")) in text
    kind = "clarify" if "asks" in expected else "no_answer" if "declines" in expected else "answer"
    assert reply["kind"] == expected.get("kind", kind)


@pytest.mark.parametrize("name", CONVERSATIONS)
def test_conversation(railway, data, name):
    sender = uuid.uuid4().hex
    for message, expected in CONVERSATIONS[name]:
        reply = railway.say(message, sender)
        print(message, reply["text"], sep="\n")
        check(reply, expected, data)


def test_a_doubtfully_heard_station_is_confirmed(railway, data):
    heard = {"asr_confidence": 0.95, "asr_words": [{"text": "台南", "confidence": 0.4}]}
    check(railway.say("台北到台南多少錢", "spoken", heard), {"asks": "到台南"}, data)
    check(railway.say("不是", "spoken"), {"asks": "到哪一站"}, data)
    check(railway.say("台中", "spoken"), {"fare": ["台北", "台中", "standard"]}, data)


def test_a_recognisers_text_is_mended_and_its_confidences_stay_with_their_words(railway, data):
    def spoken(text, doubtful):
        words = [{"text": character, "confidence": 0.3 if character in doubtful else 0.9} for character in text]
        return railway.say(text, "dictating", {"asr_confidence": 0.3 if text == "對" else 0.85, "asr_words": words})

    route = {"trains": ["台北", "左營"], "after": "20:30"}
    check(spoken("呃 那個 明天 8.30 pm 從 版橋 不對 是 臺北 到 左贏", "呃那個版"), route, data)
    check(spoken("嗯,那,改到加一", "加"), {"asks": "到嘉義"}, data)
    check(spoken("對", "對"), route | {"trains": ["台北", "嘉義"]}, data)


def test_a_return_fare_for_a_party(railway, data):
    total = 2 * 3 * fare(data, "台北", "台南", "standard")
    assert f"{total:,} 元" in railway.talk("台北到台南來回票多少錢", "三個人呢")[-1]["text"]


def test_the_site_changes_the_act(railway, data):
    question, right = "台北到台南多少錢", {"fare": ["台北", "台南", "standard"]}
    check(railway.say(question, metadata={"site": "office"}), right, data)
    check(railway.say(question, metadata={"site": "unheard of"}), right, data)
    check(railway.say(question, "on a platform", {"site": "platform"}), {"asks": "從台北出發，到台南"}, data)
    check(railway.say("對", "on a platform"), right, data)


def test_the_journey_outlasts_the_trackers_five_turns(railway, data):
    replies = railway.talk("明天從台北到台中", *["你好"] * 7, "多少錢")
    check(replies[-1], {"fare": ["台北", "台中", "standard"]}, data)


def test_what_a_reply_left_standing_outlasts_the_question_that_it_answered(railway, data):
    replies = railway.talk("明天到台中的末班車", "台北", *["你好"] * 5, "要多久")
    check(replies[-1], {"trains": ["台北", "台中"], "train": -1}, data)


def test_both_legs_outlast_the_trackers_five_turns(railway, data):
    replies = railway.talk("明天早上九點台北到台中，晚上八點回來", *["你好"] * 6, "回程呢")
    assert "去程：2026/1/2（五）台北到台中，09:00" in replies[0]["text"]
    check(replies[-1], {"trains": ["台中", "台北"], "after": "20:00"}, data)


def test_web_chat_is_given_the_railways_own_line_on_privacy(railway):
    assert requests.post(f"{railway.url}/chat/session", timeout=120).json()["privacy"] == say("privacy")


def test_every_button_is_understood(railway):
    opening = "明天晚上從台北到左營"
    follow_ups, examples = railway.say(opening)["options"], railway.say("你好")["options"]
    assert (len(follow_ups), len(examples)) == (4, 4)
    for option in follow_ups:
        assert railway.talk(opening, option["payload"])[1]["kind"] == "answer", option
    for option in examples:
        assert railway.say(option["payload"])["kind"] == "answer", option
