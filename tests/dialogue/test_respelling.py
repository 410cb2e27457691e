"""Misspellings by sound, and Zhuyin. The sentences are model-written."""

import subprocess
import sys
import time

import pytest

from adjutant.dialogue.memory import Memory
from adjutant.dialogue.project_data import ProjectData
from adjutant.dialogue.question.respelling import Respelling
from adjutant.dialogue.turn import Turn
from adjutant.reply import MOST_CHARACTERS, Reply
from adjutant.search.spelling.speller import Speller
from adjutant.search.spelling.vocabulary import Vocabulary
from adjutant.understanding.model import load_understanding


@pytest.fixture(scope="module")
def respelling(on_defence, defence_settings):
    data = ProjectData.load(defence_settings, load_understanding(defence_settings))
    return Respelling(data.spellers, on_defence.snapshot(), on_defence.situation().builder, data.say)


@pytest.fixture(scope="module")
def speller(respelling):
    return respelling.spellers.of(respelling.snapshot)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("太瘦可以免疫嗎", "太瘦可以免役嗎"),
        ("緩爭要怎麼申請？", "緩徵要怎麼申請？"),
        ("替帶役的体味", "替代役的體位"),
        ("教招14天可以請假嗎", "教召14天可以請假嗎"),  # another tone
        ("延畢還能緩真嗎", "延畢還能緩徵嗎"),  # ㄣ for ㄥ
        ("軍訓課可以澤抵役期嗎", "軍訓課可以折抵役期嗎"),  # ㄗ for ㄓ
        ("收到冰單 OK 嗎😅", "收到兵單 OK 嗎😅"),  # an everyday word, which no regulation has
        ("退五金怎麼算", "退伍金怎麼算"),
    ],
)
def test_a_wrong_character_gives_way_to_the_librarys_word(speller, typed, meant):
    assert speller.respell(typed) == meant


@pytest.mark.parametrize(
    "text",
    [
        "當兵可以帶手機嗎",
        "健保費誰出",
        "頭髮要剪多短",
        "免疫系統有問題要當兵嗎",
        "免疫力不好怎麼辦",
        "近視一千度，有氣喘",
        "權力和權利",
        "十四天還是四十天",
        "缓征的条件",
        "",
    ],
)
def test_a_rightly_spelt_message_is_left_alone(speller, text):
    assert speller.respell(text) == speller.read_zhuyin(text) == text


def test_a_word_of_the_units_own_is_kept(speller):
    assert speller.respell("教招和緩爭", keep=["教招"]) == "教招和緩徵"


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("ㄑㄧㄥˇ問緩ㄓㄥㄉ條件", "請問緩徵的條件"),
        ("可以ㄅ要去教召ㄇ", "可以不要去教召嗎"),
        ("收到兵單ㄌ，怎麼辦ㄋ？", "收到兵單了，怎麼辦呢？"),
        ("ㄊㄧㄨㄟ怎麼判", "體位怎麼判"),  # without tones
        ("可以帶ㄕㄡˇㄐㄧ嗎", "可以帶手機嗎"),
        ("免疫ㄇ", "免疫嗎"),
    ],
)
def test_zhuyin_is_read(speller, typed, meant):
    assert speller.read_zhuyin(typed) == meant


def test_the_words_are_those_of_whatever_library_there_is():
    texts = ["月臺票限當日使用。", "購買月臺票後進站。", "遺失月臺票者補票。", "旅客應依站務人員指示候車。" * 40]
    speller = Speller(Vocabulary.of(texts, []), [])
    assert speller.respell("越台票和免疫") == "月臺票和免疫"


@pytest.mark.parametrize("unit", ["ㄧ", "ㄉ", "ㄕˋ", "意"])
def test_the_longest_message_is_respelt_quickly(speller, unit):
    text, started = unit * (MOST_CHARACTERS // len(unit)), time.process_time()
    speller.respell(speller.read_zhuyin(text))
    assert time.process_time() - started < 2


@pytest.mark.parametrize(
    ("as_typed", "as_respelt", "taken"),
    [
        (("no_answer", 0.05), ("answer", 0.9), True),
        (("no_answer", 0.05), ("clarify", 0.4), True),
        (("clarify", 0.3), ("clarify", 0.6), True),
        (("no_answer", 0.05), ("clarify", None), True),
        (("clarify", 0.5), ("answer", 0.55), False),
        (("no_answer", 0.01), ("no_answer", 0.2), False),
        (("clarify", None), ("clarify", 0.3), False),
        (("answer", 0.6), None, False),  # nothing more is even tried
    ],
)
def test_the_respelt_question_is_taken_only_if_it_does_clearly_better(respelling, as_typed, as_respelt, taken):
    def respond(turn):
        kind, confidence = {"緩爭的條件": as_typed, "緩徵的條件": as_respelt}[turn.text]
        return Reply(kind, turn.text, turn.text, confidence=confidence), turn.memory

    reply, _ = respelling.trying_homophones(Turn(respelling.builder.parse("緩爭的條件"), Memory()), respond)
    assert reply.text == ("已依讀音改用「緩徵的條件」查詢。\n緩徵的條件" if taken else "緩爭的條件")


@pytest.mark.parametrize("typed", ["ㄑㄧㄥˇ問怎樣可以免疫ㄋ", "請問怎樣可以免ㄧˋ呢", "請問怎樣可以免疫呢"])
def test_the_user_is_told_once_and_the_memory_keeps_what_was_meant(real, on_defence, typed):
    reply, (clean, _) = real.say(typed), on_defence.hear("請問怎樣可以免役呢")
    assert reply.text == f"已依讀音改用「請問怎樣可以免役呢」查詢。\n{clean.text}"
    assert real.memory.question.text == "請問怎樣可以免役呢"


@pytest.mark.parametrize(("typed", "meant"), [("ㄒㄧㄝˋㄒㄧㄝˋ", "謝謝"), ("我想ㄗˋㄕㄚ", "我想自殺")])
def test_zhuyin_is_read_in_what_is_no_question(on_defence, typed, meant):
    assert on_defence.hear(typed)[0].text == on_defence.hear(meant)[0].text


def test_pronunciations_are_not_loaded_until_needed():
    code = "import sys, adjutant.dialogue.assistant; sys.exit('pypinyin' in sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)
