"""Small models, in ONNX's own text format."""

import numpy as np
import onnx
from onnx import numpy_helper, parser

ENCODER = """
<ir_version: 8, opset_import: ["" : 11]>
encoder (float[batch, tokens, 64] x, float[batch, 1, tokens] mask) => (float[batch, tokens, tokens] y)
<float two = {2}, float epsilon = {1e-5}, float eight = {8}, float[64] scale, float[64] bias>
{
    mean = ReduceMean <axes = [-1]> (x)
    centred = Sub (x, mean)
    squares = Pow (centred, two)
    variance = ReduceMean <axes = [-1]> (squares)
    padded = Add (variance, epsilon)
    deviation = Sqrt (padded)
    standard = Div (centred, deviation)
    scaled = Mul (standard, scale)
    normal = Add (scaled, bias)
    keys = Transpose <perm = [0, 2, 1]> (normal)
    products = MatMul (normal, keys)
    scores = Div (products, eight)
    masked = Add (scores, mask)
    y = Softmax <axis = 2> (masked)
    first = ReduceMax <axes = [1], keepdims = 0> (normal)
    again = ReduceMax <axes = [1], keepdims = 0> (x)
}
"""


def save(path, text, **options):
    """A tensor that is declared with no values becomes a weight."""
    model = parser.parse_model(text)
    for info in model.graph.value_info:
        shape = [dim.dim_value for dim in info.type.tensor_type.shape.dim]
        model.graph.initializer.append(numpy_helper.from_array(np.ones(shape, np.float32), info.name))
    del model.graph.value_info[:]
    onnx.save(model, path, **options)
    return path
