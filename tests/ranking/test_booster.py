import lightgbm
import numpy as np
import pytest

from adjutant.ranking.booster import Booster
from tests.support import ROOT


@pytest.mark.parametrize("name", ["lambdamart.txt", "paper.txt"])
def test_the_scores_are_those_of_lightgbms_python_package(name):
    text = (ROOT / "data" / "models" / name).read_text("utf-8")
    ours, theirs = Booster(text), lightgbm.Booster(model_str=text)
    table = np.random.default_rng(0).choice([np.nan, 0, 0.1, 0.5, 1, 7, -2], (50, len(ours.names))).astype(np.float32)
    assert ours.names == theirs.feature_name()
    assert ours.predict(table) == theirs.predict(table).tolist()
    assert ours.predict(table[:0]) == []


def test_what_lightgbm_refuses_is_an_error_with_its_cause():
    with pytest.raises(ValueError, match="number of classes"):
        Booster("feature_names=a\nend of parameters")
