"""Finding articles by their words: BM25 over clauses, whole articles and gists."""

import math
from collections.abc import Mapping, Sequence

from adjutant.ranking.pipeline import Search
from adjutant.search.index import FIELDS, HITS, Found, Key, Place, idf
from adjutant.search.query import Query
from adjutant.search.snapshot import Snapshot

_ARTICLES = 20  # whose ranks are told apart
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

    def __init__(self, snapshot: Snapshot, query: Query, found: Found) -> None:
        self._snapshot, self._clause_hits = snapshot, found.hits["clause"]
        # The most that a text could score.
        self._ceiling = sum(weight * idf(found, term) for term, weight in query.weights.items()) or 1.0
        self._clause, self._article, self._gist = (_ByArticle(found.hits[name]) for name in FIELDS)
        places = sorted({*self._clause, *self._article, *self._gist})
        wording = {place: self._clause[place] + self._article[place] for place in places}
        leading = sorted(wording, key=wording.__getitem__, reverse=True)[:_STAND_INS]
        self._stand_ins = {place: _STAND_IN_WEIGHT * wording[place] for place in leading if self._lacks_gist(place)}
        everyday = {place: self._everyday(place) for place in places}
        self.places = sorted(wording, key=lambda place: wording[place] + everyday[place], reverse=True)
        self.ranks = {place: rank for rank, place in enumerate(self.places[:_ARTICLES])}
        self._shares = {p: self._share(self._clause[p], self._article[p], everyday[p]) for p in places}
        self._missed = self._share(self._clause.missed, self._article.missed, _GIST_WEIGHT * self._gist.missed)
        self._best = self.share(self.places[0]) if self.places else 1.0

    def scores(self, places: Sequence[Place]) -> list[float]:
        return [self.share(place) / self._best for place in places]

    def share(self, place: Place) -> float:
        """The article's score, as a share of the most that a text could score in one field."""
        return self._shares.get(place, self._missed)

    def measure(self, place: Place, clauses: Sequence[int]) -> list[tuple[float, ...]]:
        article, everyday, ceiling = self._article[place], self._everyday(place), self._ceiling
        gist = everyday / ceiling if self._snapshot.profile(*place).gist else math.nan
        rank = self.ranks.get(place, _ARTICLES)
        shared = rank, self.share(place), self._clause[place] / ceiling, article / ceiling, gist
        scores = (self._clause_hits.get(Key(*place, clause), self._clause.missed) for clause in clauses)
        return [(score / ceiling, *shared, score / ceiling) for score in scores]

    def _share(self, clause: float, article: float, everyday: float) -> float:
        return (clause + (article + everyday)) / self._ceiling

    def _everyday(self, place: Place) -> float:
        return self._stand_ins[place] if place in self._stand_ins else _GIST_WEIGHT * self._gist[place]

    def _lacks_gist(self, place: Place) -> bool:
        """Among articles with gists, a short one without is a formality, and a long one is new or amended."""
        gists, name = self._snapshot.gists, self._snapshot.edition.documents[place[0]].name
        if not gists.any_in(name):
            return True
        profile = self._snapshot.profile(*place)
        formality = name in gists.by_document and len(profile.article.text) <= _LONGEST_FORMALITY
        return profile.gist is None and not formality


class ByWords:
    """The retriever, which puts forward every article that is among BM25's hits in some field."""

    gives: Sequence[str] = ("bm25_rank", "bm25", "bm25_best_clause", "bm25_article", "bm25_gist", "bm25_clause")

    def __call__(self, search: Search) -> WordScores:
        return WordScores(search.snapshot, search.question.query, search.found)


class _ByArticle(dict[Place, float]):
    """Each article's best score in one field."""

    def __init__(self, hits: Mapping[Key, float]) -> None:
        super().__init__({key[:2]: hits[key] for key in sorted(hits, key=hits.__getitem__)})
        self.missed = _UNDER_THE_CUT * min(hits.values()) if len(hits) >= HITS else 0.0

    def __missing__(self, place: Place) -> float:
        return self.missed
