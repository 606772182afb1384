"""Empty files, every integer type, many dimensions and broadcasts, through the tool."""

import json

import numpy as np
import pytest

RANDOM = np.random.default_rng(1)


@pytest.mark.parametrize(
    "dtype, total, mean, variance",
    [
        (bool, "int64", "float32", "float32"),
        (np.int16, "int64", "float32", "float32"),
        (np.uint16, "int64", "float32", "float32"),
        (np.int32, "int64", "int32", "float32"),
        (np.uint32, "int64", "uint32", "float32"),
        (np.uint64, "uint64", "uint64", "float64"),
    ],
)
def test_each_integer_type_has_its_results(clfold, dtype, total, mean, variance):
    x = np.array([True, True, True, True] if dtype is bool else [30000, 30002, 30004, 30006], dtype)
    for op, kind, value in [
        ("sum", total, x.sum()),
        ("max", x.dtype.name, x.max()),
        ("mean", mean, x.mean()),
        ("variance", variance, x.var()),
    ]:
        got = clfold.run(op, x)
        assert (got.dtype.name, got) == (kind, value)


def test_s16_is_quantized_symmetrically(clfold):
    codes = np.array([30000, 30000, 30003], np.int16)
    assert clfold.run("mean", codes, "--quant=0.001,0") == 30001
    assert "offset of x.npy is 3, and must be 0 in qsymm16" in clfold.run("mean", codes, "--quant=1,3", status=1)


def test_empty_files(clfold):
    x = np.zeros((3, 0), np.float32)
    assert clfold.run("sum", x, "--axes=1").tolist() == [0, 0, 0]
    assert clfold.run("argmax", x, "--axes=0").shape == (0,)
    assert clfold.run("layer_norm", x, scale=x[0]).shape == (3, 0)
    assert "argmax has no result over an axis of length 0: x.npy has shape (3, 0)" in clfold.run(
        "argmax", x, "--axes=1", status=1
    )
    assert "mean has no result in s32" in clfold.run("mean", x.astype(np.int32), status=1)


def test_no_axes_and_a_correction(clfold):
    x = np.array([[2, -4, 9]], np.float32)
    assert clfold.run("sum_square", x, "--axes", "none").tolist() == [[4, 16, 81]]
    assert clfold.run("softmax", np.zeros((2,) * 6, np.float32), "--axes=None").min() == 1
    for empty in (["--axes", ""], ["--axes="], ["--axes=none,1"]):
        clfold.run("sum", x, *empty, status=2)
    np.testing.assert_allclose(clfold.run("variance", x, "--correction=1"), x.var(ddof=1), rtol=1e-6)
    assert "sum takes no correction" in clfold.run("sum", x, "--correction=1", status=1)


def test_many_dimensions_fold(clfold):
    x = RANDOM.normal(size=(2, 3, 1, 2, 2, 3, 2, 1, 2)).astype(np.float32)
    got = clfold.run("sum", x, "--axes=1,3,-1", "--keep-dims")
    np.testing.assert_allclose(got, x.sum((1, 3, 8), keepdims=True), atol=1e-5)
    assert np.array_equal(clfold.run("argmax", x, "--axes=5"), x.argmax(5))
    bias = RANDOM.normal(size=(3, 1, 1, 2)).astype(np.float32)
    np.testing.assert_allclose(clfold.run("bias_add", x, bias=bias), x + bias)
    scale = np.array([1, 2, 3], np.float32)
    inner = tuple(range(2, 9))
    standard = (x - x.mean(inner, keepdims=True)) / np.sqrt(x.var(inner, keepdims=True) + 1e-5)
    got = clfold.run("instance_norm", x, scale=scale)
    np.testing.assert_allclose(got, standard * scale.reshape(3, *[1] * 7), atol=1e-4)
    assert "the bias in bias.npy has shape (3), and must have (2)" in clfold.run("bias_add", x, bias=scale, status=1)
    assert "folds only into 7" in clfold.run("sum", np.ones((2,) * 7, np.float32), "--axes=1,3,5", status=1)


@pytest.mark.parametrize("shape", [(4, 1), (1, 4), (), (4, 1, 4), (4, 4, 4)])
def test_a_bias_of_another_shape_broadcasts(clfold, shape):
    x, bias = RANDOM.normal(size=(4, 4, 4)).astype(np.float32), RANDOM.normal(size=shape).astype(np.float32)
    np.testing.assert_allclose(clfold.run("bias_add", x, "--axes=0", bias=bias), x + bias)


def test_a_mask_keeps_its_meaning_in_the_input_s_type(clfold):
    x = np.log(np.array([1, 3, 4], np.float32))
    lowest = np.full(3, np.finfo(float).min)
    np.testing.assert_allclose(clfold.run("softmax", x, mask=lowest), [0.125, 0.375, 0.5], rtol=1e-5)
    np.testing.assert_allclose(clfold.run("softmax", x, mask=np.array([True, True, False])), [0.25, 0.75, 0], rtol=1e-5)


def test_messages_have_numpy_s_order_and_the_files_names(clfold):
    x = np.ones((1, 3, 4), np.float32)
    assert (
        "the scale in scale.npy has shape (4, 1), and must have (4), that of the normalised axes, "
        "or broadcast to that of x.npy, (1, 3, 4)"
    ) in clfold.run("rms_norm", x, scale=np.ones((4, 1)), status=1)
    assert "the mask in mask.npy has shape (2, 4)" in clfold.run("softmax", x, mask=np.ones((2, 4)), status=1)
    assert "the residual in residual.npy is f64, and must be f32" in clfold.run(
        "rms_norm", x, residual=np.ones(4), status=1
    )


def test_bench_and_tune_take_empty_layers(clfold):
    layers = [
        {"op": op, "type": "f32", "shape": [0, 8], "axes": [axis]} for op in ("sum", "softmax") for axis in (0, 1)
    ]
    (clfold.folder / "layers.json").write_text(json.dumps({"layers": layers}))
    assert "failed" not in clfold("bench", "layers.json") + clfold("tune", "layers.json", "--tuning", "tuning.json")
