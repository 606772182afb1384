"""Writes the layers of an ONNX or a TFLite model that clfold can run, as a layers file for its tool."""

import argparse
import json
import re
import struct
import sys
from pathlib import Path
from typing import Protocol

from clfold_layers.graph import ModelError, Node
from clfold_layers.survey import Survey, survey, with_ranges


class Model(Protocol):
    def nodes(self, dims: dict[str, int]) -> tuple[list[Node], set[str]]: ...


def dimension(text: str) -> tuple[str, int, int]:
    found = re.fullmatch(r"(.+)=\s*(\d+)(?:\.\.(\d+))?", text.strip())
    if not found or int(found[2]) > int(found[3] or found[2]) or int(found[3] or found[2]) >= 2**31:
        raise argparse.ArgumentTypeError(f"'{text}' is not NAME=N or NAME=LOW..HIGH, with lengths below 2^31")
    return found[1].strip(), int(found[2]), int(found[3] or found[2])


def open_model(path: Path) -> Model:
    """Each format's package takes a second to import."""
    from google.protobuf.message import DecodeError

    with path.open("rb") as file:
        is_tflite = file.read(8)[4:] == b"TFL3"
    if is_tflite:
        from clfold_layers.tflite_model import TfliteModel

        return TfliteModel(path)
    from clfold_layers.onnx_model import OnnxModel

    try:
        return OnnxModel(path)
    except (DecodeError, IndexError, ValueError) as error:
        raise ModelError(f"it is not an ONNX or a TFLite model: {error}") from error


def survey_at(model: Model, dims: dict[str, int]) -> Survey:
    try:
        nodes, names = model.nodes(dims)
    except struct.error as error:
        raise ModelError(f"it is damaged or cut short: {error}") from error
    if unknown := dims.keys() - names:
        choices = ", ".join(sorted(names)[:20]) or "none"
        raise ModelError(f"it has no length {', '.join(sorted(unknown))}; those that can be given are: {choices}")
    return survey(nodes)


def write_layers(path: Path, dims: list[tuple[str, int, int]], output: Path) -> None:
    if output.exists() and output.samefile(path):
        raise ModelError(f"the output {output} would replace it")
    low, high = {name: n for name, n, _ in dims}, {name: n for name, _, n in dims}
    if len(high) < len(dims):
        raise ModelError(f"a length is given twice among {', '.join(name for name, _, _ in dims)}")
    model = open_model(path)
    found = survey_at(model, high)
    found = found if low == high else with_ranges(survey_at(model, low), found)
    layers = found.distinct()
    output.write_text('{"layers": [\n' + ",\n".join(f"  {json.dumps(layer)}" for layer in layers) + "\n]}\n")
    print(
        f"{output}: {len(found.layers)} layers, of which {len(layers)} differ"
        if layers
        else f"{output}: no layers, so the tool has nothing to do with it"
    )
    for line in found.reasons():
        print("left out:", line)
    if found.others:
        print("other nodes:", ", ".join(f"{count} {op}" for op, count in found.others.most_common()))


def main() -> None:
    parser = argparse.ArgumentParser("clfold-layers", description=__doc__)
    parser.add_argument("model", type=Path)
    parser.add_argument(
        "--dim",
        type=dimension,
        action="append",
        default=[],
        metavar="NAME=N|NAME=LOW..HIGH",
        help="a length that the model leaves open, or its range",
    )
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="LAYERS.json")
    given = parser.parse_args()
    try:
        write_layers(given.model, given.dim, given.output)
    except ModelError as error:
        sys.exit(f"clfold-layers: {given.model}: {error}")
    except OSError as error:
        sys.exit(f"clfold-layers: {error}")


if __name__ == "__main__":
    main()
