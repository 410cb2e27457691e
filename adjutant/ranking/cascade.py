"""The default ranking: BM25, LambdaMART, the cross-encoder on a shortlist, and their fusion."""

from collections.abc import Callable, Iterator
from pathlib import Path

from adjutant.ranking.candidate import Candidate, Question
from adjutant.ranking.features import Features
from adjutant.ranking.fusion import Fusion
from adjutant.ranking.lambdamart import LambdaMart
from adjutant.ranking.retrieval import HITS, retrieve
from adjutant.ranking.shortlist import Scorer, rerank, shortlist
from adjutant.search.shelf import Shelf

Allowed = Callable[[Candidate], bool]


def described(shelf: Shelf, question: Question, features: Features) -> list[Candidate]:
    """BM25's candidates in its order, each with its features."""
    found = shelf.index.search(question.query.weights, HITS)
    previous = shelf.place(*question.previous[:2]) if question.previous else None
    candidates = retrieve(shelf, question, found, [previous] if previous else [])
    return features(question, found, candidates) if candidates else []


class Cascade:
    def __init__(self, models: Path, features: Features, scorer: Scorer | None) -> None:
        self._features = features
        self._scorer = scorer
        self._lambdamart = LambdaMart.load(models / "lambdamart.txt")
        self._fusion = Fusion.load(models / ("fusion.json" if scorer else "fusion-without-reranker.json"))

    def stages(self, shelf: Shelf, question: Question, allowed: Allowed) -> Iterator[tuple[str, list[Candidate]]]:
        """Each stage's ranking. The last one's scores are probabilities, and zero beyond the shortlist."""
        candidates = list(filter(allowed, described(shelf, question, self._features)))
        yield "BM25", candidates
        candidates = self._lambdamart(candidates)
        yield "LambdaMART", candidates
        best = shortlist(candidates)
        if self._scorer:
            best = rerank(self._scorer, question, best)
            yield "Reranker", best
        keys = {candidate.key for candidate in best}
        yield "Fusion", self._fusion(best) + [c.scored(0.0) for c in candidates if c.key not in keys]
