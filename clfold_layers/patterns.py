"""The layers that exporters write as several nodes. Each finder starts from one of those, and returns None or the layer
with the nodes that it stands for."""

import math
from collections.abc import Callable

from clfold_layers.graph import Node, Tensor
from clfold_layers.layers import FLOATS, PLAIN, Layer, from_axis, layer_on, normalization
from clfold_layers.operators import reduced_axes, softmax, softmax_axes

Found = tuple[Layer, list[Node]] | None
# A score with this added, or less, takes no part.
MASKING = -1e4
# They change a type, or repeat elements, on the way from one step of a formula to the next.
PASSING = ("Cast", "Identity", "Expand")


def origin(tensor: Tensor) -> Tensor:
    while tensor.producer and tensor.producer.op in PASSING:
        tensor = tensor.producer.input()
    return tensor


def made_by(tensor: Tensor | None, *ops: str) -> Node | None:
    node = origin(tensor).producer if tensor else None
    return node if node and node.op in ops else None


def readers(tensor: Tensor) -> list[Node]:
    passes = [node for node in tensor.consumers if node.op in PASSING and node.inputs[0] is tensor]
    direct = [node for node in tensor.consumers if node not in passes and node.op != "Shape"]
    return list(dict.fromkeys(direct + [later for node in passes for later in readers(node.outputs[0])]))


def other_input(node: Node, tensor: Tensor) -> Tensor:
    return node.input(1 if origin(node.input()) is origin(tensor) else 0)


def stored(tensor: Tensor) -> Tensor:
    """As it was before it was widened for the formula."""
    source = origin(tensor)
    is_narrower = {source.type, tensor.type} <= FLOATS.keys() and source.type[-2:] < tensor.type[-2:]
    return source if is_narrower and source.shape == tensor.shape else tensor


class Trail:
    """Follows a formula forwards, from a node."""

    def __init__(self, node: Node) -> None:
        self.nodes, self.end = [node], node.outputs[0]

    def take(self, *ops: str, only: Callable[[Tensor], object] | None = None, alone: bool = True) -> Node | None:
        """Goes on to a node that reads the end, if it is one of these, and its other input is as `only` wants."""
        nodes = readers(self.end)
        for node in nodes if len(nodes) == 1 or not alone else []:
            if node.op in ops and (only is None or (len(node.inputs) > 1 and only(other_input(node, self.end)))):
                self.other = other_input(node, self.end) if only else self.end
                self.nodes.append(node)
                self.end = node.outputs[0]
                return node
        return None

    def parameter(self, op: str, x: Tensor) -> Tensor | None:
        fits = self.take(op, only=lambda other: other.is_constant and len(other.lengths()) <= len(x.lengths()))
        return self.other if fits else None


def is_near(wanted: float) -> Callable[[Tensor], bool]:
    return lambda tensor: math.isclose(tensor.number() or 0, wanted, rel_tol=2e-3)


def square_root_of(tensor: Tensor) -> tuple[Tensor, Tensor | None] | None:
    """The x, and any mean, of x^2 or (x - mean)^2."""
    node = made_by(tensor, "Pow", "Mul", "Square", "SquaredDifference")
    if node is None or (node.op == "Pow" and node.input(1).number() != 2):
        return None
    if node.op == "Mul" and origin(node.input(0)) is not origin(node.input(1)):
        return None
    difference = node if node.op == "SquaredDifference" else made_by(node.input(), "Sub")
    mean = difference and made_by(difference.input(1), "ReduceMean")
    if difference and mean and origin(mean.input()) is origin(difference.input()):
        return difference.input(), mean.outputs[0]
    return None if node.op == "SquaredDifference" else (node.input(), None)


