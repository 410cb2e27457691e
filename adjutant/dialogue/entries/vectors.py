"""The vectors of entries' titles, wordings and answers."""

import logging
import threading
from collections.abc import Container, Sequence
from contextlib import suppress
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING

import numpy as np

from adjutant.errors import AdjutantError
from adjutant.neural.sources import ENCODER
from adjutant.neural.weights import ENTRIES_GRAPH, GRAPH, converted_folder, model_name
from adjutant.search.vector_store import VectorStore
from adjutant.search.vectors import text_digest
from adjutant.settings import Settings

if TYPE_CHECKING:
    from adjutant.neural.encoder import Encoder

logger = logging.getLogger(__name__)

_FEW = 400  # such short texts are encoded in a couple of seconds
_BATCH = 32
_KEPT_IN_MEMORY = 4096


class TextVectors:
    """Those of clerks' texts are kept on disk beside the articles'. Those of users' words are only ever in memory."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._store = VectorStore(settings.home / "vectors" / f"{model_name(settings, ENCODER)}-entries.db")
        self.of = lru_cache(_KEPT_IN_MEMORY)(lambda text: self._encoder.vector(text))
        self._latest = np.zeros(0, np.float32)
        self._rows: dict[str, int] = {}  # of the latest matrix, which an edit hardly changes

    @cached_property
    def _encoder(self) -> "Encoder":
        """The paraphraser, which comes with the pinned encoder. Any other encoder serves as it is."""
        from adjutant.neural.encoder import Encoder

        folder = converted_folder(self._settings, ENCODER)
        return Encoder(folder, ENTRIES_GRAPH if (folder / ENTRIES_GRAPH).exists() else GRAPH)

    def matrix(self, texts: Sequence[str], private: Container[str]) -> np.ndarray:
        """A row for each text. If many must be encoded, a thread does it, and their rows are zero until then."""
        before, rows = self._latest, self._rows
        matrix = np.zeros((len(texts), len(self.of(""))), np.float32)
        self._latest, self._rows = matrix, {text: row for row, text in enumerate(texts)}
        earlier = np.array([rows.get(text, -1) for text in texts], int)
        if len(before):
            before.take(earlier, 0, out=matrix, mode="clip")
            matrix[earlier < 0] = 0
        missing = np.flatnonzero(np.einsum("ij,ij->i", matrix, matrix) == 0).tolist()
        with suppress(AdjutantError):  # they are encoded again, and keeping them says what is wrong
            kept = self._store.read(text_digest(texts[row]) for row in missing)
            for row in missing:
                if vector := kept.get(text_digest(texts[row])):
                    matrix[row] = np.frombuffer(vector, "<f2")
        missing = [row for row in missing if not matrix[row].any()]
        if len(missing) <= _FEW:
            self._fill(matrix, texts, missing, private)
        else:
            threading.Thread(target=self._fill, args=(matrix, texts, missing, private), name="entry-vectors").start()
        return matrix

    def _fill(self, matrix: np.ndarray, texts: Sequence[str], rows: list[int], private: Container[str]) -> None:
        for start in range(0, len(rows), _BATCH):
            if self._latest is not matrix or not threading.main_thread().is_alive():
                return
            made = {row: self.of(texts[row]).astype("<f2") for row in rows[start : start + _BATCH]}
            matrix[list(made)] = list(made.values())
            try:
                self._store.write(
                    {text_digest(texts[r]): v.tobytes() for r, v in made.items() if texts[r] not in private}
                )
            except AdjutantError as error:
                logger.warning("The entries' vectors are not kept, and will be made again: %s", error)
