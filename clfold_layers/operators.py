"""The layer that each single operator is."""

import math
from collections.abc import Callable
from dataclasses import replace

from clfold_layers.graph import Node, NotExpressible, Tensor
from clfold_layers.layers import (
    CODES,
    FLOATS,
    PLAIN,
    Layer,
    axes_in,
    from_axis,
    layer_on,
    normalization,
    quantization_in,
)

REDUCTIONS = {
    "ReduceSum": "sum",
    "ReduceMean": "mean",
    "ReduceProd": "prod",
    "ReduceMin": "min",
    "ReduceMax": "max",
    "ReduceSumSquare": "sum_square",
    "ReduceL1": "l1",
    "ReduceL2": "l2",
    "ReduceLogSum": "log_sum",
    "ReduceLogSumExp": "logsumexp",
}
POOLS = {
    "MaxPool": "max_pool",
    "AveragePool": "average_pool",
    "QLinearAveragePool": "average_pool",
    "RmsPool": "l2_pool",
}
# Operators that are of clfold's kind, but that it does not have.
LACKING = {
    "BatchNormalization": "its statistics are constants: fold it into the convolution before it",
    "LRN": "clfold has no local response normalisation",
    "LpPool": "clfold's L2 pool is the root of a mean, not of a sum",
    "Hardmax": "clfold's argmax gives an index, not a one-hot row",
    "SoftmaxCrossEntropyLoss": "clfold has no losses",
} | dict.fromkeys(
    ["Attention", "MultiHeadAttention", "GroupQueryAttention", "EmbedLayerNormalization"]
    + ["GroupNorm", "SkipGroupNorm", "BiasSoftmax"],
    "it is several layers that a runtime has fused: export the model without that fusion",
)


def ends_of(node: Node) -> tuple[Tensor, Tensor]:
    """Its input and its result: as codes, if it takes those or is between a DequantizeLinear and a QuantizeLinear."""
    x, y = node.input(), node.outputs[0]
    if node.op.startswith("QLinear"):
        return replace(x, quantization=quantization_in(node, 1)), replace(y, quantization=quantization_in(node, 3))
    before, after = x.producer, y.consumers[0] if len(y.consumers) == 1 else None
    if not (before and after and (before.op, after.op) == ("DequantizeLinear", "QuantizeLinear")):
        return x, y
    codes, result = before.input(), after.outputs[0]
    if codes.type not in CODES or codes.type != result.type or codes.type == "int16":
        return x, y
    try:
        return replace(codes, quantization=quantization_in(before, 1)), replace(
            result, quantization=quantization_in(after, 1)
        )
    except NotExpressible:  # which is reported of those two
        return x, y


def reduced_axes(node: Node) -> list[int]:
    axes = node.setting("axes", 1) or []
    whole = not axes and not node.attributes.get("noop_with_empty_axes")
    return axes_in(node.input(), range(len(node.input().lengths())) if whole else axes)


def reduction(node: Node) -> Layer:
    op, (x, y) = REDUCTIONS[node.op], ends_of(node)
    if op in ("l2", "log_sum", "logsumexp") and x.type not in FLOATS and not x.quantization:
        raise NotExpressible(f"clfold's {op} of integers gives floats")
    return layer_on(op, x, y, axes=reduced_axes(node) or "none", keep_dims=bool(node.attributes.get("keepdims", 1)))


def position(node: Node) -> Layer:
    axes = axes_in(node.input(), node.setting("axis", 1) or 0)
    keeps, last = bool(node.attributes.get("keepdims", 1)), bool(node.attributes.get("select_last_index"))
    return layer_on(node.op.lower(), node.input(), node.outputs[0], axes=axes, keep_dims=keeps, last_index=last)


def softmax_axes(node: Node) -> list[int]:
    """Before opset 13 it spans all axes from its own."""
    if node.attributes.get("opset", node.opset) < 13:
        return from_axis(node.input(), node.attributes.get("axis", 1))
    return axes_in(node.input(), node.attributes.get("axis", -1))


