"""Everyday words, and the words that the documents use for them."""

from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Generic, TypeVar

from adjutant.datafiles import read_yaml
from adjutant.errors import AdjutantError
from adjutant.text.terms import spell, units

V = TypeVar("V")


class Phrasebook(Generic[V]):
    """Finds its phrases among a text's units, the longest first, whatever their script or numerals."""

    def __init__(self, entries: Iterable[tuple[str, V]]) -> None:
        self._entries = {tuple(units(spell(phrase))): value for phrase, value in entries}
        self._longest = {phrase[0]: len(phrase) for phrase in sorted(filter(None, self._entries), key=len)}

    def find(self, text: list[str]) -> Iterator[tuple[int, int, V]]:
        """Matches may overlap, but none lies inside another."""
        reached = 0
        for start, first in enumerate(text):
            if first not in self._longest:
                continue
            for end in range(min(len(text), start + self._longest[first]), max(start, reached), -1):
                if (phrase := tuple(text[start:end])) in self._entries:
                    yield start, end, self._entries[phrase]
                    reached = end
                    break


Glossary = Phrasebook[tuple[str, ...]]


def read_glossary(folders: Iterable[Path]) -> dict[str, str]:
    """The entries of each folder's glossary*.yml. A later one replaces an earlier one."""
    entries: dict[str, str] = {}
    for path in (path for folder in folders for path in sorted(folder.glob("glossary*.yml"))):
        content = read_yaml(path)
        if not isinstance(content, dict) or not all(isinstance(words, str) for words in content.values()):
            raise AdjutantError(f"{path} must hold only lines such as `everyday/forms: official words`. Correct it.")
        entries |= {form: words for forms, words in content.items() for form in str(forms).split("/")}
    return entries


def glossary(entries: Mapping[str, str]) -> Glossary:
    return Phrasebook((form, tuple(words.split())) for form, words in entries.items())
