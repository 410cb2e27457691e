"""Sisters: clauses that settle the same matter for other people, on a facet that the question leaves open."""

import math

from adjutant.ranking.candidate import Candidate, Question, by_article
from adjutant.ranking.facets import Facets, conflicts

_COMPARED = ("lambdamart", "all_words", "all_telling", "all_pairs", "beyond_name", "name_words", "reranker")


def open_values(question: Question, candidate: Candidate, facets: Facets) -> dict[str, frozenset[str]]:
    """The candidate's values that the question allows. An empty set means that the question rules it out."""
    every = facets.of(candidate.profile, candidate.key.clause)
    return {name: titles & question.facets.get(name, titles) for name, titles in every.items()}


def dividing(question: Question, one: Candidate, other: Candidate, facets: Facets) -> list[str]:
    """The facets on which the question allows both candidates, and they have nothing in common."""
    ones, others = open_values(question, one, facets), open_values(question, other, facets)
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
