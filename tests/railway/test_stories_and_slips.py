"""Hours that belong to something else, and messages that mend the one before, from Thursday 2026-01-01 at 10:00."""

import pytest

from tests.railway.desk import talk

pytestmark = pytest.mark.usefixtures("thursday")


@pytest.mark.parametrize(
    ("messages", "heading"),
    [
        ("明天早上十一點的飛機，十點前要到板橋，從台中出發", "台中到板橋，10:00 以前抵達"),
        ("明天晚上十一點的班機，九點前要到板橋，從台中出發", "台中到板橋，21:00 以前抵達"),
        ("明天台中到板橋，八點的車，要趕十一點的飛機", "台中到板橋，08:00 以後出發"),
        ("明天六點下班，七點以後的車，台北到台中", "台北到台中，19:00 以後出發"),
        ("明天晚上七點要在台中開會，五點從台北出發", "台北到台中，17:00 以後出發，19:00 以前抵達"),
        ("明天下午兩點要在台中開會，七點從台北出發", "台北到台中，07:00 以後出發，14:00 以前抵達"),
        ("明天八點台北到台中搭高鐵", "台北到台中，08:00 以後出發"),
        ("明天八點先到板橋搭高鐵去台中|不是|八點出發", "板橋到台中，08:00 以後出發"),
        ("明天早上八點台北到台中|打錯了，是晚上", "台北到台中，20:00 以後出發"),
        ("明天晚上八點台北到台中|不是晚上是早上", "台北到台中，08:00 以後出發"),
        ("明天早上八點台北到台中|改晚上", "台北到台中，18:00 以後出發"),
        ("明天早上八點台北到台中|打錯了，是下午", "台北到台中，12:00 至 18:00 出發"),
        ("明天早上八點台北到台中|方向反了", "台中到台北，08:00 以後出發"),
        ("明天早上八點台北到台中|說錯了，台中到台北", "台中到台北，08:00 以後出發"),
        ("明天早上八點台北到台中|八點來不及，九點半好了", "台北到台中，09:30 以後出發"),
    ],
)
def test_what_is_listed(messages, heading):
    assert talk(messages).text.startswith(f"2026/1/2（五）{heading}，共")


@pytest.mark.parametrize(("complaint", "request_"), [("一點太早了", "晚一點"), ("有點晚", "早一點")])
def test_a_complaint_about_the_hour_turns_the_page(complaint, request_):
    opening = "明天下午一點台北到台中|"
    assert talk(opening + complaint).text == talk(opening + request_).text != talk(opening[:-1]).text


@pytest.mark.parametrize("message", ["明天下午三點的飛機，台中到板橋", "明天九點出發七點前到，台北到台中"])
def test_no_trains_are_listed_for_an_hour_in_doubt(message):
    assert talk(message).kind != "answer"
