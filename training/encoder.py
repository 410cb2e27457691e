"""Tuning the encoder to put a question nearer to its right piece than to the others of its library."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from torch.nn import functional
from transformers import AutoModel

from adjutant.neural.inputs import PADDING
from training.fitting import LOADING, fit
from training.shapes import NONE
from training.texts import Library, batches, by_length, sample

_BATCH, _RATE = 64, 1.2e-4
_WITH_RIVAL = 0.5  # the share of questions that bring a piece which BM25 takes for right, besides the others' pieces
# Cosines lie between -1 and 1, and a softmax needs a wider range.
SHARPNESS = 25


def load_encoder(pinned: Path) -> torch.nn.Module:
    return AutoModel.from_pretrained(pinned, add_pooling_layer=False, **LOADING)


def vectors_of(model: torch.nn.Module, rows: np.ndarray) -> torch.Tensor:
    def mean(ids: torch.Tensor) -> torch.Tensor:
        mask = ids != PADDING
        return functional.normalize((model(ids, attention_mask=mask).last_hidden_state * mask[..., None]).sum(1))

    return by_length(rows, mean)


def tune_encoder(
    model: torch.nn.Module, libraries: Sequence[Library], drawn: range, chance: np.random.Generator
) -> None:
    first_pieces = [np.unique(each.pieces_articles, return_index=True)[1] for each in libraries]

    def loss_of(step: tuple[int, np.ndarray]) -> torch.Tensor:
        library, questions = libraries[step[0]], step[1]
        right = library.right_pieces[questions, library.draw_gold(questions, chance)]
        wrong = library.draw_found(questions[chance.random(len(questions)) < _WITH_RIVAL], 1, chance)
        rivals = first_pieces[step[0]][library.clauses_articles[wrong[wrong != NONE]]]
        pieces = np.concatenate([right, np.setdiff1d(rivals, right)])
        asked, read = (
            vectors_of(model, library.questions.alone(questions)),
            vectors_of(model, library.pieces.alone(pieces)),
        )
        also_right = library.is_right(questions, np.tile(library.pieces_articles[pieces], (len(questions), 1)))
        np.fill_diagonal(also_right, False)
        cosines = (asked @ read.T).masked_fill(torch.tensor(also_right), -1)
        return functional.cross_entropy(cosines * SHARPNESS, torch.arange(len(questions)))

    fit(model, batches(sample(libraries, drawn, chance, answerable=True), _BATCH, chance), loss_of, _RATE)
