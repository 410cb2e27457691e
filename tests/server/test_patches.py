import hashlib
import inspect
import pkgutil

import dask
import pytest
from jsonschema import ValidationError
from rasa.core.actions.action import RemoteAction

from adjutant.server import patches

# What each patch relies on. When a digest differs, read the target again, and adapt the patch before the digest.
TARGETS = {
    "rasa.core.actions.action:RemoteAction": "dc8df00f7d71",
    "rasa.core.agent:Agent": "eac9ac865199",
    "rasa.core.channels.channel:register": "f6dc783f1ad3",
    "rasa.core.processor:MessageProcessor": "d9c6c4a59a18",
    "rasa.core.run": "32b1c01ddbb3",
    "rasa.engine.runner.dask:DaskGraphRunner": "78a7d146c5c0",
    "rasa.shared.utils.schemas.events": "b7898d66fc1a",
    "sanic.app:Sanic.register_app": "73ee2b0243e6",
}


def digest(target):
    return hashlib.sha256(inspect.getsource(pkgutil.resolve_name(target)).encode()).hexdigest()[:12]


@pytest.mark.parametrize("target", TARGETS)
def test_a_patched_target_is_unchanged(target):
    assert digest(target) == TARGETS[target]


@pytest.mark.parametrize(
    ("result", "valid"),
    [
        ({"events": [{"event": "slot", "name": "a", "value": None}], "responses": [{"text": "b"}]}, True),
        ({"events": [{"event": "slot", "name": "a", "value": 1}, {"event": "restart"}]}, True),
        ({"events": [{"event": "slot", "name": "a"}]}, False),
        ({"events": [{"event": "unknown"}]}, False),
        ({"responses": ["text"]}, False),
        (None, False),
    ],
)
def test_the_validator_judges_as_rasas_does(result, valid):
    for validate in (RemoteAction._validate_action_result, patches._validate_action_result):
        try:
            verdict = validate(RemoteAction("action", None), result)
        except ValidationError:
            verdict = False
        assert verdict == valid


def test_the_graph_runs_as_in_dask_and_each_node_once():
    calls = []

    def node(*inputs):
        calls.append(inputs)
        return "node", inputs

    graph = {"in": ("in", 5), "a": (node, "in", "absent"), "b": (node, "a"), "c": (node, "a", "b")}
    ours = patches.run_graph(graph, ["c", "b"])
    assert len(calls) == 3
    assert ours == list(dask.get(graph, ["c", "b"]))
