"""The models' SentencePiece vocabulary. The reranker and the encoder have the same one, which takes 60 MB."""

import threading
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

from sentencepiece import SentencePieceProcessor

from adjutant.neural.sources import RERANKER
from adjutant.neural.weights import model_name
from adjutant.settings import Settings

_loaded: dict[int, Future[SentencePieceProcessor]] = {}
_lock = threading.Lock()


def load_vocabulary(folder: Path) -> Future[SentencePieceProcessor]:
    """It takes a quarter of a second without the interpreter's lock, so another core does it during the start."""
    model = (folder / "pieces.model").read_bytes()
    with _lock:
        if hash(model) not in _loaded:
            thread = ThreadPoolExecutor(1, thread_name_prefix="vocabulary")
            _loaded[hash(model)] = thread.submit(SentencePieceProcessor, model_proto=model)
            thread.shutdown(wait=False)
        return _loaded[hash(model)]


def load_vocabulary_ahead(settings: Settings) -> None:
    """Before the imports. A missing or damaged model is mended later, and then has other bytes than these."""
    if settings.recipe == "default" and settings.reranker != "off":
        with suppress(OSError):
            load_vocabulary(settings.home / "models" / model_name(settings, RERANKER))
