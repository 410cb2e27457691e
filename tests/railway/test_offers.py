"""Whatever is offered is sent, and read by the real CRF and SVM, with each kind of data and at awkward hours."""

import copy
import json
import re
import shutil

import pytest
from railway.sources import SAMPLE
from railway.wording import PROJECT

from adjutant.settings import Settings
from adjutant.understanding.model import load_understanding
from tests.railway.desk import Desk
from tests.running import share_models

CONVERSATIONS = [
    "你好",
    "我要訂票",
    "重新查詢",
    "台北到左營",
    "2026年1月2日晚上台北到左營|不對",
    "2026年1月2日台北到左營|深夜呢|那回程呢|回程早上六點前",
    "2030年1月1日台北到左營",
    "現在台北到左營",
    "台北到左營多少錢",
    "2026年1月2日下班後台北到左營",
]


@pytest.fixture(scope="module")
def understanding(tmp_path_factory):
    home = tmp_path_factory.mktemp("offers")
    share_models(home)
    return load_understanding(Settings(home=home, project=PROJECT))


def one_day(folder):
    """The sample's trains as a daily timetable, with no fares or services, and without two of its stations."""
    stations = (SAMPLE / "stations.json").read_text("utf-8").replace("台中", "雲林").replace("板橋", "桃園")
    (folder / "stations.json").write_text(stations, "utf-8")
    trains = [train["GeneralTimetable"] for train in json.loads((SAMPLE / "timetable.json").read_bytes())]
    daily = [{"TrainDate": "2026-01-02", "DailyTrainInfo": it["GeneralTrainInfo"]} | it for it in trains]
    (folder / "timetable.json").write_text(json.dumps(daily))
    return folder


@pytest.fixture
def data(request, tmp_path):
    if request.param == "real":
        return request.getfixturevalue("outside") / "thsr"
    return one_day(tmp_path) if request.param == "bare" else shutil.copytree(SAMPLE, tmp_path / "sample")


def offered(reply):
    examples = re.findall("(?:請說|例如|這樣問：|」或)「(.+?)(?=」)", reply.text)
    return dict.fromkeys([*(option.payload for option in reply.options), *examples])


def followed(desk, message):
    """The reply, once anything further that is asked for has been given."""
    desk = copy.copy(desk)
    reply = desk.say(message)
    for asked, value in (("從哪一站", "台北"), ("到哪一站", "左營"), ("哪一天", None)):
        if reply.kind == "clarify" and asked in reply.text:
            reply = desk.say(value or reply.options[0].payload)
    return reply


@pytest.mark.parametrize(
    ("data", "now"),
    [
        ("sample", "2026-01-01T10:00"),
        ("sample", "2026-01-02T23:50"),
        ("bare", "2025-12-20T10:00"),
        ("bare", "2026-01-02T23:50"),
        ("real", "2026-01-02T21:40"),
        ("real", "2027-03-01T10:00"),
    ],
    indirect=["data"],
)
def test_whatever_is_offered_is_answered(data, now, understanding, monkeypatch):
    monkeypatch.setenv("RAILWAY_DATA", str(data))
    monkeypatch.setenv("RAILWAY_NOW", now)
    sent = []
    for conversation in CONVERSATIONS:
        desk = Desk(understanding=understanding)
        for message in conversation.split("|"):
            for offer in offered(desk.say(message)).keys() - {"重新查詢", "對", "不是"}:
                sent.append(offer)
                reply = followed(desk, offer)
                assert reply.kind == "answer", (conversation, message, offer, reply.text)
    assert sent


def test_it_claims_only_what_the_data_has(tmp_path, understanding, monkeypatch):
    monkeypatch.setenv("RAILWAY_DATA", str(one_day(tmp_path)))
    monkeypatch.setenv("RAILWAY_NOW", "2027-03-01T10:00")
    reply = Desk(understanding=understanding).say("你好")
    assert reply.text == "您好，我可以查高鐵的時刻、行車時間和車種。目前只有 2026/1/2（五）的時刻表。"
    assert reply.options[0].payload == "2026年1月2日晚上從台北到左營"
