from itertools import product

import numpy as np
import pytest
from sklearn.naive_bayes import MultinomialNB

from adjutant.dialogue.manager.classifiers.automaton import Automaton
from adjutant.dialogue.manager.classifiers.base import Samples
from adjutant.dialogue.manager.classifiers.naive_bayes import SMOOTHING, NaiveBayes
from adjutant.dialogue.manager.classifiers.ngram import Ngram
from adjutant.dialogue.manager.manager import CLASSIFIERS, Manager, softmax
from adjutant.dialogue.manager.options import Options
from adjutant.dialogue.manager.register import LISTEN
from adjutant.dialogue.manager.state import State
from adjutant.dialogue.manager.training import train
from adjutant.errors import AdjutantError


def options(**changes):
    return Options.read({"attributes": ["place"], "updates": 300, "hidden_units": 16} | changes)


def heard(confidence, site=None):
    task = options().task
    state = State(task.empty(), {"site": site} if site else {})
    return state.after_turn(task, {"place": confidence} if confidence else {})


def exchange(state, *acts):
    examples = []
    for act in (*acts, LISTEN):
        examples.append((state, act))
        state = state.after_act(act)
    return examples


PLAIN = [exchange(heard(0), "ask"), exchange(heard(0.2), "confirm"), exchange(heard(1), "answer")] * 5


@pytest.mark.parametrize("classifier", CLASSIFIERS)
def test_each_classifier_learns_and_survives_saving(classifier, tmp_path):
    manager = train(PLAIN, options(classifier=classifier))
    manager.save(tmp_path)
    loaded = Manager.load(tmp_path)
    assert [loaded.choose(heard(confidence)) for confidence in (0, 0.2, 1)] == ["ask", "confirm", "answer"]
    assert loaded.probabilities(heard(1)) == manager.probabilities(heard(1))
    assert sum(loaded.probabilities(heard(1)).values()) == pytest.approx(1)
    assert {path.suffix for path in tmp_path.iterdir()} == {".json", ".npz"}


@pytest.mark.parametrize("acts", [["ask"], ["ask", "confirm"]])
def test_stories_with_one_or_two_acts(acts):
    manager = train(PLAIN[: len(acts)], options())
    assert [manager.choose(heard(confidence)) for confidence in (0, 0.2)[: len(acts)]] == acts


@pytest.mark.parametrize("classifier", CLASSIFIERS)
def test_an_act_that_cannot_be_carried_out_is_never_chosen(classifier):
    dialogues = [exchange(heard(1), "answer")] * 50 + [exchange(heard(0.2), "ask")]
    manager = train(dialogues, options(classifier=classifier, requires={"answer": ["place"]}))
    assert manager.probabilities(heard(0)) == {"ask": 1}


def test_a_turn_may_hold_several_acts_and_always_holds_one():
    manager = train([exchange(heard(1), "answer", "offer_more"), exchange(heard(0), "ask")], options())
    assert LISTEN not in manager.probabilities(heard(1))
    assert manager.choose(heard(1).after_act("answer")) == "offer_more"
    assert manager.choose(heard(1).after_act("answer").after_act("offer_more")) == LISTEN
    assert manager.choose(heard(1).after_act("from_a_rule")) == LISTEN


def test_the_turn_ends_only_when_that_is_likelier_than_going_on():
    endings = [[], [], [], [], ["a"], ["a"], ["a"], ["b"], ["b"]]
    manager = train([exchange(heard(1), "answer", *ending) for ending in endings], options())
    assert manager.choose(heard(1).after_act("answer")) == "a"


@pytest.mark.parametrize("fusion", ["features", "vote"])
def test_context_decides_unless_it_is_rare_or_unseen(fusion, tmp_path):
    sites = {"office": ("answer", 60), "platform": ("confirm", 20), "tunnel": ("ask", 3)}
    dialogues = [exchange(heard(1, site), act) for site, (act, count) in sites.items() for _ in range(count)]
    train(dialogues, options(context=["site"], fusion=fusion)).save(tmp_path)
    manager, pooled = Manager.load(tmp_path), train(dialogues, options())
    assert [manager.choose(heard(1, site)) for site in ("office", "platform")] == ["answer", "confirm"]
    for site in ("tunnel", "moon", None):
        assert manager.probabilities(heard(1, site)) == pytest.approx(pooled.probabilities(heard(1)))


def test_a_context_that_adds_nothing_gets_no_vote():
    dialogues = [exchange(heard(1, "a"), "answer"), exchange(heard(0, "a"), "ask")] * 10
    dialogues += [exchange(heard(1, "b"), "answer"), exchange(heard(0, "b"), "ask")] * 100
    manager = train(dialogues, options(context=["site"], fusion="vote", classifier="naive_bayes"))
    assert manager.inventory.weights[0] == 0


def test_no_stories():
    with pytest.raises(AdjutantError, match="no stories"):
        train([], options())


@pytest.fixture
def samples():
    """Three fields of three values."""
    random, blanks = np.random.default_rng(0), np.array([0, 3, 6])
    return Samples(blanks + random.integers(0, 3, (25, 3)), random.integers(0, 3, 25), 3, 9, blanks)


def test_naive_bayes_agrees_with_scikit_learn(samples):
    counts = np.eye(samples.symbols)[samples.strings].sum(axis=1)
    expected = MultinomialNB(alpha=SMOOTHING).fit(counts, samples.labels).predict_proba(counts)
    ours = NaiveBayes(NaiveBayes.fit(samples, options()))
    assert np.array([softmax(ours.scores(string)) for string in samples.strings]) == pytest.approx(expected, abs=1e-5)


def likelihoods(kind, samples):
    classifier = kind(kind.fit(samples, options()))
    strings = samples.blanks + np.array(list(product(range(3), repeat=3)))
    return sum(np.exp(classifier.scores(string) - samples.log_prior()) for string in strings)


def test_each_automaton_is_a_distribution_over_the_strings(samples):
    assert likelihoods(Automaton, samples) == pytest.approx(1)


def test_each_ngram_model_keeps_most_of_its_mass_on_possible_strings(samples):
    assert all(0.5 < mass < 1 for mass in likelihoods(Ngram, samples))
