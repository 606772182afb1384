"""Writes what the gpt2 example reads: the model's weights, some prompts' tokens, and how a reference continues them."""

import argparse
import json
from pathlib import Path
from typing import Any

import numpy as np
from hub import Floats, model_file, save_all
from numpy.typing import NDArray
from safetensors.numpy import load_file
from tokenizers import Tokenizer

Array = NDArray[Any]


class Reference:
    """The model as its paper gives it, in NumPy, with no cache."""

    def __init__(self, weights: dict[str, Floats], layers: int, heads: int) -> None:
        self.weights, self.layers, self.heads = weights, layers, heads

    def norm(self, x: Array, name: str) -> Any:
        standard = (x - x.mean(-1, keepdims=True)) / np.sqrt(x.var(-1, keepdims=True) + 1e-5)
        return standard * self.weights[f"{name}.weight"] + self.weights[f"{name}.bias"]

    def dense(self, x: Array, name: str) -> Any:
        return x @ self.weights[f"{name}.weight"].T + self.weights[f"{name}.bias"]

    def attention(self, qkv: Array) -> Any:
        queries, keys, values = qkv.reshape(len(qkv), 3, self.heads, -1).transpose(1, 2, 0, 3)
        scores = np.where(np.tri(len(qkv)), queries @ keys.swapaxes(1, 2) / keys.shape[-1] ** 0.5, -np.inf)
        shares = np.exp(scores - scores.max(-1, keepdims=True))
        return (shares / shares.sum(-1, keepdims=True) @ values).swapaxes(0, 1).reshape(len(qkv), -1)

    def logits(self, text: list[int]) -> Any:
        x = self.weights["wte.weight"][text] + self.weights["wpe.weight"][: len(text)]
        for name in (f"h.{layer}" for layer in range(self.layers)):
            context = self.attention(self.dense(self.norm(x, f"{name}.ln_1"), f"{name}.attn.c_attn"))
            x = x + self.dense(context, f"{name}.attn.c_proj")
            y = self.dense(self.norm(x, f"{name}.ln_2"), f"{name}.mlp.c_fc")
            x = x + self.dense(
                y / 2 * (1 + np.tanh((2 / np.pi) ** 0.5 * (y + 0.044715 * y * y * y))), f"{name}.mlp.c_proj"
            )
        return self.weights["wte.weight"] @ self.norm(x[-1], "ln_f")


def draw(logits: Array, uniform: float, temperature: float, k: int, top_p: float) -> int:
    best = np.argsort(-logits, kind="stable")[: k or None]
    if temperature == 0:
        return int(best[0])
    weights = np.exp((logits.astype(np.float64) - logits.max()) / temperature)
    ranked = weights[best].cumsum()
    kept = np.sort(best[: np.searchsorted(ranked, top_p * ranked[-1]) + 1])
    sums = weights[kept].cumsum()
    return int(kept[np.searchsorted(sums, uniform * sums[-1], side="right")])


def read_weights(path: str) -> dict[str, Floats]:
    """The file's matrices are (inputs, outputs), and it may hold masks."""
    weights = {name.removeprefix("transformer."): array.astype(np.float32) for name, array in load_file(path).items()}
    return {name: array.T.copy() if ".c_" in name else array for name, array in weights.items() if array.ndim in (1, 2)}


def token_bytes(tokenizer: Tokenizer) -> list[bytes]:
    """GPT-2 spells each byte that is not printable as a character from 256 on."""
    printable = [*range(33, 127), *range(161, 173), *range(174, 256)]
    byte_of = {chr(256 + n): byte for n, byte in enumerate(sorted(set(range(256)) - set(printable)))}
    words = map(tokenizer.id_to_token, range(tokenizer.get_vocab_size()))
    return [bytes(byte_of.get(letter, ord(letter)) for letter in word) for word in words]


def parse_arguments() -> tuple[argparse.ArgumentParser, argparse.Namespace]:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("prompts", nargs="+")
    parser.add_argument("--output", type=Path, required=True)
    parser.add_argument("--model", default="distilbert/distilgpt2", help="a GPT-2 on the model hub, or a folder")
    parser.add_argument("--tokens", type=int, default=32, help="how many to generate")
    parser.add_argument("--temperature", type=np.float32, default=np.float32(0.8))
    parser.add_argument("--k", type=int, default=50, help="0 keeps all")
    parser.add_argument("--top-p", type=np.float32, default=np.float32(0.9))
    parser.add_argument("--seed", type=int, default=1)
    given = parser.parse_args()
    if given.tokens < 1 or given.k < 0 or not given.temperature >= 0 or not 0 <= given.top_p <= 1:
        parser.error("--tokens is from 1, --k and --temperature are from 0, and --top-p is from 0 to 1")
    return parser, given


def main() -> None:
    parser, given = parse_arguments()
    folder = Path(given.model) if Path(given.model).is_dir() else None
    config = json.loads(Path(model_file(folder, given.model, "config.json")).read_text(encoding="utf-8"))
    tokenizer = Tokenizer.from_file(model_file(folder, given.model, "tokenizer.json"))
    prompts = [tokenizer.encode(prompt).ids or [config["bos_token_id"]] for prompt in given.prompts]
    longest = max(map(len, prompts)) + given.tokens
    if longest > config["n_positions"]:
        parser.error(f"a prompt and what follows have {longest} tokens, and the model takes {config['n_positions']}")
    weights = read_weights(model_file(folder, given.model, "model.safetensors"))
    reference = Reference(weights, config["n_layer"], config["n_head"])

    spellings = token_bytes(tokenizer)
    numbers = {"layers": config["n_layer"], "heads": config["n_head"], "longest": longest, "prompts": len(prompts)}
    numbers |= {"temperature": given.temperature, "k": given.k, "top-p": given.top_p}
    numbers |= {"token-bytes": list(b"".join(spellings)), "token-starts": np.cumsum([0, *map(len, spellings)])}
    random = np.random.default_rng(given.seed)
    for n, prompt in enumerate(prompts):
        uniforms = random.random(given.tokens, np.float32)
        numbers |= {f"prompt-{n}": prompt, f"uniform-{n}": uniforms}
        for kind, temperature in (("greedy", 0), ("sampled", given.temperature)):
            text = numbers[f"{kind}-{n}"] = list(prompt)
            for uniform in uniforms:
                text.append(draw(reference.logits(text), uniform, temperature, given.k, given.top_p))
    save_all(given.output, weights | {name: np.array(value, np.float32, ndmin=1) for name, value in numbers.items()})


if __name__ == "__main__":
    main()
