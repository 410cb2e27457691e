"""The reranker in a form that can shrink: a layer may lose heads and neurons.

Its tensors have the pinned model's names. adjutant.neural.graph builds the same network for the product.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field

import torch
from torch import Tensor
from torch.nn import functional

from adjutant.neural.inputs import PADDING

LAYERS, HEAD = 12, 32
_EPSILON, _HIDDEN = 1e-5, -1e4


@dataclass
class Trace:
    """What one pass saw on its way."""

    states: list[Tensor] = field(default_factory=list)  # each layer's output
    blocks: dict[str, tuple[Tensor, Tensor]] = field(default_factory=dict)  # each closing matrix's input and output


class Student:
    """A layer has as many heads and neurons as its matrices have room for."""

    def __init__(self, tensors: Mapping[str, Tensor]) -> None:
        self.tensors = dict(tensors)

    def __call__(self, ids: Tensor, trace: Trace) -> Tensor:
        """A logit for each row."""
        words, positions, types = (
            self.tensors[f"embeddings.{name}_embeddings.weight"] for name in ("word", "position", "token_type")
        )
        x = self._norm(words[ids] + positions[PADDING + 1 :][: ids.shape[1]] + types[0], "embeddings")
        mask = ((ids == PADDING) * _HIDDEN)[:, None, None]
        for layer in range(LAYERS):
            x = self._layer(x, mask, f"encoder.layer.{layer}", trace, only_first=layer == LAYERS - 1)
            trace.states.append(x)
        with torch.autocast("cpu", enabled=False):
            return self._dense(self._dense(x[:, 0].float(), "classifier.dense").tanh(), "classifier.out_proj")[:, 0]

    def learnt(self) -> dict[str, Tensor]:
        """All but the tables of embeddings, few of whose rows would ever be seen."""
        return {
            name: t.requires_grad_()
            for name, t in self.tensors.items()
            if "_embeddings" not in name and t.is_floating_point()
        }

    def _layer(self, x: Tensor, mask: Tensor, name: str, trace: Trace, only_first: bool) -> Tensor:
        def heads(source: Tensor, part: str) -> Tensor:
            return self._dense(source, f"{name}.attention.self.{part}").unflatten(-1, (-1, HEAD)).transpose(1, 2)

        def closed(x: Tensor, inner: Tensor, block: str) -> Tensor:
            output = self._dense(inner, f"{block}.dense")
            trace.blocks[f"{block}.dense"] = inner, output
            return self._norm(x + output, block)

        key, value, x = heads(x, "key"), heads(x, "value"), x[:, :1] if only_first else x
        scores = (heads(x, "query") * HEAD**-0.5) @ key.transpose(2, 3)
        attention = (scores + mask.to(scores.dtype)).softmax(-1)
        x = closed(x, (attention @ value).transpose(1, 2).flatten(2), f"{name}.attention.output")
        return closed(x, functional.gelu(self._dense(x, f"{name}.intermediate.dense")), f"{name}.output")

    def _dense(self, x: Tensor, name: str) -> Tensor:
        return functional.linear(x, self.tensors[f"{name}.weight"], self.tensors[f"{name}.bias"])

    def _norm(self, x: Tensor, name: str) -> Tensor:
        scale, bias = (self.tensors[f"{name}.LayerNorm.{part}"] for part in ("weight", "bias"))
        return functional.layer_norm(x, scale.shape, scale, bias, _EPSILON)
