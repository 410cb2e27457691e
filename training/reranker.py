"""Tuning the reranker to score a right clause above zero, and above those that BM25 takes for it."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from torch.nn import functional
from transformers import AutoModelForSequenceClassification

from adjutant.neural.inputs import PADDING
from training.fitting import LOADING, fit
from training.shapes import BAG, NONE
from training.texts import Library, batches, by_length, sample

# A step mixes libraries, so that it does not pull towards one field.
_LIBRARIES, _QUESTIONS = 4, 4
_WRONG, _RATE = 3, 7e-5
_WITH_OTHER = 0.4  # the share of questions that bring a right article's clause which does not answer
# A model that only ever sees BM25's wrong clauses learns that one without the question's words must be the right one.
_WITH_STRAY = 0.6
_ABSENT = -30.0  # the logit of a place that only fills a row


def load_reranker(pinned: Path) -> torch.nn.Module:
    return AutoModelForSequenceClassification.from_pretrained(pinned, **LOADING)


def tune_reranker(
    model: torch.nn.Module, libraries: Sequence[Library], drawn: range, chance: np.random.Generator
) -> None:
    def loss_of(step: list[tuple[int, np.ndarray]]) -> torch.Tensor:
        pairs, filled = pairs_of(libraries, step, chance)
        logits = by_length(pairs, lambda ids: model(ids, attention_mask=ids != PADDING).logits[:, 0])
        return ranking_loss(logits, filled)

    parts = batches(sample(libraries, drawn, chance), _QUESTIONS, chance)
    fit(model, [parts[start : start + _LIBRARIES] for start in range(0, len(parts), _LIBRARIES)], loss_of, _RATE)


def pairs_of(
    libraries: Sequence[Library], step: Sequence[tuple[int, np.ndarray]], chance: np.random.Generator
) -> tuple[np.ndarray, torch.Tensor]:
    pairs, filled = zip(*(_draw(libraries[number], some, chance) for number, some in step), strict=True)
    return np.vstack(pairs), torch.tensor(np.vstack(filled))


def _draw(library: Library, questions: np.ndarray, chance: np.random.Generator) -> tuple[np.ndarray, np.ndarray]:
    """Pairs' token ids, and the places that they fill in a question's row: right clauses, another, and wrong ones."""
    right = library.right_clauses[questions, library.draw_gold(questions, chance)]
    other = np.where(chance.random(len(questions)) < _WITH_OTHER, library.other_clause[questions], NONE)
    wrong, straying = library.draw_found(questions, _WRONG, chance), chance.random(len(questions)) < _WITH_STRAY
    wrong[straying, -1] = library.draw_stray(questions[straying], chance)
    table = np.hstack([right, other[:, None], wrong])
    rows, places = np.nonzero(table != NONE)
    return library.questions.before(questions[rows], library.clauses, table[rows, places]), table != NONE


def ranking_loss(logits: torch.Tensor, filled: torch.Tensor) -> torch.Tensor:
    table = torch.full(filled.shape, _ABSENT).masked_scatter(filled, logits)
    right = table[:, :BAG].logsumexp(1)
    rest = functional.pad(table[:, BAG + 1 :], (0, 1)).logsumexp(1)  # the wrong ones, and zero
    ranked = functional.softplus(rest - right) * filled[:, 0]
    within = functional.softplus(table[:, BAG] - right) * filled[:, BAG]
    # A wrong passage may answer too without being listed, so its being above zero costs less.
    return (ranked + 0.4 * within + 0.25 * rest).mean()
