"""The reranker: a cross-encoder, which reads a question and a passage together."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np

from adjutant.datafiles import read_jsonl
from adjutant.neural.inputs import END, PAIR_TOKENS, QUESTION_TOKENS, START
from adjutant.neural.network import Network
from adjutant.neural.weights import GRAPH, TUNED
from adjutant.threads import THREADS


class CrossEncoder:
    """Pairs run one to a thread."""

    def __init__(self, folder: Path, threads_a_pair: int = 1, graph: str = GRAPH) -> None:
        self._network = Network(folder, threads_a_pair, graph)
        self._pool = ThreadPoolExecutor(THREADS, thread_name_prefix="reranker")
        self._scale, self._shift = 1.0, 0.0

    def score(self, question: str, passages: Sequence[str]) -> list[float]:
        """One logit for each passage; above zero, it more likely answers than not."""
        asked = self._network.ids(question)
        pairs = [tuple(_pair(asked, self._network.ids(passage))) for passage in passages]
        # The longest go first, so that the threads finish together.
        running = {pair: self._pool.submit(self.logit, pair) for pair in sorted(pairs, key=len, reverse=True)}
        return [self._scale * running[pair].result() + self._shift for pair in pairs]

    def calibrated(self) -> "CrossEncoder":
        """Later stages have learnt what the tuned model's logits mean, so another's are brought to their scale."""
        if not self._network.tuned:
            rows = read_jsonl(TUNED / "reference.jsonl")
            own = list(self._pool.map(self.logit, [self.encode(row["question"], row["passage"]) for row in rows]))
            # Least squares, so a model that agrees less with the reference is trusted less.
            self._scale, self._shift = map(float, np.polyfit(own, [row["logit"] for row in rows], 1))
        return self

    def encode(self, question: str, passage: str) -> list[int]:
        return _pair(self._network.ids(question), self._network.ids(passage))

    def logit(self, ids: Sequence[int]) -> float:
        return float(self._network.run(ids).item())


def _pair(asked: Sequence[int], read: Sequence[int]) -> list[int]:
    # A long message tends to tell its story first and ask last.
    return [*[START, *asked[-QUESTION_TOKENS:], END, END, *read][: PAIR_TOKENS - 1], END]
