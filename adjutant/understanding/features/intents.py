"""The SVM's features: the twelve of Table 4 in Chuang and Cheng (2022), and the wording."""

import re
from collections.abc import Sequence

from adjutant.text.normalise import normalise
from adjutant.understanding.document_names import DOCUMENT
from adjutant.understanding.lexicon import Lexicon, Words
from adjutant.understanding.parse import Entity
from adjutant.understanding.sentence import Sentence

_NUMBER = re.compile(r"[0-9]+")
_PUNCTUATION = re.compile(r"[\W_]")
_SESSION = "session"


class IntentFeatures:
    """Describes a text as named groups of features."""

    def __init__(self, lexicon: Lexicon) -> None:
        self._vocabulary = lexicon.vocabulary()
        self._quantities = lexicon.quantities()
        self._interrogatives = Words(lexicon.intent_cues.interrogatives.items())

    def __call__(self, sentence: Sentence, entities: Sequence[Entity]) -> dict[str, set[str]]:
        characters = list(sentence.cleaned.text)
        for entity in entities:
            # The 時 or 人 in a document's name says nothing about the question.
            if entity.type == DOCUMENT:
                for index in sentence.inside(entity.start, entity.end):
                    characters[index] = ""
        text = _PUNCTUATION.sub("", "".join(characters))
        asked = list(self._interrogatives.find(text))
        listed = {kind for _, _, kind in self._vocabulary.find(text)}

        table = {f"entity {entity.type}" for entity in entities} | {f"asks {kind}" for _, _, kind in asked}
        table |= listed & {_SESSION}
        if self._quantities.search(text):
            table.add("quantifier")

        shape = {f"length {min(len(text).bit_length(), 5)}", f"listed {bool(listed or entities)}"}
        shape.add(f"last {asked[-1][2] if asked else None}")
        around = set()
        for start, end, _ in asked:
            word, before = text[start:end], text[max(start - 2, 0) : start]
            around |= {word, f"{before[-1:]}<{word}", f"{before}<{word}"}
            around |= {f"{word}>{text[end : end + 1]}", f"{word}>{text[end : end + 2]}"}

        padded = f"^{_NUMBER.sub('0', normalise(text))}$"
        return {
            "table": table,
            "shape": shape,
            "around": around,
            "grams": {padded[i : i + n] for n in (1, 2, 3) for i in range(len(padded) - n + 1)} - {"^", "$"},
            "ending": {padded[i : i + n] for n in (1, 2) for i in range(max(len(padded) - 7, 0), len(padded) - n)},
        }
