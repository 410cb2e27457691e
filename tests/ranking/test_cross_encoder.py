"""reference_scores.jsonl holds what transformers 5.27 with torch 2.13 gives for the pinned revision, in fp32."""

from pathlib import Path

import huggingface_hub
import numpy as np
import pytest
from safetensors.numpy import load_file, save_file

from adjutant.datafiles import read_jsonl
from adjutant.errors import AdjutantError
from adjutant.neural.cross_encoder import CrossEncoder
from adjutant.neural.sources import ENCODER, RERANKER, source_folder
from adjutant.neural.weights import TUNED, converted_folder
from adjutant.ranking.recipes import load_scorer
from tests.running import share_models

pytestmark = pytest.mark.slow

REFERENCE = read_jsonl(Path(__file__).with_name("reference_scores.jsonl"))


@pytest.mark.parametrize(("quantised", "tolerance"), [(False, 0.02), (True, 1.0)])
def test_scores_match_the_reference_implementation(settings, quantised, tolerance):
    share_models(settings.home)
    encoder = CrossEncoder(converted_folder(settings, RERANKER, quantised, tuned=False))
    for row in REFERENCE:
        assert encoder.encode(row["question"], row["passage"]) == row["ids"]
        assert encoder.score(row["question"], [row["passage"]]) == [pytest.approx(row["logit"], abs=tolerance)]


def test_a_named_folder_needs_no_hub_and_a_damaged_conversion_is_made_again(settings, monkeypatch):
    named = settings.copy(update={"reranker": str(source_folder(RERANKER, "hub"))})
    monkeypatch.setattr(huggingface_hub, "hf_hub_download", None)
    model = converted_folder(named, RERANKER) / "model.onnx"
    whole = model.read_bytes()
    model.write_bytes(whole[:1000])
    good, bad = load_scorer(named)("宿舍幾點關燈", ["寢室於晚間十時熄燈。", "車輛每週保養。"])
    assert model.read_bytes() == whole
    assert good > max(bad, 0) + 1


def test_a_clause_without_the_questions_words_does_not_pass_for_an_answer(settings):
    share_models(settings.home)
    bare = ["宿舍管理規則 本規則自發布日施行。", "車輛保養標準 本標準依管理法第三條規定訂定之。"]
    for question in ("我身高155公分要當兵嗎", "扁平足可以免役嗎"):
        assert max(load_scorer(settings)(question, bare)) < 0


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


def test_another_reranker_is_used_as_it_is_and_brought_to_the_tuned_ones_scale(settings, tmp_path):
    """The other one is the pinned model with its last bias moved and its logits ten times as wide."""
    pinned = source_folder(RERANKER, "hub")
    weights = load_file(pinned / "model.safetensors")
    weights["roberta.encoder.layer.11.output.LayerNorm.bias"] += 0.001
    weights["classifier.out_proj.weight"] *= 10
    save_file(weights, tmp_path / "model.safetensors")
    for name in ("config.json", "sentencepiece.bpe.model"):
        (tmp_path / name).symlink_to(pinned / name)
    score = load_scorer(settings.copy(update={"reranker": str(tmp_path)}))
    rows = read_jsonl(TUNED / "reference.jsonl")
    errors = [score(row["question"], [row["passage"]])[0] - row["logit"] for row in rows]
    assert np.std(errors) < 0.75 * np.std([row["logit"] for row in rows])


def test_the_reference_is_of_the_shipped_difference(settings):
    share_models(settings.home)
    score = load_scorer(settings)
    for row in read_jsonl(TUNED / "reference.jsonl")[:10]:
        assert score(row["question"], [row["passage"]]) == [pytest.approx(row["logit"], abs=0.7)]


def test_the_encoder_comes_from_where_the_reranker_does(settings, tmp_path):
    def chosen(**changes):
        return ENCODER.chosen(settings.copy(update=changes))

    assert [chosen(), chosen(reranker="hub:some/model"), chosen(reranker="off", encoder="hub")] == ["hub"] * 3
    assert [chosen(reranker="off"), chosen(reranker=str(tmp_path))] == ["off"] * 2
    (tmp_path / "encoder").mkdir()
    assert chosen(reranker=str(tmp_path)) == str(tmp_path / "encoder")
