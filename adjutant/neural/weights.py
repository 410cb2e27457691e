"""Getting the cross-encoder's files, and converting them once into the home folder."""

import hashlib
import json
import shutil
import sys
from pathlib import Path

import numpy as np
from filelock import FileLock

from adjutant.errors import AdjutantError
from adjutant.settings import Settings

REPOSITORY = "cross-encoder/mmarco-mMiniLMv2-L12-H384-v1"
REVISION = "1427fd652930e4ba29e8149678df786c240d8825"
SOURCE_FILES = ("config.json", "model.safetensors", "sentencepiece.bpe.model")
_FORMAT = 1
_WAYS_ON = (
    f"Either set ADJUTANT_RERANKER to a folder that holds {', '.join(SOURCE_FILES)} from "
    f"https://huggingface.co/{REPOSITORY}, or set ADJUTANT_RERANKER=off to run without it and answer fewer questions."
)


def source_folder(settings: Settings) -> Path:
    if settings.reranker != "hub":
        folder = Path(settings.reranker).expanduser()
        if missing := [name for name in SOURCE_FILES if not (folder / name).is_file()]:
            raise AdjutantError(f"The reranker's folder {folder} lacks {', '.join(missing)}. {_WAYS_ON}")
        return folder
    from huggingface_hub import hf_hub_download

    print(f"Preparing the reranker, {REPOSITORY} (a download of 480 MB, unless cached)", file=sys.stderr)
    try:
        paths = [hf_hub_download(REPOSITORY, name, revision=REVISION) for name in SOURCE_FILES]
    except Exception as error:  # the hub's client raises the errors of whichever HTTP library it is built on
        raise AdjutantError(f"The reranker could not be fetched ({type(error).__name__}). {_WAYS_ON}") from error
    return Path(paths[0]).parent


def converted_folder(settings: Settings, quantised: bool = True) -> Path:
    """Once this exists and is whole, neither the source folder nor the network is needed again."""
    name = hashlib.sha256(f"{_FORMAT} {REVISION} {settings.reranker} {quantised}".encode()).hexdigest()[:12]
    folder = settings.home / "models" / f"reranker-{name}"
    folder.parent.mkdir(exist_ok=True)
    with FileLock(folder.with_suffix(".lock")):
        manifest = folder / "checksums"
        if not manifest.exists() or manifest.read_bytes() != _checksums(folder):
            source = source_folder(settings)
            shutil.rmtree(folder, ignore_errors=True)
            try:
                _convert(source, folder, quantised)
                manifest.write_bytes(_checksums(folder))
            except OSError as error:
                raise AdjutantError(f"{folder} cannot be written: {error}. Free 250 MB and try again.") from error
    return folder


def _checksums(folder: Path) -> bytes:
    sums = hashlib.sha1(usedforsecurity=False)
    for path in sorted(folder.glob("*.*")):
        with path.open("rb") as file:
            while block := file.read(1 << 20):
                sums.update(block)
    return sums.hexdigest().encode()


def _convert(source: Path, folder: Path, quantised: bool) -> None:
    from safetensors import SafetensorError, safe_open

    from adjutant.neural.graph import encoder_graph

    folder.mkdir()
    try:
        config = json.loads((source / "config.json").read_bytes())
        with safe_open(source / "model.safetensors", "np") as weights:
            (folder / "model.onnx").write_bytes(encoder_graph(weights.get_tensor, config, quantised))
            words, positions, types = (
                f"roberta.embeddings.{name}_embeddings.weight" for name in ("word", "position", "token_type")
            )
            # RoBERTa's positions start after the padding token's.
            offsets = weights.get_tensor(positions)[config["pad_token_id"] + 1 :] + weights.get_tensor(types)[0]
            np.save(folder / "positions.npy", offsets)
            table = weights.get_slice(words)
            rows = table.get_shape()[0]
            with (folder / "words.f16").open("wb") as file:
                for start in range(0, rows, 10_000):
                    file.write(table[start : min(start + 10_000, rows)].astype("<f2").tobytes())
    except (SafetensorError, ValueError, KeyError) as error:
        raise AdjutantError(f"{source} does not hold a whole copy of the reranker ({error}). {_WAYS_ON}") from error
    shutil.copyfile(source / "sentencepiece.bpe.model", folder / "pieces.model")
