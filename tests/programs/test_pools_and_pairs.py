"""Pools, pairs and quantization in the tool, against NumPy."""

import json

import numpy as np
import pytest


def test_a_window_follows_the_order_of_its_axes(clfold):
    x = np.random.default_rng(1).normal(size=(6, 2, 8)).astype(np.float32)
    got = clfold.run("max_pool", x, "--axes=-1,0", "--window=4,3", "--stride=4,3")
    np.testing.assert_array_equal(got, x.reshape(2, 3, 2, 2, 4).max((1, 4)), strict=True)
    deep = clfold.run("max_pool", x.reshape(6, 1, 1, 2, 1, 1, 8), "--axes=6,0", "--window=4,3", "--stride=4,3")
    np.testing.assert_array_equal(deep, got.reshape(2, 1, 1, 2, 1, 1, 2), strict=True)
    assert clfold.run("l2_pool", np.zeros((0, 2, 5), np.float32), "--window=2").shape == (0, 2, 4)


def test_out_type_goes_to_the_index_if_it_can(clfold):
    x = np.array([[1, 7, 7], [4, 2, 0]], np.int32)
    values, indices = clfold.results(2, "max_with_index", x, "--axes=1", "--last-index", "--out-type=s64")
    assert (values.dtype, indices.dtype, values.tolist(), indices.tolist()) == (np.int32, np.int64, [7, 4], [2, 0])
    close = np.array([2**60, 2**60 + 1, 5])
    assert clfold.results(2, "max_with_index", close, "--out-type=f64")[1] == 1


def test_codes_go_back_to_floats(clfold):
    x = np.array([[-1, 0.26, 100]], np.float32)
    codes = clfold.run("convert", x, "--out-type=s8", "--out-quant=0.5,3")
    assert codes.tolist() == [[1, 4, 127]]
    assert clfold.run("convert", codes, "--quant=0.5,3").tolist() == [[-1, 0.5, 62]]
    codes, scales = clfold.results(2, "quantize", np.zeros((2, 0), np.float32), "--axes=1", "--keep-dims")
    assert codes.shape == (2, 0) and scales.tolist() == [[1], [1]]


@pytest.mark.parametrize(
    "op, options, words",
    [
        ("max_pool", [], "max_pool needs a window"),
        ("max_pool", ["--window=2"], "window is (2), and must have 2 values for 2 axes"),
        ("max_pool", ["--window=2,2", "--pad=1,1"], "pad is (1, 1), and must have 4 values"),
        ("max_pool", ["--window=2,2", "--count-padding"], "max_pool takes no count-padding"),
        ("average_pool", ["--window=2,9"], "spans 9, but axis 3 of (1, 2, 3, 4) has 4 elements"),
        ("min_max", [], "min_max has two results, so it takes -o twice"),
        ("quantize", ["--asymmetric", "-o", "z.npy"], "so it takes -o three times"),
        ("convert", [], "convert needs quant"),
    ],
)
def test_a_mistake_is_named(clfold, op, options, words):
    assert words in clfold.run(op, np.ones((1, 2, 3, 4), np.float32), *options, status=1)


def test_layers_files_are_checked_timed_and_tuned(clfold):
    rows = {"type": "f32", "shape": [2, 3, [1, 40]]}
    layers = [
        rows | {"op": "average_pool", "window": [5], "pad": [1, 1], "count_padding": True},
        rows | {"op": "quantize", "axes": [2], "asymmetric": True},
        {"op": "mean_variance", "type": "f16", "shape": [9, 50], "axes": [0], "correction": 1},
        {"op": "convert", "type": "qasymm8", "shape": [9, 50]},
    ]
    (clfold.folder / "layers.json").write_text(json.dumps({"layers": layers}))
    assert "geometric mean" in clfold("bench", "layers.json", "--routines")
    clfold("tune", "layers.json", "--tuning", "tuning.json", "--seconds", 0)
    assert len(json.loads((clfold.folder / "tuning.json").read_text())["layers"]) == 4


def test_doubles_are_quantized_in_double_precision(clfold):
    step = float(np.float32(3e-5))
    sines = (np.arange(20000, 20064)[:, None] + 0.5 + np.array([-1e-6, 1e-6])) * step
    rows = np.stack([sines, np.sqrt(1 - sines**2)], -1)
    codes = clfold.run("l2_normalize", rows, "--out-type=qsymm16", f"--out-quant={step},0")
    np.testing.assert_array_equal(codes[..., 0], np.rint(sines / step))
