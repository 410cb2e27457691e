"""Finding articles by their words: BM25 over clauses, whole articles and gists."""

import math
from collections.abc import Mapping, Sequence
from functools import cached_property

from adjutant.ranking.pipeline import Search
from adjutant.search.index import FIELDS, HITS, Found, Key, Place, idf
from adjutant.search.query import Query
from adjutant.search.snapshot import Snapshot

_ARTICLES, _LEAST_ARTICLES = 20, 8
# Cutting at this share of the best score drops a third of the articles, and about one right article in a thousand.
_REACH = 0.55
# A gist stands against two scores of the wording: the best clause's and the whole article's.
_GIST_WEIGHT = 2.0
# A gist's weight, given to the wording of an article that has none, so that such articles still compete.
_STAND_IN_WEIGHT = 0.8
_STAND_INS = 24
_LONGEST_FORMALITY = 50
# What missed a field's cut is taken to score this share of the last that made it.
_UNDER_THE_CUT = 0.7


class WordScores:
    """BM25's scores of articles for one query."""

    def __init__(self, snapshot: Snapshot, query: Query, found: Found, also: Sequence[Place] = ()) -> None:
        self._snapshot, self._clause_hits = snapshot, found.hits["clause"]
        # The most that a text could score.
        self._ceiling = sum(weight * idf(found, term) for term, weight in query.weights.items()) or 1.0
        self._clause, self._article, self._gist = (_ByArticle(found.hits[name]) for name in FIELDS)
        places = sorted({*self._clause, *self._article, *self._gist, *also})
        wording = {place: self._clause[place] + self._article[place] for place in places}
        leading = sorted(wording, key=wording.__getitem__, reverse=True)[:_STAND_INS]
        self._stand_ins = {place: _STAND_IN_WEIGHT * wording[place] for place in leading if self._lacks_gist(place)}
        best = sorted(wording, key=lambda place: wording[place] + self._everyday(place), reverse=True)[:_ARTICLES]
        self.ranks = {place: rank for rank, place in enumerate(dict.fromkeys([*best, *also]))}

    def share(self, place: Place) -> float:
        """The article's score, as a share of the most that a text could score in one field."""
        return (self._clause[place] + (self._article[place] + self._everyday(place))) / self._ceiling

    def measure(self, place: Place, clauses: Sequence[int]) -> list[tuple[float, ...]]:
        article, everyday, ceiling = self._article[place], self._everyday(place), self._ceiling
        gist = everyday / ceiling if self._snapshot.profile(*place).gist else math.nan
        rank = self.ranks.get(place, _ARTICLES)
        shared = rank, self.share(place), self._clause[place] / ceiling, article / ceiling, gist
        scores = (self._clause_hits.get(Key(*place, clause), self._clause.missed) for clause in clauses)
        return [(article + everyday + score, *shared, score / ceiling) for score in scores]

    def _everyday(self, place: Place) -> float:
        return self._stand_ins[place] if place in self._stand_ins else _GIST_WEIGHT * self._gist[place]

    def _lacks_gist(self, place: Place) -> bool:
        """Among articles with gists, a short one without is a formality, and a long one is new or amended."""
        profile = self._snapshot.profile(*place)
        among_gists = profile.document.name in self._snapshot.gists.by_document
        return profile.gist is None and not (among_gists and len(profile.article.text) <= _LONGEST_FORMALITY)


class ByWords:
    """The retriever. For a follow-up it also puts forward the article last quoted."""

    gives: Sequence[str] = ("bm25_rank", "bm25", "bm25_best_clause", "bm25_article", "bm25_gist", "bm25_clause")

    def __call__(self, search: Search) -> "_Retrieved":
        return _Retrieved(search)


class _Retrieved(WordScores):
    def __init__(self, search: Search) -> None:
        previous = search.snapshot.place(*search.question.previous[:2]) if search.question.previous else None
        self._search, self._previous = search, previous
        super().__init__(search.snapshot, search.question.query, search.found, [previous] if previous else [])

    @cached_property
    def places(self) -> list[Place]:
        """Those that later stages have a real chance of putting first."""
        allowed = list(filter(self._search.clauses, self.ranks))
        least = _REACH * self.share(allowed[0]) if allowed else 0.0
        return [
            p for i, p in enumerate(allowed) if i < _LEAST_ARTICLES or self.share(p) >= least or p == self._previous
        ]


class _ByArticle(dict[Place, float]):
    """Each article's best score in one field."""

    def __init__(self, hits: Mapping[Key, float]) -> None:
        super().__init__({key[:2]: hits[key] for key in sorted(hits, key=hits.__getitem__)})
        self.missed = _UNDER_THE_CUT * min(hits.values()) if len(hits) >= HITS else 0.0

    def __missing__(self, place: Place) -> float:
        return self.missed
