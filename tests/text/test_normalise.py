import itertools
import sys

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from adjutant.text.normalise import fold, fold_aligned, normalise, normalise_aligned
from adjutant.text.numerals import NUMERAL, arabic
from adjutant.text.patterns import folded_pattern
from adjutant.text.terms import spell, terms

seeded = settings(derandomize=True, deadline=None, max_examples=300, database=None)
TRICKY = "零〇一二兩三十百千萬億廿0123456789,.１２臺台裏㈠㎏ﬁİß🙏\u200b\ufe0f 　\n條之"
texts = st.text(st.sampled_from(TRICKY) | st.characters(), max_size=60)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("军官婚假几天", "軍官婚假幾天"),
        ("台灣", "臺灣"),
        ("哪裏", "哪裡"),
        ("撫恤", "撫卹"),
        ("Ｔ９１步槍", "t91步槍"),
        ("第十六條之一", "第16條之１"),
        ("⼯兵", "工兵"),
        ("七千九百五十元", "7,950元"),
        ("婚\u200b假", "婚假"),
    ],
)
def test_two_spellings_normalise_alike(one, other):
    assert normalise(one) == normalise(other)


@pytest.mark.parametrize(("one", "other"), [("緩徵", "緩召"), ("十四日", "四十日"), ("1.5", "15")])
def test_different_words_stay_different(one, other):
    assert spell(one) != spell(other)


@pytest.mark.parametrize(
    ("numeral", "digits"),
    [
        *[("十", "10"), ("十四", "14"), ("一百十三", "113"), ("一一三", "113"), ("一百零五", "105"), ("廿五", "25")],
        *[("兩萬五", "25000"), ("1.5萬", "15000"), ("一萬二千五百", "12500"), ("一億二千萬", "120000000")],
        ("萬一", "萬一"),
    ],
)
def test_numerals(numeral, digits):
    assert arabic(numeral) == digits


def in_chinese(number):
    """Written apart from the code under test, and the other way round."""
    words, gap = "", False
    for place, digit in reversed(list(enumerate(map(int, reversed(str(number)))))):
        if digit:
            words += "零" * gap + "零一二三四五六七八九"[digit] + ["", "十", "百", "千"][place % 4]
        gap = not digit
        words += "萬" if place == 4 else ""
    return words


@seeded
@given(st.integers(1, 99_999_999))
def test_any_number_written_in_chinese_reads_back(number):
    assert normalise(in_chinese(number)) == str(number)


@seeded
@given(texts)
def test_offsets_stay_in_order_and_lose_nothing(text):
    for aligned, plain in ((fold_aligned(text), fold(text)), (normalise_aligned(text), normalise(text))):
        assert aligned.text == plain
        assert len(aligned.starts) == len(aligned.ends) == len(plain)
        assert list(aligned.starts) == sorted(aligned.starts)
        covered = {i for start, end in zip(aligned.starts, aligned.ends, strict=True) for i in range(start, end)}
        assert covered >= {i for i, character in enumerate(text) if fold(character)}
        assert covered <= set(range(len(text)))


@settings(seeded, max_examples=50)
@given(texts)
@example("九")
@example("十四日")
@example("㎏\u200b1,")
def test_work_grows_linearly(piece):
    def calls(text):
        normalise_aligned(text)  # so that both lengths find the caches full
        made = itertools.count()
        sys.setprofile(lambda *_: next(made))
        try:
            normalise(text)
            normalise_aligned(text)
        finally:
            sys.setprofile(None)
        return next(made)

    assert calls(piece * 200) < 4.5 * calls(piece * 50)


def test_a_span_maps_back_across_changes_of_length():
    text = "㎏🙏給假一百十三日"
    aligned = normalise_aligned(text)
    start = aligned.text.index("113")
    assert text[slice(*aligned.span(start, start + 4))] == "一百十三日"


@pytest.mark.parametrize("piece", ["9", "九", "萬", "1,", "1萬", "1."])
def test_an_endless_numeral_is_read_in_bounded_pieces(piece):
    assert max(len(match[0]) for match in NUMERAL.finditer(piece * 20_000)) < 120


@seeded
@given(texts)
def test_every_term_is_found_in_the_spelt_text(text):
    assert all(term in spell(text) for term in terms(text))


def test_terms_pass_over_spaces_and_emoji_and_keep_numbers_whole():
    for one, other in itertools.combinations(["軍官婚假", "軍官　婚假", "軍官🙏婚假"], 2):
        assert terms(one) == terms(other)
    assert terms("假十四日，好") == ["假", "<14>", "日", "假<14>", "<14>日", "好"]
    assert terms("一")[0] not in spell("十四日")


def test_a_pattern_keeps_its_escapes():
    assert folded_pattern(r"\W第\d條（").fullmatch(fold("，第3條（"))
