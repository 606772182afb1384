"""Times every operation and type through every interface, on fresh random shapes, and lists the slowest first."""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from itertools import product
from pathlib import Path
from random import Random
from statistics import geometric_mean

INTERFACES = {"classes": [], "acl": ["--acl"], "routines": ["--routines"]}
# Few layers of all the operations have a class with ACL's name, so its draw keeps to these.
ACL_OPERATIONS = "sum,mean,prod,min,max,sum_square,argmin,argmax,softmax,log_softmax,l2_normalize,max_pool,convert"
# An operation along the last axis, as `clfold run` names it and as NumPy would do it to x.
IN_NUMPY = {
    "sum": "x.sum(-1)",
    "argmax": "x.argmax(-1)",
    "variance": "x.var(-1)",
    "cumsum": "x.cumsum(-1)",
    "softmax": "np.divide(np.exp(np.subtract(x, x.max(-1, keepdims=True), x), x), x.sum(-1, keepdims=True), x)",
}


def bench(tool: Path, options: list[str], folder: str) -> dict[str, float]:
    """How many times its floor each layer takes."""
    figures = Path(folder, "figures.json")
    done = subprocess.run([tool, "bench", *options, "--json", figures], capture_output=True, text=True)
    if done.returncode:
        sys.exit(done.stdout + done.stderr)
    report = json.loads(figures.read_text())
    return {f"{layer['name']} {layer['plan']}": layer["us"] / layer["floor_us"] for layer in report["layers"]}


def survey_calls(arguments: argparse.Namespace, folder: str) -> None:
    everything: dict[str, float] = {}
    print("| Interface | Megabytes | Input | Layers | Times the floor | At worst |\n|---|--:|---|--:|--:|--:|")
    for n, (interface, size, kind) in enumerate(product(INTERFACES, arguments.megabytes, ["dense", "strided"])):
        options = [f"--random={arguments.layers}", f"--seed={arguments.seed + n}", f"--megabytes={size}"]
        options += ["--every-pair", "--ops", ACL_OPERATIONS if interface == "acl" else "all", *INTERFACES[interface]]
        if ratios := bench(arguments.tool, options + ["--strided"] * (kind == "strided"), folder):
            summary = f"{len(ratios)} | {geometric_mean(ratios.values()):.2f} | {max(ratios.values()):.1f}"
            print(f"| {interface} | {size:g} | {kind} | {summary} |", flush=True)
        everything |= {f"{interface} {layer}": ratio for layer, ratio in ratios.items()}
    print()
    for layer in sorted(everything, key=everything.__getitem__, reverse=True)[: arguments.worst]:
        print(f"{everything[layer]:7.1f} {layer}")


def seconds_and_megabytes(command: list[str | Path]) -> tuple[float, float]:
    """The best of three runs, of which the first fills the caches; and the most memory that one holds."""
    runs = []
    for _ in range(3):
        start = time.perf_counter()
        _, status, usage = os.wait4(subprocess.Popen(command, stderr=subprocess.DEVNULL).pid, 0)
        if status:
            sys.exit(f"{command} failed")
        runs.append((time.perf_counter() - start, usage.ru_maxrss / 1024))
    return min(runs)


def survey_files(arguments: argparse.Namespace, folder: str) -> None:
    """Whole processes, from one file to another."""
    x, y, random = f"{folder}/x.npy", f"{folder}/y.npy", Random(arguments.seed)
    print("\n| `clfold run` | Megabytes | Seconds | NumPy's | Megabytes held | NumPy's |\n|---|--:|--:|--:|--:|--:|")
    for size, (operation, formula) in product(arguments.megabytes, IN_NUMPY.items()):
        length = random.randint(100, 1000)
        shape = (int(size * 2**18 / length) + 1, length)
        # In a process of its own, as a child's peak of memory starts at its parent's.
        in_python = [sys.executable, "-c"]
        make = f"import numpy as np; np.save({x!r}, np.random.default_rng(1).random({shape}, 'f4'))"
        subprocess.run([*in_python, make], check=True)
        own = seconds_and_megabytes([arguments.tool, "run", operation, x, "-o", y, "--axes=-1"])
        peer = seconds_and_megabytes([*in_python, f"import numpy as np; x = np.load({x!r}); np.save({y!r}, {formula})"])
        print(f"| {operation} | {size:g} | {own[0]:.2f} | {peer[0]:.2f} | {own[1]:.0f} | {peer[1]:.0f} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tool", type=Path, default=Path("build/bin/clfold"))
    parser.add_argument("--seed", type=int, default=int(time.time()))
    parser.add_argument("--megabytes", type=float, nargs="+", default=[0.008, 4, 1024])
    parser.add_argument("--layers", type=int, default=40, help="for each interface, size and kind of input")
    parser.add_argument("--worst", type=int, default=40, help="how many layers to list")
    parser.add_argument("--only", choices=["calls", "files"])
    arguments = parser.parse_args()
    print(f"seed {arguments.seed}\n")
    with tempfile.TemporaryDirectory() as folder:
        if arguments.only != "files":
            survey_calls(arguments, folder)
        if arguments.only != "calls":
            survey_files(arguments, folder)


if __name__ == "__main__":
    main()
