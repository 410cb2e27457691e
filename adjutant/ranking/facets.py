"""Facets: the ways in which sister documents differ, such as whom they apply to."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

from adjutant.datafiles import read_yaml
from adjutant.errors import AdjutantError
from adjutant.search.glossary import Phrasebook
from adjutant.search.profile import Profile
from adjutant.text.normalise import fold
from adjutant.text.patterns import folded_pattern
from adjutant.text.terms import spell, units

# Facet name to value titles. A facet that is absent is not given, or does not apply.
Values = Mapping[str, frozenset[str]]


@dataclass(frozen=True)
class Value:
    title: str
    word: str  # the value as a search word
    documents: re.Pattern[str]
    written: re.Pattern[str]


class Facet:
    def __init__(self, row: Mapping[str, Any]) -> None:
        self.name: str = row["name"]
        self.question: str = row["question"]
        self.remembered: bool = row.get("remembered", False)
        self.values = {
            value["title"]: Value(
                value["title"], value["said"][0], _pattern(value["documents"]), _pattern(value.get("written"))
            )
            for value in row["values"]
        }
        meanings: dict[str, set[str]] = {word: set() for word in row.get("neutral", ())}
        for value in row["values"]:
            for word in value["said"]:
                meanings.setdefault(word, set()).add(value["title"])
        self._words = Phrasebook((word, (word, frozenset(titles))) for word, titles in meanings.items())

    def mentions(self, text: str) -> list[tuple[str, frozenset[str]]]:
        """Each of this facet's words in the text, with the values that it may mean."""
        return [mention for _, _, mention in self._words.find(units(spell(text))) if mention[1]]

    def said(self, text: str) -> frozenset[str]:
        """Words narrow each other where they can: a kind of contract and a rank give one value together."""
        meanings = [titles for _, titles in self.mentions(text)]
        return (frozenset.intersection(*meanings) or frozenset.union(*meanings)) if meanings else frozenset()

    def opens(self, text: str) -> bool:
        """Whether the text begins with one of this facet's words."""
        return any(start == 0 and mention[1] for start, _, mention in self._words.find(units(spell(text))))

    def of(self, document: str, clause: str) -> frozenset[str]:
        named = frozenset(title for title, value in self.values.items() if value.documents.search(document))
        if len(named) == 1:
            return named
        return frozenset(title for title in named or self.values if self.values[title].written.search(clause)) or named


class Facets:
    def __init__(self, path: Path) -> None:
        try:
            rows = read_yaml(path).get("facets") or () if path.exists() else ()
            self.all = {row["name"]: Facet(row) for row in rows}
        except (KeyError, IndexError, TypeError, re.error) as error:
            raise AdjutantError(f"{path} has a faulty facet ({error!r}). See docs/answering.md.") from error
        self.of = lru_cache(maxsize=8192)(self._of)

    def said(self, text: str) -> Values:
        return {name: titles for name, facet in self.all.items() if (titles := facet.said(text))}

    def _of(self, profile: Profile, clause: int) -> Values:
        name, text = fold(profile.document.name), fold(profile.clause_quote(clause))
        return {key: titles for key, facet in self.all.items() if (titles := facet.of(name, text))}


def conflicts(one: Values, other: Values) -> list[str]:
    """The facets on which the two have no value in common."""
    return [name for name in one if name in other and not one[name] & other[name]]


def _pattern(source: str | None) -> re.Pattern[str]:
    return folded_pattern(source or "(?!)")
