"""ONNX's own node tests, from the release that scripts/test unpacks."""

from pathlib import Path

import numpy as np
import onnx
import pytest
from onnx import helper, numpy_helper

NODES = Path(__file__).resolve().parents[2] / "build/onnx/onnx/backend/test/data/node"
OPERATIONS = {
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
    "ArgMin": "argmin",
    "ArgMax": "argmax",
    "Softmax": "softmax",
    "LogSoftmax": "log_softmax",
    "LayerNormalization": "layer_norm",
    "RMSNormalization": "rms_norm",
    "GroupNormalization": "group_norm",
    "InstanceNormalization": "instance_norm",
    "TopK": "top_k",
    "CumSum": "cumsum",
    "MaxPool": "max_pool",
    "AveragePool": "average_pool",
    "DynamicQuantizeLinear": "quantize",
}
NODE_OF = {
    folder.name: nodes[0]
    for folder in sorted(NODES.iterdir())
    if len(nodes := onnx.load(folder / "model.onnx").graph.node) == 1 and nodes[0].op_type in OPERATIONS
}


def arrays(name, kind):
    files = sorted((NODES / name / "test_data_set_0").glob(f"{kind}_*.pb"))
    return [numpy_helper.to_array(onnx.load_tensor(file)) for file in files]


def axes_option(axes):
    return ["--axes=" + ",".join(map(str, axes))] if len(axes) > 0 else []


def expect_exactly(clfold, name, x, options):
    expected = arrays(name, "output")
    for got, wanted in zip(
        clfold.results(len(expected), OPERATIONS[NODE_OF[name].op_type], x, *options), expected, strict=True
    ):
        np.testing.assert_array_equal(got, wanted, strict=True)


def pool_options(given, lengths):
    window = given["kernel_shape"]
    strides, pads = given.get("strides", [1] * len(window)), given.get("pads", [0] * 2 * len(window))
    if (automatic := given.get("auto_pad", b"")).startswith(b"SAME"):
        both = [max((-(-n // s) - 1) * s + k - n, 0) for n, s, k in zip(lengths, strides, window, strict=True)]
        before = [(total + (automatic == b"SAME_LOWER")) // 2 for total in both]
        pads = before + [total - first for total, first in zip(both, before, strict=True)]
    lists = {"window": window, "stride": strides, "pad": pads, "dilation": given.get("dilations", [1] * len(window))}
    flags = [
        flag for key, flag in (("ceil_mode", "--ceil"), ("count_include_pad", "--count-padding")) if given.get(key)
    ]
    return [f"--{name}={','.join(map(str, values))}" for name, values in lists.items()] + flags


def test_every_operation_has_cases():
    assert {node.op_type for node in NODE_OF.values()} == set(OPERATIONS)
    assert {"test_reduce_max_empty_set", "test_reduce_min_bool_inputs", "test_reduce_sum_empty_axes_input_noop"} <= set(
        NODE_OF
    )


@pytest.mark.parametrize("name", NODE_OF)
def test_node(clfold, name):
    node = NODE_OF[name]
    given = {attribute.name: helper.get_attribute_value(attribute) for attribute in node.attribute}
    x, *more = arrays(name, "input")
    expected = arrays(name, "output")[0]  # LayerNormalization's others are for training, as are MaxPool's
    keep = ["--keep-dims"] if given.get("keepdims", 1) else []
    files = {}
    if node.op_type == "TopK":
        smallest = [] if given.get("largest", 1) else ["--smallest"]
        options = axes_option([given.get("axis", -1)]) + smallest + [f"--k={more[0].item()}", "--out-type=s64"]
        return expect_exactly(clfold, name, x, options)
    if node.op_type == "DynamicQuantizeLinear":
        return expect_exactly(clfold, name, x, ["--asymmetric"])
    if node.op_type.endswith("Pool"):
        options = pool_options(given, x.shape[2:])
    elif node.op_type == "CumSum":
        options = axes_option([more[0].item()]) + [f"--{flag}" for flag in ("exclusive", "reverse") if given.get(flag)]
        options.append(f"--out-type={x.dtype.name}")
    elif node.op_type.startswith("Reduce"):
        axes = more[0] if more else given.get("axes", [])
        none = len(axes) == 0 and given.get("noop_with_empty_axes")
        options = axes_option(["none"] if none else axes) + keep
    elif node.op_type.startswith("Arg"):
        last = ["--last-index"] if given.get("select_last_index") else []
        options = axes_option([given.get("axis", 0)]) + keep + last + ["--out-type=s64"]
    elif node.op_type.endswith("Softmax"):
        options = axes_option([given.get("axis", -1)])
    else:
        options = [f"--epsilon={given.get('epsilon', 1e-5)}"]
        if node.op_type == "GroupNormalization":
            options.append(f"--groups={given['num_groups']}")
        elif node.op_type != "InstanceNormalization":
            options += axes_option(range(given.get("axis", -1) % x.ndim, x.ndim))
        files = dict(zip(("scale", "bias"), more, strict=False))

    got = clfold.run(OPERATIONS[node.op_type], x, *options, **files)
    assert (got.shape, got.dtype) == (expected.shape, expected.dtype)
    np.testing.assert_allclose(got, expected, rtol=1e-3, atol=1e-7)  # ONNX's own tolerances
