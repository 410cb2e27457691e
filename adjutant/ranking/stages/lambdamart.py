"""LambdaMART, as LightGBM trains it, kept as text."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from adjutant.datafiles import read_model
from adjutant.errors import AdjutantError
from adjutant.ranking.booster import Booster
from adjutant.ranking.candidate import Candidate, best_first, feature_table
from adjutant.ranking.pipeline import Search, Stage

_PARAMETERS: dict[str, Any] = {
    "objective": "lambdarank",
    "label_gain": [0, 1, 3],
    "lambdarank_truncation_level": 12,
    "learning_rate": 0.08,
    "num_leaves": 12,
    "min_data_in_leaf": 60,
    "feature_fraction": 0.35,
    "lambda_l2": 10,
    "max_bin": 63,
    "seed": 1,
    "deterministic": True,
    "force_col_wise": True,
    "num_threads": 1,
    "verbosity": -1,
}
_TREES = 200


class LambdaMart(Stage):
    """Orders candidates by their features. It needs exactly those that its model was trained on."""

    title = "LambdaMART"
    gives = ("lambdamart",)

    def __init__(self, booster: Booster) -> None:
        self._booster = booster
        self.needs = booster.names

    @classmethod
    def load(cls, path: Path) -> "LambdaMart":
        try:
            return cls(Booster(read_model(path)))
        except (OSError, ValueError) as error:
            raise AdjutantError(
                f"The ranking model {path} cannot be read ({error}). Restore it, or run `adjutant train-ranker`."
            ) from error

    @classmethod
    def train(
        cls, names: Sequence[str], tables: Sequence[np.ndarray], grades: Sequence[np.ndarray], weights: Sequence[float]
    ) -> "LambdaMart":
        """For each question: a table of features, an array of grades from 0 to 2, and how much it counts."""
        import lightgbm

        sizes = list(map(len, grades))
        table, weight = np.concatenate(tables).astype(np.float32), np.repeat(weights, sizes)
        data = lightgbm.Dataset(table, np.concatenate(grades), group=sizes, weight=weight, feature_name=list(names))
        return cls(Booster(lightgbm.train(_PARAMETERS, data, _TREES).model_to_string()))

    def save(self, path: Path) -> None:
        path.write_text(self._booster.text, "utf-8")

    def __call__(self, search: Search, candidates: list[Candidate]) -> list[Candidate]:
        scores = self._booster.predict(feature_table(self._booster.names, candidates))
        return best_first(c.scored(score, lambdamart=score) for c, score in zip(candidates, scores, strict=True))
