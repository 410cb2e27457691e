"""Whisper itself: its guesses at one utterance, and how sure it is of each character. The audio is encoded once."""

import math
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from ctranslate2 import StorageView
from faster_whisper import WhisperModel
from faster_whisper.tokenizer import Tokenizer

from adjutant.speech.audio import RATE

_BEAMS = 5
_WINDOW_SECONDS = 30
# Twice what fast speech needs. It ends a loop early.
_TOKENS_A_SECOND = 14
_MOST_TOKENS = 224
_MOST_PROMPT_TOKENS = 200


@dataclass(frozen=True)
class Guess:
    """One way to write what was said."""

    text: str
    tokens: tuple[int, ...]
    log_probability: float

    @property
    def typical_probability(self) -> float:
        """Of one token, the ending included."""
        return math.exp(self.log_probability / (len(self.tokens) + 1))


class Whisper:
    """The converted model. faster-whisper's own `transcribe` gives one guess, and ours are chosen among."""

    def __init__(self, folder: Path, threads: int) -> None:
        self._model = WhisperModel(str(folder), "cpu", compute_type="int8", cpu_threads=threads, local_files_only=True)
        self._tokenizer = Tokenizer(self._model.hf_tokenizer, multilingual=True, task="transcribe", language="zh")

    def listen(self, samples: np.ndarray, prompt: str) -> "Listening":
        # Always the whole window: a shorter one is several times faster, but gets a quarter more characters wrong.
        features = self._model.feature_extractor(np.pad(samples, (0, _WINDOW_SECONDS * RATE - len(samples))))
        return Listening(
            self._model, self._tokenizer, self._model.encode(features[:, :-1]), prompt, len(samples) / RATE
        )


@dataclass(frozen=True)
class Listening:
    """One utterance, encoded."""

    model: WhisperModel
    tokenizer: Tokenizer
    encoded: StorageView
    prompt: str
    seconds: float

    def guesses(self, beams: int = _BEAMS) -> tuple[list[Guess], float]:
        """The likeliest texts, and the probability that nothing was said."""
        start = [*self._start(), self.tokenizer.no_timestamps]
        most = min(_MOST_TOKENS, 10 + math.ceil(self.seconds * _TOKENS_A_SECOND))
        (result,) = self.model.model.generate(
            self.encoded,
            [start],
            beam_size=beams,
            num_hypotheses=beams,
            # CTranslate2 writes no more than half of this, nor more than the prompt leaves of it.
            max_length=min(self.model.max_length, most + max(most, len(start))),
            return_scores=True,
            return_no_speech_prob=True,
        )
        guesses = [
            Guess(self.tokenizer.decode(tokens).strip(), tuple(tokens), score * len(tokens))
            for tokens, score in zip(result.sequences_ids, result.scores, strict=True)
            if tokens
        ]
        return guesses, result.no_speech_prob

    def probabilities(self, guess: Guess) -> list[float]:
        """For each character of the guess, the product of the probabilities of the tokens that it is made from."""
        tokens = [token for token in guess.tokens if token < self.tokenizer.eot]
        frames = math.ceil(self.seconds * self.model.frames_per_second)
        (aligned,) = self.model.model.align(self.encoded, self._start(), [tokens], frames)
        found, start = [1.0] * len(guess.text), 0
        for count, probability in enumerate(aligned.text_token_probs[: len(tokens)], 1):
            # A token may end inside a character, which then decodes as one replacement character.
            text = self.tokenizer.decode(tokens[:count]).lstrip()
            for at in range(start, min(len(text), len(found))):
                found[at] *= probability
            start = len(text.removesuffix("\ufffd"))
        return found

    def chinese(self) -> float:
        """The probability that the language is Chinese."""
        (languages,) = self.model.model.detect_language(self.encoded)
        return dict(languages)["<|zh|>"]

    def _start(self) -> list[int]:
        before = self.tokenizer.encode(self.prompt)[-_MOST_PROMPT_TOKENS:]
        return [*([self.tokenizer.sot_prev, *before] if before else ()), *self.tokenizer.sot_sequence]
