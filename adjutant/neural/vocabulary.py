"""The models' SentencePiece vocabulary. The reranker and the encoder have the same one, which takes 60 MB."""

import threading
from contextlib import suppress
from pathlib import Path

from sentencepiece import SentencePieceProcessor

from adjutant.neural.sources import RERANKER
from adjutant.neural.weights import model_name
from adjutant.settings import Settings

_loaded: dict[int, SentencePieceProcessor] = {}
_loading = threading.Lock()


def load_vocabulary(folder: Path) -> SentencePieceProcessor:
    model = (folder / "pieces.model").read_bytes()
    with _loading:
        if hash(model) not in _loaded:
            _loaded[hash(model)] = SentencePieceProcessor(model_proto=model)
        return _loaded[hash(model)]


def load_vocabulary_ahead(settings: Settings) -> None:
    """It takes a quarter of a second without the interpreter's lock, so another core can do it during the imports."""

    def load(folder: Path) -> None:
        # A missing or damaged model is mended when it is really needed, and then has other bytes than these.
        with suppress(OSError, RuntimeError):
            load_vocabulary(folder)

    if settings.recipe == "default" and settings.reranker != "off":
        threading.Thread(target=load, args=[settings.home / "models" / model_name(settings, RERANKER)]).start()
