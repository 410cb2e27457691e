"""The examples that training.examples wrote, and batches of them as the models take them."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch

from adjutant.neural.inputs import END, PADDING, PAIR_TOKENS, QUESTION_TOKENS, START, TEXT_TOKENS
from training.shapes import FOUND, GOLDS, NONE

_TOKENS_AT_ONCE = 900  # few enough to stay in the processor's cache
_HAS_BFLOAT16 = torch.cpu._is_avx512_bf16_supported()
_NEARBY = 30  # clauses
# How likely a library's questions are to be drawn, against the others'. Lay people wrote only STARD's.
_WORTH = {"stard": 4.0, "cmrc": 0.1, "military-without-gists": 0.6}


class Texts:
    """Token ids of many texts, end to end."""

    def __init__(self, ids: np.ndarray, lengths: np.ndarray) -> None:
        self.ids, self.lengths, self.starts = ids, lengths, np.cumsum(lengths) - lengths

    def __len__(self) -> int:
        return len(self.lengths)

    def alone(self, numbers: np.ndarray) -> np.ndarray:
        """A padded row for each, as Encoder.encode puts it."""
        lengths = np.minimum(self.lengths[numbers], TEXT_TOKENS - 2)
        rows = np.full((len(numbers), TEXT_TOKENS), PADDING)
        self._put(rows, 1, self.starts[numbers], lengths)
        rows[:, 0], rows[np.arange(len(rows)), 1 + lengths] = START, END
        return rows

    def before(self, numbers: np.ndarray, passages: "Texts", theirs: np.ndarray) -> np.ndarray:
        """A padded row for each question with its passage, as CrossEncoder.encode puts them."""
        asked = np.minimum(self.lengths[numbers], QUESTION_TOKENS)
        read = np.minimum(passages.lengths[theirs], PAIR_TOKENS - 4 - asked)
        rows, each = np.full((len(numbers), PAIR_TOKENS), PADDING), np.arange(len(numbers))
        self._put(rows, 1, self.starts[numbers] + self.lengths[numbers] - asked, asked)
        passages._put(rows, asked[:, None] + 3, passages.starts[theirs], read)
        rows[:, 0] = START
        rows[each, asked + 1] = rows[each, asked + 2] = rows[each, asked + 3 + read] = END
        return rows

    def _put(self, rows: np.ndarray, at: np.ndarray | int, starts: np.ndarray, lengths: np.ndarray) -> None:
        offsets = np.arange(rows.shape[1])[None] - at
        inside = (offsets >= 0) & (offsets < lengths[:, None])
        rows[inside] = self.ids[(starts[:, None] + offsets)[inside]]


@dataclass
class Library:
    """One library's examples. The arrays from `gold` on have a row for each question; see training.mining."""

    name: str
    questions: Texts
    clauses: Texts
    pieces: Texts
    clauses_articles: np.ndarray
    pieces_articles: np.ndarray
    gold: np.ndarray
    right_clauses: np.ndarray
    right_pieces: np.ndarray
    other_clause: np.ndarray
    found: np.ndarray
    held_out: np.ndarray

    @classmethod
    def load(cls, path: Path) -> "Library":
        arrays = dict(np.load(path))
        texts = [Texts(arrays.pop(name), arrays.pop(f"{name}_lengths")) for name in ("questions", "clauses", "pieces")]
        return cls(path.stem, *texts, **arrays)

    def draw_gold(self, questions: np.ndarray, chance: np.random.Generator) -> np.ndarray:
        """Which of each question's right articles to learn from. The first is the best, and is drawn most."""
        odds = (self.gold[questions] != NONE) * chance.random((len(questions), GOLDS))
        odds[:, 0] *= 2
        return odds.argmax(axis=1)

    def draw_found(self, questions: np.ndarray, count: int, chance: np.random.Generator) -> np.ndarray:
        """Wrong clauses for each question, mostly from the top of BM25's."""
        found = self.found[questions]
        unfit = (found == NONE) | self.is_right(questions, self.clauses_articles[found])
        order = np.argsort(chance.exponential(size=found.shape) * (2 + np.arange(FOUND)) ** 1.5 + 1e6 * unfit)
        return np.take_along_axis(np.where(unfit, NONE, found), order[:, :count], axis=1)

    def draw_stray(self, questions: np.ndarray, chance: np.random.Generator) -> np.ndarray:
        """A wrong clause that need share no word with the question: from near BM25's first, or from anywhere."""
        # A document's clauses are numbered together, when the first question finds its right article there.
        near = self.found[questions, 0] + chance.integers(-_NEARBY, _NEARBY + 1, len(questions))
        anywhere = chance.integers(len(self.clauses), size=len(questions))
        strays = np.where(chance.random(len(questions)) < 0.5, near % len(self.clauses), anywhere)
        return np.where(self.is_right(questions, self.clauses_articles[strays[:, None]])[:, 0], NONE, strays)

    def is_right(self, questions: np.ndarray, articles: np.ndarray) -> np.ndarray:
        """For a row of articles for each question."""
        return (articles[:, :, None] == self.gold[questions][:, None, :]).any(axis=2)


def sample(
    libraries: Sequence[Library], drawn: range, chance: np.random.Generator, answerable: bool = False
) -> list[np.ndarray]:
    """By library, about that stretch of an endless draw in which no question comes twice before all have come once."""
    usable = [
        np.flatnonzero((each.held_out == 0) & ((each.gold[:, 0] != NONE) | (not answerable))) for each in libraries
    ]
    shares = np.array([len(some) * _WORTH.get(each.name, 1.0) for each, some in zip(libraries, usable, strict=True)])
    spans = np.outer(shares / shares.sum(), [drawn.start, drawn.stop]).astype(int)
    return [
        np.resize(chance.permutation(some), stop)[start:] for some, (start, stop) in zip(usable, spans, strict=True)
    ]


def batches(numbers: Sequence[np.ndarray], size: int, chance: np.random.Generator) -> list[tuple[int, np.ndarray]]:
    """In random order. Each batch is of one library, whose number it comes with."""
    parts = [
        (library, part)
        for library, some in enumerate(numbers)
        if len(some)
        for part in np.array_split(some, -(-len(some) // size))
    ]
    return [parts[i] for i in chance.permutation(len(parts))]


def by_length(rows: np.ndarray, run: Callable[[torch.Tensor], torch.Tensor]) -> torch.Tensor:
    """`run` on the rows, those of like length together so that little of its time goes on padding."""
    order = np.argsort((rows != PADDING).sum(axis=1))
    with lower_precision():
        results = [run(ids) for ids in trimmed(rows[order])]
    return torch.cat(results).float()[np.argsort(order)]


def lower_precision() -> torch.autocast:
    return torch.autocast("cpu", torch.bfloat16, enabled=_HAS_BFLOAT16)


def trimmed(rows: np.ndarray) -> Iterator[torch.Tensor]:
    """A few rows at a time, in order, without the padding that all of them have."""
    for part in np.array_split(rows, min(len(rows), -(-int((rows != PADDING).sum()) // _TOKENS_AT_ONCE))):
        yield torch.tensor(part[:, : _rounded((part != PADDING).sum(axis=1).max())])


def _rounded(length: int) -> int:
    return -(-int(length) // 8) * 8
