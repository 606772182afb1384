"""A model's layers, each once, and what is left out of them."""

import json
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import Any

from clfold_layers.graph import ModelError, Node, NotExpressible, UnknownLength
from clfold_layers.layers import Layer
from clfold_layers.operators import LACKING, TRANSLATORS
from clfold_layers.patterns import FINDERS, bias_add

SHAPES = ("shape", "mask", "residual", "scale", "bias")
MOST_DIMENSIONS = 6


@dataclass
class Survey:
    # Both by the node's operator and name, with a number for each earlier one that has those.
    layers: dict[tuple[str, str, int], Layer] = field(default_factory=dict)
    left_out: dict[tuple[str, str, int], str] = field(default_factory=dict)
    others: Counter[str] = field(default_factory=Counter)

    def distinct(self) -> list[Layer]:
        layers: dict[str, Layer] = {}
        for (_, name, _), layer in self.layers.items():
            # A name becomes a file's, and is split at commas.
            short = name.replace(",", ".").strip("/")[-80:]
            entry = {"name": f"{len(layers) + 1}:{short}", "op": "", "type": ""} | layer
            layers.setdefault(json.dumps(layer, sort_keys=True), entry)
        return list(layers.values())

    def reasons(self) -> list[str]:
        names = defaultdict(list)
        for (op, name, _), reason in self.left_out.items():
            names[op, reason].append(name)
        return [
            f"{op} {first}{f' and {len(more)} more' * bool(more)}: {reason}"
            for (op, reason), (first, *more) in names.items()
        ]


def layer_of(node: Node) -> Layer | None:
    if node.op in LACKING:
        raise NotExpressible(LACKING[node.op])
    if node.op in TRANSLATORS and node.input().is_constant:
        raise NotExpressible("its input is a constant, so it need run only once")
    found = bias_add(node) if node.op == "Add" else None
    return TRANSLATORS[node.op](node) if node.op in TRANSLATORS else found and found[0]


def survey(nodes: list[Node]) -> Survey:
    result, formulas, taken = Survey(), {}, set[Node]()
    unknown: list[UnknownLength] = []
    for node in nodes:
        try:
            if node.op in FINDERS and (found := FINDERS[node.op](node)):
                formulas[node] = found[0]
                taken.update(found[1])
        except (NotExpressible, UnknownLength):  # its nodes are then taken one by one
            continue
    seen: Counter[tuple[str, str]] = Counter()
    for node in nodes:
        key = node.op, node.name, seen[node.op, node.name]
        seen[key[:2]] += 1
        try:
            if layer := formulas.get(node) if node in taken else layer_of(node):
                result.layers[key] = layer
                if node.attributes.get("clamps") and layer.get("activation") != "relu":
                    result.left_out[key] = "it is listed without its fused activation"
            elif node not in taken:
                result.others[node.op] += 1
        except NotExpressible as reason:
            result.left_out[key] = str(reason)
        except UnknownLength as length:
            unknown.append(length)
    if unknown:
        options = dict.fromkeys(option for length in unknown for option in length.args[1].split(", "))
        raise ModelError(f"cannot infer a length of {unknown[0].args[0]}: give {' '.join(options)}")
    return result


def between(low: Layer | None, high: Layer) -> Layer:
    """With a range for each length that differs."""
    if low is None:
        raise NotExpressible("it is not there at the least lengths")
    ranged: dict[str, Any] = dict(high)
    for key in low | high:
        least, largest = low.get(key), high.get(key)
        if least == largest:
            continue
        if (
            key not in SHAPES
            or not isinstance(least, list)
            or not isinstance(largest, list)
            or len(least) != len(largest)
        ):
            raise NotExpressible(f"its {key} changes with the lengths, from {least} to {largest}")
        if any(a > b for a, b in zip(least, largest, strict=True)) or len(largest) > MOST_DIMENSIONS:
            raise NotExpressible(f"its {key} goes from {least} to {largest}, which clfold takes as no range")
        ranged[key] = [a if a == b else [a, b] for a, b in zip(least, largest, strict=True)]
    return ranged


def with_ranges(low: Survey, high: Survey) -> Survey:
    only_low = dict.fromkeys(
        [key for key in low.layers if key not in high.layers], "it is not there at the largest lengths"
    )
    result = Survey({}, only_low | high.left_out, high.others)
    for key, layer in high.layers.items():
        try:
            result.layers[key] = between(low.layers.get(key), layer)
        except NotExpressible as reason:
            result.left_out[key] = str(reason)
    return result
