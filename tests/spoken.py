"""Messages as the recogniser gives them, without any audio."""

from adjutant.speech.heard import Heard, Word


def heard(text, doubted=(), clear=0.93, doubt=0.3):
    """Each character is a word. `doubted` holds places in the text, or parts of it."""
    starts = [(each, 1) if isinstance(each, int) else (text.index(each), len(each)) for each in doubted]
    low = {place for start, length in starts for place in range(start, start + length)}
    words = tuple(Word(character, doubt if place in low else clear) for place, character in enumerate(text))
    return Heard(text, sum(word.confidence for word in words) / len(words), words)


def spoken(text, doubted=(), **confidences):
    return heard(text, doubted, **confidences).metadata
