"""The default ranking: BM25, LambdaMART, the cross-encoder on a shortlist, and their fusion."""

from collections.abc import Callable, Iterator
from pathlib import Path

from adjutant.ranking.candidate import Candidate, Question
from adjutant.ranking.facets import Facets
from adjutant.ranking.features import Features
from adjutant.ranking.fusion import Fusion
from adjutant.ranking.lambdamart import LambdaMart
from adjutant.ranking.retrieval import HITS, best_articles, clauses_of, within_reach
from adjutant.ranking.shortlist import Scorer, rerank, shortlist
from adjutant.ranking.sisters import sister_inputs, sisters_of
from adjutant.search.shelf import Shelf

Allowed = Callable[[Candidate], bool]


def described(shelf: Shelf, question: Question, features: Features, allowed: Allowed) -> list[Candidate]:
    """BM25's candidates in its order, each with its features. Many of those compare it with the others allowed."""
    found = shelf.index.search(question.query.weights, HITS)
    previous = shelf.place(*question.previous[:2]) if question.previous else None
    articles = best_articles(shelf, question, found, [previous] if previous else [])
    candidates = list(filter(allowed, clauses_of(articles)))
    places = {candidate.key[:2] for candidate in candidates}
    near = {previous, *within_reach([article for article in articles if article.place in places])}
    candidates = [candidate for candidate in candidates if candidate.key[:2] in near]
    return features(question, found, articles, candidates) if candidates else []


def model_file(name: str, scorer: Scorer | None) -> str:
    return f"{name}.json" if scorer else f"{name}-without-reranker.json"


class Cascade:
    def __init__(self, models: Path, features: Features, facets: Facets, scorer: Scorer | None) -> None:
        self._features = features
        self._facets = facets
        self._scorer = scorer
        self._lambdamart = LambdaMart.load(models / "lambdamart.txt")
        self._fusion, self._sisters = (Fusion.load(models / model_file(name, scorer)) for name in ("fusion", "sisters"))

    def stages(self, shelf: Shelf, question: Question, allowed: Allowed) -> Iterator[tuple[str, list[Candidate]]]:
        """Each stage's ranking. The last one's scores are probabilities, and zero beyond the shortlist."""
        candidates = described(shelf, question, self._features, allowed)
        yield "BM25", candidates
        candidates = self._lambdamart(candidates)
        yield "LambdaMART", candidates
        best = shortlist(question, candidates, self._facets)
        if self._scorer:
            best = rerank(self._scorer, question, best)
            yield "Reranker", best
        keys = {candidate.key for candidate in best}
        best = self._with_doubts(question, self._fusion(best))
        yield "Fusion", best + [c.scored(0.0) for c in candidates if c.key not in keys]

    def _with_doubts(self, question: Question, fused: list[Candidate]) -> list[Candidate]:
        """Each sister of the best gets `meant_too`: the probability that the question is ambiguous on its account."""
        sisters = sisters_of(question, fused, self._facets)
        inputs = [sister_inputs(question, fused[0], sister, self._facets) for sister in sisters]
        doubts = dict(zip((sister.key for sister in sisters), self._sisters.probabilities(inputs), strict=True))
        return [c.scored(c.score, meant_too=doubts[c.key]) if c.key in doubts else c for c in fused]
