import pytest

from adjutant.server.masking import mask, storable, storable_json

PERSONAL = [
    "A123456789", "a223456789", "Ａ１２３４５６７８９", "A 123 456 789", "A800000014", "AC01234567",
    "0912345678", "0912-345-678", "0912 345 678", "０９１２－３４５６７８", "+886912345678", "+886 912 345 678",
    "886-0912-345678", "零九一二三四五六七八", "(02)2345-6789", "（02）23456789", "02-2345-6789", "037-123456",
    "049-2345678", "+886-2-2345-6789",
]  # fmt: skip


@pytest.mark.parametrize("number", PERSONAL)
def test_a_personal_number_is_masked_in_place(number):
    assert mask(f"我的是{number}，請回覆") == f"我的是{'*' * len(number)}，請回覆"


def test_a_local_number_is_masked_after_a_word_for_phone():
    assert mask("電話是2345-6789") == "電話是*********"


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
