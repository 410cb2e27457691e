"""What tuning either model takes: loading it, the loop of steps, and saving what it changed."""

import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TypeVar

import numpy as np
import torch
from safetensors.torch import load_file

from adjutant.neural.differences import changed, read_difference, rounded

T = TypeVar("T")

LOADING = {"attn_implementation": "eager", "attention_probs_dropout_prob": 0.0, "hidden_dropout_prob": 0.0}
# Few rows of the embeddings would ever be seen, and the lowest layers gain too little for their time.
_FROZEN = ("embeddings", "layer.0.", "layer.1.", "layer.2.")
_REPORTS = 25
# A difference is rounded to this share of its spread. That is finer than the product's own 7-bit weights.
_FINENESS = 1 / 3


def fit(model: torch.nn.Module, steps: Sequence[T], loss_of: Callable[[T], torch.Tensor], rate: float) -> None:
    for name, parameter in model.named_parameters():
        parameter.requires_grad_(not any(part in name for part in _FROZEN))
    learnt = [parameter for parameter in model.parameters() if parameter.requires_grad]
    optimiser = torch.optim.AdamW(learnt, rate, weight_decay=0.0, fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda step: min((step + 1) / (0.06 * len(steps)), 1.02 - step / len(steps))
    )
    model.train()
    losses, start = [], time.monotonic()
    for number, step in enumerate(steps, 1):
        loss = loss_of(step)
        loss.backward()
        torch.nn.utils.clip_grad_norm_(learnt, 1.0)
        optimiser.step()
        optimiser.zero_grad()
        schedule.step()
        losses.append(loss.item())
        if number % -(-len(steps) // _REPORTS) == 0 or number == len(steps):
            seconds = time.monotonic() - start
            print(f"Step {number} of {len(steps)}, {seconds:.0f} s, loss {np.mean(losses):.3f}", flush=True)
            losses.clear()


def add_difference(model: torch.nn.Module, path: Path) -> None:
    difference = read_difference(path)
    for name, parameter in model.named_parameters():
        parameter.data = torch.tensor(changed(name.removeprefix("roberta."), parameter.data.numpy(), difference))


def save_difference(model: torch.nn.Module, pinned: Path, path: Path) -> None:
    before = load_file(pinned / "model.safetensors")
    arrays: dict[str, np.ndarray] = {}
    for name, parameter in model.named_parameters():
        if parameter.requires_grad:
            arrays |= rounded(name.removeprefix("roberta."), (parameter.data - before[name]).numpy(), _FINENESS)
    np.savez_compressed(path, **arrays)
