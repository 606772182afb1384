"""The entries of a layers file: docs/tool.md has their keys."""

from typing import Any

from clfold_layers.graph import Node, NotExpressible, Tensor

Layer = dict[str, Any]

FLOATS = {"float16": "f16", "bfloat16": "bf16", "float32": "f32", "float64": "f64"}
INTEGERS = {f"{sign}int{bits}": f"{sign or 's'}{bits}" for sign in ("", "u") for bits in (8, 16, 32, 64)}
CODES = {"uint8": "qasymm8", "int8": "qasymm8_signed", "int16": "qsymm16"}
PLAIN = FLOATS | INTEGERS | {"bool": "bool"}


def quantization_in(node: Node, position: int) -> tuple[float, int]:
    """That of an operator that is given a scale, and then perhaps a zero point."""
    scale, zero = node.input(position), node.optional(position + 1)
    if scale.value is None or (zero is not None and zero.value is None):
        raise NotExpressible("its scale is not one constant")
    if (step := scale.number()) is None or (offset := zero.number() if zero else 0) is None:
        raise NotExpressible("it has a scale for each channel or block")
    return step, int(offset)


def type_of(tensor: Tensor, quantization: tuple[float, int] | str | None, prefix: str = "") -> Layer:
    """The keys for an input's type or, with the prefix `out_`, for an output's."""
    if isinstance(quantization, str):
        raise NotExpressible(quantization)
    if tensor.type not in (PLAIN if quantization is None else CODES):
        raise NotExpressible(f"clfold has no {'quantized ' * bool(quantization)}{tensor.type or 'such type'}")
    if quantization is None:
        return {f"{prefix}type": PLAIN[tensor.type]}
    if tensor.type == "int16" and quantization[1] != 0:
        raise NotExpressible("its 16-bit codes have a zero point")
    return {f"{prefix}type": CODES[tensor.type], f"{prefix}quant": list(quantization)}


def layer_on(op: str, x: Tensor, y: Tensor | None = None, **options: Any) -> Layer:
    """From x to y, whose type it says if it is given. Options that are None or False are left out."""
    layer = {"op": op, "shape": x.lengths()} | type_of(x, x.quantization)
    if y is not None and (y.quantization or x.quantization or x.type not in FLOATS or y.type != x.type):
        layer |= type_of(y, y.quantization, "out_")
    return layer | {key: value for key, value in options.items() if value is not None and value is not False}


def axes_in(x: Tensor, axes: Any) -> list[int]:
    rank = len(x.lengths())
    given = [int(axis) for axis in (axes if isinstance(axes, list | range) else [axes])]
    if any(not -rank <= axis < rank for axis in given):
        raise NotExpressible(f"its axes, {given}, are not those of a tensor of rank {rank}")
    return sorted({axis % rank for axis in given})


def from_axis(x: Tensor, axis: int) -> list[int]:
    return list(range(axes_in(x, axis)[0], len(x.lengths())))


def parameter(tensor: Tensor | None, x: Tensor, axes: list[int]) -> bool | list[int]:
    """True for a scale or a bias that has the usual shape, and else its shape."""
    if tensor is None:
        return False
    return tensor.lengths() == [x.lengths()[axis] for axis in axes] or tensor.lengths()


def normalization(
    op: str, x: Tensor, y: Tensor, axes: list[int], epsilon: float, scale: Tensor | None, bias: Tensor | None
) -> Layer:
    parameters = {"scale": parameter(scale, x, axes), "bias": parameter(bias, x, axes)}
    return layer_on(op, x, y if y.quantization else None, axes=axes, epsilon=float(f"{epsilon:.7g}")) | parameters
