"""Facets: the ways in which sister documents differ, such as whom they apply to."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any
from weakref import WeakKeyDictionary

from adjutant.datafiles import read_with_defaults, read_yaml
from adjutant.errors import AdjutantError
from adjutant.library.store import Edition
from adjutant.search.glossary import Phrasebook
from adjutant.search.profile import Profile
from adjutant.text.normalise import fold, fold_aligned
from adjutant.text.patterns import folded_pattern
from adjutant.text.terms import spell, units

# Facet name to value titles. A facet that is absent is not given, or does not apply.
Values = Mapping[str, frozenset[str]]


@dataclass(frozen=True)
class Value:
    """One value of a facet, such as one status."""

    title: str
    word: str  # the value as a search word
    documents: re.Pattern[str]
    implied: re.Pattern[str]  # words that usually mean it, though others use them too


class Facet:
    """One way in which sister documents differ, with the words by which a user gives each of its values."""

    def __init__(self, row: Mapping[str, Any], denial: re.Pattern[str]) -> None:
        self._denial = denial
        self.name: str = row["name"]
        self.question: str = row["question"]
        self.remembered: bool = row.get("remembered", False)
        self.weighed: bool = row.get("weighed", True)  # in ranking, when a question leaves it open
        self.values = {
            value["title"]: Value(
                value["title"], value["said"][0], _pattern(value["documents"]), _pattern(value.get("implied"))
            )
            for value in row["values"]
        }
        self._written = {value["title"]: _pattern(value["written"]) for value in row["values"] if value.get("written")}
        meanings: dict[str, set[str]] = {word: set() for word in row.get("neutral", ())}
        for value in row["values"]:
            for word in value["said"]:
                meanings.setdefault(word, set()).add(value["title"])
        self._words = Phrasebook((word, (word, frozenset(titles))) for word, titles in meanings.items())
        self._served: WeakKeyDictionary[Edition, frozenset[str]] = WeakKeyDictionary()

    def mentions(self, text: str) -> list[tuple[str, frozenset[str]]]:
        """Each of this facet's words in the text, with the values that it may mean."""
        return [mention for _, _, mention in self._words.find(_units(text)) if mention[1]]

    def said(self, text: str) -> frozenset[str]:
        """The values that the text gives or, if it only rules some out, the others."""
        if affirmed := self.affirmed(text):
            return affirmed
        denied = self.denied(text)
        return frozenset(self.values) - denied if denied else frozenset()

    def affirmed(self, text: str) -> frozenset[str]:
        return self._meant(self.without_denials(text))

    def without_denials(self, text: str) -> str:
        """Searched as they stand, the words of 不是某某 would find just what they rule out."""
        if not self._denial.search(_fold(text)):
            return text
        folded = fold_aligned(text)
        for match in reversed([match for match in self._denial.finditer(folded.text) if self.opens(match[1])]):
            words = "|".join(re.escape(fold(word)) for word, _ in self.mentions(match[1]))
            named = re.match(f"(?:{words})+", match[1])
            start, end = folded.span(match.start(), match.start(1) + named.end() if named else match.end())
            text = f"{text[:start]}，{text[end:]}"
        return text

    def denied(self, text: str) -> frozenset[str]:
        return frozenset().union(
            *(self._meant(words) for words in self._denial.findall(_fold(text)) if self.opens(words))
        )

    def _meant(self, text: str) -> frozenset[str]:
        """Words narrow each other where they can: a kind of contract and a rank give one value together."""
        meanings = [titles for _, titles in self.mentions(text)]
        return (frozenset.intersection(*meanings) or frozenset.union(*meanings)) if meanings else frozenset()

    def opens(self, text: str) -> bool:
        """Whether the text begins with one of this facet's words."""
        return any(start == 0 and mention[1] for start, _, mention in self._words.find(_units(text)))

    def named_by(self, document: str) -> frozenset[str]:
        return frozenset(title for title, value in self.values.items() if value.documents.search(document))

    def served_by(self, edition: Edition) -> frozenset[str]:
        """The values that some document is for."""
        if edition not in self._served:
            names = (fold(document.name) for document in edition.documents.values())
            self._served[edition] = frozenset().union(*map(self.named_by, names))
        return self._served[edition]

    def narrowed_by(self, clause: str, named: frozenset[str]) -> frozenset[str]:
        """A clause's own words count where its document's name gives several values, or none."""
        if len(named) == 1:
            return named
        written = [title for title, pattern in self._written.items() if pattern.search(clause)]
        return (named.intersection(written) if named else frozenset(written)) or named


class Facets:
    """Those of data/facets.yml. `of(profile, clause)` gives the values that a clause applies to."""

    def __init__(self, path: Path) -> None:
        denial = folded_pattern(read_with_defaults(path.parent, "lexicon/followups.yml")["denial"])
        try:
            rows = read_yaml(path).get("facets") or () if path.exists() else ()
            self.all = {row["name"]: Facet(row, denial) for row in rows}
        except (KeyError, IndexError, TypeError, re.error) as error:
            raise AdjutantError(f"{path} has a faulty facet ({error!r}). See docs/answering.md.") from error
        self.of = lru_cache(maxsize=65536)(self._of)
        self._named_by = lru_cache(maxsize=16384)(self._of_document)

    def said(self, text: str) -> Values:
        return {name: titles for name, facet in self.all.items() if (titles := facet.said(text))} if text else {}

    def words(self, text: str) -> list[str]:
        """Those of the text's words that give a value, each once."""
        affirmed = self.without_denials(text)
        return list(dict.fromkeys(word for facet in self.all.values() for word, _ in facet.mentions(affirmed)))

    def without_denials(self, text: str) -> str:
        for facet in self.all.values():
            text = facet.without_denials(text)
        return text

    def _of(self, profile: Profile, clause: int) -> Values:
        text = fold(profile.clause_quote(clause))
        named = self._named_by(profile.document.name)
        return {facet.name: titles for facet, by_name in named if (titles := facet.narrowed_by(text, by_name))}

    def _of_document(self, name: str) -> list[tuple[Facet, frozenset[str]]]:
        return [(facet, facet.named_by(fold(name))) for facet in self.all.values()]


def conflicts(one: Values, other: Values) -> list[str]:
    """The facets on which the two have no value in common."""
    return [name for name in one if name in other and not one[name] & other[name]]


# Each facet reads the same text.
_fold = lru_cache(maxsize=16)(fold)


@lru_cache(maxsize=16)
def _units(text: str) -> list[str]:
    return units(spell(text))


def _pattern(source: str | None) -> re.Pattern[str]:
    return folded_pattern(source or "(?!)")
