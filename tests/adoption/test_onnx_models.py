"""clfold-layers on ONNX models."""

import json
import resource
from pathlib import Path

import onnx
import pytest
from commands import shell
from onnx_models import ENCODER, save

from clfold_layers.__main__ import open_model, survey_at
from clfold_layers.operators import TRANSLATORS

NODES = Path(onnx.__file__).parent / "backend/test/data/node"
ROWS = {"type": "f32", "shape": [2, 5, 64]}


def model(body, constants="", opset=18, x="float[2, 5, 64]", more=""):
    head = f'<ir_version: 10, opset_import: ["" : {opset}, "com.microsoft" : 1]>'
    return f"{head} g ({x} x{more}) => (float y) <float two = {{2}}, int64[1] last = {{-1}}{constants}> {{ {body} }}"


def test_an_encoder_s_layers_are_found_once_and_run(find_layers, clfold, tmp_path):
    layers, printed = find_layers(save(tmp_path / "m.onnx", ENCODER), "batch=2", "tokens=1..40")
    rows = {"type": "f32", "shape": [2, [1, 40], 64]}
    assert layers == [
        {"op": "layer_norm", **rows, "axes": [2], "epsilon": 1e-5, "scale": True, "bias": True},
        {
            "op": "softmax",
            "type": "f32",
            "shape": [2, [1, 40], [1, 40]],
            "axes": [2],
            "beta": 0.125,
            "mask": [2, 1, [1, 40]],
        },
        {"op": "max", **rows, "axes": [1]},
    ]
    assert "4 layers, of which 3 differ" in printed
    assert "1 MatMul" in printed
    clfold("bench", "layers.json", "--only", "3:first")


@pytest.mark.parametrize(
    "text, expected",
    [
        (model("y = Softmax <axis = 1> (x)", opset=11), {"op": "softmax", **ROWS, "axes": [1, 2]}),
        (model("y = Softmax <axis = 1> (x)", opset=13), {"op": "softmax", **ROWS, "axes": [1]}),
        (model("y = ReduceL1 <axes = [0]> (x)", opset=13), {"op": "l1", **ROWS, "axes": [0], "keep_dims": True}),
        (model("y = ReduceL1 <keepdims = 0> (x, last)"), {"op": "l1", **ROWS, "axes": [2]}),
        (
            model("y, i = TopK <k = 3> (x)", opset=9),
            {"op": "top_k", **ROWS, "axes": [2], "k": 3, "out_type": "s64"},
        ),
        (
            model(
                """wide = Cast <to = 1> (x) s = Pow (wide, two) m = ReduceMean (s, last) p = Add (m, e) r = Sqrt (p)
                i = Reciprocal (r) n = Mul (wide, i) h = Cast <to = 10> (n) y = Mul (w, h)""",
                ", float e = {1e-6}, float16[1] w = {15360}",
                x="float16[2, 5, 64]",
            ),
            {"op": "rms_norm", **ROWS, "type": "f16", "axes": [2], "epsilon": 1e-6, "scale": [1], "bias": False},
        ),
        (
            model("s = Where (keep, x, low) y = Softmax (s)", ", float low = {-1e9}", more=", bool[5, 64] keep"),
            {"op": "softmax", **ROWS, "axes": [2], "mask": [5, 64], "mask_type": "bool"},
        ),
        (
            model("s = Add (x, b) g = Sigmoid (s) y = Mul (s, g)", ", float[64] b"),
            {"op": "bias_add", **ROWS, "axes": [2], "activation": "silu"},
        ),
        (
            model("y = com.microsoft.SkipLayerNormalization (x, r, w, w)", ", float[64] w", more=", float[2, 5, 64] r"),
            {
                "op": "layer_norm",
                **ROWS,
                "axes": [2],
                "epsilon": 1e-12,
                "scale": True,
                "bias": True,
                "residual": [2, 5, 64],
            },
        ),
        (
            model(
                """s = Shape (x) n = Gather (s, last) t = Concat <axis = 0> (last, n) r = Reshape (x, t)
                y = LogSoftmax (r)"""
            ),
            {"op": "log_softmax", **ROWS, "shape": [10, 64], "axes": [1]},
        ),
        (model("h = Cast <to = 10> (x) y = Softmax (h)"), {"op": "softmax", **ROWS, "type": "f16", "axes": [2]}),
        (
            model(
                "m = Mul (k, low) s = Add (m, x) y = Softmax (s)", ", float low = {-1e4}", more=", float[2, 5, 64] k"
            ),
            {"op": "softmax", **ROWS, "axes": [2], "mask": [2, 5, 64]},
        ),
        (
            model(
                """r = Reshape (x, groups) n = InstanceNormalization (r, ones, zeros) s = Shape (x) b = Reshape (n, s)
                m = Mul (b, w) y = Add (m, w)""",
                ", int64[3] groups = {0, 2, -1}, float[2] ones = {1, 1}, float[2] zeros = {0, 0}, float[6, 1] w",
                x="float[2, 6, 64]",
            ),
            {
                "op": "group_norm",
                **ROWS,
                "shape": [2, 6, 64],
                "axes": [2],
                "epsilon": 1e-5,
                "scale": True,
                "bias": True,
                "groups": 2,
            },
        ),
    ],
    ids=[
        "opset 11",
        "opset 13",
        "axes attribute",
        "axes input",
        "k attribute",
        "rms",
        "where",
        "silu",
        "skip",
        "shapes",
        "narrowed",
        "mask first",
        "groups",
    ],
)
def test_each_form_gives_its_layer(find_layers, tmp_path, text, expected):
    assert find_layers(save(tmp_path / "m.onnx", text))[0] == [expected]


