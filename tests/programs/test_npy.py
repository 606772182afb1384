"""`.npy` files as people save them."""

import io
import os
import threading

import numpy as np
import pytest

X = np.arange(24, dtype=np.float32).reshape(2, 3, 4)
MEMORY_CAP = 512 << 20


def saved(array, version=None):
    stream = io.BytesIO()
    np.lib.format.write_array(stream, array, version, allow_pickle=True)
    return stream.getvalue()


def with_header(shape):
    stream = io.BytesIO()
    np.lib.format.write_array_header_1_0(stream, {"descr": "<f4", "fortran_order": False, "shape": shape})
    return stream.getvalue() + bytes(16)


def archive():
    stream = io.BytesIO()
    np.savez(stream, x=X)
    return stream.getvalue()


GOOD = {
    "version 2": saved(X, (2, 0)),
    "version 3": saved(X, (3, 0)),
    "Fortran order": saved(np.asfortranarray(X)),
    "big-endian": saved(X.astype(">f4")),
    "default integers": saved(X.astype(int)),
    "default floats": saved(X.astype(float)),
    "big-endian complex in Fortran order": saved(np.asfortranarray(X.astype(">c8"))),
}
BAD = {
    "truncated": saved(X)[:-1],
    "ends inside its header": saved(X)[:40],
    "claims 4000000000000 bytes": with_header((10**6, 10**6)),
    "overflows": with_header((2**40, 2**40)),
    "header claims": b"\x93NUMPY\x02\x00\xff\xff\xff\xff",
    "Python objects": saved(np.array([1, None], object)),
    "records": saved(np.zeros(2, "f4,i4")),
    "its type is '<M8[s]'": saved(X.astype(int).astype("M8[s]")),
    ".npz": archive(),
    "not a .npy": b"1.0,2.0,3.0\n",
}


@pytest.mark.parametrize("kind", GOOD)
def test_every_form_gives_the_same_result(clfold, kind):
    (clfold.folder / "x.npy").write_bytes(GOOD[kind])
    clfold("run", "sum", "x.npy", "-o", "y.npy", "--axes", "0,2")
    assert np.load(clfold.folder / "y.npy").tolist() == [60, 92, 124]


@pytest.mark.parametrize("cause", BAD)
def test_a_bad_file_is_refused_with_the_cause(clfold, cause):
    (clfold.folder / "x.npy").write_bytes(BAD[cause])
    assert cause in clfold("run", "sum", "x.npy", "-o", "y.npy", status=1, memory_cap=MEMORY_CAP)
    assert [path.name for path in clfold.folder.iterdir()] == ["x.npy"]


def test_a_view_of_a_file_in_fortran_order(clfold):
    (clfold.folder / "x.npy").write_bytes(GOOD["Fortran order"])
    clfold("run", "sum", "x.npy", "-o", "y.npy", "--shape=2,3", "--strides=5,1", "--axes=1")
    assert np.load(clfold.folder / "y.npy").tolist() == [3, 18]


def test_pipes_that_one_writer_fills_in_turn(clfold):
    arrays = {"x": np.ones((300, 1000), np.float32), "bias": np.arange(1000, dtype=np.float32)}
    for name in arrays:
        os.mkfifo(clfold.folder / name)

    def write_both():
        for name, array in arrays.items():
            (clfold.folder / name).write_bytes(saved(array))

    threading.Thread(target=write_both, daemon=True).start()
    clfold("run", "bias_add", "x", "--bias", "bias", "-o", "y.npy")
    assert np.array_equal(np.load(clfold.folder / "y.npy"), arrays["x"] + arrays["bias"])
