"""Tuning the two models that match a question with a unit's entries. This needs torch and transformers.

python -m training.matcher paraphraser WORK/pinned/encoder WORK/matching TUNED/encoder.npz TUNED/paraphraser.npz
python -m training.matcher matcher WORK/pinned WORK/matching training/teacher.npz TUNED/matcher.npz
"""

import argparse
from pathlib import Path

import numpy as np
import torch
from torch.nn import functional

from adjutant.neural.inputs import PADDING
from training.encoder import SHARPNESS, load_encoder, vectors_of
from training.fitting import add_difference, fit, save_difference
from training.reranker import load_reranker
from training.texts import by_length

_STEPS_AN_OFFICE, _PARAPHRASER_RATE = 24, 1.2e-4
_CLERKS_WORTH = 3.0  # how much likelier a clerk's text is to be drawn against a rewording than another rewording is
_PASSES, _PAIRS, _MATCHER_RATE = 2, 32, 7e-5


def tune_paraphraser(model: torch.nn.Module, examples: Path, chance: np.random.Generator) -> None:
    """To put a rewording nearer to its entry, and to that entry's other rewordings, than to the rest of its office."""
    arrays = dict(np.load(examples / "texts.npz"))
    offices, entries, reworded = arrays["places"].T

    def draw(office: int, entry: int) -> tuple[int, int]:
        own = np.flatnonzero((offices == office) & (entries == entry))
        asked = chance.choice(own[reworded[own] == 1])
        odds = np.where(reworded[own], 1.0, _CLERKS_WORTH) * (own != asked)
        return asked, chance.choice(own, p=odds / odds.sum())

    def loss_of(office: int) -> torch.Tensor:
        drawn = np.array([draw(office, entry) for entry in np.unique(entries[(offices == office) & (reworded == 1)])])
        asked, read = (vectors_of(model, arrays["texts"][column]) for column in drawn.T)
        logits, right = asked @ read.T * SHARPNESS, torch.arange(len(drawn))
        return (functional.cross_entropy(logits, right) + functional.cross_entropy(logits.T, right)) / 2

    fit(model, list(chance.permutation(np.repeat(np.unique(offices), _STEPS_AN_OFFICE))), loss_of, _PARAPHRASER_RATE)


def tune_matcher(model: torch.nn.Module, examples: Path, chance: np.random.Generator) -> None:
    """To tell a rewording of an entry's question from a near miss, and from a question about something else."""
    arrays = dict(np.load(examples / "pairs.npz"))

    def loss_of(step: np.ndarray) -> torch.Tensor:
        logits = by_length(arrays["pairs"][step], lambda ids: model(ids, attention_mask=ids != PADDING).logits[:, 0])
        return functional.binary_cross_entropy_with_logits(logits, torch.tensor(arrays["labels"][step]).float())

    count = len(arrays["labels"])
    steps = [step for _ in range(_PASSES) for step in np.array_split(chance.permutation(count), count // _PAIRS)]
    fit(model, steps, loss_of, _MATCHER_RATE)


_RECIPES = {"paraphraser": (load_encoder, tune_paraphraser), "matcher": (load_reranker, tune_matcher)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("model", choices=_RECIPES)
    parser.add_argument("pinned", type=Path, help="the model's folder, as `adjutant fetch-reranker` wrote it")
    parser.add_argument("examples", type=Path, help="as training.matching wrote them")
    parser.add_argument("start", type=Path, help="the difference that training.tune wrote, from which this goes on")
    parser.add_argument("output", type=Path)
    arguments = parser.parse_args()
    torch.manual_seed(0)
    load, tune = _RECIPES[arguments.model]
    model = load(arguments.pinned)
    add_difference(model, arguments.start)
    tune(model, arguments.examples, np.random.default_rng(0))
    save_difference(model, arguments.pinned, arguments.output)


if __name__ == "__main__":
    main()
