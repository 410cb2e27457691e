"""The text that the models see: folded, and without the spaces and emoji that must not change a result."""

import unicodedata

from adjutant.text.normalise import Aligned, fold_aligned


def clean_aligned(text: str) -> Aligned:
    """A gap is kept, as one space, only between Latin letters or digits: 12/5 8點 is not 12/58點."""
    folded = fold_aligned(text)
    characters: list[str] = []
    kept: list[int] = []
    for index, character in enumerate(folded.text):
        category = unicodedata.category(character)
        if category[0] in "ZCM" or category in ("So", "Sk"):
            continue
        if kept and kept[-1] < index - 1 and _is_latin(character) and _is_latin(characters[-1]):
            characters.append(" ")
            kept.append(index - 1)
        characters.append(character)
        kept.append(index)
    return Aligned("".join(characters), tuple(folded.starts[i] for i in kept), tuple(folded.ends[i] for i in kept))


def clean(text: str) -> str:
    return clean_aligned(text).text


def _is_latin(character: str) -> bool:
    return character.isascii() and character.isalnum()
