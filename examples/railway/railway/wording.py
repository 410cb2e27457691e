"""The words that travellers use, and the sentences that they are answered with."""

import re
from collections.abc import Iterable
from pathlib import Path

from adjutant.datafiles import read_yaml
from adjutant.text.normalise import fold
from adjutant.text.patterns import folded_pattern

PROJECT = Path(__file__).resolve().parents[1]
VOCABULARY = read_yaml(PROJECT / "data" / "vocabulary.yml")
WORDING = read_yaml(PROJECT / "data" / "wording.yml")
PATTERNS = read_yaml(PROJECT / "data" / "patterns.yml")

NUMBER = "(?:(?<![0-9])[0-9]{1,2}|[一二三四五]?十[一二三四五六七八九]?|零?[一二兩三四五六七八九]|零)"


def say(key: str, **values: object) -> str:
    return str(WORDING[key]).format(**values)


def any_of(words: Iterable[str]) -> str:
    """Matched exactly, since the match is looked up: ignoring case would let in wıfı for wifi."""
    return "(?-i:" + "|".join(re.escape(word) for word in sorted(words, key=len, reverse=True)) + ")"


def phrase(name: str, kind: str | None = None) -> str:
    """The source of a pattern for any wording of an entry in data/patterns.yml."""
    return "(?:" + "|".join(PATTERNS[name][kind] if kind else PATTERNS[name]) + ")"


def pattern(name: str) -> re.Pattern[str]:
    return folded_pattern(phrase(name))


def cues(section: str, end: str = "") -> dict[str, re.Pattern[str]]:
    """Each entry of a section of data/patterns.yml. With `$` as the `end`, they are for `Scan.before`."""
    return {kind: folded_pattern(phrase(section, kind) + end) for kind in PATTERNS[section]}


def meanings(section: str) -> dict[str, str]:
    """From each folded word of a section of the vocabulary to the value that it is listed under."""
    return {fold(word): str(value) for value, words in VOCABULARY[section].items() for word in words}
