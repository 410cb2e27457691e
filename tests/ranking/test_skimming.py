from types import SimpleNamespace

import pytest

from adjutant.neural.skimming import Skimming


@pytest.mark.parametrize(
    ("skimmed", "final"),
    [
        ([], []),
        ([4, 1, 0, 0], [4, 1, 0, 0]),
        ([0, 0, 0, 5], [9, 9, 0, 9]),
        ([4, 3, 0, 0], [9, 9, 9, 0]),
        ([-3, -3, -3, -3], [9, 9, 9, -3]),
        ([0, -4, 0, 1], [9, -4, 9, 9]),
        ([1], [9]),
    ],
)
def test_the_whole_model_reads_the_likeliest_again_unless_the_skimmer_is_sure_of_the_first(skimmed, final):
    skimmer = SimpleNamespace(score=lambda _, passages: list(map(float, passages)))
    whole = SimpleNamespace(score=lambda _, passages: [9] * len(passages))
    assert Skimming(skimmer, whole).score("", list(map(str, skimmed))) == final
