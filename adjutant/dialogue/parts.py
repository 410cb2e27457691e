"""Whether a message says what it is about, and what it asks of that."""

import re
from pathlib import Path

from adjutant.datafiles import read_yaml
from adjutant.search.glossary import Phrasebook
from adjutant.text.normalise import fold
from adjutant.text.terms import spell, units

_LONGEST_BARE_TOPIC = 3


class Parts:
    def __init__(self, lexicon: Path) -> None:
        content = read_yaml(lexicon / "followups.yml")
        self.asking = re.compile(fold(content["asking"]))
        general = (*read_yaml(lexicon / "fillers.yml")["fillers"], *content["aspects"])
        self._general = Phrasebook((word, None) for word in general)

    def own_words(self, text: str) -> list[str]:
        """The characters that say what the text is about."""
        typed = units(spell(text))
        general = {i for start, end, _ in self._general.find(typed) for i in range(start, end)}
        return [unit for i, unit in enumerate(typed) if i not in general]

    def has_subject(self, text: str) -> bool:
        """One character can be a subject (請假 is 請 and 假), but not beside only asking words (要多久啦 and a typo)."""
        own = self.own_words(text)
        return len(own) > 1 or (len(own) == 1 and (len(own[0]) > 1 or len(units(spell(text))) <= 3))

    def has_request(self, text: str) -> bool:
        """False for a bare topic, such as one word with nothing asked of it."""
        return bool(self.asking.search(fold(text))) or len(units(spell(text))) > _LONGEST_BARE_TOPIC
