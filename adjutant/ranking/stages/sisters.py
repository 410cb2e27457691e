"""Sisters: clauses that settle the same matter for other people, on a facet that the question leaves open."""

import math
from pathlib import Path

from adjutant.ranking.candidate import Candidate, by_article
from adjutant.ranking.facets import Facets, conflicts
from adjutant.ranking.logit import Logit
from adjutant.ranking.pipeline import Search, Stage
from adjutant.ranking.question import Question

_COMPARED = ("lambdamart", "all_words", "all_telling", "all_pairs", "beyond_name", "name_words", "reranker")
_INPUTS = (
    *(f"{name}_gap" for name in _COMPARED),
    *("bias", "odds", "sister_words", "best_name_words", "same_document", "subject_length"),
    *("gives_facet", "gives_this_facet", "asks_figure", "sister_reranker"),
)


class Sisters(Stage):
    """Gives each sister of the best `meant_too`: the probability that the question is ambiguous on its account."""

    gives = ("meant_too",)

    def __init__(self, model: Logit, facets: Facets) -> None:
        self._model, self._facets = model, facets
        self.needs = ("subject_length", *(name for name in _COMPARED if f"{name}_gap" in model.weights))

    @classmethod
    def load(cls, path: Path, facets: Facets) -> "Sisters":
        return cls(Logit.load(path, lambda name: name in _INPUTS), facets)

    def __call__(self, search: Search, candidates: list[Candidate]) -> list[Candidate]:
        sisters = sisters_of(search.question, candidates, self._facets)
        inputs = [sister_inputs(search.question, candidates[0], sister, self._facets) for sister in sisters]
        doubts = dict(zip((sister.key for sister in sisters), self._model.probabilities(inputs), strict=True))
        return [c.scored(c.score, meant_too=doubts.get(c.key, 0.0)) for c in candidates]


def open_values(question: Question, candidate: Candidate, facets: Facets) -> dict[str, frozenset[str]]:
    """The candidate's values that the question allows. An empty set means that the question rules it out."""
    every = facets.of(candidate.profile, candidate.key.clause)
    return {name: titles & question.facets.get(name, titles) for name, titles in every.items()}


def dividing(question: Question, one: Candidate, other: Candidate, facets: Facets) -> list[str]:
    """The facets on which the question allows both candidates, and they have nothing in common.

    There are none when `one` is for just what the question says, in some way that the other is not.
    """
    ones, others = open_values(question, one, facets), open_values(question, other, facets)
    if any(name in ones and name not in others for name in question.facets):
        return []
    return conflicts(ones, others) if all(ones.values()) and all(others.values()) else []


def sister_inputs(question: Question, best: Candidate, sister: Candidate, facets: Facets) -> dict[str, float]:
    """Evidence that the question was meant for either. Ranking alone overlooks this, as it always favours one."""
    gaps = {f"{n}_gap": sister.evidence[n] - best.evidence[n] for n in _COMPARED if n in sister.evidence}
    row = gaps | {
        "bias": 1.0,
        "odds": math.log((sister.score + 1e-3) / (best.score + 1e-3)),
        "sister_words": sister.evidence["all_words"],
        "best_name_words": best.evidence["name_words"],
        "same_document": float(sister.key.document_id == best.key.document_id),
        "subject_length": math.log1p(best.evidence["subject_length"]),
        "gives_facet": float(bool(question.facets)),
        "gives_this_facet": float(any(name in question.facets for name in dividing(question, best, sister, facets))),
        "asks_figure": float(question.asks_for is not None),
    }
    if "reranker" in sister.evidence:
        row["sister_reranker"] = sister.evidence["reranker"]
    return {name: 0.0 if math.isnan(value) else value for name, value in row.items()}


def sisters_of(question: Question, candidates: list[Candidate], facets: Facets) -> list[Candidate]:
    """Of candidates in order, the first clause of each article that a facet divides from the very first."""
    return [first for first, *_ in by_article(candidates)[1:] if dividing(question, candidates[0], first, facets)]
