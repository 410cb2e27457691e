"""Measuring LambdaMART's features. Each is a share, a rank or a flag, and none names a word or a document."""

from collections.abc import Collection
from functools import partial

import numpy as np

from adjutant.ranking.candidate import Candidate, best_first, by_article, feature_table, with_features
from adjutant.ranking.facets import Facets
from adjutant.ranking.features.articles import ARTICLE_FEATURES, article_columns
from adjutant.ranking.features.clauses import CLAUSE_FEATURES, clause_columns, fit_columns, likeliest_clauses
from adjutant.ranking.features.context import CONTEXT_FEATURES, context_columns
from adjutant.ranking.features.coverage import Coverage
from adjutant.ranking.features.paper import PaperFeatures
from adjutant.ranking.pipeline import Search, Stage
from adjutant.search.index import idf
from adjutant.understanding.model import Understanding

# The CRF is the slowest feature by far. A clause's own words stand at its end, after its lead-in.
_ENTITY_DEPTH, _ENTITY_CHARACTERS = 2, 28
# These also enter as their distance below the best candidate's.
_COMPARED = (
    *("bm25", "bm25_clause", "bm25_article", "bm25_gist", "clause_words", "clause_pairs", "article_words"),
    *("all_words", "all_pairs", "all_telling", "phrase_words", "phrase_likeness", "name_words", "all_focus"),
    "document_cited",
)
_GAPS = [f"{name}_gap" for name in _COMPARED]


class Features(Stage):
    """Keeps each article's likeliest clauses, and gives them every feature. `wanted` is as for PaperFeatures."""

    needs = ("bm25", "bm25_clause", "bm25_article", "bm25_gist", "document_cited")

    def __init__(self, facets: Facets, understanding: Understanding, wanted: Collection[str] = ()) -> None:
        self._facets = facets
        self._paper = PaperFeatures(understanding, wanted, _ENTITY_CHARACTERS)
        self.gives = (
            *ARTICLE_FEATURES,
            *CLAUSE_FEATURES,
            *CONTEXT_FEATURES,
            *_GAPS,
            *self._paper.names,
        )

    def __call__(self, search: Search, candidates: list[Candidate]) -> list[Candidate]:
        question, articles = search.question, by_article(candidates)
        coverage = Coverage(question.query, search.found)
        kept, columns = likeliest_clauses(coverage, articles)
        earlier = list(kept[0].evidence)
        columns |= zip(earlier, feature_table(earlier, kept).T, strict=True)
        numbers = {clauses[0].key[:2]: i for i, clauses in enumerate(articles)}
        rows = np.array([numbers[candidate.key[:2]] for candidate in kept])
        of_articles = article_columns(question, coverage, [clauses[0] for clauses in articles])
        columns |= {name: values[rows] for name, values in of_articles.items()}
        columns |= clause_columns(coverage, kept) | fit_columns(question, self._facets, kept)
        columns |= context_columns(question, kept)
        compared = np.array([columns[name] for name in _COMPARED])
        columns |= zip(_GAPS, compared - np.fmax.reduce(compared, axis=1, keepdims=True), strict=True)
        paper = np.full((len(kept), len(self._paper.names)), np.nan)
        for i in np.argsort([-candidate.score for candidate in kept], kind="stable")[:_ENTITY_DEPTH]:
            paper[i] = self._paper(question, kept[i], partial(idf, search.found))
        columns |= zip(self._paper.names, paper.T, strict=True)
        return best_first(with_features(kept, list(columns), np.array(list(columns.values()), float).T))
