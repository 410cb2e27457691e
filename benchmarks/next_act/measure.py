"""Training one Rasa policy, and scoring each of its choices given the true history."""

import tempfile
import time
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from rasa.engine.graph import ExecutionContext, GraphSchema
from rasa.engine.storage.local_model_storage import LocalModelStorage
from rasa.engine.storage.resource import Resource
from rasa.shared.core.events import ActionExecuted
from rasa.shared.core.trackers import DialogueStateTracker
from rich.progress import track

from benchmarks.next_act.corpora import Corpus
from benchmarks.next_act.trackers import domain_of, events_of, trackers_of

# What `rasa init` puts in config.yml, and a seed.
TED = {"max_history": 5, "epochs": 100, "constrain_similarities": True, "random_seed": 0}


@dataclass(frozen=True)
class Run:
    choices: list[list[tuple[str, str]]]  # for each dialogue, the true act and the predicted one
    train_wall: float
    train_cpu: float
    predict_wall: float  # seconds for one choice
    predict_cpu: float


@cache
def _training_data(corpus: Corpus) -> tuple[Any, list[Any]]:
    domain = domain_of(corpus)
    return domain, trackers_of(corpus.train, corpus.task, domain)


def measure(policy_class: Any, config: dict[str, Any], corpus: Corpus) -> Run:
    domain, trackers = _training_data(corpus)
    with tempfile.TemporaryDirectory() as folder:
        storage, context = LocalModelStorage(Path(folder)), ExecutionContext(GraphSchema({}), "benchmark")
        policy = policy_class.create(policy_class.get_default_config() | config, storage, Resource("policy"), context)
        wall, cpu = time.perf_counter(), time.process_time()
        policy.train(trackers, domain)
        train_wall, train_cpu = time.perf_counter() - wall, time.process_time() - cpu

    choices: list[list[tuple[str, str]]] = []
    predict_wall = predict_cpu = 0.0
    for dialogue in track(corpus.test, f"Scoring {policy_class.__name__}", transient=True):
        tracker = DialogueStateTracker("test", domain.slots)
        choices.append([])
        for event in events_of(dialogue, corpus.task):
            if isinstance(event, ActionExecuted) and tracker.latest_action_name:
                wall, cpu = time.perf_counter(), time.process_time()
                prediction = policy.predict_action_probabilities(tracker, domain)
                predict_wall += time.perf_counter() - wall
                predict_cpu += time.process_time() - cpu
                choices[-1].append((event.action_name, domain.action_names_or_texts[prediction.max_confidence_index]))
            tracker.update(event)
    count = sum(map(len, choices))
    return Run(choices, train_wall, train_cpu, predict_wall / count, predict_cpu / count)
