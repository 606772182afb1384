"""Reads a TFLite model, and gives its operators ONNX's names and attributes."""

import math
import mmap
from pathlib import Path
from typing import Any

import numpy as np
from ai_edge_litert import schema_py_generated as schema
from ai_edge_litert.interpreter import Interpreter, OpResolverType

from clfold_layers.graph import MOST_VALUES, ModelError, Node, Tensor


def names_in(enumeration: Any) -> dict[int, str]:
    return {number: name for name, number in vars(enumeration).items() if name.isupper()}


OPERATORS, TYPES = names_in(schema.BuiltinOperator), names_in(schema.TensorType)
ONNX_NAMES = {
    "MEAN": "ReduceMean",
    "SUM": "ReduceSum",
    "REDUCE_PROD": "ReduceProd",
    "REDUCE_MIN": "ReduceMin",
    "REDUCE_MAX": "ReduceMax",
    "REDUCE_ALL": "ReduceMin",
    "REDUCE_ANY": "ReduceMax",
    "ARG_MIN": "ArgMin",
    "ARG_MAX": "ArgMax",
    "LOG_SOFTMAX": "LogSoftmax",
    "L2_NORMALIZATION": "LpNormalization",
    "MAX_POOL_2D": "MaxPool",
    "AVERAGE_POOL_2D": "AveragePool",
    "L2_POOL_2D": "RmsPool",
    "TOPK_V2": "TopK",
    "CUMSUM": "CumSum",
    "QUANTIZE": "Convert",
    "DEQUANTIZE": "Convert",
    "LOGISTIC": "Sigmoid",
    "SELECT": "Where",
    "SELECT_V2": "Where",
    "MAXIMUM": "Max",
    "SQUARED_DIFFERENCE": "SquaredDifference",
    "LOCAL_RESPONSE_NORMALIZATION": "LRN",
} | {name.upper(): name for name in ["Softmax", "Add", "Sub", "Mul", "Div", "Pow", "Square", "Sqrt", "Rsqrt", "Neg"]}
ONNX_NAMES |= {name.upper(): name for name in ["Relu", "Gelu", "Tanh", "Cast", "Reshape", "Multinomial"]}


def attributes_of(op: str, operator: Any) -> dict[str, Any]:
    given = vars(schema.BuiltinOptionsCreator(operator.BuiltinOptionsType(), operator.BuiltinOptions()) or Tensor(""))
    attributes = {key: given[key] for key in ("beta", "exclusive", "reverse") if key in given}
    attributes["keepdims"] = given.get("keepDims", False)
    attributes["noop_with_empty_axes"] = True
    attributes["approximate"] = b"tanh" if given.get("approximate") else b"none"
    attributes["relu"] = given.get("fusedActivationFunction") == schema.ActivationFunctionType.RELU
    attributes["clamps"] = bool(given.get("fusedActivationFunction"))
    if op.endswith("POOL_2D"):
        attributes["axes"] = [1, 2]
        attributes["kernel_shape"] = [given["filterHeight"], given["filterWidth"]]
        attributes["strides"] = [given["strideH"], given["strideW"]]
        attributes["auto_pad"] = b"SAME_UPPER" if given["padding"] == schema.Padding.SAME else b"VALID"
    return attributes


