"""Picking the highest of very many scores."""

import numpy as np

_SAMPLE = 32  # one score in so many
_MARGIN = 8  # so that the guess is seldom too high


def best_rows(scores: np.ndarray, limit: int, least: float = -np.inf) -> np.ndarray:
    """In order, the rows of the `limit` highest scores that reach `least`, with all that tie for the last place."""
    # A sample tells the score that about twice as many reach, which leaves few to choose among.
    guess = _last_of_best(scores[::_SAMPLE], 2 * limit // _SAMPLE + _MARGIN)
    if len(rows := np.flatnonzero(scores >= max(least, guess))) < limit:
        rows = np.flatnonzero(scores >= least)
    return rows[(left := scores[rows]) >= _last_of_best(left, limit)]


def _last_of_best(scores: np.ndarray, limit: int) -> float:
    return float(np.partition(scores, -limit)[-limit]) if len(scores) > limit else -np.inf
