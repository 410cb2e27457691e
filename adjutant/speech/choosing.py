"""Choosing among Whisper's guesses."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import groupby

import numpy as np

from adjutant.speech.whisper import Guess
from adjutant.text.normalise import fold

# Whisper knows Chinese characters better than Chinese words, so the likelihood of a guess's words counts too.
_WEIGHT_OF_WORDS = 0.3
# About what a character costs. Without this allowance the shortest guess would win.
_COST_OF_A_CHARACTER = 6.0


@dataclass(frozen=True)
class Candidate:
    """The likeliest of the guesses that differ only in script and punctuation, and their share of the probability."""

    guess: Guess
    share: float


def bare(text: str) -> str:
    return "".join(filter(str.isalnum, fold(text)))


def ranked(guesses: Iterable[Guess], cost: Callable[[str], float]) -> list[Candidate]:
    """The best first. `cost` says how unlikely a text's words are, in nats."""
    best, scores = [], []
    for text, group in groupby(sorted(guesses, key=lambda guess: bare(guess.text)), lambda guess: bare(guess.text)):
        if text:
            alike = list(group)
            best.append(max(alike, key=lambda guess: guess.log_probability))
            heard = np.logaddexp.reduce([guess.log_probability for guess in alike])
            scores.append(heard - _WEIGHT_OF_WORDS * (cost(text) - _COST_OF_A_CHARACTER * len(text)))
    shares = np.exp(np.array(scores) - np.logaddexp.reduce(scores))
    return sorted(map(Candidate, best, shares.tolist()), key=lambda candidate: -candidate.share)
