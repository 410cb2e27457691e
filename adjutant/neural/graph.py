"""Building an ONNX graph of a BERT-style model from its safetensors, with NumPy alone.

The graph starts after the word-embedding look-up. That table is four fifths of the model, and is read from a
file instead, so only the rows in use are ever in memory.
"""

from collections.abc import Callable, Mapping
from typing import Any, Literal

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper

# A classifier's logit, the first token's vector, or the mean of all tokens' vectors.
Output = Literal["logit", "first", "mean"]

_RUNTIME = "com.microsoft"
# Eight-bit weights overflow the 16-bit sums of AVX2's integer product; seven bits cannot.
_WEIGHT_RANGE = 63
_HEADS = {"roberta": ("classifier.dense", "classifier.out_proj"), "bert": ("pooler.dense", "classifier")}


class _Builder:
    def __init__(self, tensor: Callable[[str], np.ndarray], config: Mapping[str, Any], quantised: bool) -> None:
        self.tensor, self.config, self.quantised = tensor, config, quantised
        self.nodes: list[onnx.NodeProto] = []
        self.constants: list[onnx.TensorProto] = []

    def node(self, operator: str, *inputs: str | np.ndarray, **attributes: Any) -> str:
        names = []
        for value in inputs:
            if isinstance(value, np.ndarray):
                self.constants.append(numpy_helper.from_array(value, f"constant{len(self.constants)}"))
            names.append(value if isinstance(value, str) else self.constants[-1].name)
        output = f"value{len(self.nodes)}"
        self.nodes.append(helper.make_node(operator, names, [output], **attributes))
        return output

    def dense(self, x: str, name: str, exact: bool = False) -> str:
        weight, bias = np.ascontiguousarray(self.tensor(f"{name}.weight").T), self.tensor(f"{name}.bias")
        if exact or not self.quantised:
            return self.node("Add", self.node("MatMul", x, weight), bias)
        scale = np.maximum(np.abs(weight).max(axis=0), 1e-8) / np.float32(_WEIGHT_RANGE)
        integers = np.rint(weight / scale).astype(np.int8)
        return self.node("DynamicQuantizeMatMul", x, integers, scale, "", bias, domain=_RUNTIME)

    def norm(self, x: str, name: str) -> str:
        scale, bias = self.tensor(f"{name}.LayerNorm.weight"), self.tensor(f"{name}.LayerNorm.bias")
        return self.node("LayerNormalization", x, scale, bias, epsilon=self.config["layer_norm_eps"])

    def layer(self, x: str, name: str, only_first: bool) -> str:
        key, value = (self.dense(x, f"{name}.attention.self.{part}") for part in ("key", "value"))
        if only_first:
            x = self.node("Slice", x, np.array([0]), np.array([1]), np.array([1]))
        query = self.dense(x, f"{name}.attention.self.query")
        # A pruned layer has fewer heads, of the same size.
        share = len(self.tensor(f"{name}.attention.self.query.bias")) / self.config["hidden_size"]
        heads = round(share * self.config["num_attention_heads"])
        attended = self.node("MultiHeadAttention", query, key, value, num_heads=heads, domain=_RUNTIME)
        attended = self.dense(attended, f"{name}.attention.output.dense")
        x = self.norm(self.node("Add", attended, x), f"{name}.attention.output")
        inner = self.node("Gelu", self.dense(x, f"{name}.intermediate.dense"), domain=_RUNTIME)
        return self.norm(self.node("Add", self.dense(inner, f"{name}.output.dense"), x), f"{name}.output")


def model_graph(
    tensor: Callable[[str], np.ndarray], config: Mapping[str, Any], quantised: bool, output: Output
) -> bytes:
    """A model from `embedded`, which is 1 × tokens × width: word, position and type embeddings summed."""
    build = _Builder(tensor, config, quantised)
    x = build.norm("embedded", "embeddings")
    layers = config["num_hidden_layers"]
    for i in range(layers):
        x = build.layer(x, f"encoder.layer.{i}", only_first=i == layers - 1 and output != "mean")
    if output == "mean":
        x = build.node("ReduceMean", x, axes=[1])
    elif output == "logit":
        pooler, classifier = _HEADS["roberta" if "roberta" in config["model_type"] else "bert"]
        x = build.dense(build.node("Tanh", build.dense(x, pooler, exact=True)), classifier, exact=True)
    graph = helper.make_graph(
        build.nodes,
        output,
        [helper.make_tensor_value_info("embedded", TensorProto.FLOAT, [1, "tokens", config["hidden_size"]])],
        [helper.make_tensor_value_info(x, TensorProto.FLOAT, [1, 1, "width"])],
        build.constants,
    )
    opsets = [helper.make_opsetid("", 17), helper.make_opsetid(_RUNTIME, 1)]
    return bytes(helper.make_model(graph, opset_imports=opsets, ir_version=8).SerializeToString())
