"""A BERT-style encoder in torch whose pinned weights stay fixed while a low-rank difference is learnt (LoRA).

Sequences are packed end to end and not padded, which on a CPU saves about a third of the time.
"""

import json
from collections.abc import Sequence
from pathlib import Path

import torch
from safetensors.torch import load_file, save_file
from torch.nn import functional

_RANK = 24
# No gradient passes through these lowest layers, which saves a sixth of the time.
_FIXED_LAYERS = 3


class Transformer:
    """`difference` holds what is learnt, in the form that adjutant.neural.weights adds to the pinned weights."""

    def __init__(self, folder: Path) -> None:
        self._config = json.loads((folder / "config.json").read_bytes())
        self._pinned = {k.removeprefix("roberta."): v for k, v in load_file(folder / "model.safetensors").items()}
        # RoBERTa's positions start after the padding token's.
        self._first_position = self._config["pad_token_id"] + 1 if "roberta" in self._config["model_type"] else 0
        self.difference = {name: tensor.requires_grad_() for name, tensor in self._no_difference().items()}

    def save(self, path: Path) -> None:
        save_file({name: tensor.detach().half() for name, tensor in self.difference.items()}, path)

    def logits(self, pairs: Sequence[Sequence[int]]) -> torch.Tensor:
        pooled = torch.tanh(self._dense(self._states(pairs, only_first=True), "classifier.dense"))
        return self._dense(pooled, "classifier.out_proj")[:, 0]

    def vectors(self, texts: Sequence[Sequence[int]]) -> torch.Tensor:
        states = self._states(texts, only_first=False).split(list(map(len, texts)))
        return functional.normalize(torch.stack([each.mean(0) for each in states]))

    def _no_difference(self) -> dict[str, torch.Tensor]:
        difference = {}
        for name, tensor in self._pinned.items():
            in_layer = name.startswith("encoder.layer.") and int(name.split(".")[2]) >= _FIXED_LAYERS
            if not (in_layer or name.startswith("classifier.")):
                continue
            if tensor.dim() == 2:
                difference[f"{name}.down"] = torch.randn(_RANK, tensor.shape[1]) / tensor.shape[1] ** 0.5
                difference[f"{name}.up"] = torch.zeros(tensor.shape[0], _RANK)
            else:
                difference[name] = torch.zeros_like(tensor)
        return difference

    def _states(self, sequences: Sequence[Sequence[int]], only_first: bool) -> torch.Tensor:
        lengths = list(map(len, sequences))
        ids = torch.tensor([token for sequence in sequences for token in sequence])
        positions = torch.cat([torch.arange(length) for length in lengths])
        words, places, types = (
            self._pinned[f"embeddings.{name}_embeddings.weight"] for name in ("word", "position", "token_type")
        )
        x = self._norm(words[ids] + places[positions + self._first_position] + types[0], "embeddings")
        layers = self._config["num_hidden_layers"]
        for number in range(layers):
            name, asking = f"encoder.layer.{number}", lengths
            keys, values = (self._heads(x, f"{name}.attention.self.{part}", lengths) for part in ("key", "value"))
            if only_first and number == layers - 1:
                x, asking = x[positions == 0], [1] * len(lengths)
            queries = self._heads(x, f"{name}.attention.self.query", asking)
            attended = torch.cat(list(map(functional.scaled_dot_product_attention, queries, keys, values)), dim=2)
            attended = self._dense(attended[0].transpose(0, 1).flatten(1), f"{name}.attention.output.dense")
            x = self._norm(x + attended, f"{name}.attention.output")
            inner = functional.gelu(self._dense(x, f"{name}.intermediate.dense"))
            x = self._norm(x + self._dense(inner, f"{name}.output.dense"), f"{name}.output")
        return x

    def _heads(self, x: torch.Tensor, name: str, lengths: list[int]) -> Sequence[torch.Tensor]:
        """For each sequence, 1 × heads × tokens × width."""
        heads = self._dense(x, name).unflatten(1, (self._config["num_attention_heads"], -1))
        return [each.transpose(0, 1)[None] for each in heads.split(lengths)]

    def _dense(self, x: torch.Tensor, name: str) -> torch.Tensor:
        y = functional.linear(x, self._pinned[f"{name}.weight"], self._vector(f"{name}.bias"))
        if (down := self.difference.get(f"{name}.weight.down")) is None:
            return y
        return torch.addmm(y, functional.linear(x, down), self.difference[f"{name}.weight.up"].T)

    def _norm(self, x: torch.Tensor, name: str) -> torch.Tensor:
        scale, bias = (self._vector(f"{name}.LayerNorm.{part}") for part in ("weight", "bias"))
        return functional.layer_norm(x, x.shape[-1:], scale, bias, self._config["layer_norm_eps"])

    def _vector(self, name: str) -> torch.Tensor:
        return self._pinned[name] + self.difference.get(name, 0)
