"""Each article's own probability of answering. Fusion divides one probability among them, though several can answer."""

import math
from collections.abc import Sequence
from pathlib import Path

from adjutant.ranking.candidate import Candidate, by_article
from adjutant.ranking.logit import Logit
from adjutant.ranking.pipeline import Search, Stage

_EVIDENCE = ("all_words", "meaning_gap", "document_cited_gap", "article_cited", "document_derived", "joined_gap")
_DERIVED = ("bias", "share", "odds", "none", "lambdamart_gap", "subject_length", "gisted", "follows", "rivalled_length")
_OF_RERANKER = ("reranker", "reranker_above", "gisted_reranker")
_LEAST = 1e-3  # keeps the logarithm of a probability finite


class Chances(Stage):
    """Gives every clause `answers`, its article's probability, from a logistic regression. It keeps their order."""

    gives = ("answers",)

    def __init__(self, model: Logit) -> None:
        self._model = model
        self.needs = (*_EVIDENCE, "lambdamart", *(["reranker"] if model.weights.keys() & _OF_RERANKER else []))

    @classmethod
    def load(cls, path: Path) -> "Chances":
        return cls(Logit.load(path, lambda name: name in (*_EVIDENCE, *_DERIVED, *_OF_RERANKER)))

    def __call__(self, search: Search, candidates: list[Candidate]) -> list[Candidate]:
        articles = by_article(candidates)
        rows = zip(articles, chance_inputs(articles), strict=True)
        chances = {clauses[0].key[:2]: self._model.probabilities([row])[0] for clauses, row in rows}
        return [candidate.scored(candidate.score, answers=chances[candidate.key[:2]]) for candidate in candidates]


def chance_inputs(articles: Sequence[list[Candidate]]) -> list[dict[str, float]]:
    """For each article's clauses as fusion scored them, best first."""
    shares = [sum(candidate.score for candidate in clauses) for clauses in articles]
    none = max(1 - sum(shares), 0.0)
    best = max(clauses[0].evidence["lambdamart"] for clauses in articles)
    rows = []
    for clauses, share in zip(articles, shares, strict=True):
        evidence, gisted = clauses[0].evidence, float(clauses[0].profile.gist is not None)
        length = math.log1p(evidence["subject_length"])
        row = {name: evidence[name] for name in _EVIDENCE} | {
            "bias": 1.0,
            "share": math.log(share + _LEAST),
            "odds": math.log((share + _LEAST) / (1 - share + _LEAST)),
            "none": math.log(none + _LEAST),
            "lambdamart_gap": evidence["lambdamart"] - best,
            "subject_length": length,
            # A long question is the more likely to need a second article.
            "rivalled_length": length * (sum(shares) - share),
            "gisted": gisted,
            "follows": float(not math.isnan(evidence["follows_swap"])),
        }
        if "reranker" in evidence:
            logit = max(candidate.evidence["reranker"] for candidate in clauses)
            row |= {"reranker": logit, "reranker_above": max(logit, 0.0), "gisted_reranker": gisted * logit}
        rows.append({name: 0.0 if math.isnan(value) else value for name, value in row.items()})
    return rows
