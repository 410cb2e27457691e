"""Stages declare their features, and retrievers share one interface."""

import json
import shutil
from types import SimpleNamespace

import pytest

from adjutant.dialogue.assistant import Assistant
from adjutant.errors import AdjutantError
from adjutant.ranking.retrievers.base import Retrieval
from adjutant.ranking.retrievers.words import ByWords
from tests.running import share_models
from tests.support import ROOT


@pytest.fixture
def project(settings, tmp_path):
    share_models(settings.home)
    shutil.copytree(ROOT / "data", tmp_path / "data", ignore=shutil.ignore_patterns("ranking", "gists"))
    shutil.copy(ROOT / "config.yml", tmp_path)
    return settings.copy(update={"project": tmp_path, "reranker": "off"})


def rename(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


@pytest.mark.parametrize("model", ["lambdamart.txt", "fusion-without-reranker.json", "followups.json"])
def test_a_model_that_needs_a_feature_which_nothing_gives_is_refused(project, model):
    rename(project.data / "models" / model, "own_length" if model == "followups.json" else "all_pairs", "unheard_of")
    with pytest.raises(AdjutantError, match=r"unheard_of.*train-ranker"):
        Assistant(project)


def test_a_model_of_the_rerankers_scores_is_refused_without_the_reranker(project):
    path = project.data / "models" / "fusion-without-reranker.json"
    path.write_text(json.dumps(json.loads(path.read_text()) | {"reranker": 1.0}))
    with pytest.raises(AdjutantError, match=r"no stage before it gives: reranker"):
        Assistant(project)


def test_a_model_may_know_an_entity_type_that_the_project_does_not(project):
    for model in ("lambdamart.txt", "followups.json"):
        rename(project.data / "models" / model, "has_weapon", "has_vessel")
    assistant = Assistant(project)
    _, memory = assistant.hear("軍官婚假幾天")
    assert assistant.hear("誰決定勤務支援的優先順序", memory)[0].kind == "answer"


def test_a_second_retriever_adds_its_articles_and_its_evidence(project):
    search = Assistant(project).search("軍官婚假幾天")
    by_words = {candidate.key[:2] for candidate in Retrieval([ByWords()])(search, [])}
    other = next(place for i in search.snapshot.edition.documents if (place := (i, 0)) not in by_words)

    class Favourite:
        gives = ("liked",)

        def __call__(self, search):
            return SimpleNamespace(
                places=[other],
                scores=lambda places: [2.0 * (at == other) for at in places],
                measure=lambda at, clauses: [(0, at == other)] * len(clauses),
            )

    joined = {c.key[:2]: c.evidence for c in Retrieval([ByWords(), Favourite()])(search, [])}
    assert next(iter(joined)) == other
    assert joined.keys() & by_words
    assert [place for place, evidence in joined.items() if evidence["liked"]] == [other]
    assert joined[other]["bm25"] < max(evidence["bm25"] for evidence in joined.values())
