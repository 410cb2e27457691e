"""From a recording to what was heard.

heard = Recogniser(settings, prepare(settings)).hear(Path("question.m4a").read_bytes())
"""

from pathlib import Path

import numpy as np

from adjutant.settings import Settings
from adjutant.speech.activity import utterances
from adjutant.speech.audio import RATE, decode
from adjutant.speech.choosing import ranked
from adjutant.speech.confidence import character_confidences, heard_of
from adjutant.speech.heard import Heard, NoWordsError
from adjutant.speech.invention import is_invented
from adjutant.speech.own_words import Favoured, OwnWords
from adjutant.speech.script import CHINESE, as_in_taiwan
from adjutant.speech.whisper import Whisper


class Recogniser:
    """Hears one recording at a time, and keeps nothing of it."""

    def __init__(self, settings: Settings, model: Path, threads: int = 1) -> None:
        self._whisper = Whisper(model, threads)
        self._own_words = OwnWords(settings)
        # Neither the first recording nor its sender should pay for loading these.
        self._own_words.current().cost(CHINESE["prompt"])
        utterances(np.zeros(RATE, np.float32))

    def hear(self, recording: bytes) -> Heard:
        """Raises NoWordsError if it is not a recording, is too long, or holds no speech."""
        text, confidences = "", list[float]()
        for samples in utterances(decode(recording)):
            favoured = self._own_words.current()
            said, its_confidences = self._transcribe(samples, favoured)
            if said and text[-1:].isalnum():
                text, confidences = f"{text}，", [*confidences, 1.0]
            text, confidences = text + said, confidences + its_confidences
        if not text:
            raise NoWordsError("silence")
        return heard_of(text, confidences, favoured.speller.words(text))

    def _transcribe(self, samples: np.ndarray, favoured: Favoured) -> tuple[str, list[float]]:
        """The text of one utterance, if it has any, and each character's confidence."""
        listening = self._whisper.listen(samples, favoured.prompt)
        guesses, no_speech = listening.guesses()
        candidates = ranked(guesses, favoured.cost)
        if not candidates or is_invented(candidates[0].guess, no_speech, listening):
            return "", []
        best = candidates[0].guess
        probabilities = listening.probabilities(best)
        text = favoured.mend(as_in_taiwan(best.text, favoured.speller.words), probabilities)
        confidences = character_confidences(text, probabilities, candidates, favoured)
        kept = [at for at, character in enumerate(text) if character.isprintable() and character != "\ufffd"]
        return "".join(text[at] for at in kept), [confidences[at] for at in kept]
