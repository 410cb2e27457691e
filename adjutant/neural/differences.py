"""What tuning changed in a model's weights. Tuning reads this too, in an environment without Adjutant's other needs.

A tensor's difference is kept as small whole numbers, beside `NAME.step`, which they count. A pruned tensor also has
`NAME.rows` or `NAME.columns`, the numbers of those that are left of it.
"""

from collections.abc import Mapping
from pathlib import Path

import numpy as np

Difference = Mapping[str, np.ndarray]


def read_difference(path: Path) -> Difference:
    with np.load(path) as file:
        return dict(file)


def changed(name: str, pinned: np.ndarray, difference: Difference) -> np.ndarray:
    """The pinned model's tensor of this name, as tuning left it."""
    rows, columns = (difference.get(f"{name}.{axis}", slice(None)) for axis in ("rows", "columns"))
    left = pinned[rows][..., columns]
    return left + difference[name] * difference[f"{name}.step"] if name in difference else left


def rounded(name: str, change: np.ndarray, fineness: float) -> Difference:
    """The step is that share of the change's spread, unless a byte could then not hold its largest value."""
    step = max(float(np.sqrt(np.square(change).mean())) * fineness, float(np.abs(change).max()) / 127, 1e-9)
    return {name: np.rint(change / step).astype(np.int8), f"{name}.step": np.array(step, np.float32)}
