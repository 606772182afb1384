"""A model of either format, in ONNX's words."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

# Larger constants are weights, whose values no layer depends on.
MOST_VALUES = 1024


class ModelError(Exception):
    """Ends the program, with this message."""


class UnknownLength(Exception):
    """Has a tensor's name, and the options that it needs."""


class NotExpressible(Exception):
    """A node is left out, for this reason."""


@dataclass(eq=False)
class Tensor:
    name: str
    type: str = ""  # NumPy's name
    shape: list[int | None] | None = None
    # Why it has no shape, or the --dim that each unknown length needs.
    unknown: str = ""
    is_constant: bool = False
    value: NDArray[Any] | None = None
    # A scale and an offset; or why it has none that clfold takes.
    quantization: tuple[float, int] | str | None = None
    producer: "Node | None" = field(default=None, repr=False)
    consumers: list["Node"] = field(default_factory=list, repr=False)

    def lengths(self) -> list[int]:
        if self.shape is None:
            raise NotExpressible(self.unknown or f"the shape of {self.name} is not known")
        if None in self.shape:
            raise UnknownLength(self.name, self.unknown)
        return [length for length in self.shape if length is not None]

    def number(self) -> float | None:
        """If it is a constant whose elements are all one number."""
        if self.value is None or self.value.size == 0 or np.any(self.value != self.value.flat[0]):
            return None
        return float(str(self.value.flat[0])) if self.type.startswith("float") else float(self.value.flat[0])


@dataclass(eq=False)
class Node:
    op: str
    name: str
    inputs: list[Tensor | None]
    outputs: list[Tensor]
    attributes: dict[str, Any] = field(default_factory=dict)
    opset: int = 21

    def __post_init__(self) -> None:
        for tensor in self.given():
            tensor.consumers.append(self)
        for tensor in self.outputs:
            tensor.producer = self

    def given(self) -> Iterator[Tensor]:
        return (tensor for tensor in self.inputs if tensor is not None)

    def optional(self, position: int) -> Tensor | None:
        return self.inputs[position] if position < len(self.inputs) else None

    def input(self, position: int = 0) -> Tensor:
        if (tensor := self.optional(position)) is None:
            raise NotExpressible(f"it has no input {position}")
        return tensor

    def setting(self, name: str, position: int) -> Any:
        """What is an attribute in older opsets, and a constant input in newer ones. None if it is not given."""
        if name in self.attributes or (tensor := self.optional(position)) is None:
            return self.attributes.get(name)
        if tensor.value is None:
            raise NotExpressible(f"its {name} is not a constant")
        return tensor.value.ravel().tolist()
