"""ONNX's own node tests, from Debian's libonnx-testdata."""

from pathlib import Path

import numpy as np
import onnx
import pytest
from onnx import helper, numpy_helper

NODES = Path("/usr/share/libonnx-testdata/data/node")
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
    "InstanceNormalization": "instance_norm",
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


def test_every_operation_has_cases():
    assert {node.op_type for node in NODE_OF.values()} == set(OPERATIONS)


@pytest.mark.parametrize("name", NODE_OF)
def test_node(clfold, name):
    node = NODE_OF[name]
    given = {attribute.name: helper.get_attribute_value(attribute) for attribute in node.attribute}
    x, *more = arrays(name, "input")
    expected = arrays(name, "output")[0]  # LayerNormalization's others are for training
    keep = ["--keep-dims"] if given.get("keepdims", 1) else []
    files = {}
    if node.op_type.startswith("Reduce"):
        axes = more[0] if more else given.get("axes", [])
        if len(axes) == 0 and given.get("noop_with_empty_axes"):
            pytest.skip("it asks for a copy, with no axis reduced")
        options = axes_option(axes) + keep
    elif node.op_type.startswith("Arg"):
        last = ["--last-index"] if given.get("select_last_index") else []
        options = axes_option([given.get("axis", 0)]) + keep + last + ["--out-type=s64"]
    elif node.op_type.endswith("Softmax"):
        options = axes_option([given.get("axis", -1)])
    else:
        first = given.get("axis", -1) % x.ndim if node.op_type == "LayerNormalization" else 2
        options = axes_option(range(first, x.ndim)) + [f"--epsilon={given.get('epsilon', 1e-5)}"]
        files = {"scale": more[0], "bias": more[1]}

    got = clfold.run(OPERATIONS[node.op_type], x, *options, **files)
    assert (got.shape, got.dtype) == (expected.shape, expected.dtype)
    np.testing.assert_allclose(got, expected, rtol=1e-3, atol=1e-7)  # ONNX's own tolerances


def test_rms_norm_as_opset_23_defines_it(clfold):
    random = np.random.default_rng(1)
    x, scale = random.normal(size=(2, 3, 5)).astype(np.float32), random.normal(size=(3, 5)).astype(np.float32)
    expected = x / np.sqrt(np.mean(x.astype(float) ** 2, axis=(1, 2), keepdims=True) + 1e-5) * scale
    np.testing.assert_allclose(clfold.run("rms_norm", x, "--axes=1,2", scale=scale), expected, rtol=1e-5)


def test_group_norm_as_opset_21_defines_it(clfold):
    random = np.random.default_rng(2)
    x, scale, bias = random.normal(size=(3, 6, 2, 2)).astype(np.float32), random.normal(size=6), random.normal(size=6)
    groups = x.astype(float).reshape(3, 2, -1)
    standard = (groups - groups.mean(-1, keepdims=True)) / np.sqrt(groups.var(-1, keepdims=True) + 1e-5)
    expected = standard.reshape(x.shape) * scale[:, None, None] + bias[:, None, None]
    np.testing.assert_allclose(clfold.run("group_norm", x, "--groups=2", scale=scale, bias=bias), expected, atol=1e-5)
