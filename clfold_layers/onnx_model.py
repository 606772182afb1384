"""Works out the shapes of an ONNX model's tensors, node by node. Exporters compute shapes inside the graph, so small
constants are evaluated on the way."""

import contextlib
import math
from collections import ChainMap
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import onnx.inliner
from onnx import helper, numpy_helper
from onnx.reference import ReferenceEvaluator

from clfold_layers.graph import MOST_VALUES, ModelError, Node, Tensor
from clfold_layers.onnx_file import load_without_weights
from clfold_layers.operators import TRANSLATORS

Scope = ChainMap[str, Tensor]
# ONNX Runtime's own operators that have the shapes of a standard one.
LIKE_STANDARD = {"QLinearAveragePool": "AveragePool", "QLinearGlobalAveragePool": "GlobalAveragePool"} | dict.fromkeys(
    ["SimplifiedLayerNormalization", "SkipLayerNormalization", "SkipSimplifiedLayerNormalization"]
    + ["BiasGelu", "FastGelu", "Gelu", "QuickGelu", "QLinearSoftmax", "QLinearSigmoid", "QLinearLeakyRelu"],
    "Identity",
)


def type_name(element: int) -> str:
    return str(helper.tensor_dtype_to_np_dtype(element)) if element else ""


class OnnxModel:
    def __init__(self, path: Path) -> None:
        self.folder, model = path.parent, load_without_weights(path)
        self.model = onnx.inliner.inline_local_functions(model) if model.functions else model
        self.opsets = {
            entry.domain.removeprefix("ai.onnx") and entry.domain: entry.version for entry in model.opset_import
        }

    def nodes(self, dims: dict[str, int]) -> tuple[list[Node], set[str]]:
        """With these lengths; and the names that --dim can have."""
        self.dims, self.names = dims, set[str]()
        self.found: list[Node] = []
        self.elements: dict[str, int] = {}
        self.walk(self.model.graph, ChainMap())
        return self.found, self.names

    def constant(self, name: str, proto: onnx.TensorProto) -> Tensor:
        tensor = Tensor(name, type_name(proto.data_type), list(proto.dims), is_constant=True)
        self.elements[tensor.type] = proto.data_type
        if math.prod(proto.dims) <= MOST_VALUES:
            with contextlib.suppress(OSError, ValueError, onnx.checker.ValidationError):  # the weights need not be here
                copy = onnx.TensorProto.FromString(proto.SerializeToString())
                tensor.value = numpy_helper.to_array(copy, str(self.folder))
        return tensor

    def described(self, name: str, kind: onnx.TypeProto, causes: list[str]) -> Tensor:
        """A length that is not known takes the --dim for its symbol, or for its place."""
        tensor = Tensor(name, type_name(kind.tensor_type.elem_type))
        self.elements[tensor.type] = kind.tensor_type.elem_type
        if not kind.tensor_type.HasField("shape"):
            return tensor
        tensor.shape, wanted = [], []
        for axis, dim in enumerate(kind.tensor_type.shape.dim):
            if dim.HasField("dim_value") and dim.dim_value >= 0:
                tensor.shape.append(dim.dim_value)
                continue
            symbol = dim.dim_param or f"{name}:{axis}"
            self.names.add(symbol)
            tensor.shape.append(self.dims.get(symbol))
            wanted += [] if symbol in self.dims else [f"--dim '{symbol}=N'" if " " in symbol else f"--dim {symbol}=N"]
        tensor.unknown = ", ".join(dict.fromkeys(causes or wanted)) if wanted else ""
        return tensor

    def walk(self, graph: onnx.GraphProto, outside: Scope) -> list[Tensor]:
        scope = outside.new_child({info.name: self.described(info.name, info.type, []) for info in graph.input})
        scope.update({proto.name: self.constant(proto.name, proto) for proto in graph.initializer})
        declared = {info.name: info.type for info in [*graph.value_info, *graph.output]}
        for proto in graph.node:
            if absent := [name for name in proto.input if name and name not in scope]:
                raise ModelError(f"{proto.op_type} reads {absent[0]}, which nothing before it gives")
            inputs = [scope[name] if name else None for name in proto.input]
            attributes = {one.name: helper.get_attribute_value(one) for one in proto.attribute}
            outputs = self.outputs_of(proto, [tensor for tensor in inputs if tensor], attributes, scope, declared)
            scope.update({tensor.name: tensor for tensor in outputs})
            if proto.op_type in TRANSLATORS or any(tensor.value is None for tensor in outputs):
                name = proto.name or proto.output[0]
                self.found.append(Node(proto.op_type, name, inputs, outputs, attributes, self.opsets.get("", 1)))
        return [scope[info.name] for info in graph.output]

    def outputs_of(
        self,
        proto: onnx.NodeProto,
        inputs: list[Tensor],
        attributes: dict[str, Any],
        scope: Scope,
        declared: dict[str, onnx.TypeProto],
    ) -> list[Tensor]:
        if isinstance(attributes.get("value"), onnx.TensorProto) and proto.op_type == "Constant":
            return [self.constant(proto.output[0], attributes["value"])]
        bodies = {name: body for name, body in attributes.items() if isinstance(body, onnx.GraphProto)}
        if proto.op_type == "If" and (taken := inputs[0].number()) is not None:
            results = self.walk(bodies["then_branch" if taken else "else_branch"], scope)
            return [
                Tensor(name, one.type, one.shape, one.unknown, value=one.value)
                for name, one in zip(proto.output, results, strict=True)
            ]
        for body in bodies.values():
            self.walk(body, scope)

        kinds, outputs = self.inferred(proto, inputs), []
        causes = [
            cause for tensor in inputs if tensor.shape is not None for cause in tensor.unknown.split(", ") if cause
        ]
        for name in proto.output:
            tensor = self.described(name, kinds.get(name, onnx.TypeProto()), causes)
            if (tensor.shape is None or tensor.unknown) and name in declared:
                said = self.described(name, declared[name], causes)
                tensor = said if tensor.shape is None or (said.shape and not said.unknown) else tensor
            if tensor.shape is None or any(one.shape is None for one in inputs) and tensor.unknown:
                tensor.shape = None
                tensor.unknown = next(
                    (one.unknown for one in inputs if one.shape is None and one.unknown),
                    f"no shape is known after a {proto.op_type}",
                )
            # The values of a shape that is not known make others unknown in turn.
            tensor.unknown = tensor.unknown or (
                ", ".join(causes) if proto.op_type == "Shape" or self.are_shapes(inputs) else ""
            )
            tensor.is_constant = bool(inputs) and all(one.is_constant for one in inputs)
            outputs.append(tensor)
        self.evaluate(proto, inputs, attributes, outputs)
        return outputs

    @staticmethod
    def are_shapes(inputs: list[Tensor]) -> bool:
        return all(one.shape is not None and None not in one.shape for one in inputs)

    def inferred(self, proto: onnx.NodeProto, inputs: list[Tensor]) -> dict[str, onnx.TypeProto]:
        domain = proto.domain.removeprefix("ai.onnx") and proto.domain
        if not onnx.defs.has(proto.op_type, domain) and proto.op_type in LIKE_STANDARD:
            is_last = any(one.name == "channels_last" and one.i for one in proto.attribute)
            shape = inputs[0].shape
            like = helper.make_node(LIKE_STANDARD[proto.op_type], proto.input[:1], proto.output[:1])
            like.attribute.extend(
                one for one in proto.attribute if like.op_type == "AveragePool" and one.name != "channels_last"
            )
            first = Tensor(
                inputs[0].name, "float32", [shape[0], shape[-1], *shape[1:-1]] if shape and is_last else shape
            )
            self.elements[first.type] = onnx.TensorProto.FLOAT
            kind = self.inferred(like, [first]).get(proto.output[0], onnx.TypeProto())
            if is_last and len(dims := kind.tensor_type.shape.dim) > 1:
                dims.append(dims.pop(1))
            kind.tensor_type.elem_type = self.elements[inputs[0].type]
            return dict.fromkeys([proto.output[0], *proto.output[3:]], kind)  # a skip's sum is its fourth
        if domain and proto.op_type in ("QuantizeLinear", "DequantizeLinear"):
            zero = inputs[2].type if len(inputs) > 2 else "uint8"
            element = self.elements.get(inputs[1].type if proto.op_type[0] == "D" else zero, onnx.TensorProto.UINT8)
            return {proto.output[0]: helper.make_tensor_type_proto(element, inputs[0].shape)}
        if not onnx.defs.has(proto.op_type, domain) or not all(one.type for one in inputs):
            return {}
        kinds = {one.name: helper.make_tensor_type_proto(self.elements[one.type], one.shape) for one in inputs}
        data = {one.name: numpy_helper.from_array(one.value) for one in inputs if one.value is not None}
        try:
            schema = onnx.defs.get_schema(proto.op_type, self.opsets.get(domain, 1), domain)
            if schema.has_type_and_shape_inference_function:
                return dict(
                    onnx.shape_inference.infer_node_outputs(
                        schema, proto, kinds, data, None, list(self.model.opset_import)
                    )
                )
            # It is defined by other operators, which only a whole model's inference looks into.
            graph = helper.make_graph([proto], "node", [helper.make_value_info(*one) for one in kinds.items()], [])
            alone = onnx.shape_inference.infer_shapes(helper.make_model(graph, opset_imports=self.model.opset_import))
            return {info.name: info.type for info in alone.graph.value_info}
        except (onnx.shape_inference.InferenceError, onnx.checker.ValidationError, onnx.defs.SchemaError) as error:
            if any(one.HasField("g") for one in proto.attribute):  # whose body reads tensors from outside
                return {}
            shapes = ", ".join(str(one.shape) for one in inputs)
            raise ModelError(f"{proto.op_type} {proto.name} does not take the shapes {shapes}: {error}") from error

    def evaluate(
        self, proto: onnx.NodeProto, inputs: list[Tensor], attributes: dict[str, Any], outputs: list[Tensor]
    ) -> None:
        if not all(
            one.shape is not None and None not in one.shape and math.prod(one.lengths()) <= MOST_VALUES
            for one in outputs
        ):
            return
        values: list[Any] = []
        if proto.op_type in ("Shape", "Size") and inputs[0].shape is not None:
            shape = inputs[0].shape[attributes.get("start", 0) : attributes.get("end")]
            values = [] if None in shape else [np.array(shape, np.int64)]
            values = [value.prod() for value in values] if proto.op_type == "Size" else values
        elif all(one.value is not None for one in inputs) and not proto.op_type.startswith("Random"):
            with contextlib.suppress(Exception):  # it then stays unknown, which is reported if it matters
                feeds: dict[str, Any] = {one.name: one.value for one in inputs}
                ends = [[onnx.ValueInfoProto(name=name) for name in names] for names in (feeds, proto.output)]
                graph = helper.make_graph([proto], "node", ends[0], ends[1])  # a bare node gets the newest opset
                values = list(ReferenceEvaluator(graph, opsets=self.opsets).run(None, feeds))
        for tensor, value in zip(outputs, values, strict=False):
            tensor.value, tensor.is_constant, tensor.unknown = np.asarray(value), True, ""
