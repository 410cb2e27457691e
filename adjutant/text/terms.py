"""Search terms: character unigrams and bigrams, which find more in legal Chinese than segmented words do."""

import re

from adjutant.text.normalise import normalise

_WORD = re.compile(r"[0-9]+(?:\.[0-9]+)?|[a-z]+")
_STOP = re.compile(r"[,。、;:!?()「」『』《》〈〉【】\n]+")
_OTHER = re.compile(r"[^\w.]|_|(?<![0-9])\.|\.(?![0-9])")
_UNIT = re.compile(r"<[^>]+>|[^|]")


def spell(text: str) -> str:
    """The text in which `term in spell(text)` is true of exactly its terms.

    A number or a Latin word counts as one character, and is bracketed so that 1 is not found in 14.
    Spaces and emoji are passed over. Punctuation becomes `|`, which ends a bigram.
    """
    phrases = (_WORD.sub(r"<\g<0>>", _OTHER.sub(" ", phrase)) for phrase in _STOP.split(normalise(text)))
    return "|".join(phrases).replace(" ", "")


def units(spelt: str) -> list[str]:
    return _UNIT.findall(spelt)


def spelt_terms(spelt: str) -> list[str]:
    found: list[str] = []
    for phrase in spelt.split("|"):
        singles = units(phrase)
        found += singles
        found += map(str.__add__, singles, singles[1:])
    return found


def terms(text: str) -> list[str]:
    return spelt_terms(spell(text))


def squeeze(text: str) -> str:
    """Normalised, with only letters and digits left: the form in which two wordings are compared."""
    return "".join(filter(str.isalnum, normalise(text)))
