"""Converting a pretrained model once into the home folder, with what Adjutant has learnt added to its weights.

    folder = converted_folder(settings, RERANKER)

`tuned/` holds each model's difference from its pinned weights. training/README.md says how they are made.
"""

import hashlib
import json
import shutil
from collections.abc import Callable
from datetime import date
from functools import cache
from pathlib import Path

import numpy as np

from adjutant.derived import derived, file_stamps
from adjutant.errors import AdjutantError
from adjutant.locks import file_lock
from adjutant.neural.differences import changed, read_difference
from adjutant.neural.sources import POOLING_FILE, Role, source_folder
from adjutant.settings import Settings

TUNED = Path(__file__).with_name("tuned")
Tensors = Callable[[str], np.ndarray]

# A tuned model's folder has a second graph, which is the whole model tuned further to match questions with entries.
GRAPH, ENTRIES_GRAPH = "model.onnx", "entries.onnx"
_GRAPHS = {
    "reranker": {GRAPH: "reranker.npz", ENTRIES_GRAPH: "matcher.npz"},
    "encoder": {GRAPH: "encoder.npz", ENTRIES_GRAPH: "paraphraser.npz"},
}

_MANIFEST = "checksums"
_FORMAT = 2
# A difference is only for the weights that it was learnt on, which this tensor of the last layer tells from any others.
_WITNESS = "encoder.layer.11.output.LayerNorm.bias"
_PINNED_WITNESSES = {"reranker": "aa93ad6bee167f06", "encoder": "c9e64b4add7a748e"}


def model_name(settings: Settings, role: Role, quantised: bool = True, tuned: bool = True) -> str:
    """A name that changes with the setting and with Adjutant's difference. The source need not be at hand."""
    recipe = f"{_FORMAT} {role.revision} {role.chosen(settings)} {quantised} {tuned and _difference_digest(role)}"
    return f"{role.name}-{hashlib.sha256(recipe.encode()).hexdigest()[:12]}"


def converted_folder(settings: Settings, role: Role, quantised: bool = True, tuned: bool = True) -> Path:
    folder = settings.home / "models" / model_name(settings, role, quantised, tuned)
    return convert_once(settings, role, folder, lambda source: _convert(role, source, folder, quantised, tuned))


def convert_once(settings: Settings, role: Role, folder: Path, convert: Callable[[Path], None]) -> Path:
    """Once `folder` exists and is whole, neither the source folder nor the network is needed again."""
    if _is_whole(folder):
        return folder
    folder.parent.mkdir(exist_ok=True)
    with file_lock(folder.with_suffix(".lock")):
        # Another process may have converted it while this one waited.
        if not _is_whole(folder):
            source = source_folder(role, role.chosen(settings))
            shutil.rmtree(folder, ignore_errors=True)
            try:
                convert(source)
                (folder / _MANIFEST).write_bytes(_checksums(folder))
            except OSError as error:
                raise AdjutantError(f"{folder} cannot be written: {error}. Free 250 MB and try again.") from error
    return folder


@cache
def _difference_digest(role: Role) -> str:
    paths = [TUNED / name for name in _GRAPHS[role.name].values()]
    return derived(
        f"{role.name}-difference",
        file_stamps(paths),
        lambda: hashlib.sha256(b"".join(map(Path.read_bytes, paths))).hexdigest(),
    )


def _is_whole(folder: Path) -> bool:
    try:
        return (folder / _MANIFEST).read_bytes() == _checksums(folder)
    except OSError:
        return False


def _checksums(folder: Path) -> bytes:
    """The files are read again when one has been written to, and each day, since a failing disk leaves no such mark."""
    paths = sorted(folder.glob("*.*"))
    return derived(folder.name, (file_stamps(paths), date.today()), lambda: _digest(paths))


def _digest(paths: list[Path]) -> bytes:
    sums = hashlib.sha1(usedforsecurity=False)
    for path in paths:
        with path.open("rb") as file:
            while block := file.read(1 << 20):
                sums.update(block)
    return sums.hexdigest().encode()


def _convert(role: Role, source: Path, folder: Path, quantised: bool, tuned: bool) -> None:
    from safetensors import SafetensorError, safe_open

    from adjutant.neural.graph import Output, model_graph

    folder.mkdir()
    try:
        config = json.loads((source / "config.json").read_bytes())
        pooling = json.loads((source / POOLING_FILE).read_bytes()) if (source / POOLING_FILE).exists() else {}
        output: Output = (
            "logit" if role.name == "reranker" else "first" if pooling.get("pooling_mode_cls_token") else "mean"
        )
        with safe_open(source / "model.safetensors", "np") as weights:
            names = {name.removeprefix("roberta.").removeprefix("bert."): name for name in weights.keys()}  # noqa: SIM118

            def tensor(name: str) -> np.ndarray:
                return weights.get_tensor(names[name]).astype(np.float32)

            is_tuned = tuned and _WITNESS in names and _witness(tensor) == _PINNED_WITNESSES[role.name]
            graphs = (
                {g: _with_difference(tensor, d) for g, d in _GRAPHS[role.name].items()} if is_tuned else {GRAPH: tensor}
            )
            for name, tensors in graphs.items():
                (folder / name).write_bytes(model_graph(tensors, config, quantised, output))
            # RoBERTa's positions start after the padding token's.
            first = config["pad_token_id"] + 1 if "roberta" in config["model_type"] else 0
            positions, types = (tensor(f"embeddings.{name}_embeddings.weight") for name in ("position", "token_type"))
            np.save(folder / "positions.npy", positions[first:] + types[0])
            table = weights.get_slice(names["embeddings.word_embeddings.weight"])
            rows = table.get_shape()[0]
            with (folder / "words.f16").open("wb") as file:
                for start in range(0, rows, 10_000):
                    file.write(table[start : min(start + 10_000, rows)].astype("<f2").tobytes())
    except (SafetensorError, ValueError, KeyError, TypeError) as error:
        raise AdjutantError(
            f"{source} does not hold a whole {role.name} of the BERT or XLM-RoBERTa kind ({error}). {role.ways_on}"
        ) from error
    shutil.copyfile(source / "sentencepiece.bpe.model", folder / "pieces.model")
    (folder / "about.json").write_text(json.dumps({"tuned": is_tuned}))


def _witness(tensor: Tensors) -> str:
    return hashlib.sha256(tensor(_WITNESS).tobytes()).hexdigest()[:16]


def _with_difference(pinned: Tensors, file: str) -> Tensors:
    difference = read_difference(TUNED / file)
    return lambda name: changed(name, pinned(name), difference)
