"""Tune the encoder or the reranker on what training.examples wrote. This needs torch and transformers.

python -m training.tune reranker WORK/pinned WORK/examples training/teacher.npz --questions 12000
"""

import argparse
from pathlib import Path

import numpy as np
import torch

from training.encoder import load_encoder, tune_encoder
from training.fitting import add_difference, save_difference
from training.reranker import load_reranker, tune_reranker
from training.texts import Library

_RECIPES = {"encoder": (load_encoder, tune_encoder), "reranker": (load_reranker, tune_reranker)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("model", choices=_RECIPES)
    parser.add_argument("pinned", type=Path, help="the model's folder, as `adjutant fetch-reranker` wrote it")
    parser.add_argument("examples", type=Path)
    parser.add_argument("output", type=Path)
    parser.add_argument("--questions", type=int, required=True, help="how many to draw")
    parser.add_argument("--after", type=int, default=0, help="go on from OUTPUT, which has seen this many questions")
    arguments = parser.parse_args()
    torch.manual_seed(0)
    libraries = [Library.load(path) for path in sorted(arguments.examples.glob("*.npz"))]
    load, tune = _RECIPES[arguments.model]
    model = load(arguments.pinned)
    if arguments.after:
        add_difference(model, arguments.output)
    tune(model, libraries, range(arguments.after, arguments.after + arguments.questions), np.random.default_rng(0))
    save_difference(model, arguments.pinned, arguments.output)


if __name__ == "__main__":
    main()
