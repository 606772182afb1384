"""clfold-layers on TFLite models, which are made here with the format's own schema."""

import flatbuffers
import numpy as np
from ai_edge_litert import schema_py_generated as schema


def filled(kind, **fields):
    made = getattr(schema, f"{kind}T")()
    vars(made).update(fields)
    return made


class Model:
    def __init__(self):
        self.graph = filled("SubGraph", tensors=[], operators=[], inputs=[0])
        self.model = filled("Model", version=3, subgraphs=[self.graph], buffers=[filled("Buffer")], operatorCodes=[])

    def tensor(self, shape, type="float32", quant=None, value=None):
        """A length of -1 is left open."""
        made = filled("Tensor", name=f"t{len(self.graph.tensors)}", type=getattr(schema.TensorType, type.upper()))
        made.shape, made.shapeSignature = [abs(length) for length in shape], shape
        made.quantization = quant and filled("QuantizationParameters", scale=[quant[0]], zeroPoint=[quant[1]])
        if value is not None:
            made.buffer = len(self.model.buffers)
            self.model.buffers.append(filled("Buffer", data=np.full(shape, value, type).ravel().view(np.uint8)))
        self.graph.tensors.append(made)
        return len(self.graph.tensors) - 1

    def add(self, op, inputs, output, options="", **fields):
        code = getattr(schema.BuiltinOperator, op)
        made = filled("Operator", opcodeIndex=len(self.model.operatorCodes), inputs=inputs, outputs=[output])
        if options:
            made.builtinOptionsType = getattr(schema.BuiltinOptions, f"{options}Options")
            made.builtinOptions = filled(f"{options}Options", **fields)
        self.model.operatorCodes.append(filled("OperatorCode", builtinCode=code, deprecatedBuiltinCode=min(code, 127)))
        self.graph.operators.append(made)
        self.graph.outputs = [output]
        return output

    def save(self, path):
        builder = flatbuffers.Builder()
        builder.Finish(self.model.Pack(builder), b"TFL3")
        path.write_bytes(builder.Output())
        return path


def test_a_quantized_classifier_with_an_open_batch(find_layers, tmp_path):
    m = Model()
    x, window = (
        m.tensor([-1, 9, 9, 8], "int8", (0.5, -3)),
        {"filterHeight": 3, "filterWidth": 2, "strideH": 2, "strideW": 2},
    )
    pooled = m.add("MAX_POOL_2D", [x], m.tensor([-1, 5, 5, 8], "int8", (0.5, -3)), "Pool2D", **window)
    mean = m.add(
        "MEAN", [pooled, m.tensor([2], "int32", value=[1, 2])], m.tensor([-1, 8], "int8", (0.25, 0)), "Reducer"
    )
    m.add("SOFTMAX", [mean], m.tensor([-1, 8], "int8", (1 / 256, -128)), "Softmax", beta=2.0)
    assert "give --dim t0:0=N" in find_layers(m.save(tmp_path / "m.tflite"), status=1)
    layers, _ = find_layers(tmp_path / "m.tflite", "t0:0=4")
    codes = {"type": "qasymm8_signed", "out_type": "qasymm8_signed"}
    assert layers == [
        {"op": "max_pool", **codes, "shape": [4, 9, 9, 8], "quant": [0.5, -3], "out_quant": [0.5, -3], "axes": [1, 2]}
        | {"window": [3, 2], "stride": [2, 2], "pad": [1, 0, 1, 1]},
        {"op": "mean", **codes, "shape": [4, 5, 5, 8], "quant": [0.5, -3], "out_quant": [0.25, 0], "axes": [1, 2]},
        {
            "op": "softmax",
            **codes,
            "shape": [4, 8],
            "quant": [0.25, 0],
            "out_quant": [1 / 256, -128],
            "axes": [1],
            "beta": 2,
        },
    ]


def test_tensorflow_s_form_of_a_layer_norm(find_layers, tmp_path):
    m = Model()
    x, last = m.tensor([7, 64]), m.tensor([1], "int32", value=1)

    def whole(op, *inputs):
        return m.add(op, list(inputs), m.tensor([7, 64]))

    mean = m.add("MEAN", [x, last], m.tensor([7, 1]), "Reducer", keepDims=True)
    variance = m.add("MEAN", [whole("SQUARED_DIFFERENCE", x, mean), last], m.tensor([7, 1]), "Reducer", keepDims=True)
    padded = m.add("ADD", [variance, m.tensor([], value=1e-3)], m.tensor([7, 1]))
    factor = whole("MUL", m.add("RSQRT", [padded], m.tensor([7, 1])), m.tensor([64], value=2))
    whole("ADD", whole("MUL", x, factor), whole("SUB", m.tensor([64], value=1), whole("MUL", mean, factor)))
    assert find_layers(m.save(tmp_path / "m.tflite"))[0] == [
        {"op": "layer_norm", "type": "f32", "shape": [7, 64], "axes": [1], "epsilon": 1e-3, "scale": True, "bias": True}
    ]
