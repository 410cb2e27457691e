"""Running a converted model on the CPU."""

import json
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import onnxruntime
import opencc

from adjutant.neural.inputs import UNKNOWN
from adjutant.neural.vocabulary import load_vocabulary
from adjutant.neural.weights import GRAPH


class Network:
    """Texts run singly: no time goes on padding, and a result never depends on its batch."""

    def __init__(self, folder: Path, threads: int = 1, graph: str = GRAPH) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = threads
        onnxruntime.disable_telemetry_events()
        self._session = onnxruntime.InferenceSession(str(folder / graph), options, ["CPUExecutionProvider"])
        self._pieces = load_vocabulary(folder)
        self._positions = np.load(folder / "positions.npy")
        self._words = np.memmap(folder / "words.f16", "<f2", "r").reshape(-1, self._positions.shape[1])
        # The models' Chinese training data was Simplified.
        self._simplify = opencc.OpenCC("tw2s").convert
        self.tuned: bool = json.loads((folder / "about.json").read_bytes())["tuned"]

    def ids(self, text: str) -> list[int]:
        return [piece + 1 if piece else UNKNOWN for piece in self._pieces.encode(self._simplify(text))]

    def run(self, ids: Sequence[int]) -> np.ndarray:
        embedded = self._words[list(ids)].astype(np.float32) + self._positions[: len(ids)]
        return np.asarray(self._session.run(None, {"embedded": embedded[None]})[0]).ravel()
