"""The wording of regulations, as data/lexicon/drafting.yml gives it."""

import re
from dataclasses import dataclass, fields
from pathlib import Path

from adjutant.datafiles import read_with_defaults
from adjutant.errors import AdjutantError
from adjutant.search.profile import Profile
from adjutant.text.normalise import fold
from adjutant.text.patterns import folded_pattern

_FILE = "lexicon/drafting.yml"


@dataclass(frozen=True)
class Drafting:
    """Patterns for folded text. The file says what each is for."""

    catch_all: re.Pattern[str]
    last_catch_all: re.Pattern[str]
    alters: re.Pattern[str]
    alters_last: re.Pattern[str]
    note: re.Pattern[str]
    delegates: re.Pattern[str]
    polarity: re.Pattern[str]
    bound_before: re.Pattern[str]
    bound_after: re.Pattern[str]
    self_reference: re.Pattern[str]
    document_kind: re.Pattern[str]
    derived: re.Pattern[str]
    before_name: re.Pattern[str]
    applies: re.Pattern[str]
    borrows: re.Pattern[str]
    authority: re.Pattern[str]
    attachment: re.Pattern[str]
    attached_table: re.Pattern[str]

    @classmethod
    def load(cls, data: Path) -> "Drafting":
        content = read_with_defaults(data, _FILE)
        sources = (content[field.name] for field in fields(cls))
        try:
            return cls(*(folded_pattern(each if isinstance(each, str) else "|".join(each)) for each in sources))
        except (TypeError, re.error) as error:
            raise AdjutantError(f"{data / _FILE} has a faulty pattern ({error}). Correct it.") from error

    def attached_tables(self, profile: Profile) -> list[int]:
        """The clauses that leave the matter to a table in an attachment."""
        texts = (fold(profile.article.text[slice(*clause.own)]) for clause in profile.clauses)
        return [number for number, text in enumerate(texts) if self.attached_table.search(text)]
