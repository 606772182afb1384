"""Times layers on clfold and on the libraries that people would use in its place, in one run on one GPU."""

import argparse
import ctypes
import json
import math
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import formulas

Layer = dict[str, Any]
# What enqueues the layer once, and what waits for the last result. None if the peer has no such call.
Calls = tuple[Callable[[], Any], Callable[[Any], Any]] | None
Timer = Callable[[Layer], float | None]
PEERS = ["PyTorch", "CUDA graph", "torch.compile", "JAX", "CUB"]


def microseconds_per_call(enqueue: Callable[[], Any], wait: Callable[[Any], Any]) -> float:
    """As `clfold bench`: back to back on the host's clock, one wait for each batch, and the median of seven."""

    def batch(calls: int) -> float:
        start = time.perf_counter()
        for _ in range(calls):
            result = enqueue()
        wait(result)
        return (time.perf_counter() - start) * 1e6

    batch(1)
    calls = 1
    while batch(calls) < 7000:
        calls *= 2
    return statistics.median(batch(calls) for _ in range(7)) / calls


def torch_inputs(layer: Layer) -> list[Any]:
    torch = import_module("torch")
    dtype = getattr(torch, formulas.DTYPES[layer["type"]])
    device = "cuda" if torch.cuda.is_available() else "cpu"
    if not (dtype.is_floating_point or dtype.is_complex):
        return [torch.randint(0, 256, layer["shape"], dtype=dtype, device=device)]
    return [torch.randn(shape, dtype=dtype, device=device) for shape in formulas.input_shapes(layer)]


def torch_wait(result: Any) -> None:
    if (result[0] if isinstance(result, tuple) else result).is_cuda:
        import_module("torch").cuda.synchronize()


def on_torch(layer: Layer, compiled: bool = False) -> Calls:
    torch = import_module("torch")
    function, inputs = formulas.in_torch(layer), torch_inputs(layer)
    if compiled:
        torch.compiler.reset()
        function = torch.compile(function, dynamic=False)
    return lambda: function(*inputs), torch_wait


def in_cuda_graph(layer: Layer) -> float:
    """For each of 50 layers in one graph, as a model has many. A replay launches them with no call from the host."""
    torch, layers = import_module("torch"), 50
    function, inputs, graph = formulas.in_torch(layer), torch_inputs(layer), torch.cuda.CUDAGraph()
    torch_wait(function(*inputs))
    with torch.cuda.graph(graph):
        for _ in range(layers):
            function(*inputs)
    return microseconds_per_call(graph.replay, lambda _: torch.cuda.synchronize()) / layers


def on_jax(layer: Layer) -> Calls:
    os.environ.setdefault("XLA_PYTHON_CLIENT_PREALLOCATE", "false")  # PyTorch shares the GPU
    jax = import_module("jax")
    jax.config.update("jax_enable_x64", layer["type"] in ("f64", "c128"))
    dtype, key = jax.numpy.dtype(formulas.DTYPES[layer["type"]]), jax.random.key(1, impl="rbg")
    if dtype.kind in "iu":
        inputs = [jax.random.bits(key, layer["shape"], "uint8").astype(dtype)]
    else:
        inputs = [jax.random.normal(key, shape, "float32").astype(dtype) for shape in formulas.input_shapes(layer)]
    function = jax.jit(formulas.in_jax(layer))
    return lambda: function(*inputs), jax.block_until_ready


