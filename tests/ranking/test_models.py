import math
import re
import shutil

import numpy as np
import pytest

from adjutant.errors import AdjutantError
from adjutant.ranking.evidence import Evidence
from adjutant.ranking.logit import Logit
from adjutant.ranking.similarity import cosine, lcs, tfidf
from adjutant.ranking.stages.fusion import Fusion
from adjutant.ranking.stages.lambdamart import LambdaMart
from tests.running import share_models
from tests.support import ROOT, adjutant

MODELS = ROOT / "data" / "models"


def test_the_papers_similarities():
    assert lcs("甲乙丙丁", "乙戊丁甲") == 0.5
    assert cosine("aab", "abc") == pytest.approx(3 / math.sqrt(5 * 3))
    assert tfidf("ab", "aacd", {"a": 1.0, "b": 4.0}.get) == pytest.approx(2 / 4 * 1 / 4)
    assert lcs("", "甲") == cosine("", "a") == tfidf("", "", float) == 0


def test_fusion_recovers_known_probabilities_with_room_for_none():
    chance = np.random.default_rng(0)
    inputs, right = [], []
    for _ in range(4000):
        values = chance.normal(size=3)
        odds = np.append(np.exp(2 * values - 1), 1)
        inputs.append([{"x": x, "bias": 1.0} for x in values])
        right.append(list(np.arange(3) == chance.choice(4, p=odds / odds.sum())))
    assert Logit.train(inputs, right).weights == pytest.approx({"x": 2, "bias": -1}, abs=0.15)


def test_the_shipped_models_use_the_papers_ten_features():
    def names(model):
        return set(re.search("^feature_names=(.*)", (MODELS / model).read_text(), re.MULTILINE)[1].split())

    held = {f"has_{kind}" for kind in ("person", "unit", "event", "weapon", "time", "document", "quantifier")}
    assert names("paper.txt") == held | {"lcs", "cosine", "tfidf"} < names("lambdamart.txt")


def test_evidence_reads_as_a_mapping_and_as_a_table():
    first, second = Evidence.rows(["a", "b"], np.array([[1.0, 2.0], [3.0, 4.0]]))
    assert dict(second.adding({"c": 5.0})) == {"a": 3, "b": 4, "c": 5}
    assert Evidence.table(["b", "a"], [second, first]).tolist() == [[4, 3], [2, 1]]
    with pytest.raises(KeyError):
        Evidence.table(["absent"], [first])


@pytest.mark.parametrize(("name", "load"), [("lambdamart.txt", LambdaMart.load), ("fusion.json", Fusion.load)])
def test_a_damaged_model_is_named(tmp_path, name, load):
    whole = (MODELS / name).read_bytes()
    (tmp_path / name).write_bytes(whole[: len(whole) // 2])
    with pytest.raises(AdjutantError, match=rf"{name} cannot be read.*train-ranker"):
        load(tmp_path / name)


def test_the_command_retrains_models_that_answer(settings, tmp_path):
    share_models(settings.home)
    project = tmp_path / "project"
    shutil.copytree(ROOT / "data", project / "data", ignore=shutil.ignore_patterns("models", "ranking", "gists"))
    shutil.copytree(ROOT / "data" / "ranking" / "handbook", project / "data" / "ranking" / "handbook")
    shutil.copy(ROOT / "config.yml", project)
    (project / "data" / "ranking" / "handbook" / "followups.jsonl").write_text(
        '{"history": ["軍官婚假幾天"], "question": "要附戶籍證明嗎", "kind": "pronoun", "gold": []}\n', "utf-8"
    )
    env = {"ADJUTANT_PROJECT": str(project), "ADJUTANT_RERANKER": "off"}
    trained = adjutant("train-ranker", env=env)
    assert trained.returncode == 0, trained.stderr
    assert "給婚假八日" in adjutant("ask", "義務役士兵婚假幾天", env=env).stdout
