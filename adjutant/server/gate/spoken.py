"""A message that a recogniser heard, whose words stand a second time in its metadata."""

from adjutant.dialogue.manager.hearing import word_spans
from adjutant.server.gate.masking import dictated_as_typed, storable_json
from adjutant.server.replies import JsonObject

WORDS = "asr_words"


def is_heard(metadata: JsonObject) -> bool:
    """A program may state `asr_confidence` with every message, even a button's, but only speech has words."""
    return bool(metadata.get(WORDS))


def as_form_answer(text: str, personal: bool) -> str:
    """A recogniser closes even a name with a full stop, and spells out a number, which no validator expects."""
    return (dictated_as_typed(text) if personal else text).rstrip("。.，,、！! ") or text


def storable_metadata(metadata: JsonObject, said: str, shown: str | None) -> JsonObject:
    """Masked, with each heard word cut anew from `shown`, which is `said` with asterisks in places.

    No word is a phone number by itself, so words cannot be masked one by one. One that `said` lacks, as when the user
    has mended the text, is left out, and so are all when Rasa gets no such text.
    """
    stored: JsonObject = storable_json({key: value for key, value in metadata.items() if key != WORDS})
    if shown is not None and (spans := word_spans(said, metadata.get(WORDS))):
        stored[WORDS] = [{"text": shown[start:end], "confidence": share} for start, end, share in spans]
    return stored
