"""RegisterPolicy, with the regulations project's own config, domain and stories."""

from random import Random

import pytest
from rasa.shared.core.events import ActionExecuted, AllSlotsReset, SlotSet, UserUttered
from rasa.shared.core.generator import TrackerWithCachedStates

from adjutant.components.register_policy import RegisterPolicy
from adjutant.datafiles import read_jsonl
from adjutant.dialogue.manager.options import Options
from adjutant.dialogue.manager.register import DOUBTFUL, LISTEN
from adjutant.errors import AdjutantError
from adjutant.understanding.model import load_understanding
from adjutant.understanding.parse import QUESTION_INTENTS
from tests.manager.policies import arguments, policy_config, trained_policy
from tests.support import ROOT

pytestmark = pytest.mark.slow

ENTITIES = ["person", "unit", "event", "weapon", "time", "document"]


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    return trained_policy(ROOT, tmp_path_factory.mktemp("model"))


def turn(intent, entities=(), confidence=1.0, metadata=None):
    found = [{"entity": name, "value": name} for name in entities]
    return [
        ActionExecuted(LISTEN),
        UserUttered("…", {"name": intent, "confidence": confidence}, found, metadata=metadata),
    ]


def tracker_of(events, domain):
    return TrackerWithCachedStates.from_events("a story", events, domain.slots, domain=domain)


def predict(policy, domain, events):
    prediction = policy.predict_action_probabilities(tracker_of(events, domain), domain)
    return domain.action_names_or_texts[prediction.max_confidence_index], {e.key: e.value for e in prediction.events}


@pytest.mark.parametrize(
    ("events", "act"),
    [
        (turn("when", ["subject", "request"]), "action_search"),
        (turn("when", ["subject", "request"], confidence=0.4), "action_search"),
        (turn("when", ["subject", "request"], confidence=0.15), "action_confirm"),
        (turn("when", ["subject", "request"], metadata={"asr_confidence": 0.4}), "action_confirm"),
        (turn("where", ["request"]), "action_ask"),
        (turn("thanks"), "action_search"),
        ([*turn("thanks"), ActionExecuted("action_search")], LISTEN),
    ],
)
def test_the_choice_before_retrieval(trained, events, act):
    assert predict(*trained, events)[0] == act


def test_typed_questions_are_searched_or_asked_about_whatever_came_before(trained):
    random = Random(0)
    for _ in range(500):
        parts = random.sample(["subject", "request"], random.randint(0, 2))
        before = [*turn("what"), ActionExecuted(random.choice(["action_search", "action_ask", "action_confirm"]))]
        now = turn(
            random.choice(["who", "where", "when", "what"]), parts + random.sample(ENTITIES, random.randint(0, 4))
        )
        assert predict(*trained, random.choice([[], before]) + now)[0] == (
            "action_search" if parts[1:] else "action_ask"
        )


def test_a_doubtfully_heard_subject_is_confirmed_whatever_else_the_register_holds(trained):
    random = Random(0)
    for _ in range(200):
        parts = ["subject", *["request"] * random.randint(0, 1), *random.sample(ENTITIES, random.randint(0, 3))]
        before = [*turn("what"), ActionExecuted(random.choice(["action_search", "action_ask", "action_confirm"]))]
        now = turn(random.choice(QUESTION_INTENTS), parts, metadata={"asr_confidence": random.choice([0.1, 0.5])})
        assert predict(*trained, random.choice([[], before]) + now)[0] == "action_confirm"


def test_typed_ranking_questions_are_next_to_never_doubtful(settings):
    understanding, task = load_understanding(settings), Options.read(policy_config(ROOT)).task
    paths = [path for name in ("single", "followups") for path in settings.data.glob(f"ranking/*/{name}.jsonl")]
    parses = [understanding.parse(row["question"]) for path in paths for row in read_jsonl(path)]
    heard = [(parse.intent, parse.intents[parse.intent]) for parse in parses if parse.intent in QUESTION_INTENTS]
    heard += [(entity.type, entity.confidence) for parse in parses for entity in parse.entities]
    assert len(parses) > 1000
    assert sum(task.code(*pair) == DOUBTFUL for pair in heard) <= len(parses) / 500


def test_the_register_is_written_to_slots(trained):
    events = [SlotSet("register_unit", 1), *turn("who", ["subject"], metadata={"asr_confidence": 0.5})]
    assert predict(*trained, events)[1] == {"register_unit": 0, "register_who": 1, "register_subject": 2}


@pytest.fixture
def keeping(trained, tmp_path):
    """A policy whose attribute lasts, and which searches only with it."""
    _, domain = trained
    policy = RegisterPolicy.create(
        *arguments(tmp_path, {"attributes": ["unit"], "requires": {"action_search": ["unit"]}, "updates": 200})
    )
    stories = [
        [*turn("what"), ActionExecuted("action_ask")],
        [*turn("what", ["unit"]), ActionExecuted("action_search")],
    ]
    stories[1] += [*turn("what"), ActionExecuted("action_search")]
    policy.train([tracker_of(events, domain) for events in stories], domain)
    return policy, domain


def test_the_register_outlives_the_turn_that_filled_it(keeping):
    assert predict(*keeping, [SlotSet("register_unit", 1), *turn("what")]) == ("action_search", {})


@pytest.mark.parametrize("clearing", [SlotSet("register_unit", 0), SlotSet("register_unit", None), AllSlotsReset()])
def test_an_action_can_clear_the_register(keeping, clearing):
    events = [*turn("what", ["unit"]), SlotSet("register_unit", 1), ActionExecuted("action_search"), clearing]
    assert predict(*keeping, events + turn("what"))[0] == "action_ask"


@pytest.mark.parametrize(
    ("config", "named"),
    [
        ({"attributes": ["colour"], "context": ["site"]}, "context_site, register_colour"),
        ({"attributes": ["unit"], "requires": {"action_serch": ["unit"]}}, "action_serch"),
        ({"attributes": ["unit"], "requires": {"action_search": ["unit"]}}, "'a story' runs action_search"),
    ],
)
def test_training_names_what_does_not_fit(trained, tmp_path, config, named):
    _, domain = trained
    story = tracker_of([*turn("what"), ActionExecuted("action_search")], domain)
    with pytest.raises(AdjutantError, match=named):
        RegisterPolicy.create(*arguments(tmp_path, config)).train([story], domain)
