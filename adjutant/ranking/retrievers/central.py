"""Favouring the articles that the rest of the library cites. It finds none by itself."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from adjutant.ranking.pipeline import Search
from adjutant.search.centrality import Centrality
from adjutant.search.index import Place

# Weights of the logarithms of how often a document and an article are cited, beside scores whose best is 1.
_DOCUMENT_CITED, _ARTICLE_CITED = 0.08, 0.04


class ByCentrality:
    """People ask about the central law, and the rules made under it repeat its words."""

    gives: Sequence[str] = ("document_cited", "article_cited", "document_derived")

    def __call__(self, search: Search) -> "_Retrieved":
        return _Retrieved(search.snapshot.centrality)


@dataclass(frozen=True)
class _Retrieved:
    centrality: Centrality
    places: Sequence[Place] = ()

    def scores(self, places: Sequence[Place]) -> list[float]:
        return [_DOCUMENT_CITED * document + _ARTICLE_CITED * article for document, article in map(self._cited, places)]

    def measure(self, place: Place, clauses: Sequence[int]) -> list[tuple[float, ...]]:
        return [(0.0, *self._cited(place), place[0] in self.centrality.derived)] * len(clauses)

    def _cited(self, place: Place) -> tuple[float, float]:
        documents, articles = self.centrality.documents, self.centrality.articles
        return math.log1p(documents.get(place[0], 0)), math.log1p(articles.get(place, 0))
