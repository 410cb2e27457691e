"""Running a converted model on the CPU."""

import json
import os
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from weakref import finalize

import numpy as np
import onnxruntime
import opencc

from adjutant.neural.inputs import UNKNOWN
from adjutant.neural.vocabulary import load_vocabulary
from adjutant.neural.weights import GRAPH

_KEPT_ROWS = 8192


class Network:
    """Texts run singly: no time goes on padding, and a result never depends on its batch."""

    def __init__(self, folder: Path, threads: int = 1, graph: str = GRAPH) -> None:
        self._vocabulary = load_vocabulary(folder)
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = threads
        # Or its threads go on spinning after a run, on a core that something else needs.
        options.add_session_config_entry("session.force_spinning_stop", "1")
        onnxruntime.disable_telemetry_events()
        self._session = onnxruntime.InferenceSession(str(folder / graph), options, ["CPUExecutionProvider"])
        self._positions = np.load(folder / "positions.npy")
        # Read a row at a time. Mapped, each row would bring its neighbours, and soon most of 190 MB, into memory.
        words, size = (folder / "words.f16").open("rb", 0), 2 * self._positions.shape[1]
        self._row = lru_cache(_KEPT_ROWS)(lambda token: os.pread(words.fileno(), size, token * size))
        finalize(self, words.close)
        # The models' Chinese training data was Simplified.
        self._simplify = opencc.OpenCC("tw2s").convert
        self.tuned: bool = json.loads((folder / "about.json").read_bytes())["tuned"]

    def ids(self, text: str) -> list[int]:
        return [piece + 1 if piece else UNKNOWN for piece in self._vocabulary.result().encode(self._simplify(text))]

    def run(self, ids: Sequence[int]) -> np.ndarray:
        rows = np.frombuffer(b"".join(map(self._row, ids)), "<f2").reshape(len(ids), -1)
        embedded = rows.astype(np.float32) + self._positions[: len(ids)]
        return np.asarray(self._session.run(None, {"embedded": embedded[None]})[0]).ravel()
