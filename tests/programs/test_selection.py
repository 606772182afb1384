"""top_k, cumsum and sample in the tool, against NumPy."""

import json

import numpy as np
import pytest


def test_top_k_gives_values_and_indices(clfold):
    x = np.random.default_rng(1).integers(-9, 9, (40, 3, 5), dtype=np.int16)
    for options, keys in (([], -x), (["--smallest"], x)):
        values, indices = clfold.results(2, "top_k", x, "--k=7", "--axes=0", *options)
        assert indices.dtype == np.int32 and np.array_equal(indices, np.argsort(keys, 0, kind="stable")[:7])
        assert values.dtype == x.dtype and np.array_equal(values, np.take_along_axis(x, indices, 0))
    assert [result.shape for result in clfold.results(2, "top_k", x, "--k=0")] == [(40, 3, 0)] * 2


def test_cumsum_widens_integers_and_takes_empty_axes(clfold):
    x = np.full((2, 3), 2**31 - 1, np.int32)
    assert np.array_equal(clfold.run("cumsum", x, "--reverse"), x.astype(np.int64).cumsum(1)[:, ::-1])
    assert clfold.run("cumsum", np.zeros((2, 0), np.float32)).shape == (2, 0)


def test_sample_takes_numbers_as_numpy_draws_them(clfold):
    logits = np.log(np.tile([0.1, 0.5, 0.15, 0.25], (3, 1)))
    uniform = np.array([[0.05], [0.7], [1 - 2**-53]])
    assert clfold.run("sample", logits, uniform=uniform).tolist() == [0, 2, 3]
    assert clfold.run("sample", logits, "--top-p=0.7", uniform=uniform).tolist() == [1, 3, 3]
    assert clfold.run("sample", logits, "--temperature=0", uniform=uniform).tolist() == [1, 1, 1]
    assert clfold.run("sample", logits, "--temperature=-0.0", uniform=uniform).tolist() == [1, 1, 1]
    assert clfold.run("sample", np.zeros((0, 0), np.float32), uniform=np.zeros(0)).shape == (0,)


def test_many_unlikely_logits_keep_their_small_share(clfold):
    logits = np.full((2, 2**24 + 1), [[-60000], [-40]], np.float16)
    logits[:, -1] = 0
    assert clfold.run("sample", logits, uniform=np.array([0, 1e-6])).tolist() == [2**24, 2**24]


@pytest.mark.parametrize(
    "op, options, uniform, words",
    [
        ("top_k", ["--k=1"], None, "so it takes -o twice"),
        ("top_k", ["--k=1", "-o", "y.npy"], None, "two results would go to"),
        ("top_k", ["--k=4", "-o", "z.npy"], None, "k is 4, but the axis has a length of 3 in the shape (2, 3)"),
        ("top_k", ["-o", "z.npy"], None, "top_k needs k"),
        ("top_k", ["--k=0", "--axes=none", "-o", "z.npy"], None, "top_k needs an axis"),
        ("top_k", ["--k=1", "--out-quant=2,3", "-o", "z.npy"], None, "top_k takes no out-quant"),
        ("cumsum", ["--axes=0,1"], None, "cumsum takes one axis, not (0, 1)"),
        ("sample", [], None, "sample needs uniform numbers"),
        ("sample", [], [0.5, 1], "must be real and in [0, 1), but one is 1"),
        ("sample", [], [0.5] * 3, "have shape (3), and must have one for each row, (2)"),
        ("sample", ["--top-p=90"], [0, 0], "top_p is 90, and must be from 0 to 1"),
        ("sample", ["--temperature=-1"], [0, 0], "the temperature is -1"),
    ],
)
def test_a_mistake_is_named(clfold, op, options, uniform, words):
    files = {} if uniform is None else {"uniform": np.array(uniform)}
    assert words in clfold.run(op, np.ones((2, 3), np.float32), *options, status=1, **files)


def test_layers_files_are_checked_timed_and_tuned(clfold):
    rows = {"type": "f32", "shape": [3, [9, 900]]}
    layers = [rows | {"op": "top_k", "k": 9}, rows | {"op": "cumsum"}, rows | {"op": "sample", "k": 9, "top_p": 0.9}]
    layers.append(rows | {"op": "top_k", "k": 0})
    (clfold.folder / "layers.json").write_text(json.dumps({"layers": layers}))
    assert "geometric mean" in clfold("bench", "layers.json", "--routines")
    clfold("tune", "layers.json", "--tuning", "tuning.json", "--seconds", 0)
    assert len(json.loads((clfold.folder / "tuning.json").read_text())["layers"]) == 3
