"""When two wordings are the same question."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from adjutant.datafiles import read_with_defaults
from adjutant.ranking.facets import Facets
from adjutant.text.normalise import fold
from adjutant.text.patterns import folded_pattern
from adjutant.text.terms import spell


class Signature(NamedTuple):
    """What is left of a question without its padding. `about` is the status that opens it, if one does."""

    about: str
    request: tuple[str, ...]


class Sameness:
    """Only listed words are passed over, so a modal, a negation, an object or a figure makes another question."""

    def __init__(self, data: Path, facets: Facets) -> None:
        words = read_with_defaults(data, "lexicon/sameness.yml")
        self._facets = [facet for facet in facets.all.values() if facet.remembered]
        self._negation = folded_pattern(words["negation"])
        self._idle_mood = _spelt(words["idle_mood"])
        lines = [
            ("padding", "", words["padding"]),
            *(("mood", name, line) for name, line in words["moods"].items()),
            *((role, line[0], line) for role in ("asking", "asking_in_place", "synonyms") for line in words[role]),
            *(("movable", word, [word]) for word in words["movable"]),
        ]
        self._roles = {_spelt(word): (role, _spelt(name)) for role, name, line in lines for word in line}
        self._word = re.compile(f"{_any_of(self._roles)}|.")
        opening = [*words["padding"], *words["openings"]]
        self._opening = re.compile(f"(?:{_any_of(map(_spelt, opening))})*")
        self._before_status = re.compile(f"(?:{_any_of(map(_spelt, [*opening, *words['before_status']]))})*")

    def __call__(self, text: str) -> Signature:
        spelt = _spelt(text)
        statuses = [_spelt(word) for facet in self._facets for word, _ in facet.mentions(text)]
        about = re.compile(f"(?:{_any_of(statuses)})+").match(_after(self._before_status, spelt)) if statuses else None
        if about and (request := self._request(about.string[about.end() :])):
            return Signature(about[0], request)
        # A greeting is nothing but padding, and is the same only as itself.
        return Signature("", self._request(spelt) or (spelt,))

    def asking(self, text: str) -> frozenset[str]:
        return self._words(text, "asking", "asking_in_place")

    def moods(self, text: str) -> frozenset[str]:
        return self._words(text, "mood") - ({self._idle_mood} if self.asking(text) else set())

    def _words(self, text: str, *roles: str) -> frozenset[str]:
        """Each by the name of its line."""
        found = (self._roles.get(word, ("", word)) for word in self._word.findall(_spelt(text)))
        return frozenset(name for role, name in found if role in roles)

    def negated(self, text: str) -> bool:
        return bool(self._negation.search(fold(text)))

    def _request(self, spelt: str) -> tuple[str, ...]:
        kept, moods, loose, asking = "", [], [], 0
        for word in self._word.findall(_after(self._opening, spelt)):
            role, name = self._roles.get(word, ("", word))
            asking += role == "asking_in_place"
            if role == "mood":
                moods.append(name)
            elif role in ("asking", "movable"):
                loose.append((role, f"{name}{asking}"))
            else:
                kept += name
        if asking or any(role == "asking" for role, _ in loose):
            moods = [mood for mood in moods if mood != self._idle_mood]
        request = (kept, *moods, *(name for _, name in sorted(loose)))
        return request if any(request) else ()


def _spelt(text: str) -> str:
    return spell(text).replace("|", "")


def _any_of(words: Iterable[str]) -> str:
    return "|".join(map(re.escape, sorted(words, key=len, reverse=True)))


def _after(opening: re.Pattern[str], spelt: str) -> str:
    return opening.sub("", spelt, count=1)