def norm(node: Node) -> Found:
    """From the reduction of the squares."""
    squares = (node.input(), None) if node.op == "ReduceL2" else square_root_of(node.input())
    if squares is None or squares[0].quantization:
        return None
    (x, mean), axes, trail = squares, reduced_axes(node), Trail(node)
    centring = [mean.producer] if mean and mean.producer else []
    if centring and (node.op != "ReduceMean" or reduced_axes(centring[0]) != axes):
        return None
    epsilon = 0.0
    if node.op != "ReduceL2" and trail.take("Add", "Max", only=lambda other: other.number() is not None):
        epsilon = trail.other.number() or 0
    inverted = trail.take("Rsqrt") or trail.take("Pow", only=is_near(-0.5))
    rooted = inverted or node.op == "ReduceL2" or trail.take("Sqrt") or trail.take("Pow", only=is_near(0.5))
    if rooted and not inverted and node.op != "ReduceMean" and (clip := trail.take("Clip", "Max")):
        epsilon = (
            float((clip.setting("min", 1) or [0])[0] if "min" not in clip.attributes else clip.attributes["min"]) ** 2
        )
    inverted = inverted or rooted and (trail.take("Reciprocal") or trail.take("Div", only=is_near(1)))

    def is_input(other: Tensor) -> bool:
        difference = made_by(other, "Sub") if mean else None
        return origin(difference.input() if difference else other) is origin(x)

    # TensorFlow's form is x * factor + (bias - mean * factor), where the factor has the scale in it.
    scale = trail.parameter("Mul", x) if inverted else None
    if not (rooted and trail.take("Mul" if inverted else "Div", only=is_input, alone=False)):
        keeps = bool(node.attributes.get("keepdims", 1))
        return (layer_on("variance", stored(x), axes=axes, keep_dims=keeps), [node]) if mean else None
    is_tensorflows = mean and origin(trail.other) is origin(x)
    if is_tensorflows:
        shift = (
            made_by(trail.other, "Sub", "Neg", "Mul")
            if trail.take("Add", only=lambda other: not other.is_constant)
            else None
        )
        if shift is None:
            return None
        bias = shift.input() if shift.op == "Sub" else None
    else:
        scale = scale or trail.parameter("Mul", x)
        bias = trail.parameter("Add", x)
    op = "layer_norm" if mean else "rms_norm" if node.op == "ReduceMean" else "l2_normalize"
    return normalization(op, stored(x), trail.end, axes, epsilon, scale, bias), trail.nodes + centring


def mask_before(tensor: Tensor) -> tuple[Node, Tensor, Tensor] | None:
    """A node that masks some scores, those, and the mask."""
    node = made_by(tensor, "Add", "Where")
    if node is None:
        return None
    if node.op == "Where":
        fills = [n for n in (1, 2) if (origin(node.input(n)).number() or 0) <= MASKING]
        return (node, node.input(3 - fills[0]), node.input(0)) if fills else None

    def likeness_to_scores(one: Tensor) -> tuple[bool, ...]:
        scaling = made_by(one, "Mul")
        factors = [factor.number() or 0 for factor in scaling.given()] if scaling else [0]
        is_product = bool(made_by(one, "MatMul", "BATCH_MATMUL", "Einsum", "Div")) or max(factors) > 0
        is_masked = bool(made_by(one, "Where"))
        return one.shape == tensor.shape, not one.is_constant, min(factors) > MASKING, is_product, is_masked

    scores, mask = sorted(node.given(), key=likeness_to_scores, reverse=True)
    is_bias = mask.is_constant and len(mask.lengths()) <= 1
    return None if is_bias else (node, scores, mask)


