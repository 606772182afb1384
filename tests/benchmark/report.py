"""Turns the figures of peers.py into a Markdown table and, with matplotlib, a chart."""

import argparse
import json
from pathlib import Path
from statistics import geometric_mean
from typing import Any

PEERS = ["PyTorch", "torch.compile", "JAX", "CUB", "CLBlast"]


def shares(layer: dict[str, Any]) -> dict[str, float]:
    """Of the memory limit, for clfold, each peer that has the layer, and the best of them."""
    times = {"clfold": layer["us"], **layer["peers"]}
    if layer["peers"]:
        times["Best peer"] = min(layer["peers"].values())
    return {name: layer["bytes"] / us / 1000 / layer["limit_gb_s"] for name, us in times.items()}


def print_table(rows: dict[str, dict[str, float]]) -> None:
    columns = ["clfold", *PEERS, "Best peer"]
    complete = [name for name in columns if all(name in row for row in rows.values())]
    summaries = {
        "**Geometric mean**": {name: geometric_mean(row[name] for row in rows.values()) for name in complete},
        "**Worst**": {name: min(row[name] for row in rows.values()) for name in complete},
    }
    print("| Layer |", " | ".join(columns), "|\n|---" + "|--:" * len(columns) + "|")
    for label, row in (rows | summaries).items():
        print(f"| {label} |", " | ".join(f"{row[name]:.2f}" if name in row else "" for name in columns), "|")
    print()


def print_times(layers: list[dict[str, Any]]) -> None:
    """Of small layers: microseconds, and then those over the floor."""
    peers = list(layers[0]["peers"])
    rows = {
        layer["name"]: [(own["us"], own["floor_us"]) for own in (layer, layer["routine"])]
        + [(layer["peers"][name], layer["floor_us"]) for name in peers]
        for layer in layers
    }
    print("| Layer | Floor | Classes | C routines |", " | ".join(peers), "|\n|---" + "|--:" * (len(peers) + 3) + "|")
    for name, row in rows.items():
        print(f"| {name} | {row[0][1]:.1f} |", " | ".join(f"{us:.1f}" for us, _ in row), "|")
    ratios = [[us / floor for us, floor in column] for column in zip(*rows.values(), strict=True)]
    print("| **Times the floor, geometric mean** | |", " | ".join(f"{geometric_mean(own):.2f}" for own in ratios), "|")
    print("| **Times the floor, worst** | |", " | ".join(f"{max(own):.2f}" for own in ratios), "|\n")


def draw(rows: dict[str, dict[str, float]], device: str, path: Path) -> None:
    from matplotlib import pyplot

    pyplot.rcParams["svg.fonttype"] = "none"
    figure, axes = pyplot.subplots(figsize=(8, 9), layout="constrained")
    axes.barh(list(rows), [row["clfold"] for row in rows.values()], color="#a8cbe8", label="clfold")
    for peer, marker in zip(PEERS, "os^Dx", strict=True):
        has = {label: row[peer] for label, row in rows.items() if peer in row}
        axes.plot(list(has.values()), list(has), marker, markersize=4, label=peer)
    axes.set(xlabel=f"Share of the memory limit on an {device}", ylim=(len(rows) - 0.5, -0.5))
    figure.legend(loc="outside upper center", ncols=6, frameon=False)
    figure.savefig(path, metadata={"Date": None})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("figures", type=Path)
    parser.add_argument("--chart", type=Path)
    arguments = parser.parse_args()
    report = json.loads(arguments.figures.read_text())
    for file in dict.fromkeys(layer["file"] for layer in report["layers"]):
        layers = [layer for layer in report["layers"] if layer["file"] == file]
        if "routine" in layers[0]:
            print_times(layers)
        else:
            print_table({layer["name"]: shares(layer) for layer in layers})
    print("Absent:", ", ".join(report["absent"]) or "none")
    if arguments.chart:
        draw({layer["name"]: shares(layer) for layer in report["layers"]}, report["device"], arguments.chart)


if __name__ == "__main__":
    main()
