"""Shrink the tuned reranker by steps, while it learns to go on doing what the whole one does. This needs torch.

python -m training.distil WORK/pinned WORK/examples training/teacher.npz TUNED/reranker.npz --minutes 100
"""

import argparse
import json
import time
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from pathlib import Path

import numpy as np
import torch
from safetensors.numpy import load_file
from torch import Tensor

from adjutant.neural.differences import changed, read_difference, rounded
from adjutant.neural.inputs import PADDING
from training.pruning import openings, prune
from training.reranker import pairs_of, ranking_loss
from training.rewording import Rewording
from training.student import Student, Trace
from training.teacher import Teacher
from training.texts import Library, batches, by_length, sample, trimmed

Step = tuple[np.ndarray, Tensor]

# Each stage's share of the whole model's time, and how much of the training is over when it ends.
_STAGES = ((0.6, 0.04), (0.51, 0.1), (0.44, 0.18), (0.39, 1.0))
_RATE, _WARMING_STEPS = 2e-4, 30
_QUESTIONS, _LIBRARIES = 4, 2  # in a step
_STEPS_FOR_PRUNING = 45
# The layers' states teach far more for each pair than the logit does. They count less as the rate falls.
_OF_STATES, _OF_LOGITS, _OF_LABELS = (2.5, 8.0), 0.25, 0.4
_FINENESS = 1 / 6
_REPORT_SECONDS = 120


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("pinned", type=Path, help="the model's folder, as `adjutant fetch-reranker` wrote it")
    parser.add_argument("examples", type=Path)
    parser.add_argument("teacher", type=Path, help="the difference that training.tune wrote")
    parser.add_argument("output", type=Path)
    parser.add_argument("--minutes", type=float, required=True, help="how long to train")
    arguments = parser.parse_args()
    pinned = {k.removeprefix("roberta."): v for k, v in load_file(arguments.pinned / "model.safetensors").items()}
    difference = read_difference(arguments.teacher)
    tuned = {name: torch.tensor(changed(name, array, difference)) for name, array in pinned.items()}
    teacher = Teacher(tuned, json.loads((arguments.pinned / "config.json").read_bytes()))
    student, kept = Student(tuned), {}
    libraries = [Library.load(path) for path in sorted(arguments.examples.glob("*.npz"))]
    steps = _steps(libraries, Rewording(libraries, tuned["embeddings.word_embeddings.weight"]))
    start, seconds = time.monotonic(), arguments.minutes * 60
    for share, end in _STAGES:
        pairs = np.vstack([pairs for pairs, _ in islice(steps, _STEPS_FOR_PRUNING)])
        for name, left in prune(student, trimmed(pairs[np.argsort((pairs != PADDING).sum(axis=1))]), share).items():
            kept[name] = kept[name][left] if name in kept else left
        print(f"At {share} of the time, the layers have {[len(left) for left in kept.values()]}", flush=True)
        _train(student, teacher, steps, until=start + end * seconds, cooling=end == 1)
        _save(student, pinned, kept, arguments.output)


def _steps(libraries: Sequence[Library], reword: Rewording) -> Iterator[Step]:
    chance = np.random.default_rng(0)
    questions = sum(len(library.questions) for library in libraries)
    while True:
        parts = batches(sample(libraries, range(questions), chance), _QUESTIONS, chance)
        for start in range(0, len(parts), _LIBRARIES):
            pairs, filled = pairs_of(libraries, parts[start : start + _LIBRARIES], chance)
            yield reword(pairs, chance), filled


def _train(student: Student, teacher: Teacher, steps: Iterator[Step], until: float, cooling: bool) -> None:
    learnt = list(student.learnt().values())
    optimiser = torch.optim.AdamW(learnt, _RATE, betas=(0.9, 0.98), weight_decay=0.0, fused=True)
    start = reported = time.monotonic()
    recent = []
    for number, step in enumerate(steps, 1):
        if (now := time.monotonic()) > until:
            return
        heat = (until - now) / (until - start) if cooling else 1.0
        optimiser.param_groups[0]["lr"] = _RATE * min(heat, number / _WARMING_STEPS)
        losses = _losses(student, teacher, step)
        (losses @ torch.tensor([float(np.interp(heat, (0, 1), _OF_STATES)), _OF_LOGITS, _OF_LABELS])).backward()
        torch.nn.utils.clip_grad_norm_(learnt, 1.0)
        optimiser.step()
        optimiser.zero_grad()
        recent.append(losses.detach().numpy())
        if now - reported > _REPORT_SECONDS:
            print(f"Step {number}; losses of states, logits and labels {np.mean(recent, axis=0).round(3)}", flush=True)
            reported, recent = now, []


def _losses(student: Student, teacher: Teacher, step: Step) -> Tensor:
    def run(ids: Tensor) -> Tensor:
        trace, (taught, states) = Trace(), teacher(ids)
        logits = student(ids, trace)
        own = [*(state[ids != PADDING] for state in trace.states[:-1]), trace.states[-1][:, 0]]
        errors = [(mine - its).square().mean() / its.var() for mine, its in zip(own, states, strict=True)]
        return torch.column_stack([logits, taught, torch.stack(errors).mean().expand(len(ids))])

    pairs, filled = step
    logits, taught, errors = by_length(pairs, run).T
    return torch.stack([errors.mean(), (logits - taught).square().mean(), ranking_loss(logits, filled)])


def _save(student: Student, pinned: Mapping[str, np.ndarray], kept: Mapping[str, Tensor], path: Path) -> None:
    arrays = {}
    for closing, left in kept.items():
        rows = [f"{opening}.{part}.rows" for opening in openings(closing) for part in ("weight", "bias")]
        arrays |= dict.fromkeys([f"{closing}.weight.columns", *rows], left.numpy().astype(np.int16))
    for name, tensor in student.learnt().items():
        arrays |= rounded(name, tensor.detach().numpy() - changed(name, pinned[name], arrays), _FINENESS)
    np.savez_compressed(path, **arrays)


if __name__ == "__main__":
    main()
