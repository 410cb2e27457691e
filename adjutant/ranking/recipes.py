"""The rankings that ADJUTANT_RECIPE chooses among. The two plain ones always answer with their first candidate."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Protocol

import numpy as np

from adjutant.ranking.candidate import Candidate, Question, with_features
from adjutant.ranking.cascade import Allowed, Cascade
from adjutant.ranking.coverage import idf
from adjutant.ranking.facets import Facets
from adjutant.ranking.features import Features
from adjutant.ranking.lambdamart import LambdaMart
from adjutant.ranking.paper_features import PaperFeatures
from adjutant.ranking.retrieval import plain_bm25
from adjutant.ranking.shortlist import Scorer
from adjutant.search.query import plain_weights
from adjutant.search.shelf import Shelf
from adjutant.settings import Settings
from adjutant.understanding.model import Understanding

_PAPER_DEPTH = 10


class Recipe(Protocol):
    def stages(self, shelf: Shelf, question: Question, allowed: Allowed) -> Iterator[tuple[str, list[Candidate]]]:
        """Each stage's name and ranking. In the last, a score is the confidence that the clause answers."""


class Bm25:
    def stages(self, shelf: Shelf, question: Question, allowed: Allowed) -> Iterator[tuple[str, list[Candidate]]]:
        candidates = list(filter(allowed, plain_bm25(shelf, plain_weights(question.text), 24)))
        yield "BM25", candidates
        yield "First", _trusting_first(candidates)


def paper_candidates(shelf: Shelf, question: Question, features: PaperFeatures) -> list[Candidate]:
    """The paper's search: the question's entities as keywords, and the top ten, with Table 5's features."""
    keywords = "\n".join(entity.text for entity in question.parse.entities) or question.text
    rarity = partial(idf, shelf.index.search(plain_weights(question.text), 1))
    candidates = plain_bm25(shelf, plain_weights(keywords), _PAPER_DEPTH)
    return with_features(candidates, features.names, np.array([features(question, c, rarity) for c in candidates]))


class Paper:
    """Chuang and Cheng's Algorithm 1."""

    def __init__(self, models: Path, understanding: Understanding) -> None:
        self._understanding = understanding
        self._features = PaperFeatures(understanding)
        self._lambdamart = LambdaMart.load(models / "paper.txt")

    def stages(self, shelf: Shelf, question: Question, allowed: Allowed) -> Iterator[tuple[str, list[Candidate]]]:
        candidates = list(filter(allowed, paper_candidates(shelf, question, self._features)))
        yield "BM25", candidates
        intent = question.parse.question_intent
        candidates = [c for c in candidates if self._understanding.parse(c.text).question_intent == intent]
        yield "Intent filter", candidates
        yield "LambdaMART", _trusting_first(self._lambdamart(candidates))


def load_scorer(settings: Settings) -> Scorer | None:
    if settings.reranker == "off":
        return None
    from adjutant.ranking.cross_encoder import CrossEncoder
    from adjutant.ranking.reranker_files import converted_folder

    return CrossEncoder(converted_folder(settings)).score


def load_recipe(settings: Settings, understanding: Understanding, facets: Facets) -> Recipe:
    models = settings.data / "models"
    if settings.recipe == "bm25":
        return Bm25()
    if settings.recipe == "paper":
        return Paper(models, understanding)
    return Cascade(models, Features(facets, understanding), facets, load_scorer(settings))


def _trusting_first(candidates: list[Candidate]) -> list[Candidate]:
    return [candidate.scored(float(i == 0)) for i, candidate in enumerate(candidates)]