def test_an_operator_between_conversions_is_quantized(find_layers, tmp_path):
    body = "f = DequantizeLinear (x, two, zero) p = GlobalAveragePool (f) y = QuantizeLinear (p, step, zero)"
    text = model(body, ", uint8 zero = {3}, float step = {0.5}", x="uint8[1, 8, 7, 7]")
    mean = {"op": "mean", "type": "qasymm8", "quant": [2, 3], "out_quant": [0.5, 3], "axes": [2, 3]}
    assert any(mean.items() <= layer.items() for layer in find_layers(save(tmp_path / "m.onnx", text))[0])


def test_a_runtime_s_pool_may_have_its_channels_last(find_layers, tmp_path):
    body = (
        "p = com.microsoft.QLinearGlobalAveragePool <channels_last = 1> (x, two, z, two, z) y = ArgMax <axis = 3> (p)"
    )
    layers, _ = find_layers(save(tmp_path / "m.onnx", model(body, ", uint8 z = {3}", x="uint8[1, 7, 7, 8]")))
    assert [(layer["shape"], layer["axes"]) for layer in layers] == [([1, 7, 7, 8], [1, 2]), ([1, 1, 1, 8], [3])]


def test_what_cannot_be_expressed_is_listed_with_the_reason(find_layers, tmp_path):
    text = model("a = LpNormalization <p = 1> (x) y = ReduceSum (a, axes)", more=", int64[1] axes")
    layers, printed = find_layers(save(tmp_path / "m.onnx", text))
    assert layers == []
    assert "LpNormalization a: its p is 1, not 2" in printed
    assert "ReduceSum y: its axes is not a constant" in printed


def test_onnx_s_node_cases_are_layers_that_the_tool_takes_or_have_a_reason(clfold, tmp_path):
    layers, operators = [], set()
    for path in sorted(NODES.glob("*/model.onnx")):
        case = onnx.load(path)
        if len(case.graph.node) > 1 or case.graph.node[0].op_type not in TRANSLATORS:
            continue
        # The cases feed what a model has as constants.
        for info, file in list(zip(case.graph.input, sorted(path.parent.glob("*_0/input_*.pb")), strict=True))[1:]:
            case.graph.initializer.append(onnx.load_tensor(file))
            case.graph.initializer[-1].name = info.name
        onnx.save(case, tmp_path / "case.onnx")
        found = survey_at(open_model(tmp_path / "case.onnx"), {})
        assert len(found.layers) + len(found.left_out) == 1, path
        layers += [layer | {"name": path.parent.name} for layer in found.distinct()]
        operators |= {op for op, _, _ in found.layers}
    assert len(operators) >= 28
    (tmp_path / "cases.json").write_text(json.dumps({"layers": layers}))
    clfold("check", "cases.json", "--profile", "desktop-gpu")


@pytest.mark.parametrize(
    "dims, words",
    [
        (["batch=1"], "give --dim tokens=N"),
        (["batch=1", "tokens=2", "token=3"], "no length token; those that can be given are: batch, tokens"),
        (["batch=1", "batch=2"], "given twice"),
    ],
)
def test_a_missing_or_wrong_length_is_named(find_layers, tmp_path, dims, words):
    assert words in find_layers(save(tmp_path / "m.onnx", ENCODER), *dims, status=1)


@pytest.mark.parametrize("content", [b"", b"not a model", b"\x08\x08\x3a\xff\x7f", b"\x1c\0\0\0TFL3"])
def test_a_file_that_is_no_model_is_refused(find_layers, tmp_path, content):
    (tmp_path / "m.onnx").write_bytes(content)
    message = find_layers(tmp_path / "m.onnx", status=1)
    assert "m.onnx" in message
    assert "Traceback" not in message


@pytest.mark.parametrize("apart", [False, True])
def test_weights_are_not_read(find_layers, tmp_path, apart):
    text = model("p = MatMul (x, w) y = Softmax (p)", ", float[64, 1500000] w")
    path = save(tmp_path / "m.onnx", text, save_as_external_data=apart, location="weights")
    (tmp_path / "weights").unlink(missing_ok=not apart)
    assert find_layers(path)[0] == [{"op": "softmax", **ROWS, "shape": [2, 5, 1500000], "axes": [2]}]
    peak = "import os, resource; os.system('clfold-layers m.onnx -o l.json'); "
    peak += f"print(resource.getrusage({resource.RUSAGE_CHILDREN}).ru_maxrss)"
    assert int(shell(f'python -c "{peak}"', tmp_path).split()[-1]) < 200_000  # kB; the weights have 384,000


def test_it_installs_from_a_git_url(root, tmp_path):
    shell(f"pip install --quiet --no-deps --target site git+file://{root}", tmp_path)
    assert "--dim" in shell("site/bin/clfold-layers --help", tmp_path, PYTHONPATH="site")
    assert (tmp_path / f"site/clfold_layers-{(root / 'VERSION.txt').read_text().strip()}.dist-info").exists()
