"""What every ranking stage takes and returns."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from adjutant.ranking.evidence import NONE, Evidence
from adjutant.search.index import Key
from adjutant.search.profile import Profile


@dataclass(frozen=True, slots=True)
class Candidate:
    """One clause. `evidence` gathers what each stage has measured; `score` is the last stage's."""

    key: Key
    profile: Profile
    score: float
    evidence: Evidence = NONE

    @property
    def citation(self) -> tuple[str, str]:
        return self.profile.document.name, self.profile.article.label

    @property
    def text(self) -> str:
        return self.profile.clause_quote(self.key.clause)

    def scored(self, score: float, **evidence: float) -> "Candidate":
        return Candidate(self.key, self.profile, score, self.evidence.adding(evidence))


def with_features(candidates: Sequence[Candidate], names: Sequence[str], table: np.ndarray) -> list[Candidate]:
    rows = Evidence.rows(names, table)
    return [Candidate(c.key, c.profile, c.score, row) for c, row in zip(candidates, rows, strict=True)]


def feature_table(names: Sequence[str], candidates: Sequence[Candidate]) -> np.ndarray:
    return Evidence.table(names, [candidate.evidence for candidate in candidates])


def best_first(candidates: Iterable[Candidate]) -> list[Candidate]:
    return sorted(candidates, key=lambda candidate: -candidate.score)


def by_article(candidates: Iterable[Candidate]) -> list[list[Candidate]]:
    """The candidates grouped by article, in order of first appearance."""
    groups: dict[tuple[int, int], list[Candidate]] = {}
    for candidate in candidates:
        groups.setdefault(candidate.key[:2], []).append(candidate)
    return list(groups.values())
