"""Whisper's published weights as a CTranslate2 model in int8, with NumPy alone. Its own converter needs torch."""

import json
import shutil
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from ctranslate2.specs import WhisperSpec
from safetensors import SafetensorError, safe_open

Tensors = Callable[[str], np.ndarray]


def convert(source: Path, folder: Path) -> None:
    config, generation, tokenizer = (
        json.loads((source / f"{name}.json").read_bytes()) for name in ("config", "generation_config", "tokenizer")
    )
    sizes = (config[f"{half}_{count}"] for half in ("encoder", "decoder") for count in ("layers", "attention_heads"))
    spec = WhisperSpec(*sizes)
    spec.config.suppress_ids = generation["suppress_tokens"]
    spec.config.suppress_ids_begin = generation["begin_suppress_tokens"]
    spec.config.alignment_heads = generation["alignment_heads"]
    spec.config.lang_ids = sorted(generation["lang_to_id"].values())
    spec.register_vocabulary(_vocabulary(tokenizer, config["vocab_size"]))
    with safe_open(source / "model.safetensors", "np") as weights:
        # Whisper was trained in half precision, so this loses nothing and halves the memory needed.
        _fill(spec, lambda name: weights.get_tensor(f"model.{name}").astype(np.float16))
    spec.validate()
    spec.optimize("int8_float32")
    folder.mkdir()
    spec.save(str(folder))
    shutil.copyfile(source / "tokenizer.json", folder / "tokenizer.json")
    (folder / "preprocessor_config.json").write_text(json.dumps({"feature_size": config["num_mel_bins"]}))


def _vocabulary(tokenizer: dict[str, Any], size: int) -> list[str]:
    ids = tokenizer["model"]["vocab"] | {token["content"]: token["id"] for token in tokenizer["added_tokens"]}
    tokens = sorted(ids, key=ids.get)
    # Older tokenizers leave out the timestamps, which come last.
    return [*tokens, *(f"<|{step * 0.02:.2f}|>" for step in range(size - len(tokens)))]


def _fill(spec: WhisperSpec, tensor: Tensors) -> None:
    def linear(target: Any, *names: str) -> None:
        """Several projections of one input run as one. A key's has no bias."""
        matrices = {name: tensor(f"{name}.weight") for name in names}
        target.weight = np.concatenate(list(matrices.values()))
        target.bias = np.concatenate(
            [np.zeros(len(m), m.dtype) if n.endswith("k_proj") else tensor(f"{n}.bias") for n, m in matrices.items()]
        )

    def norm(target: Any, name: str) -> None:
        target.gamma, target.beta = tensor(f"{name}.weight"), tensor(f"{name}.bias")

    def attention(target: Any, name: str, *groups: str) -> None:
        norm(target.layer_norm, f"{name}_layer_norm")
        for projection, group in zip(target.linear, (*groups, "out"), strict=True):
            linear(projection, *(f"{name}.{part}_proj" for part in group.split()))

    linear(spec.encoder.conv1, "encoder.conv1")
    linear(spec.encoder.conv2, "encoder.conv2")
    spec.decoder.embeddings.weight = spec.decoder.projection.weight = tensor("decoder.embed_tokens.weight")
    for half, stack in (("encoder", spec.encoder), ("decoder", spec.decoder)):
        stack.position_encodings.encodings = tensor(f"{half}.embed_positions.weight")
        norm(stack.layer_norm, f"{half}.layer_norm")
        for number, layer in enumerate(stack.layer):
            name = f"{half}.layers.{number}"
            attention(layer.self_attention, f"{name}.self_attn", "q k v")
            if half == "decoder":
                attention(layer.attention, f"{name}.encoder_attn", "q", "k v")
            norm(layer.ffn.layer_norm, f"{name}.final_layer_norm")
            linear(layer.ffn.linear_0, f"{name}.fc1")
            linear(layer.ffn.linear_1, f"{name}.fc2")


if __name__ == "__main__":
    try:
        convert(*map(Path, sys.argv[1:]))
    except (SafetensorError, KeyError, TypeError, ValueError) as error:
        sys.exit(f"it is not a whole multilingual Whisper: {type(error).__name__}, {' '.join(str(error).split())}")
    except OSError as error:
        sys.exit(f"{error}; it needs 250 MB in the home folder")
