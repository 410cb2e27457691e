"""A project's word lists: the dictionary, the cues for entities and the cues for intents."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import Any, Literal, get_args

from pydantic import BaseModel, ValidationError

from adjutant.datafiles import extends_adjutant, read_with_defaults, read_yaml
from adjutant.errors import AdjutantError
from adjutant.understanding.cleaning import clean

# The columns of Table 3 in Chuang and Cheng (2022).
FeatureGroup = Literal["pos", "vocabulary", "specific_term", "verb", "quantifier", "punctuation"]
QUANTIFIER = "quantifier"
# The segmenter and each model list the same words.
_clean_word = cache(clean)


class _Section(BaseModel, extra="forbid", allow_mutation=False):
    pass


class EntityCues(_Section):
    """For one entity type, the features that its CRF uses and the words that hint at it."""

    features: list[FeatureGroup] = list(get_args(FeatureGroup))
    suffixes: list[str] = []
    surnames: list[str] = []
    alphanumeric: bool = False


class IntentCues(_Section):
    """The asking words that hint at an intent, and which intents are small talk."""

    interrogatives: dict[str, list[str]] = {}
    small_talk: list[str] = []


class Lexicon(_Section):
    """Each field is the file of that name in data/lexicon. A project may leave any of them out."""

    dictionary: dict[str, list[str]] = {}
    entity_cues: dict[str, EntityCues] = {}
    intent_cues: IntentCues = IntentCues()

    def vocabulary(self) -> "Words":
        """The dictionary without its quantifiers, which are words only after a number."""
        return Words((kind, words) for kind, words in self.dictionary.items() if kind != QUANTIFIER)

    def quantities(self) -> re.Pattern[str]:
        """Finds a number with its quantifier (三天, 幾個月) in cleaned text."""
        words = sorted({clean(word) for word in self.dictionary.get(QUANTIFIER, ())} - {""}, key=lambda w: (-len(w), w))
        quantifier = "|".join(map(re.escape, words)) or "(?!)"
        return re.compile(f"(?:[0-9〇零一二两三四五六七八九十廿卅百千万半几]{{1,12}}|多少)[个余多]?(?:{quantifier})")


def read_lexicon(data: Path) -> Lexicon:
    paths = {name: data / "lexicon" / f"{name}.yml" for name in Lexicon.__fields__}
    sections: dict[str, Any] = {name: read_yaml(path) for name, path in paths.items() if path.exists()}
    if extends_adjutant(data.parent):
        sections |= {name: read_with_defaults(data, f"lexicon/{name}.yml") for name in ("entity_cues", "intent_cues")}
    try:
        return Lexicon(**sections)
    except ValidationError as error:
        fault = error.errors()[0]
        name, *place = map(str, fault["loc"])
        raise AdjutantError(
            f"{paths[name]} is not valid at '{'.'.join(place) or 'the top'}': {fault['msg']}. "
            "docs/understanding.md shows its form."
        ) from error


class Words:
    """Lists of words by kind, to be found in cleaned text. A word listed twice has its first kind."""

    def __init__(self, lists: Iterable[tuple[str, Iterable[str]]]) -> None:
        self.kinds: dict[str, str] = {}
        lengths: dict[str, set[int]] = {}
        for kind, words in lists:
            for word in filter(None, map(_clean_word, words)):
                self.kinds.setdefault(word, kind)
                lengths.setdefault(word[0], set()).add(len(word))
        self._lengths = {first: sorted(sizes, reverse=True) for first, sizes in lengths.items()}

    def find(self, text: str) -> Iterator[tuple[int, int, str]]:
        """Start, end and kind of the longest word at each place, except one that lies inside an earlier one."""
        reach = 0
        for start, first in enumerate(text):
            for length in self._lengths.get(first, ()):
                end = start + length
                if reach < end <= len(text) and (kind := self.kinds.get(text[start:end])):
                    reach = end
                    yield start, end, kind
                    break
