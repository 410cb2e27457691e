"""How likely each word is to have been heard rightly.

Whisper's own probability for a right character is often low, since it is shared with the other script, with a comma,
and with other ways to cut tokens. So it is weighed with how far the other candidates agree, by logistic regression.
"""

import math
import re
from collections.abc import Sequence
from itertools import accumulate, pairwise

from rapidfuzz.distance import Levenshtein

from adjutant.speech.choosing import Candidate, bare
from adjutant.speech.heard import Heard, Word
from adjutant.speech.own_words import Favoured
from adjutant.text.normalise import fold

# The weights of the two log odds, fitted to the characters of the benchmark's clips.
_PROBABILITY, _AGREEMENT = 0.3, 0.55
_LEAST = 0.01
# The speller cuts numbers and Latin words into single characters.
_WHOLE = re.compile("[A-Za-z0-9]+")


def character_confidences(
    text: str, probabilities: Sequence[float], candidates: Sequence[Candidate], favoured: Favoured
) -> list[float]:
    """`text` is the first candidate's as finally written, and `probabilities` are Whisper's for what it wrote."""
    written, agreements = candidates[0].guess.text, _agreements(text, candidates[1:], favoured)
    found = []
    for character, first, probability, agreement in zip(text, written, probabilities, agreements, strict=True):
        # Whisper's doubt of a character that has been mended says nothing of the one in its place.
        evidence = _PROBABILITY * _odds(probability) if fold(character) == fold(first) else 0.0
        found.append(1 / (1 + math.exp(-evidence - _AGREEMENT * _odds(agreement))) if character.isalnum() else 1.0)
    return found


def _odds(probability: float) -> float:
    held = min(max(probability, _LEAST), 1 - _LEAST)
    return math.log(held / (1 - held))


def _agreements(text: str, others: Sequence[Candidate], favoured: Favoured) -> list[float]:
    """For each character, the share of all the candidates that have it too, once they are mended."""
    places = [at for at, character in enumerate(text) for _ in bare(character)]
    found = [1.0] * len(text)
    for other in others:
        mended = favoured.mend(other.guess.text, [0.0] * len(other.guess.text))
        edits = Levenshtein.editops(bare(text), bare(mended))
        for at in {places[min(edit.src_pos, len(places) - 1)] for edit in edits}:
            found[at] -= other.share
    return found


def heard_of(text: str, confidences: Sequence[float], words: Sequence[str]) -> Heard:
    """A word is as sure as its weakest character, and the whole as its words are on average, by their length."""
    cuts = {0, *accumulate(map(len, words))}
    cuts -= {at for whole in _WHOLE.finditer(text) for at in range(whole.start() + 1, whole.end())}
    found = [Word(text[start:end], round(min(confidences[start:end]), 3)) for start, end in pairwise(sorted(cuts))]
    spoken = [word.confidence for word in found for character in word.text if character.isalnum()]
    return Heard(text, round(sum(spoken) / len(spoken), 3), tuple(found))
