"""Search terms: character unigrams and bigrams, which find more in legal Chinese than segmented words do."""

import re

from adjutant.text.normalise import normalise

_UNIT = re.compile(r"[0-9]+(?:\.[0-9]+)?|[a-z]+|[^\W_]")
_STOP = re.compile(r"[,。、;:!?()「」『』《》〈〉【】\n]")


def terms(text: str) -> list[str]:
    """A number or a Latin word counts as one character. Spaces and emoji are passed over; punctuation ends a bigram."""
    found: list[str] = []
    for phrase in _STOP.split(normalise(text)):
        units = _UNIT.findall(phrase)
        found += units
        found += map(str.__add__, units, units[1:])
    return found


def squeeze(text: str) -> str:
    """Normalised, with only letters and digits left: the form in which two wordings are compared."""
    return "".join(_UNIT.findall(normalise(text)))