def masked_softmax(node: Node) -> Found:
    x, nodes, extras = node.input(), [node], {}
    if softmax(node)["type"] not in FLOATS.values():
        return None
    if (masked := mask_before(x)) and masked[1].shape == x.shape:
        masking, x, mask = masked
        nodes.append(masking)
        extras = {"mask": mask.lengths()} | ({"mask_type": PLAIN[mask.type]} if mask.type == "bool" else {})
    beta = node.attributes.get("beta", 1)
    if scaling := made_by(x, "Div", "Mul"):
        scores, factor = sorted(scaling.given(), key=lambda one: scaling.op == "Mul" and one.is_constant)
        if (number := factor.number()) and scores.shape == x.shape:
            x, beta = scores, beta * (number if scaling.op == "Mul" else 1 / number)
    layer = softmax(node) | layer_on("", stored(x), axes=softmax_axes(node), beta=None if beta == 1 else beta)
    return layer | {"op": softmax(node)["op"]} | extras, nodes


def reaches(tensor: Tensor, op: str, steps: int) -> bool:
    """Whether arithmetic with constants, and with itself, leads from a tensor to such a node."""
    return any(
        node.op == op
        or (steps > 0 and node.op in ("Mul", "Div", "Pow", "Add") and reaches(node.outputs[0], op, steps - 1))
        for node in readers(tensor)
    )


def activation_after(node: Node) -> str | None:
    after = readers(node.outputs[0])
    ops = sorted(one.op for one in after)
    if node.attributes.get("relu") or ops == ["Relu"]:
        return "relu"
    if ops == ["Gelu"]:
        return "gelu_tanh" if after[0].attributes.get("approximate") == b"tanh" else "gelu"
    if ops == ["Mul", "Sigmoid"] and any(made_by(one, "Sigmoid") for reader in after for one in reader.given()):
        return "silu"
    if ops in (["Div", "Mul"], ["Mul", "Mul"]) and reaches(node.outputs[0], "Erf", 1):
        return "gelu"
    has_cube = any(one.op == "Pow" and one.input(1).number() == 3 for one in after) or ops.count("Mul") > 2
    return "gelu_tanh" if has_cube and "Add" in ops and reaches(node.outputs[0], "Tanh", 3) else None


def bias_add(node: Node) -> Found:
    """An addition of a constant that lies along one axis."""
    x, bias = sorted(node.given(), key=lambda one: one.is_constant)
    if x.is_constant or not bias.is_constant or bias.shape is None or x.type not in FLOATS or bias.type != x.type:
        return None
    along = [axis - len(bias.lengths()) for axis, length in enumerate(bias.lengths()) if length > 1]
    if len(along) != 1 or node.outputs[0].lengths() != x.lengths():
        return None
    axes = [along[0] % len(x.lengths())]
    return layer_on("bias_add", x, axes=axes, activation=activation_after(node)), [node]


def group_norm(node: Node) -> Found:
    """PyTorch writes an instance norm of the groups between two reshapes, and then a scale and a bias."""
    before, trail = made_by(node.input(), "Reshape"), Trail(node)
    if before is None or not trail.take("Reshape") or trail.end.shape != (x := before.input()).shape:
        return None
    groups, is_plain = node.input().lengths()[1], (node.input(1).number(), node.input(2).number()) == (1, 0)
    if not is_plain or len(x.lengths()) < 3 or x.lengths()[1] % groups or x.lengths()[0] != node.input().lengths()[0]:
        return None

    def take_for_each_channel(op: str) -> bool:
        shape = [x.lengths()[1]] + [1] * (len(x.lengths()) - 2)
        return bool(trail.take(op, only=lambda other: other.is_constant and other.shape in (shape, [1, *shape])))

    layer = normalization("group_norm", x, trail.end, from_axis(x, 2), node.attributes.get("epsilon", 1e-5), None, None)
    return layer | {
        "scale": take_for_each_channel("Mul"),
        "bias": take_for_each_channel("Add"),
        "groups": groups,
    }, trail.nodes


FINDERS: dict[str, Callable[[Node], Found]] = {
    "ReduceMean": norm,
    "ReduceSum": norm,
    "ReduceL2": norm,
    "InstanceNormalization": group_norm,
    "Softmax": masked_softmax,
    "LogSoftmax": masked_softmax,
}
