"""The rankings that ADJUTANT_RECIPE chooses among, each as its list of stages."""

import logging
from collections.abc import Collection
from pathlib import Path

from adjutant.ranking.facets import Facets
from adjutant.ranking.features.paper import PaperFeatures
from adjutant.ranking.pipeline import Pipeline, Stage
from adjutant.ranking.retrievers.base import Retrieval
from adjutant.ranking.retrievers.central import ByCentrality
from adjutant.ranking.retrievers.meaning import ByMeaning
from adjutant.ranking.retrievers.words import ByWords
from adjutant.ranking.stages.chances import Chances
from adjutant.ranking.stages.features import Features
from adjutant.ranking.stages.fusion import Fusion
from adjutant.ranking.stages.lambdamart import LambdaMart
from adjutant.ranking.stages.plain import IntentFilter, PaperTable, PlainBm25, TrustFirst, entity_keywords
from adjutant.ranking.stages.reranker import Reranker, Scorer
from adjutant.ranking.stages.shortlist import Shortlist
from adjutant.ranking.stages.sisters import Sisters
from adjutant.search.vectors import Vectors
from adjutant.settings import BUNDLED_PROJECT, Settings
from adjutant.understanding.model import Understanding

logger = logging.getLogger(__name__)


def default(
    models: Path, understanding: Understanding, facets: Facets, vectors: Vectors | None, scorer: Scorer | None
) -> list[Stage]:
    lambdamart = LambdaMart.load(models / "lambdamart.txt")
    return [
        *default_candidates(understanding, facets, vectors, lambdamart.needs),
        lambdamart,
        Shortlist(facets),
        *([Reranker(scorer)] if scorer else []),
        Fusion.load(models / model_file("fusion", scorer)),
        Sisters.load(models / model_file("sisters", scorer), facets),
        Chances.load(models / model_file("chances", scorer)),
    ]


def paper(models: Path, understanding: Understanding) -> list[Stage]:
    """Chuang and Cheng's Algorithm 1."""
    lambdamart = LambdaMart.load(models / "paper.txt")
    return [*paper_candidates(understanding, lambdamart.needs), IntentFilter(understanding), lambdamart, TrustFirst()]


def bm25() -> list[Stage]:
    return [PlainBm25(lambda question: question.text, 24), TrustFirst()]


def default_candidates(
    understanding: Understanding, facets: Facets, vectors: Vectors | None, wanted: Collection[str] = ()
) -> list[Stage]:
    """The stages that no trained model is part of, which training runs too."""
    return [Retrieval([ByWords(), ByMeaning(vectors), ByCentrality()]), Features(facets, understanding, wanted)]


def paper_candidates(understanding: Understanding, wanted: Collection[str] = ()) -> list[Stage]:
    return [PlainBm25(entity_keywords, 10), PaperTable(PaperFeatures(understanding, wanted))]


def model_file(name: str, scorer: Scorer | None) -> str:
    return f"{name}.json" if scorer else f"{name}-without-reranker.json"


def load_scorer(settings: Settings) -> Scorer | None:
    if settings.reranker == "off":
        return None
    from adjutant.neural.cross_encoder import CrossEncoder
    from adjutant.neural.sources import RERANKER
    from adjutant.neural.weights import converted_folder

    return CrossEncoder(converted_folder(settings, RERANKER)).calibrated().score


def load_pipeline(
    settings: Settings, understanding: Understanding, facets: Facets, vectors: Vectors | None
) -> Pipeline:
    models = settings.data / "models"
    if settings.recipe == "bm25":
        return Pipeline(bm25())
    if settings.recipe == "paper":
        return Pipeline(paper(models, understanding))
    if models.exists() and not (models / model_file("chances", None)).exists():
        logger.warning("%s holds no ranking models of this version, so Adjutant's own are used. Delete it.", models)
        models = BUNDLED_PROJECT / "data" / "models"
    return Pipeline(default(models, understanding, facets, vectors, load_scorer(settings)))
