from datetime import datetime

import pytest
from pydantic import ValidationError

from adjutant.dialogue.office.contact import Contact
from adjutant.dialogue.wording import Wording
from adjutant.office.details import Office
from adjutant.office.hours import Hours
from tests.office.examples import HOURS, OFFICE
from tests.support import ROOT

CONTACT = Contact(Wording(ROOT / "data"))
# The 4th of January 2027 is a Monday.
WITH_HOLIDAY = Hours(**HOURS, closed=["2027-01-06"])


def taipei(day_and_time):
    return datetime.fromisoformat(f"2027-01-{day_and_time}+08:00")


@pytest.mark.parametrize(
    ("left", "days", "due"),
    [
        ("04 09:00", 0, "04 17:00"),
        ("04 16:30", 0, "05 17:00"),
        ("04 09:00", 1, "05 17:00"),
        ("04 09:00", 2, "07 17:00"),
        ("08 20:00", 1, "11 17:00"),
        ("09 10:00", 0, "11 17:00"),
        ("09 10:00", 1, "11 17:00"),
    ],
)
def test_when_a_reply_is_due(left, days, due):
    assert WITH_HOLIDAY.due(taipei(left), days) == taipei(due)


@pytest.mark.parametrize(
    ("now", "opens"),
    [("04 09:00", "04 09:00"), ("04 12:00", "04 13:30"), ("05 17:00", "07 08:00"), ("09 09:00", "11 08:00")],
)
def test_when_the_office_is_next_open(now, opens):
    assert WITH_HOLIDAY.next_open(taipei(now)) == taipei(opens)


def test_the_day_is_the_offices_and_another_zone_is_named():
    hours = Hours(**HOURS, time_zone="America/New_York")
    assert CONTACT.moment(hours.due(taipei("05 02:00"), 0), hours) == "1 月 4 日（週一）17:00（America/New_York 時間）"


@pytest.mark.parametrize(
    ("periods", "words"),
    [
        ([([0, 1, 2, 3, 4], "08:00", "17:00"), ([5], "08:00", "12:00")], "週一至週五 08:00–17:00；週六 08:00–12:00"),
        ([([0, 1, 3, 4, 5], "09:00", "12:00")], "週一、週二、週四至週六 09:00–12:00"),
        ([(range(7), "08:00", "13:00"), (range(7), "12:00", "21:00")], "每天 08:00–21:00"),
    ],
)
def test_hours_in_words(periods, words):
    hours = {"periods": [{"days": list(days), "opens": opens, "closes": closes} for days, opens, closes in periods]}
    assert CONTACT.details(Office(hours=hours), taipei("04 10:00")) == f"服務時間：{words}"


def test_outside_hours_the_details_say_when_the_office_opens():
    assert CONTACT.details(Office(**OFFICE), taipei("09 10:00")).splitlines() == [
        "承辦單位：雲杉服務中心",
        "電話：02-2345-6789 分機 12",
        "服務時間：週一至週五 08:00–12:00、13:30–17:00",
        "現在不是服務時間，下次服務時間是 1 月 11 日（週一）08:00 起。",
    ]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"hours": {}}, "name and hours first"),
        ({"name": " "}, "name and hours first"),
        ({"url": "javascript:alert(1)"}, "url"),
        ({"hours": HOURS | {"time_zone": "Taiwan/Hualien"}}, "not a time zone"),
        ({"hours": {"periods": [{"days": [], "opens": "08:00", "closes": "09:00"}]}}, "needs days"),
        ({"hours": {"periods": [{"days": [0], "opens": "22:00", "closes": "06:00"}]}}, "two periods"),
    ],
)
def test_details_that_cannot_be_used_are_refused(change, cause):
    with pytest.raises(ValidationError, match=cause):
        Office(**OFFICE | change)
