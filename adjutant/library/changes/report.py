"""What a change to the library did, and what it would not do."""

from collections.abc import Container
from dataclasses import dataclass, field, replace
from typing import Literal

from adjutant.library.cautions import Caution
from adjutant.library.history.comparison import Comparison
from adjutant.library.readers.files import Fault

Doubt = Literal["same_title", "unrelated", "newer"]


@dataclass(frozen=True)
class Refusal:
    """A file that changed nothing. One with a `question` goes in once that is answered: see `Choices`."""

    file: str
    cause: str
    kind: Fault | Doubt
    chinese: str = ""
    question: str = ""

    @property
    def advice(self) -> str:
        """The cause and the next step, for the command line."""
        flag = "--" + self.kind.replace("_", "-")
        both = f" Use {flag} replace to replace it, or {flag} keep to have both."
        return self.cause + (both if self.question else "")


@dataclass(frozen=True)
class FileWarning:
    """A file that went in, though not all of it, or not with certainty."""

    file: str
    caution: Caution


@dataclass(frozen=True)
class Report:
    """Documents by name. `outdated` ones were left alone, because the library has a newer export's word on them."""

    added: list[str] = field(default_factory=list)
    changed: list[str] = field(default_factory=list)
    unchanged: list[str] = field(default_factory=list)
    removed: list[str] = field(default_factory=list)
    outdated: list[str] = field(default_factory=list)
    refused: list[Refusal] = field(default_factory=list)
    warnings: list[FileWarning] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)  # files in a folder that are not documents
    versions: list[int] = field(default_factory=list)  # the ids under which what it replaced or removed is kept
    imports: list[int] = field(default_factory=list)  # the ids under which the history has its articles' changes
    previews: list[Comparison] = field(default_factory=list)  # a dry run's changes, which enter no history

    def followed_by(self, second: "Report", answered: Container[str]) -> "Report":
        """With the outcome of importing again the files whose questions were answered."""
        return replace(
            self,
            added=self.added + second.added,
            changed=self.changed + second.changed,
            unchanged=self.unchanged + second.unchanged,
            removed=self.removed + second.removed,
            outdated=self.outdated + second.outdated,
            refused=[refusal for refusal in self.refused if refusal.question not in answered] + second.refused,
            # Reading a file again warns again, but some warnings come only once it has gone in.
            warnings=list(dict.fromkeys(self.warnings + second.warnings)),
            versions=self.versions + second.versions,
            imports=self.imports + second.imports,
        )
