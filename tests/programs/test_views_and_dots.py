"""Strides, dot products and channels that come last, in the tool and in layers files."""

import json

import numpy as np
import pytest

VALUES = np.random.default_rng(0).standard_normal((2, 5, 6, 8)).astype(np.float32)


def test_a_group_norm_takes_its_channels_last(clfold):
    scale = np.arange(8, dtype=np.float32)
    groups = VALUES.astype(np.float64).reshape(2, 30, 4, 2)
    standard = (groups - groups.mean((1, 3), keepdims=True)) / np.sqrt(groups.var((1, 3), keepdims=True) + 1e-5)
    got = clfold.run("group_norm", VALUES, "--groups=4", "--axes=1,2", "--epsilon=1e-5", scale=scale)
    np.testing.assert_allclose(got, standard.reshape(VALUES.shape) * scale, atol=1e-5)


def test_a_view_has_its_own_shape_and_strides(clfold):
    got = clfold.run("max", VALUES, "--shape=10,3", "--strides=48,16", "--axes=1")
    np.testing.assert_array_equal(got, VALUES.reshape(10, 48)[:, ::16].max(1))


@pytest.mark.parametrize(
    "options, words",
    [
        (["--shape=11,3", "--strides=48,16"], "the view spans 513 elements, but the file has 480"),
        (["--shape=10,3", "--strides=48"], "one for each of 2 axes"),
        (["--strides=48"], "strides need a shape too"),
    ],
)
def test_a_view_that_makes_no_sense_is_refused(clfold, options, words):
    assert words in clfold.run("max", VALUES, *options, status=1)


def test_a_dot_product_broadcasts_and_conjugates(clfold):
    x, y = VALUES.view(np.complex64), VALUES.view(np.complex64)[0, 0, 0]
    got = clfold.run("dot", x, "--axes=-1", "--conjugate", **{"with": y})
    np.testing.assert_allclose(got, x.conj().astype(np.complex128) @ y, atol=1e-5)


def test_layers_files_have_them_too(clfold, tmp_path):
    layers = [
        {"op": "group_norm", "type": "f16", "shape": [2, 5, 6, 8], "axes": [1, 2], "groups": 4},
        {"op": "softmax", "type": "f32", "shape": [9, 30], "strides": [40, 1], "out_strides": [1, 9]},
        {"op": "softmax", "type": "f32", "shape": [9, 30], "mask": [30], "mask_type": "bool"},
        {"op": "dot", "type": "f32", "shape": [9, 30], "with": [30], "axes": [1]},
        {"op": "dot", "type": "c64", "shape": [9, 30], "conjugate": True},
    ]
    (tmp_path / "layers.json").write_text(json.dumps({"layers": layers}))
    clfold("bench", "layers.json", "--json", "times.json")
    errors = [layer["max_error"] for layer in json.loads((tmp_path / "times.json").read_text())["layers"]]
    assert len(errors) == len(layers)
    assert max(errors) < 2e-3
