"""How likely each word is to have been heard rightly."""

import math
import re
from collections.abc import Sequence
from itertools import accumulate, pairwise

from rapidfuzz.distance import Levenshtein

from adjutant.speech.choosing import Candidate, bare
from adjutant.speech.heard import Heard, Word
from adjutant.speech.script import DIGIT

# A number or a Latin word is one word, so whatever masks it in the text can mask it in the words.
_WHOLE = re.compile(rf"[A-Za-z]*{DIGIT}(?:[-./ ]{{0,2}}{DIGIT})+|[A-Za-z0-9]+")


def character_confidences(text: str, probabilities: Sequence[float], candidates: Sequence[Candidate]) -> list[float]:
    """`text` is the first candidate's as finally written, and `probabilities` are Whisper's for its characters."""
    return [
        math.sqrt(agreement * probability**0.5) if character.isalnum() else 1.0
        for character, probability, agreement in zip(text, probabilities, agreements(candidates), strict=True)
    ]


def agreements(candidates: Sequence[Candidate]) -> list[float]:
    """For each character of the first candidate, the share of all the candidates that have it too."""
    first = candidates[0].guess.text
    places = [at for at, character in enumerate(first) for _ in bare(character)]
    found = [1.0] * len(first)
    for other in candidates[1:]:
        edits = Levenshtein.editops(bare(first), bare(other.guess.text))
        for at in {places[min(edit.src_pos, len(places) - 1)] for edit in edits}:
            found[at] -= other.share
    return [max(agreement, 0.0) for agreement in found]


def heard_of(text: str, confidences: Sequence[float], words: Sequence[str]) -> Heard:
    """`words` need only be as long as those of `text`. A word is as doubtful as its weakest character."""
    cuts = {0, *accumulate(map(len, words))}
    cuts -= {at for whole in _WHOLE.finditer(text) for at in range(whole.start() + 1, whole.end())}
    found = [Word(text[start:end], round(min(confidences[start:end]), 3)) for start, end in pairwise(sorted(cuts))]
    spoken = [word.confidence for word in found for character in word.text if character.isalnum()]
    return Heard(text, round(sum(spoken) / len(spoken), 3), tuple(found))
