"""Real recordings through Whisper, and the test for made-up words on figures such as it gives."""

import math
from dataclasses import dataclass

import numpy as np
import pytest
from rapidfuzz.distance import Levenshtein

from adjutant.settings import Settings
from adjutant.speech.activity import utterances
from adjutant.speech.audio import RATE
from adjutant.speech.heard import NoWordsError
from adjutant.speech.invention import is_invented
from adjutant.speech.model import prepare
from adjutant.speech.recogniser import Recogniser
from adjutant.speech.whisper import Guess
from tests.noises import made_noises
from tests.recordings import clips, encoded, samples_of
from tests.running import share_models
from tests.support import ROOT

pytestmark = pytest.mark.slow

NOISES = dict(made_noises(RATE))


@pytest.fixture(scope="module")
def recogniser(tmp_path_factory):
    share_models(home := tmp_path_factory.mktemp("home"))
    settings = Settings(home=home, project=ROOT / "examples" / "railway")
    return Recogniser(settings, prepare(settings))


def test_quiet_sentences_with_a_long_pause_between_them_are_heard(recogniser):
    first, second = clips()[6], clips()[14]
    samples = np.concatenate([samples_of(first.audio, RATE), np.zeros(35 * RATE), samples_of(second.audio, RATE)])
    heard = recogniser.hear(encoded(samples / 100, "wav", RATE))
    assert Levenshtein.distance("".join(filter(str.isalnum, heard.text)), first.text + second.text) <= 2
    assert "".join(word.text for word in heard.words) == heard.text
    assert heard.confidence > 0.8


def test_noises_and_speech_played_backwards_get_no_words(recogniser):
    for samples in (*NOISES.values(), samples_of(clips()[8].audio, RATE)[::-1].copy(), np.zeros(10)):
        with pytest.raises(NoWordsError, match="silence"):
            recogniser.hear(encoded(samples, "wav", RATE))


def test_long_speech_is_cut_to_fit_whispers_window():
    samples = np.concatenate([samples_of(clip.audio, RATE) for clip in clips()])[: 61 * RATE]
    lengths = [len(each) / RATE for each in utterances(samples)]
    assert max(lengths) < 30 and sum(lengths) > 35 and len(lengths) <= 3


def guess(text, typical):
    return Guess(text, tuple(map(ord, text)), math.log(typical) * (len(text) + 1))


@dataclass(frozen=True)
class Listening:
    language: float
    unprompted: tuple
    seconds: float = 2.0
    prompt: str = "南港、台北、板橋、桃園。以下是普通話的句子。"

    def chinese(self):
        return self.language

    def guesses(self, beams):
        assert not self.prompt
        text, typical, no_speech = self.unprompted
        return [guess(text, typical)], no_speech


@pytest.mark.parametrize(
    ("text", "typical", "no_speech", "listening", "invented"),
    [
        ("台北", 0.9, 0.05, Listening(0.99, ()), False),
        ("不是", 0.39, 0.23, Listening(0.96, ("不事", 0.53, 0.2)), False),
        ("八點", 0.39, 0.23, Listening(0.5, ("8点", 0.53, 0.2)), False),
        ("OK", 0.6, 0.2, Listening(0.05, ("OK", 0.6, 0.2)), False),
        ("以下是普通話。", 0.9, 0.01, Listening(0.99, ()), True),
        ("高雄國際機場。", 0.9, 0.01, Listening(0.99, (), prompt="高雄國際機場、台北、以下是句子。"), False),
        ("高雄國際機場、台北", 0.9, 0.01, Listening(0.99, (), prompt="高雄國際機場、台北、以下是句子。"), True),
        ("好的" * 30, 0.9, 0.01, Listening(0.99, (), seconds=20), True),
        ("請不吝點贊訂閱轉發打賞支持", 0.9, 0.1, Listening(0.9, (), seconds=1), True),
        ("謝謝觀看", 0.8, 0.8, Listening(0.6, ("謝謝觀看", 0.8, 0.8)), True),
        ("謝謝觀看", 0.8, 0.05, Listening(0.03, ()), True),
        ("沒有方法", 0.18, 0.47, Listening(0.98, ("也覺得文明不錯", 0.4, 0.53)), True),
        ("我們還是要", 0.15, 0.16, Listening(0.5, ("我們還是要", 0.2, 0.05)), True),
    ],
)
def test_made_up_words_are_told_from_doubtful_ones(text, typical, no_speech, listening, invented):
    assert is_invented(guess(text, typical), no_speech, listening) == invented
