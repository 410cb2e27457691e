"""From Whisper's guesses to the text shown: script, the project's words, choosing, and confidences."""

import math

import pytest

from adjutant.dialogue.manager.hearing import heard_in
from adjutant.server.gate.masking import mask
from adjutant.settings import Settings
from adjutant.speech.choosing import ranked
from adjutant.speech.confidence import character_confidences, heard_of
from adjutant.speech.own_words import Favoured, OwnWords
from adjutant.speech.script import as_in_taiwan
from adjutant.speech.whisper import Guess
from tests.recordings import clips
from tests.search.stocking import LONG, stock
from tests.support import ROOT


@pytest.fixture(scope="module")
def plain():
    return Favoured([], [])


@pytest.fixture(scope="module")
def military(tmp_path_factory):
    return OwnWords(Settings(home=tmp_path_factory.mktemp("home"), project=ROOT)).current()


@pytest.fixture(scope="module")
def railway(tmp_path_factory):
    return OwnWords(Settings(home=tmp_path_factory.mktemp("home"), project=ROOT / "examples" / "railway")).current()


def mended(favoured, text, probability=0.5):
    return favoured.mend(text, [probability] * len(text))


def guess(text, probability):
    return Guess(text, tuple(map(ord, text)), math.log(probability))


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("军官婚假几天?", "軍官婚假幾天？"),
        ("从台北到云林,多少钱", "從台北到雲林，多少錢"),
        ("然后呢", "然後呢"),
        ("以后我們再说", "以後我們再說"),
        ("我想了解后备军人的权益", "我想了解後備軍人的權益"),
        ("这个软件的信息", "這個軟件的信息"),
        ("头发太长", "頭髮太長"),
        ("3.5小時,共1,500元", "3.5小時，共1,500元"),
    ],
)
def test_simplified_characters_become_taiwans(plain, written, expected):
    assert as_in_taiwan(written, plain.speller.words) == expected


@pytest.mark.parametrize(
    "text",
    [
        "台北",
        "臺北",
        "后里",
        "我要去后里",
        "我要去后里車站",
        "干擾",
        "只有",
        "范先生",
        "十公里",
        "皇后",
        "公布",
        "OK嗎",
        "這裏",
    ],
)
def test_traditional_text_is_left_as_it_is(plain, text):
    assert as_in_taiwan(text, plain.speller.words) == text


@pytest.mark.parametrize("number", ["0912,345,678", "零九一二，三四五、六七八", "A123,456,789", "0912 345 678"])
def test_a_dictated_number_can_still_be_masked(plain, number):
    text = as_in_taiwan(f"我的是{number}，謝謝", plain.speller.words)
    assert mask(text) == f"我的是{'*' * len(number)}，謝謝"


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("義男可以出國嗎", "役男可以出國嗎"),
        ("志願意可以退伍嗎", "志願役可以退伍嗎"),
        ("軍官婚價幾天？", "軍官婚假幾天？"),
    ],
)
def test_the_lexicons_words_are_mended(military, text, meant):
    assert mended(military, text, 0.3) == meant


@pytest.mark.parametrize(("text", "meant"), [("我要到左贏", "我要到左營"), ("家義到苗利", "嘉義到苗栗")])
def test_a_project_with_no_library_favours_its_lexicon(railway, text, meant):
    assert mended(railway, text, 0.6) == meant
    assert "左營" in railway.prompt


def test_everyday_sentences_are_left_alone(military, railway):
    texts = ["一般會在冬天", "你的下場是地獄", *(clip.text for clip in clips())]
    assert [text for text in texts for favoured in (military, railway) if mended(favoured, text, 0.0) != text] == []


def test_the_words_follow_the_library(settings):
    own = OwnWords(settings)
    assert mended(own.current(), "清點玄鐵酷") == "清點玄鐵酷"
    stock(
        settings,
        "第一條　玄鐵庫每日清點。\n第二條　進入玄鐵庫應登記。\n第三條　離開玄鐵庫須上鎖。\n"
        + LONG.replace("第", "第9"),
    )
    assert mended(own.current(), "清點玄鐵酷") == "清點玄鐵庫"


def test_a_real_word_wins_a_close_call_and_no_other(plain):
    def best(probability):
        return ranked([guess("去年都銷售一孔", 0.6), guess("去年都銷售一空", probability)], plain.cost)[0].guess.text

    assert (best(0.2), best(1e-5)) == ("去年都銷售一空", "去年都銷售一孔")


def station_confidence(favoured, guesses, probability):
    candidates = ranked(guesses, favoured.cost)
    written = candidates[0].guess.text
    probabilities = [0.99] * (len(written) - 1) + [probability]
    text = favoured.mend(written, probabilities)
    confidences = character_confidences(text, probabilities, candidates, favoured)
    heard = heard_of(text, confidences, favoured.speller.words(text))
    assert "".join(word.text for word in heard.words) == text and heard.confidence > 0.6
    return heard_in(text, {}, [{"entity": "station", "start": 3, "end": 5}], heard.metadata)["station"]


@pytest.mark.parametrize(
    ("guesses", "probability", "sure"),
    [
        ({"我要去台南": 0.9, "我要去台東": 0.001}, 0.98, True),
        ({"我要去台中": 0.45, "我要去台東": 0.44}, 0.45, False),
        ({"我要去左營": 0.3, "我要去左营。": 0.3, "我要去左營!": 0.3}, 0.45, True),
        ({"我要去左贏": 0.3, "我要去左迎": 0.3, "我要去佐贏": 0.3}, 0.2, True),
    ],
)
def test_the_register_doubts_a_station_only_if_another_could_have_been_said(railway, guesses, probability, sure):
    confidence = station_confidence(railway, [guess(*each) for each in guesses.items()], probability)
    assert (confidence >= 0.6) == sure
