"""Features are gathered as columns: one array for each, with a value for every candidate."""

import numpy as np

from adjutant.ranking.features.coverage import MEASURES

Columns = dict[str, np.ndarray]


def measured(*views: str) -> tuple[str, ...]:
    """The names of the coverage measures of these views of a candidate."""
    return tuple(f"{view}_{measure}" for view in views for measure in MEASURES)


def named(view: str, measures: np.ndarray) -> Columns:
    return dict(zip(measured(view), measures.T, strict=True))
