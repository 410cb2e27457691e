"""Academia Sinica's CkipTagger as the segmenter, and the download of its model."""

import hashlib
import tempfile
import zipfile
import zlib
from collections.abc import Callable
from pathlib import Path

import opencc

from adjutant.errors import AdjutantError
from adjutant.settings import Settings
from adjutant.understanding.lexicon import Words

MODEL_URL = "https://ckip.iis.sinica.edu.tw/data/ckiptagger/data.zip"
_PARTS = ("embedding_character", "embedding_word", "model_ws", "model_pos")
_FIX = "Run `adjutant download-ckip`, or set ckip_folder in config.yml to the folder that holds model_ws."


def default_folder(settings: Settings) -> Path:
    return settings.home / "ckip"


def holds_model(folder: Path) -> bool:
    return all((folder / part).is_dir() for part in _PARTS)


def model_identity(folder: Path) -> str:
    # A checkpoint's index is small, and holds a checksum of each of its tensors.
    indexes = b"".join(path.read_bytes() for path in sorted(folder.glob("model_*/*.index")))
    return f"ckip {hashlib.sha256(indexes).hexdigest()}"


class CkipSegmenter:
    """Cuts text with CkipTagger's model and the project's dictionary, where config.yml chooses it over jieba."""

    def __init__(self, folder: Path, vocabulary: Words) -> None:
        if not holds_model(folder):
            raise AdjutantError(f"config.yml chooses the CKIP segmenter, but its model is not in {folder}. {_FIX}")
        try:
            import ckiptagger
        except ImportError as error:
            raise AdjutantError(
                "config.yml chooses the CKIP segmenter, but ckiptagger is not installed. "
                "Install Adjutant with its `ckip` extra."
            ) from error
        from tensorflow.errors import OpError

        try:
            self._words, self._tags = ckiptagger.WS(str(folder)), ckiptagger.POS(str(folder))
        except (OSError, ValueError, OpError) as error:
            raise AdjutantError(f"The CKIP model in {folder} is damaged ({error}). Remove it. {_FIX}") from error
        self._dictionary = ckiptagger.construct_dictionary
        self._vocabulary = vocabulary
        self._traditional = opencc.OpenCC("s2tw").convert
        self.identity = model_identity(folder)

    def cut(self, text: str) -> list[tuple[str, str]]:
        # CKIP learnt from Traditional text. Converting the folded text back makes both scripts cut alike.
        traditional = self._traditional(text)
        known = {traditional[start:end]: 1 for start, end, _ in self._vocabulary.find(text)}
        [words] = self._words([traditional], coerce_dictionary=self._dictionary(known))
        [tags] = self._tags([words])
        cut = []
        start = 0
        for word, tag in zip(words, tags, strict=True):
            cut.append((text[start : start + len(word)], tag))
            start += len(word)
        return cut


def download_model(url: str, folder: Path, progress: Callable[[int, int | None], None]) -> None:
    """Fetch and unpack the model. The folder appears only once it is whole."""
    import requests

    try:
        if folder.exists() and any(folder.iterdir()):
            raise AdjutantError(f"{folder} holds other files. Empty it, or set ckip_folder in config.yml to another.")
        folder.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder.parent, prefix=".ckip-") as name:
            archive, unpacked = Path(name, "model.zip"), Path(name, "model")
            with requests.get(url, stream=True, timeout=60) as response, archive.open("wb") as file:
                response.raise_for_status()
                size = int(response.headers.get("Content-Length", 0)) or None
                for block in response.iter_content(1 << 20):
                    file.write(block)
                    progress(file.tell(), size)
            with zipfile.ZipFile(archive) as zipped:
                zipped.extractall(unpacked)
            model = next((part.parent for part in unpacked.rglob("model_ws") if holds_model(part.parent)), None)
            if model is None:
                raise AdjutantError(f"{url} holds no CKIP model. Give the address of CkipTagger's data.zip as --url.")
            model.replace(folder)
    except (OSError, zipfile.BadZipFile, zlib.error) as error:
        raise AdjutantError(
            f"The CKIP model could not be fetched from {url} ({error}). Try again, or unpack CkipTagger's "
            "data.zip yourself and name its data folder as ckip_folder in config.yml."
        ) from error
