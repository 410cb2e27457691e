"""Choosing the few clauses that are worth the reranker's time."""

import math
from collections import Counter

from adjutant.ranking.candidate import Candidate, best_first
from adjutant.ranking.facets import Facets
from adjutant.ranking.pipeline import Search, Stage
from adjutant.ranking.stages.sisters import sisters_of

_MOST = 7
_LEAST = 3
_MOST_OF_ONE_ARTICLE = 3
# A clause this far below the best on LambdaMART's scale is next to never the answer.
_REACH = 4.5
_SISTER_REACH = 9.0
_MOST_SISTERS = 2  # each for other people


class Shortlist(Stage):
    """Clear cases get three clauses and close ones seven. An article's further clauses must be closer to count."""

    needs = ("lambdamart",)
    sets_aside = True

    def __init__(self, facets: Facets) -> None:
        self._facets = facets

    def __call__(self, search: Search, candidates: list[Candidate]) -> list[Candidate]:
        taken: Counter[tuple[int, int]] = Counter()
        adjusted = []
        for candidate in candidates:
            earlier = taken[candidate.key[:2]]
            taken[candidate.key[:2]] += 1
            if earlier < (1 if candidate.profile.is_short else _MOST_OF_ONE_ARTICLE):
                adjusted.append((candidates[0].score - candidate.score + math.log1p(2 * earlier), candidate))
        adjusted.sort(key=lambda pair: pair[0])
        chosen = [c for i, (gap, c) in enumerate(adjusted[:_MOST]) if i < _LEAST or gap <= _REACH]
        # The best sisters are read from further down, since they decide whether to ask back.
        near = [c for c in candidates if candidates[0].score - c.score <= _SISTER_REACH]
        sisters: dict[object, Candidate] = {}
        for sister in sisters_of(search.question, near, self._facets):
            sisters.setdefault(frozenset(self._facets.of(sister.profile, sister.key.clause).items()), sister)
        return best_first({c.key: c for c in (*chosen, *list(sisters.values())[:_MOST_SISTERS])}.values())
