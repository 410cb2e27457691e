"""What an evaluation or a training cannot use is named, and never counted."""

import json
from unittest.mock import Mock

import pytest

from adjutant.errors import AdjutantError
from adjutant.evaluation.questions import Gold, Item, read_items
from adjutant.evaluation.running import RunningAssistant
from adjutant.training.examples import training_items
from adjutant.training.rankers import fit_lambdamart


@pytest.mark.parametrize(
    "row",
    [
        "婚假幾天",
        {"text": "婚假幾天"},
        {"question": 5},
        {"turns": "婚假幾天"},
        {"question": "那喪假呢", "history": "婚假幾天"},
        {"question": "婚假幾天", "gold": {"document": "甲", "article": "第 4 條"}},
        {"question": "婚假幾天", "gold": [{"document": "甲", "article": 4}]},
    ],
)
def test_a_row_of_another_form_is_named(tmp_path, row):
    (tmp_path / "single.jsonl").write_text(json.dumps(row))
    with pytest.raises(AdjutantError, match=r"single\.jsonl.*docs/evaluation\.md"):
        read_items(tmp_path)


def test_null_stands_for_a_field_that_is_left_out(tmp_path):
    gold = {"document": "甲", "article": "第 4 條", "answer": None}
    (tmp_path / "single.jsonl").write_text(json.dumps({"question": "問", "gold": [gold], "style": None}))
    assert read_items(tmp_path) == [Item("single", "問", (Gold("甲", "第 4 條"),))]


@pytest.mark.parametrize("reason", ["busy", "too_fast", "failed", "slow"])
def test_the_gates_refusal_is_not_scored_as_the_assistants_reply(monkeypatch, reason):
    messages = [{"custom": {"data": {"kind": "error", "text": "", "reason": reason}}}]
    monkeypatch.setattr("requests.Session.post", lambda *_, **__: Mock(json=lambda: messages))
    with pytest.raises(AdjutantError, match=reason):
        RunningAssistant("http://127.0.0.1").hear("婚假幾天")


def test_a_project_needs_no_ranking_folder_of_its_own(settings, tmp_path):
    (project := tmp_path / "project").mkdir()
    assert not list(training_items(settings.copy(update={"project": project}), tmp_path))


def test_training_with_nothing_left_after_holding_out_says_what_to_add():
    with pytest.raises(AdjutantError, match="other documents"):
        fit_lambdamart([])
