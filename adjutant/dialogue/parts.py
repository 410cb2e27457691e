"""Whether a message says what it is about, and what it asks of that."""

import re
from collections.abc import Iterable
from pathlib import Path

from adjutant.datafiles import read_with_defaults
from adjutant.search.glossary import Phrasebook
from adjutant.text.normalise import fold, fold_aligned
from adjutant.text.patterns import folded_pattern
from adjutant.text.terms import spell, squeeze, units
from adjutant.text.trimming import letters_of

LONGEST_REPLY = 20  # characters, of what is added to a question
_LONGEST_BARE_TOPIC = 3
_PAUSE = re.compile(r"[\s,，。;；!！]+")


class Parts:
    """Reads a message with the word lists of data/lexicon/followups.yml and fillers.yml."""

    def __init__(self, lexicon: Path) -> None:
        content = read_with_defaults(lexicon.parent, f"{lexicon.name}/followups.yml")
        self.asking = folded_pattern(content["asking"])
        self._definition = folded_pattern(content["definition"])
        self._option_number = folded_pattern(content["option_number"])
        self._no = folded_pattern(content["saying_no"])
        self._correction = folded_pattern(content["correction"])
        self._particles: str = content["particles"]
        listed = read_with_defaults(lexicon.parent, f"{lexicon.name}/fillers.yml")
        fillers = listed["fillers"]
        self._idle = tuple(map(fold, (*fillers, *listed["hesitations"])))
        self._fillers = Phrasebook((word, None) for word in fillers)
        self._aspects = tuple(map(fold, content["aspects"]))
        self._general = Phrasebook((word, None) for word in (*fillers, *content["aspects"]))

    def asks(self, text: str) -> bool:
        """Whether it holds a word that makes a sentence a question."""
        return bool(self.asking.search(fold(text)))

    def marked_as_question(self, text: str) -> bool:
        """A question mark after a bare topic only shows doubt."""
        return fold(text).rstrip().endswith("?") and self.has_request(text)

    def only_tells(self, text: str) -> bool:
        """Whether it is a short statement: it does not ask, even by ending in an aspect such as 條件 or 流程."""
        if len(squeeze(text)) > LONGEST_REPLY or self.asks(text) or self.marked_as_question(text):
            return False
        return not self.asks_definition(text) and not fold(self.topic(text)).endswith(self._aspects)

    def asks_definition(self, text: str) -> bool:
        return bool(self._definition.search(fold(text)))

    def option_number(self, text: str) -> int | None:
        """The number, if the text is nothing but the choice of an option by its number."""
        match = self._option_number.fullmatch(squeeze(text))
        return int(match[1]) if match else None

    def correction(self, text: str) -> str | None:
        """What a message such as 不是，我是說喪假 puts in the place of what was heard."""
        bare = letters_of(text)
        folded = fold_aligned(bare)
        match = self._correction.fullmatch(folded.text)
        return bare[slice(*folded.span(*match.span(1)))] if match else None

    def first_phrase(self, text: str) -> tuple[str, str]:
        """And what follows its pause."""
        first, *rest = _PAUSE.split(text, maxsplit=1)
        return first, "".join(rest)

    def denies(self, text: str) -> bool:
        return bool(self._no.match(squeeze(text)))

    def topic(self, text: str) -> str:
        """A bare topic without its punctuation and closing particle."""
        return letters_of(text).rstrip(self._particles)

    def own_words(self, text: str) -> list[str]:
        """The characters that say what the text is about."""
        return _without(self._general, text)

    def subject_places(self, text: str) -> set[int]:
        """Where the characters stand that a recogniser must have right. General words count if there are no others."""
        folded = fold_aligned(text)
        telling = {i for i, c in enumerate(folded.text) if c.isalnum()} - _places(self._idle, folded.text)
        return {folded.starts[i] for i in telling - _places(self._aspects, folded.text) or telling}

    def has_subject(self, text: str) -> bool:
        """Two general words together are specific enough to search for, as in 報到時間."""
        return bool(self.own_words(text)) or len(_without(self._fillers, text)) > _LONGEST_BARE_TOPIC

    def asks_of_nothing(self, text: str) -> bool:
        """Whether it gives some background and then asks without a subject, as in 我搬家了 可以申請嗎."""
        *background, last = _PAUSE.split(text.strip(" \n,，。?？!！"))
        return bool(background) and self.asks(last) and not self.own_words(last)

    def has_request(self, text: str) -> bool:
        """False for a bare topic, such as one word with nothing asked of it."""
        return self.asks(text) or len(units(spell(text))) > _LONGEST_BARE_TOPIC


def _places(words: Iterable[str], text: str) -> set[int]:
    found = (match.span() for word in words if word in text for match in re.finditer(re.escape(word), text))
    return {place for span in found for place in range(*span)}


def _without(words: Phrasebook[None], text: str) -> list[str]:
    typed = units(spell(text))
    found = {i for start, end, _ in words.find(typed) for i in range(start, end)}
    return [unit for i, unit in enumerate(typed) if i not in found]
