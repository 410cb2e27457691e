"""The multilingual cross-encoder, on the CPU."""

import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import onnxruntime
import opencc
import sentencepiece

# XLM-RoBERTa's ids are SentencePiece's plus one, but for these.
_START, _END, _UNKNOWN = 0, 2, 3
_QUESTION_TOKENS = 64
_MOST_TOKENS = 176
THREADS = min(4, os.cpu_count() or 1)


class CrossEncoder:
    """Pairs run singly, one to a thread: no time goes on padding, and a score never depends on its batch."""

    def __init__(self, folder: Path, threads_a_pair: int = 1) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = threads_a_pair
        onnxruntime.disable_telemetry_events()
        self._session = onnxruntime.InferenceSession(str(folder / "model.onnx"), options, ["CPUExecutionProvider"])
        self._pieces = sentencepiece.SentencePieceProcessor(model_file=str(folder / "pieces.model"))
        self._positions = np.load(folder / "positions.npy")[:_MOST_TOKENS]
        self._words = np.memmap(folder / "words.f16", "<f2", "r").reshape(-1, self._positions.shape[1])
        # Its Chinese training data was Simplified.
        self._simplify = opencc.OpenCC("tw2s").convert
        self._pool = ThreadPoolExecutor(THREADS, thread_name_prefix="reranker")

    def score(self, question: str, passages: Sequence[str]) -> list[float]:
        """One logit for each passage; above zero, it more likely answers than not."""
        return list(self._pool.map(self.logit, [self.encode(question, passage) for passage in passages]))

    def encode(self, question: str, passage: str) -> list[int]:
        ids = [_START, *self._ids(question)[:_QUESTION_TOKENS], _END, _END, *self._ids(passage)]
        return [*ids[: len(self._positions) - 1], _END]

    def logit(self, ids: Sequence[int]) -> float:
        embedded = self._words[list(ids)].astype(np.float32) + self._positions[: len(ids)]
        return float(self._session.run(None, {"embedded": embedded[None]})[0].item())

    def _ids(self, text: str) -> list[int]:
        return [piece + 1 if piece else _UNKNOWN for piece in self._pieces.encode(self._simplify(text))]
