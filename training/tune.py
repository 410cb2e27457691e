"""Tune the reranker or the encoder on a file of examples that training.examples wrote. This needs torch.

python -m training.tune reranker PINNED_FOLDER examples.jsonl reranker.safetensors
"""

import argparse
import json
import time
from pathlib import Path
from typing import Any

import torch
from torch.nn import functional

from training.transformer import Transformer

Example = dict[str, Any]

_RATE = 4e-4
_WARM_UP = 20  # steps
# Cosines lie between -1 and 1, and a softmax needs a wider range.
_SHARPNESS = 20


def reranker_loss(model: Transformer, examples: list[Example]) -> float:
    """A right passage should score above zero and above the wrong ones, and those below zero."""
    total = 0.0
    for example in examples:
        logits = model.logits(example["right"] + example["wrong"])
        right, wrong = logits.split([len(example["right"]), len(example["wrong"])])
        rest = torch.cat([wrong, torch.zeros(1)]).logsumexp(0)
        # A wrong passage may answer too without being listed, so its being above zero costs less.
        loss = 0.25 * rest + (functional.softplus(rest - right).mean() if len(right) else 0)
        (loss / len(examples)).backward()
        total += loss.item() / len(examples)
    return total


def encoder_loss(model: Transformer, examples: list[Example]) -> float:
    """Each question should be nearest to its own passage, among those of the whole batch."""
    questions, passages = (model.vectors([example[side] for example in examples]) for side in ("question", "passage"))
    also_right = torch.tensor([[a is not b and b["article"] in a["right"] for b in examples] for a in examples])
    cosines = (questions @ passages.T).masked_fill(also_right, -1) * _SHARPNESS
    own = torch.arange(len(examples))
    loss = (functional.cross_entropy(cosines, own) + functional.cross_entropy(cosines.T, own)) / 2
    loss.backward()
    return loss.item()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("model", choices=("reranker", "encoder"))
    parser.add_argument("pinned", type=Path, help="the folder of the pinned weights")
    parser.add_argument("examples", type=Path, help="one batch a line")
    parser.add_argument("output", type=Path)
    arguments = parser.parse_args()
    torch.manual_seed(0)
    model = Transformer(arguments.pinned)
    batches = [json.loads(line) for line in arguments.examples.read_bytes().splitlines()]
    optimiser = torch.optim.AdamW(model.difference.values(), _RATE, weight_decay=0.0, fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda step: min((step + 1) / _WARM_UP, 1.1 - step / len(batches))
    )
    loss_of = reranker_loss if arguments.model == "reranker" else encoder_loss
    losses, start = [], time.monotonic()
    for step, batch in enumerate(batches, 1):
        losses.append(loss_of(model, batch))
        torch.nn.utils.clip_grad_norm_(model.difference.values(), 1.0)
        optimiser.step()
        optimiser.zero_grad()
        schedule.step()
        if step % 20 == 0 or step == len(batches):
            minutes = (time.monotonic() - start) / 60
            print(f"Step {step} of {len(batches)}, {minutes:.1f} min: loss {sum(losses) / len(losses):.3f}", flush=True)
            losses.clear()
            model.save(arguments.output)


if __name__ == "__main__":
    main()
