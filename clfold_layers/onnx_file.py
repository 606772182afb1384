"""Reads an ONNX file without its weights. The onnx package would load those that are inside it."""

import mmap
from pathlib import Path
from typing import Any

import onnx

from clfold_layers.graph import MOST_VALUES

LONGEST_KEPT = 10 * MOST_VALUES  # bytes, as a number takes up to ten


def read_number(data: mmap.mmap, position: int) -> tuple[int, int]:
    """One of protobuf's varints, and the position after it."""
    number = shift = 0
    while True:
        byte = data[position]
        number, shift, position = number | (byte & 0x7F) << shift, shift + 7, position + 1
        if byte < 0x80:
            return number, position


def merge_fields(message: Any, data: mmap.mmap, position: int, end: int) -> None:
    """Parses a message field by field, and passes over a tensor's long ones."""
    while position < end:
        start = position
        tag, position = read_number(data, position)
        length = {1: 8, 5: 4}.get(tag & 7, 0)
        if tag & 7 in (0, 2):
            number, position = read_number(data, position)
            length = number if tag & 7 == 2 else 0
        if position + length > end:
            raise ValueError("it is cut short")
        field = message.DESCRIPTOR.fields_by_number.get(tag >> 3)
        if length > LONGEST_KEPT and field is not None and field.message_type is not None:
            inner = getattr(message, field.name)
            merge_fields(inner.add() if hasattr(inner, "add") else inner, data, position, position + length)
        elif length <= LONGEST_KEPT or not isinstance(message, onnx.TensorProto):
            message.MergeFromString(data[start : position + length])
        position += length


def load_without_weights(path: Path) -> onnx.ModelProto:
    model = onnx.ModelProto()
    with path.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as data:
        merge_fields(model, data, 0, len(data))
    if not model.HasField("graph"):
        raise ValueError("it has no graph")
    return model
