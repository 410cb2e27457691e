import numpy as np

from adjutant.neural.differences import changed, rounded

PINNED = np.random.default_rng(0).normal(size=(6, 5)).astype(np.float32)


def test_a_pruned_and_tuned_tensor_comes_back_within_half_a_step():
    kept = {"w.rows": np.array([0, 4]), "w.columns": np.array([1, 2, 4])}
    left = PINNED[[0, 4]][:, [1, 2, 4]]
    change = np.array([[0.01, -0.02, 0.0], [0.03, 0.001, -0.9]], np.float32)
    difference = kept | rounded("w", change, 0.01)
    assert np.abs(changed("w", PINNED, difference) - left - change).max() <= difference["w.step"] / 2 + 1e-6
    assert difference["w.step"] < 0.01


def test_a_tensor_that_tuning_left_alone_is_as_it_was():
    assert (changed("other", PINNED, rounded("w", PINNED, 0.5)) == PINNED).all()
