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

    def pool(function: Callable[..., Any], x: Any, **options: Any) -> Any:
        nchw = x if axes == [2, 3] else x.permute(0, 3, 1, 2)
        return function(nchw, layer["window"], layer["stride"], layer.get("pad", [0, 0])[:2], **options)

    def max_pool(x: Any) -> Any:  # which has no kernel for bytes
        return pool(functional.max_pool2d, x if x.is_floating_point() else x.half()).to(x.dtype)

    def quantize(x: Any) -> Any:
        scales = x.abs().amax(axes, keepdim=True).float() / 127
        return (x / scales).round().to(torch.int8), scales

    formulas: dict[str, Callable[..., Any]] = {
        "min_max": lambda x: x.aminmax() if x.dim() == 1 else x.aminmax(dim=axes[0]),
        "max_with_index": lambda x: x.max(*axes),
        "mean_variance": lambda x: torch.var_mean(x, axes, correction=0),
        "quantize": quantize,
        "max_pool": max_pool,
        "average_pool": lambda x: pool(functional.avg_pool2d, x, count_include_pad=False),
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

    def pool(x: Any, start: Any, function: Callable[..., Any]) -> Any:
        def for_each_axis(values: Any, usual: Any) -> Any:
            return [values[axes.index(axis)] if axis in axes else usual for axis in range(x.ndim)]

        pad = layer.get("pad", [0] * 4)
        lists = ((layer["window"], 1), (layer["stride"], 1), ([tuple(pad[::2]), tuple(pad[1::2])], (0, 0)))
        return jax.lax.reduce_window(x, x.dtype.type(start), function, *(for_each_axis(*one) for one in lists))

    def average_pool(x: Any) -> Any:
        ones = numpy.ones([length if axis in axes else 1 for axis, length in enumerate(x.shape)])
        return (pool(x.astype("float32"), 0, jax.lax.add) / pool(ones, 0, jax.lax.add)).astype(x.dtype)

    def quantize(x: Any) -> Any:
        scales = abs(x).max(axes, keepdims=True).astype("float32") / 127
        return (x / scales).round().astype("int8"), scales

    formulas: dict[str, Callable[..., Any]] = {
        "min_max": lambda x: (x.min(axes), x.max(axes)),
        "max_with_index": lambda x: (x.max(axes), x.argmax(*axes)),
        "mean_variance": lambda x: (x.mean(axes), x.var(axes)),
        "quantize": quantize,
        "max_pool": lambda x: pool(x, -numpy.inf if x.dtype.kind == "f" else 0, jax.lax.max),
        "average_pool": average_pool,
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