def softmax(node: Node) -> Layer:
    x, y = ends_of(node)
    op, beta = "log_softmax" if node.op == "LogSoftmax" else "softmax", node.attributes.get("beta", 1)
    return layer_on(op, x, y if y.quantization else None, axes=softmax_axes(node), beta=None if beta == 1 else beta)


def layer_norm(node: Node) -> Layer:
    skips = node.op.startswith("Skip")
    x, y = (node.input(), node.outputs[0]) if skips else ends_of(node)
    is_rms = "Simplified" in node.op or node.op == "RMSNormalization"
    axes, epsilon = (
        from_axis(x, node.attributes.get("axis", -1)),
        node.attributes.get("epsilon", 1e-12 if skips else 1e-5),
    )
    bias = None if is_rms else node.optional(2 + skips)
    layer = normalization("rms_norm" if is_rms else "layer_norm", x, y, axes, epsilon, node.input(1 + skips), bias)
    if skips and node.optional(3 if is_rms else 4):
        raise NotExpressible("it adds a bias to its input, besides the residual")
    return layer | ({"residual": node.input(1).lengths()} if skips else {})


def channel_norm(node: Node) -> Layer:
    x, y = ends_of(node)
    op, epsilon = (
        "group_norm" if "num_groups" in node.attributes else "instance_norm",
        node.attributes.get("epsilon", 1e-5),
    )
    if len(x.lengths()) < 3:
        raise NotExpressible("it has no axis after its channels")
    layer = normalization(op, x, y, from_axis(x, 2), epsilon, None, None) | {"scale": True, "bias": True}
    return layer | ({"groups": node.attributes["num_groups"]} if op == "group_norm" else {})


def standardization(node: Node) -> Layer:
    x, y = ends_of(node)
    # Its 1e-9 is added to the deviation, not to the variance.
    return normalization("layer_norm", x, y, axes_in(x, node.attributes.get("axes", [0, 2, 3])), 1e-18, None, None)


def unit_length(node: Node) -> Layer:
    if node.attributes.get("p", 2) != 2:
        raise NotExpressible(f"its p is {node.attributes['p']}, not 2")
    x, y = ends_of(node)
    return layer_on("l2_normalize", x, y if y.quantization else None, axes=axes_in(x, node.attributes.get("axis", -1)))


def spatial_axes(node: Node) -> list[int]:
    first = 1 if node.attributes.get("channels_last") else 2
    return list(node.attributes.get("axes", range(first, first + len(node.input().lengths()) - 2)))


