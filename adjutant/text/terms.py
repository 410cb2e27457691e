"""Search terms: character unigrams and bigrams, which find more in legal Chinese than segmented words do."""

import re

from adjutant.text.normalise import normalise

# Each begins with a set of characters, which lets `re` skip to where it may match.
_WORD = re.compile(r"[0-9a-z](?:(?<=[0-9])[0-9]*(?:\.[0-9]+)?|[a-z]*)")
_STOPS = r"[,。、;:!?()「」『』《》〈〉【】\n]"
_STOP = re.compile(f"{_STOPS}{_STOPS}*")
_OTHER = re.compile(rf"[\W_](?<!{_STOPS})(?!(?<=[0-9]\.)[0-9])")  # all but a stop and a decimal point
_UNIT = re.compile(r"<[^>]+>|[^|]")


def spell(text: str) -> str:
    """The text in which `term in spell(text)` is true of exactly its terms.

    A number or a Latin word counts as one character, and is bracketed so that 1 is not found in 14.
    Spaces and emoji are passed over. Punctuation becomes `|`, which ends a bigram.
    """
    return spell_normalised(normalise(text))


def spell_normalised(plain: str) -> str:
    return _STOP.sub("|", _WORD.sub("<{0[0]}>".format, _OTHER.sub(" ", plain))).replace(" ", "")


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
