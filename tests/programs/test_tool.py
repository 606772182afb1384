"""`clfold run` and `clfold devices`."""

import re
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

X = np.arange(6, dtype=np.float32).reshape(1, 2, 3, 1)


def test_version_and_devices(clfold):
    assert re.fullmatch(r"clfold \d+\.\d+\.\d+\n", clfold("--version"))
    assert clfold("devices").count("(default)") == 1


def test_outputs_have_numpy_s_shapes(clfold):
    assert clfold.run("sum", X).shape == ()
    assert clfold.run("sum", X, "--axes=-2").shape == (1, 2, 1)
    assert clfold.run("sum", X, "--axes=0,2", "--keep-dims").tolist() == [[[[3]], [[12]]]]
    assert clfold.run("sum", np.float32(7)) == 7


def test_options_reach_the_layers(clfold):
    row = np.array([[0, 1, 5]], np.float32)
    masked = clfold.run("softmax", row, f"--beta={np.log(3)}", mask=np.array([0, 0, -np.inf]))
    np.testing.assert_allclose(masked, [[0.25, 0.75, 0]], rtol=1e-5)
    assert clfold.run("bias_add", row, "--activation=relu", bias=np.array([-1, 1, -1])).tolist() == [[0, 2, 4]]
    summed = clfold.run("l2_normalize", row, residual=np.array([[3, 3, -5]], np.float32))
    np.testing.assert_allclose(summed, [[0.6, 0.8, 0]], rtol=1e-5)
    assert clfold.run("sum", np.array([256, 1], np.float32), "--out-type=bf16") == 256


@pytest.mark.parametrize(
    "op, options, status, words",
    [
        ("median", [], 2, "unknown operation 'median'"),
        ("sum", ["--nan=drop"], 2, "the choices are propagate, ignore"),
        ("sum", ["--axes=1,-3"], 1, "axis 1 is repeated"),
        ("sum", ["--out-type=s32"], 1, "sum of f32 cannot give s32"),
        ("sum", ["--quant=1,0"], 1, "quant is for u8, s8 and s16"),
        ("sum", ["--device=99"], 1, "no OpenCL device matches '99'"),
        ("bias_add", [], 1, "bias_add needs a bias"),
        ("group_norm", ["--groups=3"], 1, "3 groups do not divide 2 channels"),
    ],
)
def test_a_bad_run_says_why_and_writes_nothing(clfold, op, options, status, words):
    assert words in clfold.run(op, X, *options, status=status)


def test_no_driver_and_no_folder_are_named(clfold):
    np.save(clfold.folder / "x.npy", X)
    assert "no OpenCL device" in clfold("run", "sum", "x.npy", "-o", "y.npy", status=1, OCL_ICD_VENDORS="/nonexistent")
    assert "No such file or directory" in clfold("run", "sum", "x.npy", "-o", "missing/y.npy", status=1)


def test_several_processes_share_a_cold_cache(clfold):
    np.save(clfold.folder / "x.npy", X)

    def run(number):
        clfold("run", "sum", "x.npy", "-o", f"{number}.npy", CLFOLD_CACHE_DIR="cache")
        return np.load(clfold.folder / f"{number}.npy")

    assert [*ThreadPoolExecutor(4).map(run, range(4)), run(4)] == [15] * 5
    assert len(list((clfold.folder / "cache").iterdir())) == 1
