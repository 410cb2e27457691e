"""Making the reranker cheaper by taking out heads and neurons.

They go as in ZipLM (Kurtic, Frantar and Alistarh, 2023): those whose loss costs least for the time that
it saves, with the weights that remain solved for so as to make up for them.
"""

from collections.abc import Iterable
from dataclasses import dataclass

import torch
from torch import Tensor

from training.student import HEAD, LAYERS, Student, Trace
from training.texts import lower_precision

_DAMPING = 1e-3
# ONNX Runtime's time on a pair of the usual length, where 32 neurons take 1. The last layer works on one token only.
_TIMES = {
    f"encoder.layer.{layer}.{block}.dense": usual if layer < LAYERS - 1 else last
    for layer in range(LAYERS)
    for block, usual, last in (("attention.output", 2.7, 0.85), ("output", 1.0, 0.07))
}
_FIXED_TIME = 62.0
_WHOLE_TIME = _FIXED_TIME + sum(time * (12 if "attention" in name else 48) for name, time in _TIMES.items())


@dataclass
class _Block:
    """A layer's attention or its neurons, as seen from the matrix that closes it. Its last column is the bias."""

    name: str
    weight: Tensor
    inverse: Tensor  # of the covariance of its inputs, in which a token counts by how much the logit depends on it
    metric: Tensor  # the covariance of the logit's gradient at its output
    kept: Tensor
    time: float  # of 32 of its inputs

    def cheapest(self) -> tuple[float, Tensor]:
        """The head or the 32 neurons that would be missed least, and the squared error of the logit without them."""
        if len(self.kept) <= HEAD:
            return torch.inf, self.kept[:0]
        groups = torch.arange(len(self.kept)).view(-1, HEAD)
        if "attention" not in self.name:
            alone = (self.weight * (self.metric @ self.weight)).sum(0) / self.inverse.diagonal()
            groups = alone[:-1].topk(HEAD, largest=False).indices[None]
        errors = [float((self._amends(each) * (self.metric @ self.weight[:, each])).sum()) for each in groups]
        return min(errors) / self.time, groups[errors.index(min(errors))]

    def remove(self, gone: Tensor) -> None:
        rest = torch.ones(len(self.inverse), dtype=torch.bool).index_fill(0, gone, False)
        between = self.inverse[gone][:, rest]
        self.weight = self.weight[:, rest] - self._amends(gone) @ between
        self.inverse = self.inverse[rest][:, rest] - between.T @ torch.linalg.solve(
            self.inverse[gone][:, gone], between
        )
        self.kept = self.kept[rest[:-1]]

    def _amends(self, gone: Tensor) -> Tensor:
        return torch.linalg.solve(self.inverse[gone][:, gone], self.weight[:, gone].T).T


def prune(student: Student, batches: Iterable[Tensor], share: float) -> dict[str, Tensor]:
    """Down to this share of the whole model's time. Gives, for each closing matrix, the inputs that it has kept."""
    blocks = _blocks(student, batches)
    offers = [block.cheapest() for block in blocks]
    excess = (share_of(student) - share) * _WHOLE_TIME
    while excess > 0:
        number = min(range(len(blocks)), key=lambda i: offers[i][0])
        blocks[number].remove(offers[number][1])
        offers[number] = blocks[number].cheapest()
        excess -= blocks[number].time
    for block in blocks:
        weight = block.weight.float()
        student.tensors[f"{block.name}.weight"] = weight[:, :-1].contiguous()
        student.tensors[f"{block.name}.bias"] = weight[:, -1].contiguous()
        for name in (f"{opening}.{part}" for opening in openings(block.name) for part in ("weight", "bias")):
            student.tensors[name] = student.tensors[name].detach()[block.kept]
    return {block.name: block.kept for block in blocks}


def openings(closing: str) -> list[str]:
    """The matrices whose outputs become the inputs of this one."""
    layer = closing.removesuffix(".output.dense")
    if layer.endswith("attention"):
        return [f"{layer}.self.{part}" for part in ("query", "key", "value")]
    return [f"{layer}.intermediate.dense"]


def share_of(student: Student) -> float:
    """Its expected time, as a share of the whole model's."""
    left = sum(time * student.tensors[f"{name}.weight"].shape[1] / HEAD for name, time in _TIMES.items())
    return (_FIXED_TIME + left) / _WHOLE_TIME


def _blocks(student: Student, batches: Iterable[Tensor]) -> list[_Block]:
    student.learnt()
    inputs, metrics = dict.fromkeys(_TIMES, torch.tensor(0.0)), dict.fromkeys(_TIMES, torch.tensor(0.0))
    for ids in batches:
        trace = Trace()
        with lower_precision():
            logits = student(ids, trace)
        gradients = torch.autograd.grad(logits.sum(), [output for _, output in trace.blocks.values()])
        for (name, (inner, _)), gradient in zip(trace.blocks.items(), gradients, strict=True):
            gradient = gradient.flatten(0, 1).float()
            rows = torch.nn.functional.pad(inner.detach().flatten(0, 1), (0, 1), value=1.0)
            rows = rows * gradient.norm(dim=1, keepdim=True)
            inputs[name], metrics[name] = inputs[name] + rows.T @ rows, metrics[name] + gradient.T @ gradient
    blocks = []
    for name, time in _TIMES.items():
        weight = torch.column_stack([student.tensors[f"{name}.{part}"].detach() for part in ("weight", "bias")])
        damped = inputs[name].double() + _DAMPING * inputs[name].diagonal().mean() * torch.eye(len(inputs[name]))
        metric = metrics[name].double() / metrics[name].trace()
        blocks.append(_Block(name, weight.double(), damped.inverse(), metric, torch.arange(len(damped) - 1), time))
    return blocks
