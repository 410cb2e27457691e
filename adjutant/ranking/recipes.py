"""The rankings that ADJUTANT_RECIPE chooses among, each as its list of stages."""

from collections.abc import Collection
from pathlib import Path

from adjutant.ranking.facets import Facets
from adjutant.ranking.features.paper import PaperFeatures
from adjutant.ranking.pipeline import Pipeline, Stage
from adjutant.ranking.retrievers.base import Retrieval
from adjutant.ranking.retrievers.words import ByWords
from adjutant.ranking.stages.features import Features
from adjutant.ranking.stages.fusion import Fusion
from adjutant.ranking.stages.lambdamart import LambdaMart
from adjutant.ranking.stages.plain import IntentFilter, PaperTable, PlainBm25, TrustFirst, entity_keywords
from adjutant.ranking.stages.reranker import Reranker, Scorer
from adjutant.ranking.stages.shortlist import Shortlist
from adjutant.ranking.stages.sisters import Sisters
from adjutant.settings import Settings
from adjutant.understanding.model import Understanding


def default(models: Path, understanding: Understanding, facets: Facets, scorer: Scorer | None) -> list[Stage]:
    lambdamart = LambdaMart.load(models / "lambdamart.txt")
    return [
        *default_candidates(understanding, facets, lambdamart.needs),
        lambdamart,
        Shortlist(facets),
        *([Reranker(scorer)] if scorer else []),
        Fusion.load(models / model_file("fusion", scorer)),
        Sisters.load(models / model_file("sisters", scorer), facets),
    ]


def paper(models: Path, understanding: Understanding) -> list[Stage]:
    """Chuang and Cheng's Algorithm 1."""
    lambdamart = LambdaMart.load(models / "paper.txt")
    return [*paper_candidates(understanding, lambdamart.needs), IntentFilter(understanding), lambdamart, TrustFirst()]


def bm25() -> list[Stage]:
    return [PlainBm25(lambda question: question.text, 24), TrustFirst()]


def default_candidates(understanding: Understanding, facets: Facets, wanted: Collection[str] = ()) -> list[Stage]:
    """The stages that no trained model is part of, which training runs too."""
    return [Retrieval([ByWords()]), Features(facets, understanding, wanted)]


def paper_candidates(understanding: Understanding, wanted: Collection[str] = ()) -> list[Stage]:
    return [PlainBm25(entity_keywords, 10), PaperTable(PaperFeatures(understanding, wanted))]


def model_file(name: str, scorer: Scorer | None) -> str:
    return f"{name}.json" if scorer else f"{name}-without-reranker.json"


def load_scorer(settings: Settings) -> Scorer | None:
    if settings.reranker == "off":
        return None
    from adjutant.neural.cross_encoder import CrossEncoder
    from adjutant.neural.weights import converted_folder

    return CrossEncoder(converted_folder(settings)).score


def load_pipeline(settings: Settings, understanding: Understanding, facets: Facets) -> Pipeline:
    models = settings.data / "models"
    if settings.recipe == "bm25":
        return Pipeline(bm25())
    if settings.recipe == "paper":
        return Pipeline(paper(models, understanding))
    return Pipeline(default(models, understanding, facets, load_scorer(settings)))
