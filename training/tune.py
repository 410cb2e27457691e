"""Tune the encoder or the reranker on what training.examples wrote. This needs torch and transformers.

python -m training.tune reranker WORK/pinned WORK/examples adjutant/neural/tuned/reranker.npz
"""

import argparse
from pathlib import Path

import numpy as np
import torch

from training.encoder import tuned_encoder
from training.fitting import save_difference
from training.reranker import tuned_reranker
from training.texts import Library

_RECIPES = {"encoder": (tuned_encoder, 22_000), "reranker": (tuned_reranker, 12_000)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("model", choices=_RECIPES)
    parser.add_argument("pinned", type=Path, help="the model's folder, as `adjutant fetch-reranker` wrote it")
    parser.add_argument("examples", type=Path)
    parser.add_argument("output", type=Path)
    parser.add_argument("--questions", type=int, help="how many to draw; by default as for the shipped weights")
    arguments = parser.parse_args()
    torch.manual_seed(0)
    libraries = [Library.load(path) for path in sorted(arguments.examples.glob("*.npz"))]
    tuned, count = _RECIPES[arguments.model]
    model = tuned(arguments.pinned, libraries, arguments.questions or count, np.random.default_rng(0))
    save_difference(model, arguments.pinned, arguments.output)


if __name__ == "__main__":
    main()
