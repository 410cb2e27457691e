import pytest

from adjutant.server.gate.masking import mask, storable, storable_json

PERSONAL = [
    "A123456789", "a223456789", "Ａ１２３４５６７８９", "A 123 456 789", "A800000014", "AC01234567",
    "0912345678", "0912-345-678", "0912 345 678", "０９１２－３４５６７８", "+886912345678", "+886 912 345 678",
    "886-0912-345678", "零九一二三四五六七八", "(02)2345-6789", "（02）23456789", "02-2345-6789", "037-123456",
    "049-2345678", "+886-2-2345-6789", "0912/345/678", "02/2345/6789", "09 10 12 34 56",
]  # fmt: skip


@pytest.mark.parametrize("number", PERSONAL)
def test_a_personal_number_is_masked_in_place(number):
    assert mask(f"我的是{number}，請回覆") == f"我的是{'*' * len(number)}，請回覆"


@pytest.mark.parametrize(
    ("text", "masked"),
    [
        ("電話是2345-6789", "電話是*********"),
        ("電話 23456789 3點後", "電話 ******** 3點後"),
        ("電話 886 2 2345 6789", "電話 ***************"),
        ("114.05.01 0912345678", "114.05.01 **********"),
    ],
)
def test_a_number_is_told_from_what_stands_beside_it(text, masked):
    assert mask(text) == masked


def test_two_numbers_side_by_side_are_both_masked():
    assert set(mask("A123456789 0912345678 0223456789")) == {"*", " "}


@pytest.mark.parametrize(
    "text",
    [
        "兵役法第16條之1",
        "2024-10-11 到 2025-01-02",
        "1130701入伍",
        "撫卹金12000000元",
        "0800-1700可以會客嗎",
        "T65K2步槍",
        "役期114.05.01-114.06.30可以折抵嗎",
        "2025-03-01 2025-06-30",
        "99.05.01-100.06.30",
        "114/05/01-114/06/30",
        "09/01-09/30 14天",
        "電話是2025-03-01打的",
        "2026-02-03 08:30 的車",
        "#09123456",
        "#a1234567",
        "一二三四五六七八九十",
    ],
)
def test_other_numbers_stay(text):
    assert mask(text) == text


def test_what_a_database_refuses_is_dropped_before_masking():
    assert storable("0912\x00345678\ud800") == "*" * 10


def test_metadata_is_masked_at_every_depth():
    given = {"words": [{"word": "0912345678", "confidence": 0.4}], "A123456789": None}
    assert storable_json(given) == {"words": [{"word": "*" * 10, "confidence": 0.4}], "*" * 10: None}


def test_a_phone_number_is_masked_as_an_integer_too():
    assert storable_json([912345678, 886912345678, 886223456789]) == ["*" * 9, "*" * 12, "*" * 12]
    others = [20250301, 1767225600, 3, True]
    assert storable_json(others) == others