def pool(node: Node) -> Layer:
    (x, y), given, axes = ends_of(node), node.attributes, spatial_axes(node)
    window = given["kernel_shape"]
    stride, dilation = given.get("strides", [1] * len(axes)), given.get("dilations", [1] * len(axes))
    spans = [(taps - 1) * apart + 1 for taps, apart in zip(window, dilation, strict=True)]
    pad = given.get("pads", [0] * 2 * len(axes))
    if (automatic := given.get("auto_pad", b"")).startswith(b"SAME"):
        lengths = [x.lengths()[axis] for axis in axes]
        both = [
            max((math.ceil(n / s) - 1) * s + span - n, 0) for n, s, span in zip(lengths, stride, spans, strict=True)
        ]
        pad = [(total + (automatic == b"SAME_LOWER")) // 2 for total in both]
        pad += [total - before for total, before in zip(both, pad, strict=True)]
    reasons = {
        f"it has {len(axes)} axes, and clfold takes 3": len(axes) > 3,
        "its first window is all padding": any(before >= span for before, span in zip(pad, spans, strict=False)),
        "only CLPoolingLayer gives a pool's indices": len(node.outputs) > 1 and node.outputs[1].name,
        f"clfold has no such pool of {x.type}": x.type not in FLOATS and (x.type == "int16" or node.op == "RmsPool"),
    }
    for reason in filter(reasons.get, reasons):
        raise NotExpressible(reason)
    flags = {"ceil": bool(given.get("ceil_mode")), "count_padding": bool(given.get("count_include_pad"))}
    lists = {"pad": pad if any(pad) else None, "dilation": dilation if max(dilation) > 1 else None}
    return layer_on(POOLS[node.op], x, y, axes=axes, window=window, stride=stride, **lists, **flags)


def global_pool(node: Node) -> Layer:
    op = (
        "max"
        if "Max" in node.op
        else "mean"
        if "Average" in node.op
        else {1: "l1", 2: "l2"}.get(node.attributes.get("p", 2))
    )
    if op is None:
        raise NotExpressible(f"its p is {node.attributes['p']}, not 1 or 2")
    return layer_on(op, *ends_of(node), axes=spatial_axes(node) or "none", keep_dims=True)


def top_k(node: Node) -> Layer:
    k, x = node.setting("k", 1), node.input()
    axes, smallest = axes_in(x, node.attributes.get("axis", -1)), not node.attributes.get("largest", 1)
    indices = PLAIN.get(node.outputs[1].type, "s64")
    return layer_on("top_k", x, axes=axes, k=k[0] if isinstance(k, list) else k, smallest=smallest, out_type=indices)


def running_sum(node: Node) -> Layer:
    if node.input().quantization:
        raise NotExpressible("clfold's cumsum takes no quantized type")
    flags = {flag: bool(node.attributes.get(flag)) for flag in ("exclusive", "reverse")}
    return layer_on(
        "cumsum", node.input(), node.outputs[0], axes=axes_in(node.input(), node.setting("axis", 1)), **flags
    )


def draw(node: Node) -> Layer:
    if (node.setting("sample_size", 1) or 1) not in (1, [1]):
        raise NotExpressible("it draws more than once from each row")
    return layer_on("sample", node.input(), node.outputs[0], axes=[1])


def conversion(node: Node) -> Layer:
    x, y = node.input(), node.outputs[0]
    if node.op == "QuantizeLinear":
        y = replace(y, quantization=quantization_in(node, 1))
    if node.op == "DequantizeLinear":
        x = replace(x, quantization=quantization_in(node, 1))
    if not (x.quantization or y.quantization) or not (x.quantization or x.type in FLOATS):
        raise NotExpressible(f"it converts {x.type}, which is neither codes nor a float that becomes them")
    return layer_on("convert", x, y)


def bias_and_gelu(node: Node) -> Layer:
    if node.optional(1) is None:
        raise NotExpressible("it has no bias")
    activation = "gelu" if node.op == "BiasGelu" else "gelu_tanh"
    return layer_on("bias_add", node.input(), axes=axes_in(node.input(), -1), activation=activation)


TRANSLATORS: dict[str, Callable[[Node], Layer]] = {
    name: translator
    for translator, names in {
        reduction: list(REDUCTIONS),
        position: ["ArgMin", "ArgMax"],
        softmax: ["Softmax", "LogSoftmax", "QLinearSoftmax"],
        layer_norm: ["RMSNormalization"]
        + [f"{skip}{kind}LayerNormalization" for skip in ("", "Skip") for kind in ("", "Simplified")],
        channel_norm: ["InstanceNormalization", "GroupNormalization"],
        standardization: ["MeanVarianceNormalization"],
        unit_length: ["LpNormalization"],
        pool: list(POOLS),
        global_pool: ["GlobalAveragePool", "GlobalMaxPool", "GlobalLpPool", "QLinearGlobalAveragePool"],
        top_k: ["TopK"],
        running_sum: ["CumSum"],
        draw: ["Multinomial"],
        conversion: ["QuantizeLinear", "DequantizeLinear", "Convert"],
        bias_and_gelu: ["BiasGelu", "FastGelu"],
    }.items()
    for name in names
} | {"DynamicQuantizeLinear": lambda node: layer_on("quantize", node.input(), asymmetric=True)}
