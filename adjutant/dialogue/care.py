"""Noticing someone in distress."""

from dataclasses import dataclass
from pathlib import Path

from adjutant.datafiles import inherited_yaml, read_with_defaults
from adjutant.text.normalise import fold
from adjutant.text.patterns import folded_pattern
from adjutant.text.trimming import letters_of


@dataclass(frozen=True)
class Concern:
    """What to say to someone whose words match a rule of data/care.yml."""

    message: str
    answers: bool  # whether a clause may follow the message


class Care:
    """The rules of data/care.yml."""

    def __init__(self, path: Path) -> None:
        content = read_with_defaults(path.parent, path.name)
        hotlines = inherited_yaml("data/care.yml")["hotlines"] | content["hotlines"]
        self._idioms = folded_pattern(content["idioms"])
        self._rules = [
            (
                folded_pattern("|".join(rule["patterns"])),
                Concern(rule["message"].format(**hotlines), rule["answers"]),
            )
            for rule in content["concerns"]
        ]

    def concern(self, text: str) -> Concern | None:
        """Read both as typed and run together: a comma may fall inside a phrase, or part 想死 from 因為."""
        typed = fold(text)
        forms = [self._idioms.sub(" ", form) for form in (typed, letters_of(typed))]
        return next((concern for pattern, concern in self._rules if any(map(pattern.search, forms))), None)
