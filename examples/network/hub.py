"""What the examples' prepare.py scripts share."""

import sys
from pathlib import Path

import numpy as np
from huggingface_hub import hf_hub_download
from numpy.typing import NDArray

Floats = NDArray[np.float32]


def model_file(folder: Path | None, repository: str, name: str) -> str:
    if folder is None:
        return str(hf_hub_download(repository, name))
    if not (folder / name).is_file():
        sys.exit(f"{folder} has no {name}")
    return str(folder / name)


def save_all(folder: Path, arrays: dict[str, Floats]) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for name, array in arrays.items():
        np.save(folder / f"{name}.npy", array)
