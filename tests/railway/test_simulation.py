from dataclasses import replace

import pytest
from railway.acts import ACTS
from railway.journey import ATTRIBUTES, configured
from railway.simulation.dialogues import Conditions, simulate
from railway.simulation.evaluation import corpus, mark, shares, success
from railway.simulation.stories import wizard
from railway.simulation.wizard import strategy
from railway.wording import PROJECT

from adjutant.datafiles import read_yaml
from adjutant.dialogue.manager.manager import Manager
from tests.manager.policies import trained_policy

pytestmark = pytest.mark.slow

TASK = configured().task


@pytest.fixture(scope="module")
def manager(tmp_path_factory):
    folder = tmp_path_factory.mktemp("model")
    trained_policy(PROJECT, folder)
    return Manager.load(folder / "policy")


def test_the_stories_teach_a_policy_that_succeeds_in_fewer_turns_than_confirming_everything(manager):
    learned = success(simulate(manager.choose, TASK, 900, "test", Conditions()))
    doubting = replace(TASK, thresholds=TASK.thresholds | dict.fromkeys(ATTRIBUTES, 2))
    confirming = success(simulate(lambda state: strategy(state, False)[0], doubting, 900, "test", Conditions()))
    assert learned.misheard == pytest.approx(0.15, abs=0.015)
    assert learned.questions >= 0.95
    assert learned.turns < confirming.turns


def test_the_stories_and_the_domain_hold_every_act(manager):
    assert set(manager.inventory.acts) == set(ACTS) <= set(read_yaml(PROJECT / "domain.yml")["actions"])


def test_a_seed_gives_the_same_dialogues():
    first, again, other = (simulate(wizard, TASK, 20, seed, Conditions()) for seed in "aab")
    assert first == again != other


def test_a_manager_that_never_answers_fails():
    assert success(simulate(lambda state: "action_say_help", TASK, 20, "test", Conditions())).questions == 0


def test_the_four_measures_tell_a_good_chooser_from_a_rash_one():
    dialogues = corpus(configured(), 60)
    exact, following, coherent, error = shares(mark(wizard, dialogues))
    assert 0.8 < exact < 1 and (following, coherent, error) == (1, 1, 0)
    assert shares(mark(lambda state: "action_answer_fare", dialogues))[3] > 0.8
