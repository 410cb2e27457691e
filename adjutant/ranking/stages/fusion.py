"""From all the evidence to the probability that each clause of the shortlist is the answer."""

import math
from collections.abc import Sequence
from pathlib import Path

from adjutant.ranking.candidate import Candidate, best_first
from adjutant.ranking.logit import Logit
from adjutant.ranking.pipeline import Search, Stage

_EVIDENCE = (
    *("lambdamart", "bm25", "bm25_clause", "all_words", "all_pairs", "all_missing", "all_telling", "all_focus"),
    *("clause_words", "clause_pairs", "clause_missing", "beyond_name", "phrase_words", "phrase_likeness", "gist_words"),
    *("facet_unasked", "facet_agreement", "name_words", "own_words", "all_chars", "own_focus", "clause_focus"),
    *("own_has_type", "phrase_asked", "bm25_gap"),
    *("clause_has_type", "facet_conflicts", "same_article", "same_clause", "same_document", "follows_swap"),
    *("meaning", "meaning_gap", "document_cited_gap", "article_cited", "document_derived", "joined_gap"),
)
_DERIVED = (
    "bias",
    "gisted",
    "gisted_words",
    "gisted_bm25",
    "typed",
    "follows",
    "lambdamart_gap",
    "subject_length",
    "has_meaning",
    "gisted_meaning",
    "gisted_cited",
)
_OF_RERANKER = ("reranker", "reranker_above", "reranker_gap", "gisted_reranker", "follows_reranker")


class Fusion(Stage):
    """Its scores sum to less than one: the rest is the probability that nothing in the shortlist answers."""

    title = "Fusion"

    def __init__(self, model: Logit) -> None:
        self._model = model
        self.needs = (*_EVIDENCE, "subject_length", *(["reranker"] if model.weights.keys() & _OF_RERANKER else []))

    @classmethod
    def load(cls, path: Path) -> "Fusion":
        return cls(Logit.load(path, lambda name: name in (*_EVIDENCE, *_DERIVED, *_OF_RERANKER)))

    def __call__(self, search: Search, candidates: list[Candidate]) -> list[Candidate]:
        shares = self._model.probabilities(fusion_inputs(candidates))
        return best_first(candidate.scored(share) for candidate, share in zip(candidates, shares, strict=True))


def fusion_inputs(candidates: Sequence[Candidate]) -> list[dict[str, float]]:
    """Evidence that does not apply counts as zero, beside a flag that says so."""
    best = max(candidate.evidence["lambdamart"] for candidate in candidates)
    rows = []
    for candidate in candidates:
        evidence = candidate.evidence
        row = {name: evidence[name] for name in _EVIDENCE}
        gisted = float(candidate.profile.gist is not None)
        row |= {
            "bias": 1.0,
            "gisted": gisted,
            "gisted_words": gisted * evidence["all_words"],
            "gisted_bm25": gisted * evidence["bm25"],
            "has_meaning": float(not math.isnan(evidence["meaning"])),
            "gisted_meaning": gisted * evidence["meaning_gap"],
            "gisted_cited": gisted * evidence["document_cited_gap"],
            "typed": float(not math.isnan(evidence["clause_has_type"])),
            "follows": float(not math.isnan(evidence["follows_swap"])),
            "lambdamart_gap": evidence["lambdamart"] - best,
            "subject_length": math.log1p(evidence["subject_length"]),
        }
        if "reranker" in evidence:
            logit = evidence["reranker"]
            row |= {
                "reranker": logit,
                "reranker_above": max(logit, 0.0),
                "reranker_gap": logit - max(c.evidence["reranker"] for c in candidates),
                "gisted_reranker": gisted * logit,
                "follows_reranker": row["follows"] * logit,
            }
        rows.append({name: 0.0 if math.isnan(value) else value for name, value in row.items()})
    return rows
