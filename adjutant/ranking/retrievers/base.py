"""The interface that retrievers share, and the first stage of ranking, which joins what they find."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import chain
from typing import Protocol

import numpy as np

from adjutant.ranking.candidate import Candidate, best_first
from adjutant.ranking.evidence import Evidence
from adjutant.ranking.pipeline import Search, Stage
from adjutant.search.index import Key, Place

_MOST_ARTICLES, _LEAST_ARTICLES = 30, 8
# An article under this share of the best score is next to never the answer, and features cost time.
_REACH = 0.55
_WITHIN_ARTICLE = 0.001  # so small that no clause passes one of a better article
_JOINED = ("joined_rank", "joined", "joined_gap")
_BESIDE = ThreadPoolExecutor(thread_name_prefix="retriever")


class Retrieved(Protocol):
    """What one retriever makes of one question."""

    @property
    def places(self) -> Sequence[Place]:
        """The articles that it puts forward, many more than will be ranked."""

    def scores(self, places: Sequence[Place]) -> Sequence[float]:
        """For any articles, whichever retriever found them. The best is about 1, so that scores can be added."""

    def measure(self, place: Place, clauses: Sequence[int]) -> list[tuple[float, ...]]:
        """For each of these clauses: a score that orders it within its article, and then the evidence."""


class Retriever(Protocol):
    """A way of finding articles. `gives` names the evidence that it measures."""

    gives: Sequence[str]

    def __call__(self, search: Search) -> Retrieved: ...


class Retrieval(Stage):
    """Every clause in scope of the articles with the highest sums of all retrievers' scores.

    For a follow-up, the article last quoted is always among them. The first retriever runs on a thread of its own,
    so that words are searched while the encoder, which leaves Python free, reads the question.
    """

    title = "Retrieval"

    def __init__(self, retrievers: Sequence[Retriever]) -> None:
        self._retrievers = retrievers
        self.gives = self._names = [*(name for retriever in retrievers for name in retriever.gives), *_JOINED]

    def __call__(self, search: Search, candidates: list[Candidate]) -> list[Candidate]:
        first = _BESIDE.submit(self._retrievers[0], search)
        others = [retriever(search) for retriever in self._retrievers[1:]]
        results = [first.result(), *others]
        sums = _best_articles(search, results)
        if not sums:
            return []
        keys = [Key(*place, clause) for place in sums for clause in search.clauses(place)]
        tables = [np.array([row for p in sums for row in each.measure(p, search.clauses(p))]) for each in results]
        best = max(sums.values())
        joined = np.array([(i, sums[p], sums[p] - best) for i, p in enumerate(sums) for _ in search.clauses(p)])
        scores = (joined[:, 1] + _WITHIN_ARTICLE * np.sum([table[:, 0] for table in tables], axis=0)).tolist()
        evidence = Evidence.rows(self._names, np.hstack([*(table[:, 1:] for table in tables), joined]))
        profiles = {place: search.snapshot.profile(*place) for place in sums}
        rows = zip(keys, scores, evidence, strict=True)
        return best_first(Candidate(key, profiles[key[:2]], score, row) for key, score, row in rows)


def _best_articles(search: Search, results: Sequence[Retrieved]) -> dict[Place, float]:
    """With their summed scores, best first. The scope is applied before the cut."""
    previous = search.snapshot.place(*search.question.previous[:2]) if search.question.previous else None
    found = list(dict.fromkeys(chain(*(each.places for each in results), [previous] if previous else [])))
    sums = dict(zip(found, map(sum, zip(*(each.scores(found) for each in results), strict=True)), strict=True))
    kept: dict[Place, float] = {}
    for place in sorted(sums, key=sums.__getitem__, reverse=True):
        if len(kept) == _MOST_ARTICLES or (len(kept) >= _LEAST_ARTICLES and sums[place] < _REACH * max(kept.values())):
            break
        if search.clauses(place):
            kept[place] = sums[place]
    return kept | ({previous: sums[previous]} if previous and search.clauses(previous) else {})
