"""The whole tuned reranker, run as the product would run it, which is twice as quick as torch."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import onnx
import onnxruntime
import torch

from adjutant.neural.graph import model_graph
from adjutant.neural.inputs import PADDING


class Teacher:
    """Gives the outputs of its layers as well as the logit."""

    def __init__(self, tensors: Mapping[str, torch.Tensor], config: Mapping[str, Any]) -> None:
        arrays = {name: tensor.numpy() for name, tensor in tensors.items()}
        model = onnx.load_from_string(model_graph(arrays.__getitem__, config, True, "logit"))
        # One norm follows the embeddings, and each layer has two.
        ends = [node.output[0] for node in model.graph.node if node.op_type == "LayerNormalization"][2::2]
        model.graph.output.extend(onnx.ValueInfoProto(name=end) for end in ends)
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = torch.get_num_threads()
        self._session = onnxruntime.InferenceSession(model.SerializeToString(), options)
        self._words, positions, types = (
            arrays[f"embeddings.{name}_embeddings.weight"] for name in ("word", "position", "token_type")
        )
        self._positions = positions[PADDING + 1 :] + types[0]

    def __call__(self, ids: torch.Tensor) -> tuple[torch.Tensor, list[torch.Tensor]]:
        """The rows' logits, and for each layer the states of all their tokens end to end, without padding."""
        pairs = [row[row != PADDING] for row in ids.numpy()]
        outputs = [
            self._session.run(None, {"embedded": (self._words[pair] + self._positions[: len(pair)])[None]})
            for pair in pairs
        ]
        logits, *states = (torch.from_numpy(np.concatenate(each, axis=1)[0]) for each in zip(*outputs, strict=True))
        return logits[:, 0], states
