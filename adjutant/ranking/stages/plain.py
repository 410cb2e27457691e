"""The stages of the two plain recipes, which are there for comparison."""

from collections.abc import Callable, Mapping
from functools import partial

import numpy as np

from adjutant.ranking.candidate import Candidate, with_features
from adjutant.ranking.features.paper import PaperFeatures
from adjutant.ranking.pipeline import Search, Stage
from adjutant.ranking.question import Question
from adjutant.search.index import HITS, idf
from adjutant.search.query import plain_weights
from adjutant.search.snapshot import Snapshot
from adjutant.understanding.model import Understanding


def plain_bm25(snapshot: Snapshot, weights: Mapping[str, float], limit: int) -> list[Candidate]:
    """Clause and article scores summed."""
    hits = snapshot.index.search(weights, HITS).hits
    scores = {key: score + hits["article"].get(key._replace(clause=0), 0.0) for key, score in hits["clause"].items()}
    best = sorted(scores, key=lambda key: (-scores[key], key))[:limit]
    return [Candidate(key, snapshot.profile(*key[:2]), scores[key]) for key in best]


def entity_keywords(question: Question) -> str:
    """The paper searches for a question's entities."""
    return "\n".join(entity["text"] for entity in question.entities) or question.text


class PlainBm25(Stage):
    """The best `limit` clauses for the question's `keywords`, with every term alike."""

    title = "BM25"

    def __init__(self, keywords: Callable[[Question], str], limit: int) -> None:
        self._keywords, self._limit = keywords, limit

    def __call__(self, search: Search, candidates: list[Candidate]) -> list[Candidate]:
        found = plain_bm25(search.snapshot, plain_weights(self._keywords(search.question)), self._limit)
        return [candidate for candidate in found if candidate.key.clause in search.clauses(candidate.key[:2])]


class PaperTable(Stage):
    """Gives every candidate the ten features of Chuang and Cheng's Table 5."""

    def __init__(self, features: PaperFeatures) -> None:
        self._features = features
        self.gives = features.names

    def __call__(self, search: Search, candidates: list[Candidate]) -> list[Candidate]:
        rarity = partial(idf, search.snapshot.index.search(plain_weights(search.question.text), 1))
        table = np.array([self._features(search.question, candidate, rarity) for candidate in candidates])
        return with_features(candidates, self._features.names, table)


class IntentFilter(Stage):
    """Keeps the clauses that the SVM gives the question's intent."""

    title = "Intent filter"

    def __init__(self, understanding: Understanding) -> None:
        self._parse = understanding.parse

    def __call__(self, search: Search, candidates: list[Candidate]) -> list[Candidate]:
        return [c for c in candidates if self._parse(c.text).question_intent == (search.question.intent or "what")]


class TrustFirst(Stage):
    """Is sure of whatever comes first."""

    title = "First"

    def __call__(self, search: Search, candidates: list[Candidate]) -> list[Candidate]:
        return [candidate.scored(float(i == 0)) for i, candidate in enumerate(candidates)]
