"""The interface that retrievers share, and the first stage of ranking, which joins what they find."""

from collections.abc import Sequence
from typing import Protocol

import numpy as np

from adjutant.ranking.candidate import Candidate, best_first
from adjutant.ranking.evidence import Evidence
from adjutant.ranking.pipeline import Search, Stage
from adjutant.search.index import Key, Place


class Retrieved(Protocol):
    """What one retriever makes of one question."""

    @property
    def places(self) -> Sequence[Place]:
        """The articles that it puts forward, best first. Each has a clause in scope."""

    def measure(self, place: Place, clauses: Sequence[int]) -> list[tuple[float, ...]]:
        """For these clauses of any article, whichever retriever found it: a score, and then the evidence."""


class Retriever(Protocol):
    """A way of finding articles. `gives` names the evidence that it measures."""

    gives: Sequence[str]

    def __call__(self, search: Search) -> Retrieved: ...


class Retrieval(Stage):
    """Every clause in scope of every article that some retriever finds, by the sum of all retrievers' scores."""

    title = "BM25"

    def __init__(self, retrievers: Sequence[Retriever]) -> None:
        self._retrievers = retrievers
        self.gives = self._names = [name for retriever in retrievers for name in retriever.gives]

    def __call__(self, search: Search, candidates: list[Candidate]) -> list[Candidate]:
        results = [retriever(search) for retriever in self._retrievers]
        places = list(dict.fromkeys(place for retrieved in results for place in retrieved.places))
        if not places:
            return []
        tables = [np.array([row for p in places for row in each.measure(p, search.clauses(p))]) for each in results]
        scores = np.sum([table[:, 0] for table in tables], axis=0).tolist()
        evidence = Evidence.rows(self._names, np.hstack([table[:, 1:] for table in tables]))
        profiles = {place: search.snapshot.profile(*place) for place in places}
        keys = [Key(*place, clause) for place in places for clause in search.clauses(place)]
        rows = zip(keys, scores, evidence, strict=True)
        return best_first(Candidate(key, profiles[key[:2]], score, row) for key, score, row in rows)
