"""Years of birth, ages, dates and measurements, which are facts about the user and not words to search for."""

import re
from datetime import date
from functools import lru_cache
from pathlib import Path

from adjutant.datafiles import read_with_defaults
from adjutant.search.profile import Profile
from adjutant.text.normalise import normalise, normalise_aligned
from adjutant.text.patterns import folded_pattern

BEFORE_THE_REPUBLIC = 1911
_ANY_YEAR = range(10_000)


class Circumstances:
    """Reads messages and clauses by data/lexicon/circumstances.yml. Years are of the Western calendar."""

    def __init__(self, data: Path) -> None:
        content = read_with_defaults(data, "lexicon/circumstances.yml")
        self._born, self._ages_and_dates, self._measurements = (
            folded_pattern("|".join(content[name])) for name in ("born", "ages_and_dates", "measurements")
        )
        self._somebody, self._about_births, self._until, self._from = (
            folded_pattern(content[name]) for name in ("somebody", "about_births", "born_until", "born_from")
        )
        self._transitional_from_age: int = content["transitional_from_age"]
        self.cohorts = lru_cache(maxsize=16384)(self._cohorts_of)

    def born(self, text: str) -> int | None:
        plain = normalise(text)
        return None if self._about_births.search(plain) else _year(self._born.search(plain))

    def without(self, text: str) -> str:
        """The text with a comma in the place of each fact."""
        plain = normalise(text)
        patterns = [] if self._about_births.search(plain) else [self._born]
        for pattern in [*patterns, self._measurements, *[self._ages_and_dates] * bool(self._somebody.search(plain))]:
            if pattern.search(plain):
                aligned = normalise_aligned(text)
                for start, end in reversed([aligned.span(*match.span()) for match in pattern.finditer(aligned.text)]):
                    text = f"{text[:start]}，{text[end:]}"
        return text

    def years(self, text: str, born: int | None) -> range:
        """In which the person whom a question is about may have been born."""
        if self._about_births.search(normalise(text)):
            return _ANY_YEAR
        first = born or date.today().year - self._transitional_from_age + 1
        return range(first, born + 1 if born else _ANY_YEAR.stop)

    def applies(self, profile: Profile, clause: int, years: range) -> bool:
        """False for a clause that is only for people born in other years."""
        cohort = self.cohorts(profile).get(clause)
        return cohort is None or max(cohort.start, years.start) < min(cohort.stop, years.stop)

    def _cohorts_of(self, profile: Profile) -> dict[int, range]:
        cohorts = {}
        for number, clause in enumerate(profile.clauses):
            own = profile.normalised[clause.own]
            first, last = _year(self._from.search(own)), _year(self._until.search(own))
            # A clause that speaks of those before a year and of those after it is for everyone.
            if (first or last) and (first or 0) <= (last or _ANY_YEAR.stop):
                cohorts[number] = range(first or 0, last + 1 if last else _ANY_YEAR.stop)
        return cohorts


def _year(match: re.Match[str] | None) -> int | None:
    if match is None:
        return None
    year = int(next(filter(None, match.groups())))
    return year + BEFORE_THE_REPUBLIC if year < 200 else year
