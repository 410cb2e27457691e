"""reference_scores.jsonl holds what transformers 5.27 with torch 2.13 gives for the pinned revision, in fp32."""

from pathlib import Path

import huggingface_hub
import pytest

from adjutant.datafiles import read_jsonl
from adjutant.errors import AdjutantError
from adjutant.neural.cross_encoder import CrossEncoder
from adjutant.neural.weights import converted_folder, source_folder
from adjutant.ranking.recipes import load_scorer
from tests.running import share_models

REFERENCE = read_jsonl(Path(__file__).with_name("reference_scores.jsonl"))


@pytest.mark.parametrize(("quantised", "tolerance"), [(False, 0.02), (True, 1.0)])
def test_scores_match_the_reference_implementation(settings, quantised, tolerance):
    share_models(settings.home)
    encoder = CrossEncoder(converted_folder(settings, quantised))
    for row in REFERENCE:
        assert encoder.encode(row["question"], row["passage"]) == row["ids"]
        assert encoder.score(row["question"], [row["passage"]]) == [pytest.approx(row["logit"], abs=tolerance)]


def test_a_named_folder_needs_no_hub_and_a_damaged_conversion_is_made_again(settings, monkeypatch):
    named = settings.copy(update={"reranker": str(source_folder(settings))})
    monkeypatch.setattr(huggingface_hub, "hf_hub_download", None)
    model = converted_folder(named) / "model.onnx"
    whole = model.read_bytes()
    model.write_bytes(whole[:1000])
    good, bad = load_scorer(named)("宿舍幾點關燈", ["寢室於晚間十時熄燈。", "車輛每週保養。"])
    assert model.read_bytes() == whole
    assert good > 0 > bad


def test_an_unreachable_hub_names_both_ways_on(settings, monkeypatch):
    def unreachable(*_, **__):
        raise OSError

    monkeypatch.setattr(huggingface_hub, "hf_hub_download", unreachable)
    with pytest.raises(AdjutantError, match=r"could not be fetched.*to a folder.*ADJUTANT_RERANKER=off"):
        load_scorer(settings)


def test_a_folder_without_the_files_says_which(settings, tmp_path):
    (tmp_path / "config.json").write_text("{}")
    with pytest.raises(AdjutantError, match=r"lacks model\.safetensors, sentencepiece"):
        load_scorer(settings.copy(update={"reranker": str(tmp_path)}))
