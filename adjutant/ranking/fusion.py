"""The last stage: from all the evidence to the probability that each clause is the answer.

It is a conditional logit over the shortlist and one more alternative, that none of it answers. Training minimises
log loss, with unanswerable questions among the examples, so the probabilities are calibrated and sum to less than one.
"""

import json
import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from adjutant.errors import AdjutantError
from adjutant.ranking.candidate import Candidate, best_first

_EVIDENCE = (
    *("lambdamart", "bm25", "bm25_clause", "all_words", "all_pairs", "all_missing", "all_telling", "all_focus"),
    *("clause_words", "clause_pairs", "clause_missing", "beyond_name", "phrase_words", "phrase_likeness", "gist_words"),
    *("facet_unasked", "facet_agreement", "name_words", "own_words", "all_chars", "own_focus", "clause_focus"),
    *("own_has_type", "phrase_asked", "bm25_gap"),
    *("clause_has_type", "facet_conflicts", "same_article", "same_clause", "same_document", "follows_swap"),
)
_PENALTY = 1.0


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


@dataclass(frozen=True)
class Fusion:
    weights: Mapping[str, float]

    @classmethod
    def load(cls, path: Path) -> "Fusion":
        try:
            return cls(json.loads(path.read_bytes()))
        except (OSError, ValueError) as error:
            raise AdjutantError(
                f"The ranking model {path} cannot be read ({error}). Restore it, or run `adjutant train-ranker`."
            ) from error

    @classmethod
    def train(cls, inputs: Sequence[list[dict[str, float]]], right: Sequence[Sequence[bool]]) -> "Fusion":
        """For each question, its shortlist's inputs and which of them are right. With none right, "none" is."""
        from scipy.optimize import minimize

        names = list(inputs[0][0])
        table = np.array([[row[name] for name in names] for rows in inputs for row in rows])
        scale = np.maximum(table.std(axis=0), 0.25)
        table /= scale
        group = np.repeat(np.arange(len(inputs)), list(map(len, inputs)))
        good = np.concatenate(right).astype(float)
        none = np.bincount(group, good) == 0

        def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
            odds = np.exp(np.clip(table @ weights, -40, 40))
            total, wanted = 1 + np.bincount(group, odds), none + np.bincount(group, odds * good)
            gradient = table.T @ (odds / total[group] - odds * good / wanted[group])
            return np.log(total / wanted).sum() + _PENALTY * weights @ weights, gradient + 2 * _PENALTY * weights

        fitted = minimize(loss, np.zeros(len(names)), jac=True, method="L-BFGS-B").x / scale
        return cls(dict(zip(names, fitted.round(5).tolist(), strict=True)))

    def save(self, path: Path) -> None:
        path.write_text(json.dumps(self.weights, indent=1) + "\n", "utf-8")

    def probabilities(self, inputs: list[dict[str, float]]) -> list[float]:
        """An input that this project lacks, such as another field's entity type, counts as zero."""
        sums = [sum([weight * row.get(name, 0.0) for name, weight in self.weights.items()]) for row in inputs]
        odds = np.exp(np.minimum(sums, 40))
        return list(map(float, odds / (1 + odds.sum())))

    def __call__(self, candidates: list[Candidate]) -> list[Candidate]:
        shares = self.probabilities(fusion_inputs(candidates)) if candidates else []
        return best_first(candidate.scored(share) for candidate, share in zip(candidates, shares, strict=True))