class Cub:
    """Whole and segmented reductions and scans: those over trailing axes."""

    def __init__(self, folder: str) -> None:
        source, library = Path(__file__).with_name("cub_peer.cu"), f"{folder}/cub_peer.so"
        flags = ["-std=c++17", "-O3", "-arch=native", "-shared", "-Xcompiler=-fPIC"]
        subprocess.run(["nvcc", *flags, str(source), "-o", library], check=True)
        self.library = ctypes.CDLL(library)

    def __call__(self, layer: Layer) -> Calls:
        shape, axes = layer["shape"], layer["axes"]
        function = getattr(self.library, f"{layer['op']}_{layer['type']}", None)
        if function is None or axes != list(range(len(shape) - len(axes), len(shape))):
            return None
        x, rows = torch_inputs(layer)[0], math.prod(shape[: axes[0]])
        y = x.new_empty(x.numel() if layer["op"] == "cumsum" else rows * 8 // x.element_size())

        def enqueue() -> Any:
            if function(ctypes.c_void_p(x.data_ptr()), ctypes.c_void_p(y.data_ptr()), rows, x.numel() // rows):
                raise RuntimeError("CUB returned an error")
            return y

        return enqueue, torch_wait


def timer(peer: Callable[[Layer], Calls]) -> Timer:
    return lambda layer: microseconds_per_call(*calls) if (calls := peer(layer)) else None


def installed_peer(name: str, folder: str) -> Timer | None:
    has_torch = find_spec("torch") is not None
    has_cuda = has_torch and import_module("torch").cuda.is_available()
    if name == "JAX":
        return timer(on_jax) if find_spec("jax") else None
    if name == "CUB":
        return timer(Cub(folder)) if has_cuda and shutil.which("nvcc") else None
    if name == "CUDA graph":
        return in_cuda_graph if has_cuda else None
    return timer(lambda layer: on_torch(layer, compiled=name == "torch.compile")) if has_torch else None


def run_clfold(binaries: Path, path: Path, folder: str) -> dict[str, Any]:
    def bench(*options: str) -> Any:
        subprocess.run([binaries / "clfold", "bench", path, "--json", f"{folder}/figures.json", *options], check=True)
        return json.loads(Path(folder, "figures.json").read_text())

    figures: dict[str, Any] = bench()
    for layer, measured in zip(json.loads(path.read_text())["layers"], figures["layers"], strict=True):
        measured.update(layer, file=path.stem, limit_gb_s=figures["limit_gb_s"], peers={})
    if all(layer["floor_us"] < 3 * figures["launch_us"] for layer in figures["layers"]):  # where the host's work shows
        for layer, in_c in zip(figures["layers"], bench("--routines")["layers"], strict=True):
            layer["routine"] = in_c
    return figures


def add_clblast(binaries: Path, report: dict[str, Any]) -> None:
    """Its asum and nrm2 take one vector a call, so only such layers count."""
    done = subprocess.run([binaries / "clfold_versus_clblast"], capture_output=True, text=True, check=True)
    report["routines"] = [json.loads(line) for line in done.stdout.splitlines()]
    for layer in report["layers"]:
        for routine in report["routines"]:
            if (layer["op"], layer["type"], layer["shape"]) == (routine["op"], "f32", [routine["n"]]):
                layer["peers"]["CLBlast"] = routine["clblast_us"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("layers", nargs="+", type=Path)
    parser.add_argument("--binaries", type=Path, default=Path("build/bin"))
    parser.add_argument("--json", type=Path, required=True, help="where the figures go, for report.py")
    parser.add_argument("--peers", nargs="+", choices=PEERS, default=[name for name in PEERS if name != "CUDA graph"])
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        runs = [run_clfold(arguments.binaries, path, folder) for path in arguments.layers]
        report = runs[0] | {"layers": [layer for run in runs for layer in run["layers"]], "absent": []}
        if (arguments.binaries / "clfold_versus_clblast").exists():
            add_clblast(arguments.binaries, report)
        else:
            report["absent"].append("CLBlast")
        for name in arguments.peers:
            if (peer := installed_peer(name, folder)) is None:
                report["absent"].append(name)
                continue
            for layer in report["layers"]:
                if microseconds := peer(layer):
                    layer["peers"][name] = microseconds
                    print(f"{name}: {layer['name']}: {layer['peers'][name]:.1f} us", file=sys.stderr)
            arguments.json.write_text(json.dumps(report, indent=1))
    arguments.json.write_text(json.dumps(report, indent=1))
    print("absent:", ", ".join(report["absent"]) or "none")


if __name__ == "__main__":
    main()
