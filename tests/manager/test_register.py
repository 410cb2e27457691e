import pytest

from adjutant.dialogue.manager.hearing import context_in, heard_in
from adjutant.dialogue.manager.options import Options
from adjutant.dialogue.manager.register import Task
from adjutant.errors import AdjutantError

TASK = Task(
    concepts=("times", "fares"),
    turn_concepts=("yes", "no"),
    attributes=("place", "day", "train"),
    thresholds={"day": 0.9},
    acceptance="yes",
    rejection="no",
    confirms={"check_place": ("place",)},
    requires={"look_up": ("place", "day|train")},
    replaces={"place": ("train",)},
    completing=("ask_place",),
)


@pytest.mark.parametrize(
    ("before", "last_act", "heard", "after"),
    [
        ({}, None, {"times": 0.7, "place": 0.9, "day": 0.7}, {"times": 1, "place": 1, "day": 2}),
        ({"place": 1, "yes": 1}, None, {"unheard_of": 1}, {"place": 1}),
        ({"times": 1, "place": 1}, None, {"fares": 0.3}, {"fares": 2, "place": 1}),
        ({"place": 2, "day": 2}, "check_place", {"yes": 1}, {"place": 1, "day": 2, "yes": 1}),
        ({"place": 2}, "check_place", {"yes": 0.2}, {"place": 2, "yes": 2}),
        ({"place": 2}, "look_up", {"yes": 1}, {"place": 2, "yes": 1}),
        ({"place": 2}, "check_place", {"no": 1}, {"no": 1}),
        ({"place": 2}, "check_place", {"no": 1, "place": 1}, {"no": 1, "place": 1}),
        ({"place": 2}, "check_place", {"yes": 1, "place": 0.1}, {"yes": 1, "place": 2}),
        ({"train": 1}, None, {"place": 1}, {"place": 1}),
        ({"train": 1}, "ask_place", {"place": 1}, {"place": 1, "train": 1}),
        ({"train": 2}, None, {"place": 1, "train": 1}, {"place": 1, "train": 1}),
    ],
)
def test_a_turn_updates_the_register(before, last_act, heard, after):
    assert TASK.update(TASK.empty() | before, heard, last_act) == TASK.empty() | after


@pytest.mark.parametrize(
    ("act", "codes", "allowed"),
    [
        ("look_up", {"place": 1, "train": 1}, True),
        ("look_up", {"place": 1}, False),
        ("look_up", {"day": 1}, False),
        ("check_place", {"day": 2}, False),
        ("check_place", {"place": 2}, True),
        ("greet", {}, True),
    ],
)
def test_an_act_needs_what_it_works_on(act, codes, allowed):
    assert TASK.allows(act, TASK.empty() | codes) is allowed


WORDS = [{"text": "從", "confidence": 0.1}, {"text": "台", "confidence": 0.9}, {"text": "北", "confidence": 0.5}]


@pytest.mark.parametrize(
    ("metadata", "intent", "entity"),
    [
        ({}, 0.9, 0.8),
        ({"asr_confidence": 0.5}, 0.45, 0.4),
        ({"asr_confidence": 1, "asr_words": WORDS}, 0.9, 0.4),
        ({"asr_confidence": 0.5, "asr_words": [None, {"text": 3}, {"text": "高雄"}]}, 0.45, 0.4),
        ({"asr_words": "台北"}, 0.9, 0.8),
        *(({"asr_confidence": unusable}, 0, 0) for unusable in ("high", 87, -1, float("nan"), [1])),
    ],
)
def test_confidence_is_the_nlus_times_the_recognisers(metadata, intent, entity):
    found = [{"entity": "city", "role": "origin", "start": 1, "end": 3, "confidence_entity": 0.8}]
    heard = heard_in("從台北", {"name": "yes+times", "confidence": 0.9}, found, metadata)
    assert heard == pytest.approx({"yes": intent, "times": intent, "city": entity, "origin": entity})


def test_context_is_only_what_is_stated_and_configured():
    metadata = {"site": "Platform", "kind": {"a": 1}, "age": 30}
    assert context_in(metadata, ["site", "kind", "channel"]) == {"site": "platform"}


@pytest.mark.parametrize(
    ("config", "named"),
    [
        ({}, "no concepts"),
        ({"attributes": ["a"], "treshold": 0.5}, "treshold"),
        ({"attributes": ["a"], "threshold": 60}, "threshold"),
        ({"attributes": ["a"], "classifier": "svm"}, "naive_bayes"),
        ({"attributes": ["a"], "history": 6}, "history"),
        ({"attributes": ["a"], "concepts": ["a"]}, "a is listed twice"),
        ({"attributes": ["a"], "requires": {"act": ["a|b"]}}, "b is neither"),
    ],
)
def test_a_wrong_setting_is_named(config, named):
    with pytest.raises(AdjutantError, match=named):
        Options.read(config)
