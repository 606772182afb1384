"""Counts, under Oclgrind, how often Mali plans load each byte of their input. Fails if it is more than promised."""

import re
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np

# The operation, the shape, the axes, and how often the input may be read.
CASES = [
    ("sum", (9, 4093), "1", 1),
    ("mean", (49, 1280), "0", 1),
    ("mean", (64, 49), "1", 1),
    ("max", (5000, 3), "0", 1),
    ("argmax", (500, 21), "1", 1),
    ("softmax", (8, 1000), "1", 1),
    ("softmax", (21, 512), "0", 1),
    ("layer_norm", (16, 768), "1", 1),
    ("softmax", (2, 30000), "1", 2),
    ("rms_norm", (2, 30000), "1", 2),
]


def loaded_bytes(tool: str, op: str, shape: tuple[int, ...], axes: str, *options: str) -> int:
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "x.npy")
        np.save(source, np.random.default_rng(1).normal(size=shape).astype(np.float32))
        command = [tool, "run", op, str(source), "-o", f"{folder}/y.npy", "--axes", axes, "--profile", "mali-g52"]
        command += options
        counts = subprocess.run(["oclgrind", "--inst-counts", *command], capture_output=True, text=True, check=True)
    loads = sum(int(size.replace(",", "")) for size in re.findall(r"load global \(([\d,]+) bytes\)", counts.stdout))
    # A vloadn is a call, which the simulator does not count among the loads. Every one here is of 16 bytes.
    calls = re.findall(r"([\d,]+) - call _Z\d+vload\d+\w*AS1", counts.stdout)
    return loads + 16 * sum(int(count.replace(",", "")) for count in calls)


def main(tool: str) -> int:
    wrong = 0
    for op, shape, axes, most in CASES:
        reads = loaded_bytes(tool, op, shape, axes) / (4 * int(np.prod(shape)))
        print(f"{op} of {shape} over axis {axes}: each byte is loaded {reads:.3f} times, and may be {most}")
        wrong += not 1 <= reads <= most
    share = loaded_bytes(tool, "softmax", (256, 256), "1", "--causal") / (4 * 256 * 256)
    print(f"a causal softmax of (256, 256) loads {share:.3f} of its input, and may load half and a vector a row")
    return 1 if wrong or not 0.5 <= share <= 0.5 + 4 / 256 else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]))