class TfliteModel:
    def __init__(self, path: Path) -> None:
        self.path = path
        with path.open("rb") as file:
            self.data = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
        self.model = schema.Model.GetRootAs(self.data)

    def nodes(self, dims: dict[str, int]) -> tuple[list[Node], set[str]]:
        """With these lengths; and the names that --dim can have."""
        nodes: list[Node] = []
        names: set[str] = set()
        for number in range(self.model.SubgraphsLength()):
            graph = self.model.Subgraphs(number)
            tensors = [self.tensor(graph.Tensors(n)) for n in range(graph.TensorsLength())]
            if number == 0:
                names = self.resize(graph, tensors, dims)
            nodes += [self.node(graph.Operators(n), tensors) for n in range(graph.OperatorsLength())]
        return nodes, names

    def tensor(self, stored: Any) -> Tensor:
        shape = [stored.Shape(axis) for axis in range(stored.ShapeLength())]
        tensor = Tensor((stored.Name() or b"").decode(errors="replace"), TYPES[stored.Type()].lower(), shape)
        buffer = self.model.Buffers(stored.Buffer())
        tensor.is_constant = buffer.DataLength() > 0 or buffer.Size() > 0
        is_plain = tensor.type in np.sctypeDict and stored.Sparsity() is None
        if tensor.is_constant and math.prod(shape) <= MOST_VALUES and is_plain:
            inside = buffer.DataLength() > 0
            content = buffer.DataAsNumpy() if inside else self.data[buffer.Offset() : buffer.Offset() + buffer.Size()]
            tensor.value = np.frombuffer(content, tensor.type).reshape(shape)
        codes = stored.Quantization()
        if codes is not None and codes.ScaleLength() > 0 and codes.Scale(0) > 0 and "int" in tensor.type:
            own = float(str(np.float32(codes.Scale(0)))), codes.ZeroPoint(0) if codes.ZeroPointLength() else 0
            tensor.quantization = own if codes.ScaleLength() == 1 else "it has a scale for each channel"
        return tensor

    def resize(self, graph: Any, tensors: list[Tensor], dims: dict[str, int]) -> set[str]:
        """The file has the shapes for lengths of 1. Only the interpreter knows the others."""
        inputs = [graph.Inputs(n) for n in range(graph.InputsLength())]
        free = {
            f"{tensors[n].name}:{axis}": (n, axis)
            for n in inputs
            for axis in range(graph.Tensors(n).ShapeSignatureLength())
            if graph.Tensors(n).ShapeSignature(axis) < 0
        }
        if absent := [f"--dim {name}=N" for name in free if name not in dims]:
            raise ModelError(f"cannot infer the lengths of the inputs: give {', '.join(absent)}")
        shapes = {n: tensors[n].lengths() for n in inputs}
        for name, (n, axis) in free.items():
            shapes[n][axis] = dims[name]
        if all(shapes[n] == tensors[n].shape for n in inputs):
            return set(free)
        try:
            plain = OpResolverType.BUILTIN_WITHOUT_DEFAULT_DELEGATES
            interpreter = Interpreter(str(self.path), experimental_op_resolver_type=plain)
            for n, shape in shapes.items():
                interpreter.resize_tensor_input(n, shape)
            interpreter.allocate_tensors()
            # Shapes that the graph computes are known only once it has run.
            if any(self.op_of(graph.Operators(n)) == "SHAPE" for n in range(graph.OperatorsLength())):
                for details in interpreter.get_input_details():
                    interpreter.set_tensor(details["index"], np.zeros(details["shape"], details["dtype"]))
                interpreter.invoke()
        except (RuntimeError, ValueError) as error:
            raise ModelError(f"the model does not take the shapes {list(shapes.values())}: {error}") from error
        for details in interpreter.get_tensor_details():
            if details["index"] < len(tensors):
                tensors[details["index"]].shape = details["shape"].tolist()
        return set(free)

    def op_of(self, operator: Any) -> str:
        code = self.model.OperatorCodes(operator.OpcodeIndex())
        number = max(code.BuiltinCode(), code.DeprecatedBuiltinCode())
        return str(code.CustomCode().decode() if code.CustomCode() else OPERATORS.get(number, f"operator {number}"))

    def node(self, operator: Any, tensors: list[Tensor]) -> Node:
        op = self.op_of(operator)
        inputs = [tensors[n] if n >= 0 else None for n in map(operator.Inputs, range(operator.InputsLength()))]
        outputs = [tensors[n] for n in map(operator.Outputs, range(operator.OutputsLength()))]
        attributes = attributes_of(op, operator) if op in ONNX_NAMES else {}
        node = Node(ONNX_NAMES.get(op, op), outputs[0].name if outputs else op, inputs, outputs, attributes)
        if op == "DEQUANTIZE" and (stored := node.input()).is_constant:
            outputs[0].is_constant = True
            outputs[0].value = stored.value if stored.quantization is None else None
        return node
