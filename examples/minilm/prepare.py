"""Writes what the minilm example reads: the model's weights, some sentences' tokens, and their reference embeddings."""

import argparse
from pathlib import Path

import numpy as np
import onnxruntime
from hub import Floats, model_file, save_all
from numpy.typing import NDArray
from safetensors.numpy import load_file
from tokenizers import Tokenizer

MODEL = "sentence-transformers/all-MiniLM-L6-v2"
ONNX_EXPORT = "Xenova/all-MiniLM-L6-v2"
LONGEST_SENTENCE = 256  # tokens: the model's own limit, past which it truncates too


def reference_embeddings(onnx_path: str, tokens: NDArray[np.int64], mask: NDArray[np.int64]) -> Floats:
    feed = {"input_ids": tokens, "attention_mask": mask, "token_type_ids": np.zeros_like(tokens)}
    hidden = onnxruntime.InferenceSession(onnx_path).run(None, feed)[0]
    means = (hidden * mask[..., None]).sum(axis=1) / mask.sum(axis=1, keepdims=True)
    return np.asarray(means / np.linalg.norm(means, axis=1, keepdims=True), np.float32)


def encoder_weights(weights: dict[str, Floats]) -> dict[str, Floats]:
    """Under their own names, but with the query's, the key's and the value's joined, for one matrix product."""
    kept = {name: array for name, array in weights.items() if "LayerNorm" in name or name.startswith("encoder.")}
    for name in [name for name in kept if ".query." in name]:
        parts = [kept.pop(name.replace("query", part)) for part in ("query", "key", "value")]
        kept[name.replace("query", "qkv")] = np.concatenate(parts)
    return kept


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sentences", nargs="+")
    parser.add_argument("--output", type=Path, required=True)
    parser.add_argument("--model", type=Path, help=f"a copy of {MODEL}, to use in place of the model hub")
    arguments = parser.parse_args()

    tokenizer = Tokenizer.from_file(model_file(arguments.model, MODEL, "tokenizer.json"))
    tokenizer.enable_padding()
    tokenizer.enable_truncation(LONGEST_SENTENCE)
    encodings = tokenizer.encode_batch(arguments.sentences)
    tokens = np.array([encoding.ids for encoding in encodings], np.int64)
    mask = np.array([encoding.attention_mask for encoding in encodings], np.int64)

    weights = load_file(model_file(arguments.model, MODEL, "model.safetensors"))
    positions = weights["embeddings.position_embeddings.weight"][: tokens.shape[1]]
    arrays = encoder_weights(weights) | {
        "words": weights["embeddings.word_embeddings.weight"][tokens],
        "positions": positions + weights["embeddings.token_type_embeddings.weight"][0],
        "mask": mask.astype(np.float32),
        "reference": reference_embeddings(model_file(arguments.model, ONNX_EXPORT, "onnx/model.onnx"), tokens, mask),
    }
    save_all(arguments.output, arrays)
    lines = "".join(" ".join(sentence.split()) + "\n" for sentence in arguments.sentences)
    (arguments.output / "sentences.txt").write_text(lines, encoding="utf-8")


if __name__ == "__main__":
    main()
