"""Telling words that were said from words that Whisper made up for a noise. No phrase is listed: any may be made up."""

import zlib
from dataclasses import replace

from adjutant.search.spelling.sounds import Sounds
from adjutant.search.spelling.vocabulary import HAN
from adjutant.speech.choosing import bare
from adjutant.speech.script import CHINESE
from adjutant.speech.whisper import Guess, Listening
from adjutant.text.normalise import normalise

# These three are the limits of Whisper's own transcriber.
_MOST_NO_SPEECH = 0.6
_LEAST_PROBABILITY = 0.37
_MOST_COMPRESSION = 2.4

_SHORTEST_ECHO = 6
_MOST_CHARACTERS_A_SECOND = 9
# The product of the probabilities that it is speech, that it is Chinese, and of a typical token.
_CLEAR = 0.4
_LEAST_CHINESE = 0.2
_LEAST_AGREEMENT = 0.5


def is_invented(guess: Guess, no_speech: float, listening: Listening) -> bool:
    """What is not clear is written a second time with no prompt. Made-up words seldom come out the same twice."""
    if _is_impossible(guess.text, listening):
        return True
    chinese = listening.chinese()
    if (1 - no_speech) * chinese * guess.typical_probability >= _CLEAR:
        return False
    if chinese < _LEAST_CHINESE and HAN.search(guess.text):
        return True
    others, no_speech = replace(listening, prompt="").guesses(beams=1)
    return no_speech > _MOST_NO_SPEECH or not any(
        other.typical_probability >= _LEAST_PROBABILITY and _agreement(guess.text, other.text) >= _LEAST_AGREEMENT
        for other in others
    )


def _is_impossible(text: str, listening: Listening) -> bool:
    """A loop, an echo of the prompt, or more than anyone can say in the time."""
    written = text.encode()
    return (
        len(written) > _MOST_COMPRESSION * len(zlib.compress(written))
        or _is_echo(bare(text), listening.prompt)
        or sum(map(len, HAN.findall(text))) > _MOST_CHARACTERS_A_SECOND * listening.seconds
    )


def _is_echo(said: str, prompt: str) -> bool:
    """One of the prompt's words alone is no echo, however long: it may be the answer to "which station?"."""
    *words, _closing = prompt.split(CHINESE["after_word"])
    return len(said) >= _SHORTEST_ECHO and said in bare(prompt) and said not in map(bare, words)


def _agreement(text: str, other: str) -> float:
    """The share of its characters that the other has too, or has one that sounds like them."""
    # A number may be in digits in one of them, and in words in the other.
    said, others = bare(normalise(text)), set(bare(normalise(other)))
    sounds = Sounds(others)
    return sum(character in others or bool(sounds.like(character)) for character in said) / len(said)
