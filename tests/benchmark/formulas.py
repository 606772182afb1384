"""Each benchmark layer as a user of PyTorch or JAX would write it."""

from collections.abc import Callable
from importlib import import_module
from typing import Any

DTYPES = {"f16": "float16", "f32": "float32", "s32": "int32", "qasymm8": "uint8", "c128": "complex128"}
PARAMETERS = {"layer_norm": 2, "rms_norm": 1, "bias_add": 1}


def input_shapes(layer: dict[str, Any]) -> list[list[int]]:
    """The input's, then those of the scale and the bias that `clfold bench` gives the layer."""
    along = [layer["shape"][axis] for axis in layer["axes"]]
    if layer["op"] == "sample":  # the uniform numbers
        return [layer["shape"], [*layer["shape"][:-1], 1]]
    return [layer["shape"]] + [along] * PARAMETERS.get(layer["op"], 0)


def bias_shape(layer: dict[str, Any]) -> list[int]:
    return [-1] + [1] * (len(layer["shape"]) - 1 - layer["axes"][0])


def in_torch(layer: dict[str, Any]) -> Callable[..., Any]:
    torch = import_module("torch")
    functional, axes, norm = torch.nn.functional, layer["axes"], torch.linalg.vector_norm

    def mean(x: Any) -> Any:
        return x.mean(axes) if x.is_floating_point() else x.mean(axes, dtype=torch.float32).round().to(x.dtype)

    def sample(x: Any, uniform: Any) -> Any:
        best, indices = x.topk(layer["k"]) if "k" in layer else x.sort(descending=True)
        shares = best.softmax(-1)
        sums = (shares * (shares.cumsum(-1) - shares < layer["top_p"])).cumsum(-1)
        return indices.gather(-1, (sums < uniform.frac().abs() * sums[..., -1:]).sum(-1, keepdim=True))

    formulas: dict[str, Callable[..., Any]] = {
        "top_k": lambda x: x.topk(layer["k"], *axes).indices,
        "cumsum": lambda x: x.cumsum(*axes, dtype=x.dtype),
        "sample": sample,
        "sum": lambda x: x.sum(axes, dtype=x.dtype),
        "mean": mean,
        "prod": lambda x: x.prod(*axes),
        "min": lambda x: x.amin(axes),
        "max": lambda x: x.amax(axes),
        "sum_square": lambda x: x.square().sum(axes),
        "argmax": lambda x: x.argmax(*axes),
        "l1": lambda x: norm(torch.view_as_real(x), 1, [*axes, -1]) if x.is_complex() else norm(x, 1, axes),
        "l2": lambda x: norm(x, 2, axes),
        "softmax": lambda x: x.softmax(*axes),
        "log_softmax": lambda x: x.log_softmax(*axes),
        "layer_norm": lambda x, scale, bias: functional.layer_norm(x, scale.shape, scale, bias),
        "rms_norm": lambda x, scale: functional.rms_norm(x, scale.shape, scale, 1e-5),
        "l2_normalize": lambda x: functional.normalize(x, dim=axes[0]),
        "instance_norm": lambda x: functional.instance_norm(x),
        "bias_add": lambda x, bias: x + bias.view(bias_shape(layer)),
    }
    return formulas[layer["op"]]


def in_jax(layer: dict[str, Any]) -> Callable[..., Any]:
    jax = import_module("jax")
    numpy, axes = jax.numpy, tuple(layer["axes"])

    def standard(x: Any) -> Any:
        return jax.nn.standardize(x.astype("float32"), axes)

    def by_root(x: Any, total: Callable[..., Any]) -> Any:
        return x * jax.lax.rsqrt(total(x.astype("float32") ** 2, axes, keepdims=True) + 1e-5)

    def mean(x: Any) -> Any:
        return x.mean(axes) if x.dtype.kind == "f" else x.mean(axes, dtype="float32").round().astype(x.dtype)

    def sample(x: Any, uniform: Any) -> Any:
        best, indices = jax.lax.top_k(x, layer.get("k", x.shape[-1]))
        shares = jax.nn.softmax(best)
        sums = (shares * (shares.cumsum(-1) - shares < layer["top_p"])).cumsum(-1)
        return numpy.take_along_axis(indices, (sums < uniform % 1 * sums[..., -1:]).sum(-1, keepdims=True), -1)

    formulas: dict[str, Callable[..., Any]] = {
        "top_k": lambda x: jax.lax.top_k(numpy.moveaxis(x, axes[0], -1), layer["k"])[1],
        "cumsum": lambda x: x.cumsum(*axes, dtype=x.dtype),
        "sample": sample,
        "sum": lambda x: x.sum(axes, dtype=x.dtype if x.dtype.kind == "i" else None),
        "mean": mean,
        "prod": lambda x: x.prod(axes),
        "min": lambda x: x.min(axes),
        "max": lambda x: x.max(axes),
        "sum_square": lambda x: (x * x).sum(axes),
        "argmax": lambda x: x.argmax(*axes),
        "l1": lambda x: (abs(x.real) + abs(x.imag)).sum(axes),
        "l2": lambda x: numpy.sqrt((x * x).sum(axes)),
        "softmax": lambda x: jax.nn.softmax(x, axes),
        "log_softmax": lambda x: jax.nn.log_softmax(x, axes),
        "layer_norm": lambda x, scale, bias: (standard(x) * scale + bias).astype(x.dtype),
        "rms_norm": lambda x, scale: (by_root(x, numpy.mean) * scale).astype(x.dtype),
        "l2_normalize": lambda x: by_root(x, numpy.sum).astype(x.dtype),
        "instance_norm": lambda x: standard(x).astype(x.dtype),
        "bias_add": lambda x, bias: x + bias.reshape(bias_shape(layer)),
    }
    return formulas[layer["op"]]
