import json
import shutil
from datetime import datetime

import pytest
from railway.acts import perform
from railway.answers import answer
from railway.clock import TAIPEI
from railway.journey import Journey
from railway.sources import SAMPLE, read_network

from adjutant.errors import AdjutantError

FRIDAY = datetime(2026, 1, 2, 10, 0, tzinfo=TAIPEI)


def ask(question, folder=SAMPLE, **values):
    journey = Journey(**{"origin": "台北", "destination": "左營"} | values)
    return answer(question, read_network(folder), journey, FRIDAY).reply


@pytest.mark.parametrize(
    "values",
    [
        {"departure_date": "2026-01-05", "order_number": "last"},
        {"departure_date": "2026-01-05", "departure_hour": "22:00-", "arrival_hour": "-02:00"},
        {"arrival_date": "2026-01-06", "arrival_hour": "-02:00", "order_number": "last"},
    ],
)
def test_a_train_that_arrives_after_midnight(values):
    text = ask("timetable", **values).text
    assert "2026/1/5" in text and "9021次 23:00→隔日00:55" in text
    assert "1 小時 55 分" in ask("trip_time", **values).text


def test_it_does_not_meet_a_deadline_of_the_same_evening():
    assert "9021" not in ask("timetable", departure_date="2026-01-05", arrival_hour="-24:00").text


def test_boarding_it_after_midnight():
    text = ask("timetable", origin="台南", departure_date="2026-01-06", departure_hour="00:00-04:00").text
    assert "共 1 班" in text and "9021" in text


def test_trains_that_have_left_today_are_not_offered():
    assert "1. 9007次 11:00" in ask("timetable", departure_date="2026-01-02").text


def test_a_weekday_train_does_not_run_on_saturday():
    assert "9001" in ask("timetable", departure_date="2026-01-05").text
    assert "9001" not in ask("timetable", departure_date="2026-01-03").text


@pytest.mark.parametrize("question", ["timetable", "fare", "trip_time", "train_type", "services"])
def test_every_answer_from_the_sample_says_that_it_is_invented(question, monkeypatch):
    monkeypatch.delenv("RAILWAY_DATA", raising=False)
    values = {"origin": "台北", "destination": "左營", "departure_date": "2026-01-05"}
    reply = perform(f"action_answer_{question}", values | {f"register_{name}": 1 for name in values}, {}).reply
    assert reply.kind == "answer" and "虛構" in reply.text


@pytest.mark.parametrize(
    ("question", "values"),
    [
        ("timetable", {"departure_date": "2024-01-01"}),
        ("timetable", {"departure_date": "2026-01-05", "order_number": "30"}),
        ("timetable", {"departure_date": "2026-01-05", "order_number": "0"}),
        ("trip_time", {"departure_date": "2026-01-05", "order_number": "#0609"}),
        ("fare", {"ticket_class": "unreserved"}),
        ("services", {"service": "寵物"}),
    ],
)
def test_what_the_data_does_not_cover_is_declined(question, values):
    assert ask(question, **values).kind == "no_answer"


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(SAMPLE, tmp_path / "data")


def test_files_as_windows_saves_them(folder):
    for path in folder.iterdir():
        path.write_bytes(path.read_text("utf-8").replace("\n", "\r\n").encode("utf-8-sig"))
    assert read_network(folder) == read_network(SAMPLE)


@pytest.mark.parametrize(
    ("name", "content", "named"),
    [
        ("stations.json", None, "stations"),
        ("timetable.json", b"[]", "no trains"),
        ("timetable.json", b'{"message": "rate limit"}', "timetable.json"),
        ("fares.csv", "車站,台北\n台北,-".encode("big5"), "UTF-8"),
        ("fares.csv", "車站,台北,板橋\n板橋,免費,-".encode(), "免費"),
    ],
)
def test_a_faulty_file_is_named(folder, name, content, named):
    (folder / name).write_bytes(content) if content else (folder / name).unlink()
    with pytest.raises(AdjutantError, match=named):
        read_network(folder)


def test_daily_and_regular_timetables_do_not_mix(folder):
    stops = json.loads((folder / "timetable.json").read_bytes())[0]["GeneralTimetable"]["StopTimes"]
    daily = [{"TrainDate": "2026-01-02", "DailyTrainInfo": {"TrainNo": "9001"}, "StopTimes": stops}]
    (folder / "timetable_2026-01-02.json").write_text(json.dumps(daily))
    with pytest.raises(AdjutantError, match="Keep one kind"):
        read_network(folder)
